#pragma once

#include "support/MemorySource.h"
#include "support/SceneText.h"

#include "cuewire/runtime/World.h"

namespace cuewire::bench {

/// The handlers that every side calls.
struct Gauge {
    std::int64_t total = 0;

    void add(std::int64_t value) { total += value; }
    void subtract(std::int64_t value) { total -= value; }
    void flip(std::int64_t value) { total ^= value; }
    void keepHighest(std::int64_t value) { total = std::max(total, value); }
};

inline constexpr std::array gaugeMethods{"add", "subtract", "flip", "keepHighest"};

/// The built-in components and Gauge.
const Registry& registry();

/// An object with the Gauge ID-gauge and these listeners.
std::string gaugeObject(std::string_view id, std::string_view listeners);
/// So many gaugeObjects, o0 and on, each with a link ID-r that adds what `hit` carries. Nested, each is inside the
/// last.
std::string wiredObjects(int count, bool nested = false);
/// So many instances, i0 and on, of the prefab that `unitFiles` makes.
std::string units(int count);
/// The prefab unit, whose top is a gaugeObject.
test::Files unitFiles(std::string_view listeners);

/// In the standard layout, as the editor saves it.
test::MemorySource savedProject(const test::Files& files);

/// A world with its scene loaded. A traced one records everything and throws each batch away. Any error ends the
/// program, so that broken wiring is never what is timed.
std::shared_ptr<World> start(std::string_view objects, test::Files more = {}, bool tracing = false);

} // namespace cuewire::bench

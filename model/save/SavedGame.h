#pragma once

#include "cuewire/core/Result.h"

#include <string>
#include <string_view>

namespace cuewire {

class World;

// Both throw a Failure inside a listener or a component's method: call them between steps.

/// All that a run has changed, as JSON: scenes, spawned objects, switches, properties, variables, sets, buses, states,
/// spent listeners, the queue, the clocks and the random numbers.
std::string saveGame(World& world);

/// Replaces all that is in the world, and raises nothing on the way. Listeners in code stay; as after loading a scene,
/// objects must be found anew. The project may have been edited since: what it no longer has is left out.
///
/// A refusal leaves the world as it was.
Result<> restoreGame(World& world, std::string_view saved);

} // namespace cuewire

#pragma once

#include "cuewire/scenario/Replay.h"

namespace cuewire {

/// How a run differs from what was expected of it.
struct Mismatch {
    /// "It was invoked once."
    std::string found;
    /// The record that shows it best; 0 for none.
    Seq seq = 0;
    /// The link, component or asset to look at.
    Address subject = {};
    /// The link or transition that should have fired and did not, or the likeliest of those that could have.
    PlacedEntry silent = {};
    /// The step as it would have passed; null where that would say nothing.
    Data accepted = {};
};

/// Nothing if the expectation holds of the run so far.
std::optional<Mismatch> judge(const Scenario& scenario, const ScenarioStep& expectation, Replay& replay);

/// The id of what a link's listener, or a transition, hears. Empty if it hears nothing.
Id eventOf(const PlacedEntry& link);

/// Decimal numbers may differ in their seventh digit, as they can between machines. Null is like anything.
bool isLike(const Data& expected, const Data& actual);

} // namespace cuewire

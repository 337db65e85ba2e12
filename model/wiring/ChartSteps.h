#pragma once

#include "cuewire/wiring/Chart.h"

#include <functional>

// The W3C SCXML algorithm for which transitions are taken and which states they leave and enter. It runs nothing, so
// the checks and a run share it.

namespace cuewire {

/// The active states in document order, without the root.
using ActiveStates = std::vector<std::uint32_t>;

/// Gives what was active when a history state's parent was last left, or null if it never was.
using Recall = std::function<const ActiveStates*(std::uint32_t historyState)>;

/// A transition that could take a cue, and the innermost state that is asked on the way to it.
struct Candidate {
    std::uint32_t transition = noRow;
    std::uint32_t asked = rootState;
    auto operator<=>(const Candidate&) const = default;
};

/// For each innermost active state in turn, its own transitions for the cue and then its ancestors'.
std::vector<Candidate> candidatesFor(const Chart& chart, const ActiveStates& active, std::uint32_t cue);

/// The first that `passes` of each asked state's candidates. No transition is tried twice.
void selectTransitions(const Chart& chart, std::span<const Candidate> candidates,
                       const std::function<bool(std::uint32_t transition)>& passes, std::vector<Candidate>& selected);

struct ChartStep {
    struct Change {
        std::uint32_t state = noRow;
        /// Its cause's place among the transitions taken.
        std::uint32_t by = 0;
    };
    /// Those selected that no conflict has removed.
    std::vector<Candidate> taken;
    /// Each in the order that it happens.
    std::vector<Change> exits;
    std::vector<Change> entries;
    ActiveStates after;
    /// Otherwise the same states and selection always give this step.
    bool dependsOnHistory = false;
};

ChartStep stepFor(const Chart& chart, const ActiveStates& active, std::span<const Candidate> selected,
                  const Recall& recall);
/// From nothing into the initial states. Those among `kept` are entered instead, as far as they fit together.
ChartStep firstStep(const Chart& chart, const ActiveStates& kept = {});

/// The states that have finished now that a final one is entered, innermost first. The root may be among them.
std::vector<std::uint32_t> finishedBy(const Chart& chart, const ActiveStates& active, std::uint32_t finalState);

} // namespace cuewire

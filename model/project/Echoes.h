#pragma once

#include "cuewire/wiring/Wiring.h"

namespace cuewire {

/// Hearing one event or variable raises another at once, in a way that could go on for ever.
struct Echo {
    /// Rows of the wiring's assets.
    std::uint32_t heard = noRow;
    std::uint32_t raised = noRow;
    std::uint32_t link = noRow;
    /// In a machine: the one that hears. The link may be its own, a state's, or that of a transition that follows it.
    std::uint32_t transition = noRow;
};

std::vector<Echo> echoesIn(const Wiring& wiring);

/// Those of a machine's transitions that it can take over and over, if it hears only the events of these.
std::set<std::uint32_t> recurringAmong(const Chart& chart, const std::set<std::uint32_t>& transitions);

} // namespace cuewire

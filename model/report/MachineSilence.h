#pragma once

#include "cuewire/report/StateHistory.h"
#include "cuewire/report/Tally.h"

namespace cuewire {

/// Why a machine did not take a transition, or did not enter or leave a state, at its last chance. `listener` is the
/// row that stands for that. Empty if some instance did, or if the event has never been raised.
std::string whyNotInMachine(const Wiring& machine, std::uint32_t listener, const StateHistory& history,
                            const Tally& tally, const Legend& legend);

} // namespace cuewire

#pragma once

#include "cuewire/runtime/Machine.h"

// A machine's transitions, in the current delivery. What fails is recorded, not thrown.

namespace cuewire {

/// Takes the transitions that the cue selects. False if there are none.
bool react(Machine& machine, std::uint32_t cue, Earshot earshot);
void makeMove(Machine& machine, const Move& move);
void armTimer(Machine& machine, std::uint32_t timer);

} // namespace cuewire

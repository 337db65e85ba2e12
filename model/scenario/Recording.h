#pragma once

#include "cuewire/scenario/Replay.h"

namespace cuewire {

struct Recording {
    /// The inputs, then what they led to as expectations.
    Data steps;
    /// How many records the replay has, to compare with the run that it was made from.
    std::uint64_t records = 0;
};

/// Replays a scenario that has only inputs, and expects of it what it does: how often each link is invoked, with
/// which values at first and in which order, and the variables and states at the end. Moves of the pointer that make no
/// difference to the trace are left out.
Result<Recording> record(const TestBed& bed, Scenario inputs);

} // namespace cuewire

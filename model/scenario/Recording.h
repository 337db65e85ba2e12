#pragma once

#include "cuewire/debug/Messages.h"
#include "cuewire/scenario/Replay.h"

namespace cuewire {

/// The steps that give a run's inputs, each in its frame, and then run on to the last frame.
Data stepsFor(const GivenInputs& inputs, std::uint32_t lastFrame, const Assets& assets);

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

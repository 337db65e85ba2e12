#pragma once

#include "cuewire/report/Legend.h"

namespace cuewire {

inline bool isOfMachines(const Record& record)
{
    return record.kind >= Record::Kind::Enter;
}

/// For a record that only machines write.
RecordWords machineWords(const Legend& legend, const Record& record, std::span<const Value> values);

/// The states that were asked and passed a cue on, innermost first, from a transition's record.
std::vector<std::uint32_t> statesPassed(const Chart& chart, const Record& transition, std::span<const Value> values);

} // namespace cuewire

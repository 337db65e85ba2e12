#pragma once

#include "cuewire/report/Tally.h"
#include "cuewire/report/TraceTree.h"

namespace cuewire {

/// An indented tree of causes, safe to print on a terminal.
std::string toText(const TraceTree& tree, const Legend& legend);
/// One line of that.
std::string traceLine(Record::Kind kind, std::uint32_t frame, int depth, const RecordWords& words);
/// The links invoked, with their counts, and those never invoked.
std::string toText(const Tally& tally);

} // namespace cuewire

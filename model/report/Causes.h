#pragma once

#include "cuewire/report/TraceLog.h"

namespace cuewire {

struct Cause {
    Seq seq = 0;
    Record record;
    RecordWords words;
    std::optional<Address> subject;
};

/// "Why did this fire?": a record, then what led to it, back to where it began.
struct CauseChain {
    std::vector<Cause> causes;
    /// A sentence on how it began: a key, a component, something outside, or too long ago to tell.
    std::string origin;
};

CauseChain causesOf(const TraceLog& log, Seq seq);

} // namespace cuewire

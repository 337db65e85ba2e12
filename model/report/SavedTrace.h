#pragma once

#include "cuewire/core/Result.h"
#include "cuewire/runtime/Trace.h"
#include "cuewire/schema/Assets.h"

namespace cuewire {

/// Reads JSON lines, as the windows save them or `cuewire play` prints them, into quoted records: see Legend. Keeps the
/// last `most`. The assets only lend their payload types and the addresses of their files.
Result<TraceBatch> readTrace(std::string_view lines, const Assets& assets, std::size_t most);

} // namespace cuewire

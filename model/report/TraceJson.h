#pragma once

#include "cuewire/report/Legend.h"

namespace cuewire {

/// One JSON object a line, as docs/commands.md describes. The legend must have learnt the batch.
std::string toJsonLines(const TraceBatch& batch, const Legend& legend);

} // namespace cuewire

#pragma once

#include "cuewire/report/Legend.h"

namespace cuewire {

/// One JSON object a line, as docs/commands.md describes. The legend must have learnt the batch.
/// `withWords` adds `what` and `remark`, with which a window can show the line whatever becomes of the project.
std::string toJsonLines(const TraceBatch& batch, const Legend& legend, bool withWords = false);

} // namespace cuewire

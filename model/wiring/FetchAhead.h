#pragma once

#include "cuewire/wiring/Wiring.h"

namespace cuewire {

/// Call it before each object's entries are read, in the order of the rows. They lie far apart in memory, and waiting
/// for each in turn would be much of compiling them.
void fetchAhead(std::span<const ObjectRow> objects, std::size_t row);

} // namespace cuewire

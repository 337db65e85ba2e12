#pragma once

#include "cuewire/core/Data.h"

namespace cuewire::test {

/// Itself, and then all that is inside it.
void collectParts(const Data& data, std::vector<Data>& parts);
/// Parts are counted as collectParts does.
Data withPartReplaced(const Data& data, int& part, const Data& replacement);

} // namespace cuewire::test

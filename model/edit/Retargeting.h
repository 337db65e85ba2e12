#pragma once

#include "cuewire/edit/Draft.h"

namespace cuewire {

/// Makes all that uses one asset use another.
void retargetUses(Draft& draft, std::string_view from, std::string_view to);

} // namespace cuewire

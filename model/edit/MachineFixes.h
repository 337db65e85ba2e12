#pragma once

#include "cuewire/edit/Suggestions.h"

namespace cuewire {

/// For the problems that only machines have, and the components that run them. Empty for any other.
Fixes machineFixes(const Project& project, const Problem& problem, const Diagnosis& found);

} // namespace cuewire

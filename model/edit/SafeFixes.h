#pragma once

#include "cuewire/edit/Fixes.h"

namespace cuewire {

struct AppliedFix {
    Problem problem;
    std::string label;
};

/// Those that need no guess at what was meant, and drop nothing. It goes on until none is left, as one may bring
/// another to light.
std::vector<AppliedFix> applySafeFixes(Project& project);

/// Silences a warning at the entry where it is reported. Nothing for an error, or where there is no such entry.
std::optional<Fix> silencingOf(const Project& project, const Problem& problem);

} // namespace cuewire

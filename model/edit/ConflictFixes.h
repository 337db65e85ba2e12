#pragma once

#include "cuewire/edit/Fixes.h"
#include "cuewire/schema/Conflicts.h"

namespace cuewire {

/// Settles merge conflicts, in any files, for one side.
void settleConflicts(Draft& draft, std::span<const Problem> problems, MergeSide side);
/// Our side, then theirs. Empty for any other problem.
std::vector<Fix> conflictFixes(const Project& project, const Problem& problem);

} // namespace cuewire

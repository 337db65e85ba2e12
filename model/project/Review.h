#pragma once

#include "cuewire/project/RaisesByName.h"

namespace cuewire {

/// What `cuewire check` and the editor list: the project's problems, and the events that are heard but that nothing in
/// the project raises. A game has no use for the latter, as its own code may raise them. Silenced warnings are left
/// out.
std::vector<Problem> review(const Project& project);
/// For one who asks after each edit, and keeps `byName` in between.
std::vector<Problem> review(const Project& project, RaisesByName& byName);

} // namespace cuewire

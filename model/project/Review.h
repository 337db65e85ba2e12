#pragma once

#include "cuewire/project/Project.h"

namespace cuewire {

/// What `cuewire check` and the editor list: the project's problems, and the events that are heard but that nothing in
/// the project raises. A game has no use for the latter, as its own code may raise them. Silenced warnings are left
/// out.
std::vector<Problem> review(const Project& project);

} // namespace cuewire

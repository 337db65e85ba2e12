#pragma once

#include "cuewire/project/FileSaving.h"
#include "cuewire/project/Project.h"

// What a game tells designers of its components, and asks about their wiring. The project must have been opened with
// the game's own catalog.

namespace cuewire {

namespace code {
inline constexpr Code unserved{"unserved"};
} // namespace code

inline constexpr std::string_view gameComponentsFile = "Game.components.json";

/// Describes the game's registered types: each in the file that declares it, and new ones in `path`. What designers
/// have declared and the code lacks stays; what the code once had and has lost goes. A file that would say the same is
/// left out.
Result<std::vector<FileChange>> describeComponents(const Project& project, std::string_view path = gameComponentsFile);

/// Does that in the project's folder, to the declarations that are there now.
Result<> writeComponents(const Project& project, const std::filesystem::path& root,
                         std::string_view path = gameComponentsFile);

/// One problem for each enabled link that this program cannot run as designed: it is broken, or it calls, hangs on or
/// reads a component for which the program has only a stand-in.
std::vector<Problem> unservedLinks(const Project& project);

} // namespace cuewire

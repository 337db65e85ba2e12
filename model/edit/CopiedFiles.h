#pragma once

#include "cuewire/edit/Fixes.h"

namespace cuewire {

/// Of the files that share an id, the one that the others were copied from: the one that the id was named after, else
/// one whose name does not say "copy" or add a number, else the one that the project has had longest.
AssetPtr originalWithId(const Project& project, std::string_view id);

/// For a problem that comes of files sharing an id: new ids for the copies, and then the other way round.
std::vector<Fix> copyFixes(const Project& project, const Problem& problem);

} // namespace cuewire

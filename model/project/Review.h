#pragma once

#include "cuewire/project/MissingFiles.h"
#include "cuewire/project/RaisesByName.h"

namespace cuewire {

/// Finds what `cuewire check` and the editor list: the project's problems, the events that are heard but that nothing
/// in the project raises, and the images and sounds that are missing. A game has no use for the last two, as it may
/// raise and load by itself. Silenced warnings are left out. One that is kept between edits has less to read.
class Reviewer {
public:
    /// Without the project's folder, no files are looked for.
    std::vector<Problem> review(const Project& project, const std::filesystem::path& root = {});

private:
    RaisesByName m_byName;
    MissingFiles m_missingFiles;
};

} // namespace cuewire

#pragma once

#include "cuewire/project/FileSaving.h"
#include "cuewire/schema/Assets.h"

namespace cuewire::editor {

/// Where the disk has no trash, it is copied to the personal folder "deleted".
void moveToTrash(const std::filesystem::path& file);

/// For saving: a file that was only renamed or moved stays out of the trash, unless it is a script. The assets must
/// outlive it.
Discard trashUnlessMoved(const std::filesystem::path& root, const Assets& assets);

} // namespace cuewire::editor

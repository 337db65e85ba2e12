#pragma once

#include "cuewire/project/ProjectFolder.h"

class QWidget;

namespace cuewire::editor {

struct LoadedProject {
    ProjectFolder folder;
    Project project;
};

/// Reads and checks a project on another thread. If that takes long it shows progress, and gives nothing if cancelled.
std::optional<LoadedProject> loadWithProgress(QWidget* parent, const Catalog& catalog,
                                              const std::filesystem::path& root);

} // namespace cuewire::editor

#pragma once

#include "cuewire/project/ProjectFolder.h"

class QString;
class QWidget;

namespace cuewire::editor {

struct LoadedProject {
    ProjectFolder folder;
    Project project;
};

/// Does the work on another thread, and shows progress if it takes long. False if the designer cancelled.
bool runWithProgress(QWidget* parent, const QString& label, const std::function<void(const Project::Progress&)>& work);

/// Reads and checks a project on another thread. If that takes long it shows progress, and gives nothing if cancelled.
std::optional<LoadedProject> loadWithProgress(QWidget* parent, const Catalog& catalog,
                                              const std::filesystem::path& root);

} // namespace cuewire::editor

#pragma once

#include <QStringList>

namespace cuewire::editor {

/// The folders of this user's latest projects that are still there, newest first.
QStringList recentProjects();
void noteRecentProject(const QString& folder);

/// With ~ for the home folder.
QString shortPath(const QString& path);

} // namespace cuewire::editor

#include "editor/shell/Recent.h"

#include "cuewire/schema/Asset.h"
#include "editor/ui/Strings.h"

#include <QDir>
#include <QSettings>

namespace cuewire::editor {

QStringList recentProjects()
{
    QStringList folders = QSettings().value("recentProjects").toStringList();
    folders.removeIf([](const QString& folder) { return !QDir(folder).exists(qs(projectFileName)); });
    return folders;
}

void noteRecentProject(const QString& folder)
{
    constexpr qsizetype mostRemembered = 8;
    QStringList folders = recentProjects();
    folders.removeAll(folder);
    folders.prepend(folder);
    QSettings().setValue("recentProjects", folders.mid(0, mostRemembered));
}

QString shortPath(const QString& path)
{
    const QString home = QDir::homePath() + '/';
    return QDir::toNativeSeparators(path.startsWith(home) ? "~/" + path.mid(home.size()) : path);
}

} // namespace cuewire::editor

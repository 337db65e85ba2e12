#include "editor/document/Trash.h"

#include "cuewire/format/Reader.h"
#include "cuewire/project/Disk.h"
#include "cuewire/project/FileSource.h"

#include <QDateTime>
#include <QDir>
#include <QStandardPaths>
#include <QTemporaryDir>

namespace cuewire::editor {

QString personalFolder(const QString& name)
{
    QString folder = QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + '/' + name;
    QDir().mkpath(folder);
    return folder;
}

void moveToTrash(const std::filesystem::path& file)
{
    // This comes first because Qt finds no trash until the folder above it exists.
    const QString deleted = personalFolder("deleted");
    if (QFile(file).moveToTrash())
        return;
    QTemporaryDir kept(deleted + QDate::currentDate().toString("/yyyy-MM-dd-") + "XXXXXX");
    if (!kept.isValid())
        throw std::system_error(errno, std::generic_category());
    std::filesystem::copy_file(file, QDir(kept.path()).filesystemPath() / file.filename());
    kept.setAutoRemove(false);
}

Discard trashUnlessMoved(const std::filesystem::path& root, const Assets& assets)
{
    return [root, &assets](const std::filesystem::path& file) {
        const std::string name = toUtf8(file.filename());
        const Asset leaving = readAsset(name, kindOfFile(name).value_or(Kind::Scene), readWholeFile(file));
        // Removals come first, so a file of that id that is already there is the original of a deleted copy.
        const AssetPtr heir = assets.find(leaving.id());
        if (!heir || std::filesystem::exists(root / pathFromUtf8(heir->path)))
            moveToTrash(file);
    };
}

} // namespace cuewire::editor

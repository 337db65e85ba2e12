#include "editor/document/Trash.h"

#include "cuewire/format/Reader.h"
#include "cuewire/project/Disk.h"
#include "cuewire/project/FileSource.h"
#include "editor/document/Personal.h"

#include <QDateTime>
#include <QDir>
#include <QStandardPaths>
#include <QTemporaryDir>

namespace cuewire::editor {

namespace {

bool hasTrash()
{
#if defined(Q_OS_UNIX) && !defined(Q_OS_DARWIN)
    // Where Qt 6.4 cannot make this folder, it takes the current one for the trash.
    const QString data = QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation);
    QDir().mkpath(data);
    QDir(data).mkdir("Trash", QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    return QFileInfo(data + "/Trash").isDir();
#else
    return true;
#endif
}

} // namespace

void moveToTrash(const std::filesystem::path& file)
{
    if (hasTrash() && QFile(file).moveToTrash())
        return;
    QTemporaryDir kept(personalFolder("deleted") + QDate::currentDate().toString("/yyyy-MM-dd-") + "XXXXXX");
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
        // A script has no id to be followed by.
        const AssetPtr heir = leaving.kind() == Kind::Script ? nullptr : assets.find(leaving.id());
        if (!heir || std::filesystem::exists(root / pathFromUtf8(heir->path)))
            moveToTrash(file);
    };
}

} // namespace cuewire::editor

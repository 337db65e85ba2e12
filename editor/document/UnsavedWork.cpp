#include "editor/document/UnsavedWork.h"

#include "cuewire/format/Reader.h"

#include <QDataStream>
#include <QSaveFile>

namespace cuewire::editor {
namespace {

constexpr quint32 unsavedWorkMark = 0x43575531;

void putBytes(QDataStream& stream, const std::optional<QByteArray>& bytes)
{
    stream << bytes.has_value() << bytes.value_or(QByteArray());
}

std::optional<QByteArray> takeBytes(QDataStream& stream)
{
    bool isThere = false;
    QByteArray bytes;
    stream >> isThere >> bytes;
    return isThere ? std::optional(bytes) : std::nullopt;
}

} // namespace

std::optional<QByteArray> bytesOnDisk(const QString& root, const QString& path)
{
    const auto bytes = FolderSource(pathFromUtf8(root.toStdString())).read(path.toStdString());
    return bytes ? std::optional(QByteArray::fromStdString(*bytes)) : std::nullopt;
}

std::optional<UnsavedWork> UnsavedWork::read(const QString& file)
{
    QFile device(file);
    if (!device.open(QIODevice::ReadOnly))
        return std::nullopt;
    QDataStream stream(&device);
    stream.setVersion(QDataStream::Qt_6_0);
    quint32 mark = 0;
    if (stream >> mark; mark != unsavedWorkMark)
        return std::nullopt;
    UnsavedWork work;
    qint64 count = 0;
    stream >> work.root >> work.time >> work.addedFolders >> work.removedFolders >> count;
    for (; count > 0 && stream.status() == QDataStream::Ok; --count) {
        File& each = work.files.emplace_back();
        stream >> each.path;
        each.onDisk = takeBytes(stream);
        each.edited = takeBytes(stream);
    }
    return stream.status() == QDataStream::Ok ? std::optional(work) : std::nullopt;
}

QString UnsavedWork::write(const QString& file) const
{
    QSaveFile device(file);
    if (!device.open(QIODevice::WriteOnly))
        return device.errorString();
    device.setPermissions(QFile::ReadOwner | QFile::WriteOwner);
    QDataStream stream(&device);
    stream.setVersion(QDataStream::Qt_6_0);
    stream << unsavedWorkMark << root << time << addedFolders << removedFolders << qint64{files.size()};
    for (const File& each : files) {
        stream << each.path;
        putBytes(stream, each.onDisk);
        putBytes(stream, each.edited);
    }
    return device.commit() ? QString() : device.errorString();
}

void UnsavedWork::dropWhatIsIn(const Project& project)
{
    files.removeIf([this](const File& file) { return bytesOnDisk(root, file.path) == file.edited; });
    addedFolders.removeIf([&](const QString& folder) { return project.folders().contains(folder.toStdString()); });
    removedFolders.removeIf([&](const QString& folder) { return !project.folders().contains(folder.toStdString()); });
}

QStringList UnsavedWork::names() const
{
    QStringList all;
    for (const File& file : files)
        all << file.path;
    return all + addedFolders + removedFolders;
}

QStringList UnsavedWork::outdated() const
{
    QStringList paths;
    for (const File& file : files) {
        if (bytesOnDisk(root, file.path) != file.onDisk)
            paths << file.path;
    }
    return paths;
}

void UnsavedWork::redo(Draft& draft) const
{
    for (const QString& folder : addedFolders)
        draft.add(AddFolder{folder.toStdString()});
    for (const File& file : files) {
        const std::string path = file.path.toStdString();
        if (draft.project.assets().at(path))
            draft.add(RemoveAsset{path});
        if (const auto kind = kindOfFile(path); kind && file.edited)
            draft.add(AddAsset{readAsset(path, *kind, file.edited->toStdString())});
    }
    for (const QString& folder : removedFolders) {
        const auto staysInIt = [&](const AssetPtr& asset) {
            return isInFolder(asset->path, folder.toStdString()) &&
                   std::ranges::count(files, QString::fromStdString(asset->path), &File::path) == 0;
        };
        if (std::ranges::none_of(draft.project.assets().all(), staysInIt))
            draft.add(RemoveFolder{folder.toStdString()});
    }
}

} // namespace cuewire::editor

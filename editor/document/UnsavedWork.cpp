#include "editor/document/UnsavedWork.h"

#include "cuewire/format/Reader.h"
#include "cuewire/merge/AssetsMerge.h"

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

Assets assetsOf(const UnsavedWork& work, std::optional<QByteArray> UnsavedWork::File::*version)
{
    Assets assets;
    for (const UnsavedWork::File& file : work.files) {
        const std::string path = file.path.toStdString();
        if (const auto kind = kindOfFile(path); kind && file.*version)
            assets.put(std::make_shared<Asset>(readAsset(path, *kind, (file.*version)->toStdString())));
    }
    return assets;
}

} // namespace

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
        each.saved = takeBytes(stream);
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
        putBytes(stream, each.saved);
        putBytes(stream, each.edited);
    }
    return device.commit() ? QString() : device.errorString();
}

void UnsavedWork::dropWhatIsIn(const Project& project)
{
    const Assets edited = assetsOf(*this, &File::edited);
    const auto isThere = [&](const File& file) {
        const AssetPtr ours = edited.at(file.path.toStdString());
        const AssetPtr there = project.assets().at(file.path.toStdString());
        return ours && there ? haveSameContent(*ours, *there) : ours == there;
    };
    // Only all together: one alone may be half of a move.
    if (std::ranges::all_of(files, isThere))
        files.clear();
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

void UnsavedWork::redo(Draft& draft) const
{
    const Assets base = assetsOf(*this, &File::saved);
    Assets ours = assetsOf(*this, &File::edited);
    Assets theirs;
    std::vector<std::string> paths;
    for (const AssetPtr& asset : draft.project.assets().all()) {
        const auto isIn = [&](const Assets& assets) { return assets.at(asset->path) || assets.find(asset->id()); };
        if (isIn(base) || isIn(ours))
            theirs.put(asset);
        else
            paths.push_back(asset->path);
    }
    AssetsMerge merge = mergeAssets(base, ours, theirs);
    for (const std::string& path : merge.removed)
        ours.take(path);
    for (Asset& asset : merge.added) {
        asset.revision = 0;
        ours.put(std::make_shared<Asset>(std::move(asset)));
    }

    for (const AssetPtr& asset : theirs.all())
        draft.add(RemoveAsset{asset->path});
    for (const QString& folder : addedFolders)
        draft.add(AddFolder{folder.toStdString()});
    for (const AssetPtr& asset : ours.all()) {
        for (auto folder = folderOf(asset->path); !folder.empty(); folder = folderOf(folder))
            draft.add(AddFolder{std::string(folder)});
        draft.add(AddAsset{*asset});
        paths.push_back(asset->path);
    }
    for (const QString& removed : removedFolders) {
        const std::string folder = removed.toStdString();
        if (std::ranges::none_of(paths, [&](const std::string& path) { return isInFolder(path, folder); }))
            draft.add(RemoveFolder{folder});
    }
    draft.tell(
        (merge.conflicts > 0 ? QObject::tr("Your edits are back. Where the same thing has changed on disk since, both "
                                           "are kept: choose in Problems.")
         : merge.merged > 0
             ? QObject::tr("Your edits are back, merged with what has changed on disk since. They are not saved yet.")
             : QObject::tr("Your edits are back. They are not saved yet."))
            .toStdString());
}

} // namespace cuewire::editor

#include "cuewire/project/ProjectFolder.h"

#include "cuewire/core/Text.h"
#include "cuewire/format/Reader.h"
#include "cuewire/format/Writer.h"
#include "cuewire/project/ProjectPlace.h"

#include <fmt/format.h>

namespace cuewire {
namespace {

namespace fs = std::filesystem;

std::size_t hashOf(std::string_view bytes)
{
    return std::hash<std::string_view>{}(bytes);
}

class HashingSource final : public FileSource {
public:
    explicit HashingSource(const fs::path& root) : m_folder(root) {}
    Listing list() const override { return m_folder.list(); }
    Result<std::string, Problem> read(std::string_view path) const override
    {
        auto bytes = m_folder.read(path);
        hashes.emplace_back(path, bytes ? hashOf(*bytes) : 0);
        return bytes;
    }
    mutable std::vector<std::pair<std::string, std::size_t>> hashes;

private:
    FolderSource m_folder;
};

/// Files that share an id get their revisions from oldest to newest, which helps to tell a copy from its original.
void orderCopiesByAge(Project& project, const fs::path& root)
{
    std::set<std::pair<fs::file_time_type, std::string>> byAge;
    for (const AssetPtr& asset : project.assets().all()) {
        if (std::error_code error; !asset->id().empty() && !project.assets().find(asset->id()))
            byAge.emplace(fs::last_write_time(root / pathFromUtf8(asset->path), error), asset->path);
    }
    for (const auto& [time, path] : byAge)
        project.put({path, project.take(path).root});
}

/// Whether the asset that was saved at a path has been deleted, now that `heir` is to be written there.
bool wasDeleted(const Asset& saved, const Asset& heir, const Assets& assets)
{
    // A script's id is only its path.
    if (saved.fault || saved.kind() == Kind::Script)
        return true;
    return !saved.id().empty() && saved.id() != heir.id() && assets.allWithId(saved.id()).empty();
}

/// A deleted asset's file is removed like any other, even if a new one takes its name.
void removeReplacedFiles(std::vector<FileChange>& changes, const Assets& saved, const Assets& assets)
{
    std::vector<FileChange> removals;
    for (const FileChange& change : changes) {
        const AssetPtr before = saved.at(change.path);
        if (before && change.content && wasDeleted(*before, *assets.at(change.path), assets))
            removals.push_back({change.path, std::nullopt});
    }
    changes.insert(changes.begin(), removals.begin(), removals.end());
}

Result<> makeNewFolders(const fs::path& root, const std::set<std::string, std::less<>>& saved, const Project& project)
{
    for (const std::string& folder : project.folders()) {
        std::error_code error;
        if (!saved.contains(folder))
            fs::create_directories(root / pathFromUtf8(folder), error);
        if (error)
            return Refusal{fmt::format("The folder {} cannot be made: {}.", folder, error.message())};
    }
    return {};
}

} // namespace

Project ProjectFolder::load(const Catalog& catalog, const Project::Progress& progress)
{
    const HashingSource source(m_root);
    Project project(catalog, source, progress);
    orderCopiesByAge(project, m_root);
    m_saved.clear();
    for (auto& [path, hash] : source.hashes)
        m_saved.emplace_hint(m_saved.end(), std::move(path), Saved{.hash = hash});
    remember(project, {});
    return project;
}

/// A file that was only moved, or was edited and put back, keeps its bytes.
std::string ProjectFolder::contentFor(const Asset& asset) const
{
    std::string text = writeAsset(asset.root);
    const auto moved = m_pathsByRevision.find(asset.revision);
    const auto before = m_saved.find(moved == m_pathsByRevision.end() ? asset.path : moved->second);
    if (before == m_saved.end())
        return text;
    auto bytes = FolderSource(m_root).read(before->first);
    const bool saysTheSame =
        bytes && hashOf(*bytes) == before->second.hash && writeAsset(readAsset({}, asset.kind(), *bytes).root) == text;
    return saysTheSame ? std::move(*bytes) : std::move(text);
}

std::vector<FileChange> ProjectFolder::changesFor(const Assets& assets) const
{
    std::vector<FileChange> changes;
    for (const std::string& path : std::views::keys(m_saved)) {
        if (!assets.at(path))
            changes.push_back({path, std::nullopt});
    }
    for (const AssetPtr& asset : assets.all()) {
        const auto saved = m_saved.find(asset->path);
        if (asset->fault || (saved != m_saved.end() && saved->second.revision == asset->revision))
            continue;
        std::string content = contentFor(*asset);
        if (saved == m_saved.end() || saved->second.hash != hashOf(content))
            changes.push_back({asset->path, std::move(content)});
    }
    return changes;
}

std::optional<SaveRefusal> ProjectFolder::conflictWithDisk(const std::string& path,
                                                           std::span<const FileChange> changes) const
{
    std::error_code error;
    const fs::path file = m_root / pathFromUtf8(path);
    if (!fs::exists(file, error))
        return std::nullopt;
    const auto saved = m_saved.find(path);
    const auto isThisUnderItsOldName = [&](const FileChange& other) {
        return !other.content && fs::equivalent(m_root / pathFromUtf8(other.path), file, error);
    };
    if (saved == m_saved.end() && std::ranges::any_of(changes, isThisUnderItsOldName))
        return std::nullopt;

    const auto bytes = FolderSource(m_root).read(path);
    if (bytes && saved != m_saved.end() && saved->second.hash == hashOf(*bytes))
        return std::nullopt;
    const auto fault = bytes ? readAsset(path, kindOfFile(path).value_or(Kind::Scene), *bytes).fault : bytes.error();
    if (fault)
        return SaveRefusal{
            fmt::format("{} has changed on disk and cannot be read now, so it is left alone. Line {}: {}", path,
                        fault->line, fault->message)};
    return SaveRefusal{fmt::format("{} has changed on disk since it was opened.", path), true};
}

Result<std::monostate, SaveRefusal> ProjectFolder::save(const Project& project, bool overwrite, const Discard& discard)
{
    // Only what has changed is written, which without the rest is no project.
    std::error_code error;
    if (m_saved.contains(projectFileName) && !fs::exists(m_root / projectFileName, error))
        return SaveRefusal{
            fmt::format("The project is no longer in {}: it has been moved or deleted.", toUtf8(m_root))};

    std::vector<FileChange> changes = changesFor(project.assets());
    if (discard)
        removeReplacedFiles(changes, m_assets, project.assets());
    bool canOverwrite = false;
    const auto beforeWriting = [&]() -> Result<> {
        std::set<std::string> changedOnDisk;
        for (const FileChange& change : changes) {
            const auto conflict = conflictWithDisk(change.path, changes);
            if (conflict && !conflict->canOverwrite)
                return Refusal{conflict->reason};
            if (conflict && !overwrite)
                changedOnDisk.insert(conflict->reason);
        }
        canOverwrite = !changedOnDisk.empty();
        if (canOverwrite)
            return Refusal{joined(std::vector<std::string>(changedOnDisk.begin(), changedOnDisk.end()), "\n")};
        return makeNewFolders(m_root, m_folders, project);
    };
    if (const auto saved = saveFiles(m_root, changes, discard, beforeWriting); !saved)
        return SaveRefusal{saved.error().reason, canOverwrite};
    // One that still holds other files, such as pictures, stays.
    for (const std::string& folder : m_folders | std::views::reverse) {
        if (const fs::path path = m_root / pathFromUtf8(folder);
            !project.folders().contains(folder) && fs::is_empty(path, error))
            fs::remove(path, error);
    }
    remember(project, changes);
    return {};
}

void ProjectFolder::remember(const Project& project, std::span<const FileChange> written)
{
    for (const FileChange& change : written) {
        if (change.content)
            m_saved[change.path].hash = hashOf(*change.content);
        else
            m_saved.erase(change.path);
    }
    m_pathsByRevision.clear();
    m_assets = project.assets();
    auto saved = m_saved.begin();
    for (const AssetPtr& asset : m_assets.all()) {
        // Both go by path, so each is found where the last one ended.
        saved = m_saved.try_emplace(saved, asset->path);
        saved++->second.revision = asset->revision;
        m_pathsByRevision.insert_or_assign(m_pathsByRevision.end(), asset->revision, asset->path);
    }
    m_folders = project.folders();
}

void ProjectFolder::noteAsSaved(const AssetPtr& asset)
{
    m_assets.put(asset);
    m_saved[asset->path].revision = asset->revision;
    m_pathsByRevision[asset->revision] = asset->path;
}

Rereading ProjectFolder::reread()
{
    const FolderSource source(m_root);
    const Listing listing = source.list();
    const std::set<std::string_view> files(listing.files.begin(), listing.files.end());
    Rereading found;
    // As when a disk is unplugged: taking every file for deleted would help nobody.
    if (!files.contains(projectFileName)) {
        found.unreadable.push_back({code::unreadable,
                                    "The project is no longer in its folder. It is shown as it last was, and Save As "
                                    "can put it somewhere else.",
                                    std::string(projectFileName)});
        return found;
    }
    for (const std::string_view path : files) {
        if (const auto kind = kindOfFile(path))
            rereadFile(source, std::string(path), *kind, found);
    }
    const auto hasGone = [&](const auto& saved) {
        const auto hides = [&](const Problem& problem) { return isInFolder(saved.first, problem.file); };
        return !files.contains(saved.first) && std::ranges::none_of(listing.problems, hides) &&
               m_assets.take(saved.first);
    };
    decltype(m_folders) folders(listing.folders.begin(), listing.folders.end());
    found.hasChanges = std::erase_if(m_saved, hasGone) > 0 || found.hasChanges || folders != m_folders;
    m_folders = std::move(folders);
    return found;
}

void ProjectFolder::rereadFile(const FileSource& source, const std::string& path, Kind kind, Rereading& found)
{
    std::error_code error;
    const fs::path file = m_root / pathFromUtf8(path);
    Stamp stamp = std::pair(fs::last_write_time(file, error), fs::file_size(file, error));
    // Disks keep time coarsely, so a file that was just written can be written again with the same stamp.
    if (error || stamp->first > fs::file_time_type::clock::now() - std::chrono::seconds(3))
        stamp.reset();
    const auto saved = m_saved.find(path);
    if (saved != m_saved.end() && stamp && saved->second.stamp == stamp)
        return;

    auto bytes = source.read(path);
    const std::size_t hash = bytes ? hashOf(*bytes) : 0;
    if (!bytes)
        stamp.reset();
    if (saved != m_saved.end() && saved->second.hash == hash) {
        saved->second.stamp = stamp;
        return;
    }
    Asset asset = bytes ? readAsset(path, kind, std::move(*bytes)) : Asset{path, Entry::make(kind, {}), bytes.error()};
    if (asset.fault)
        asset.fault->file = path;
    if (const AssetPtr before = m_assets.at(path); asset.fault && before && !before->fault) {
        asset.fault->message += " Until that is mended, the file is shown as it was before.";
        found.unreadable.push_back(std::move(*asset.fault));
        return;
    }
    m_assets.put(std::make_shared<Asset>(std::move(asset)));
    m_saved[path] = {0, hash, stamp};
    found.hasChanges = true;
}

std::vector<FileChange> ProjectFolder::unformatted(const Project& project) const
{
    std::vector<FileChange> changes;
    for (const AssetPtr& asset : project.assets().all()) {
        if (asset->fault)
            continue;
        if (std::string text = writeAsset(asset->root); hashOf(text) != m_saved.at(asset->path).hash)
            changes.push_back({asset->path, std::move(text)});
    }
    return changes;
}

Result<std::vector<std::string>> ProjectFolder::format(const Project& project) const
{
    const std::vector<FileChange> changes = unformatted(project);
    std::vector<std::string> paths;
    const auto beforeWriting = [&]() -> Result<> {
        for (const FileChange& change : changes) {
            if (const auto conflict = conflictWithDisk(change.path, {}))
                return Refusal{conflict->reason};
            paths.push_back(change.path);
        }
        return {};
    };
    if (const auto saved = saveFiles(m_root, changes, {}, beforeWriting); !saved)
        return saved.error();
    return paths;
}

Result<> ProjectFolder::saveAs(const Project& project, const fs::path& root)
{
    std::error_code error;
    if (fs::exists(root, error) && !fs::is_empty(root, error))
        return Refusal{fmt::format("{} already holds files. Choose a new or empty folder.", toUtf8(root))};

    // The outer project would take its files for its own, each with an id that it already has.
    if (const auto outer = projectAround(root))
        return Refusal{fmt::format("That is inside the project {}. Choose a place outside it.", toUtf8(*outer))};

    std::vector<FileChange> files;
    for (const AssetPtr& asset : project.assets().all()) {
        if (!asset->fault)
            files.push_back({asset->path, contentFor(*asset)});
    }
    const FolderSource source(m_root);
    for (const std::string& path : m_saved.empty() ? std::vector<std::string>() : source.list().files) {
        const AssetPtr asset = project.assets().at(path);
        // An asset that has come to the disk since it was opened goes along, as pictures do.
        if (asset ? !asset->fault : m_saved.contains(path))
            continue;
        auto bytes = source.read(path);
        if (!bytes)
            return Refusal{fmt::format("{}: {}", path, bytes.error().message)};
        files.push_back({path, std::move(*bytes)});
    }
    if (auto saved = saveFiles(root, files); !saved)
        return saved;
    for (const std::string& folder : project.folders())
        fs::create_directories(root / pathFromUtf8(folder), error);
    std::erase_if(files, [&](const FileChange& file) { return !project.assets().at(file.path); });
    m_root = root;
    m_saved.clear();
    remember(project, files);
    return {};
}

} // namespace cuewire

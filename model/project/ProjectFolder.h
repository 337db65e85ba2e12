#pragma once

#include "cuewire/project/FileSaving.h"
#include "cuewire/project/Project.h"

namespace cuewire {

struct SaveRefusal {
    std::string reason;
    /// Readable files have changed on disk, and saving with `overwrite` would replace them.
    bool canOverwrite = false;
};

struct Rereading {
    bool hasChanges = false;
    /// Files that could be read before and cannot now, as in the middle of an edit. They count as unchanged.
    std::vector<Problem> unreadable;
};

/// A project's place on disk, and what was there when it was last read or saved.
class ProjectFolder {
public:
    explicit ProjectFolder(std::filesystem::path root) : m_root(std::move(root)) {}

    const std::filesystem::path& root() const { return m_root; }
    Project load(const Catalog& catalog, const Project::Progress& progress = {});

    /// Writes what has changed, all of it or none. A file that cannot be read is never replaced, not even with
    /// `overwrite`.
    Result<std::monostate, SaveRefusal> save(const Project& project, bool overwrite = false,
                                             const Discard& discard = {});
    /// What saving would write and remove. A copy of this folder can work it out on another thread.
    std::vector<FileChange> changesFor(const Assets& assets) const;
    /// The readable files that are not in the standard layout, as they would be in it.
    std::vector<FileChange> unformatted(const Project& project) const;
    /// Puts every readable file in the standard layout, and gives the paths of those that were not.
    Result<std::vector<std::string>> format(const Project& project) const;
    /// Into a folder that is new or empty, with the files that are no assets. This then stands for that folder.
    Result<> saveAs(const Project& project, const std::filesystem::path& root);

    const Assets& savedAssets() const { return m_assets; }
    const std::set<std::string, std::less<>>& savedFolders() const { return m_folders; }
    /// Brings those two up to date with the disk. Saving will replace what it finds, so the project must take that in.
    Rereading reread();
    /// A project's asset says the same as its file.
    void noteAsSaved(const AssetPtr& asset);

private:
    /// A file's time and size, which spare reading it again.
    using Stamp = std::optional<std::pair<std::filesystem::file_time_type, std::uintmax_t>>;

    struct Saved {
        std::uint64_t revision = 0;
        std::size_t hash = 0;
        Stamp stamp = {};
    };

    void rereadFile(const FileSource& source, const std::string& path, Kind kind, Rereading& found);

    std::string contentFor(const Asset& asset) const;
    std::optional<SaveRefusal> conflictWithDisk(const std::string& path, std::span<const FileChange> changes) const;
    void remember(const Project& project, std::span<const FileChange> written);

    std::filesystem::path m_root;
    std::map<std::string, Saved, std::less<>> m_saved;
    Assets m_assets;
    std::map<std::uint64_t, std::string> m_pathsByRevision;
    std::set<std::string, std::less<>> m_folders;
};

} // namespace cuewire

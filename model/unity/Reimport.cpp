#include "cuewire/unity/Folders.h"

#include "cuewire/core/Text.h"
#include "cuewire/format/Reader.h"
#include "cuewire/format/Writer.h"
#include "cuewire/project/FileSaving.h"
#include "cuewire/unity/Names.h"
#include "cuewire/unity/RealPaths.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace cuewire::unity {

namespace fs = std::filesystem;

namespace {

constexpr std::string_view recordFileName = ".unity-import.json";

struct Present {
    std::string path;
    std::string fingerprint;
};

/// Layout and line ends are no edits.
std::pair<Id, std::string> identify(const std::string& path, std::string bytes)
{
    if (const auto kind = kindOfFile(path)) {
        if (const Asset asset = readAsset(path, *kind, bytes); !asset.fault)
            return {asset.id(), fingerprintOf(writeAsset(asset.root))};
    }
    std::erase(bytes, '\r');
    return {path, fingerprintOf(bytes)};
}

/// Compares three states of each file: as it was last imported, as it is, and as it would be imported now.
class Update {
public:
    Update(fs::path root, OnConflict onConflict) : m_root(std::move(root)), m_onConflict(onConflict) {}

    Result<Written, WriteRefusal> run(const Imported& imported)
    {
        if (const auto saved = updateFiles(m_root, [&] { return changesFor(imported); }); !saved)
            return WriteRefusal{saved.error().reason, m_conflicts};
        return m_written;
    }

private:
    Result<std::vector<FileChange>> changesFor(const Imported& imported)
    {
        survey();
        Data::Map record;
        std::set<std::string_view> ids;
        for (const ImportedFile& file : imported.files)
            ids.insert(file.id);
        for (const auto& [id, last] : m_record["files"].members()) {
            if (!ids.contains(id))
                drop(id, last);
        }
        for (const ImportedFile& file : imported.files)
            record.push_back({file.id, plan(file)});
        if (!m_conflicts.empty()) {
            return Refusal{fmt::format("Importing would replace edits in {}, so nothing was written.",
                                       counted(m_conflicts.size(), "file"))};
        }
        return plannedChanges(recordTextFor(Data::map(std::move(record))));
    }

    void survey()
    {
        const FolderSource folder(m_root);
        if (auto text = folder.read(recordFileName)) {
            m_recordText = *text;
            if (auto data = readData(std::move(*text)))
                m_record = std::move(*data);
        }
        std::vector<std::string> paths = folder.list().files;
        std::ranges::sort(paths);
        for (const std::string& path : paths) {
            if (!kindOfFile(path) && path != reportFileName)
                continue;
            const auto bytes = folder.read(path);
            const auto [id, fingerprint] = identify(path, bytes ? *bytes : "");
            m_idsByPath[path] = id;
            if (!m_present.contains(id) || m_record["files"][id]["path"].text() == path)
                m_present[id] = {path, fingerprint};
        }
    }

    /// Whether to replace a file that someone has edited.
    bool mayReplace(const std::string& path)
    {
        auto& list = m_onConflict == OnConflict::Refuse      ? m_conflicts
                     : m_onConflict == OnConflict::KeepEdits ? m_written.kept
                                                             : m_written.overwritten;
        list.push_back(path);
        return m_onConflict == OnConflict::Overwrite;
    }

    void drop(const Id& id, const Data& last)
    {
        const auto present = m_present.find(id);
        if (present == m_present.end())
            return;
        if (present->second.fingerprint == last["fingerprint"].text() || mayReplace(present->second.path)) {
            m_changes.try_emplace(present->second.path);
            m_idsByPath.erase(present->second.path);
        }
    }

    /// Whether the file there is one that nobody has touched, and that this import writes elsewhere.
    bool makesWay(const std::string& path, const Id& id) const
    {
        const Data& last = m_record["files"][id];
        return last["path"].text() == path && last["fingerprint"].text() == m_present.at(id).fingerprint;
    }

    /// Gives what to record of the file.
    Data plan(const ImportedFile& file)
    {
        const Data& last = m_record["files"][file.id];
        const std::string fingerprint = fingerprintOf(file.content);
        Data now = Data::map({{"path", file.path}, {"fingerprint", fingerprint}});
        const auto found = m_present.find(file.id);
        const Present* present = found == m_present.end() ? nullptr : &found->second;
        // A file that was moved or renamed here stays where it was put.
        const std::string path = present && present->path != last["path"].text() ? present->path : file.path;
        if (present && present->path == path && present->fingerprint == fingerprint)
            return now;
        if (present && present->fingerprint != last["fingerprint"].text()) {
            if (fingerprint == last["fingerprint"].text() && m_onConflict != OnConflict::Overwrite) {
                m_written.kept.push_back(present->path);
                return last;
            }
            if (!mayReplace(present->path))
                return now;
        }
        const auto other = m_idsByPath.find(path);
        if (other != m_idsByPath.end() && other->second != file.id && !makesWay(path, other->second) &&
            !mayReplace(path))
            return now;
        if (present)
            m_changes.try_emplace(present->path);
        m_changes[path] = file.content;
        return now;
    }

    static std::string recordTextFor(const Data& files)
    {
        std::vector<std::string> lines;
        for (const auto& [id, file] : files.members())
            lines.push_back(fmt::format("    {}: {}", writeData(id), writeData(file)));
        return fmt::format("{{\n  \"format\": 1,\n  \"files\": {{\n{}\n  }}\n}}\n", joined(lines, ",\n"));
    }

    Result<std::vector<FileChange>> plannedChanges(const std::string& recordText)
    {
        std::vector<FileChange> changes;
        for (auto& [path, content] : m_changes) {
            ++(content ? m_written.changed : m_written.removed);
            changes.push_back({path, std::move(content)});
        }
        if (recordText != m_recordText)
            changes.push_back({std::string(recordFileName), recordText});
        for (const FileChange& change : changes) {
            if (!liesIn(m_root / pathFromUtf8(change.path), m_root))
                return Refusal{change.path + " leads out of the destination through a link, so nothing was written."};
        }
        return changes;
    }

    fs::path m_root;
    OnConflict m_onConflict;
    std::string m_recordText;
    Data m_record;
    std::map<Id, Present> m_present;
    std::map<std::string, Id> m_idsByPath;
    std::map<std::string, std::optional<std::string>> m_changes;
    std::vector<std::string> m_conflicts;
    Written m_written;
};

} // namespace

std::string Written::text() const
{
    std::string out = fmt::format("Wrote {}{}.\n", counted(changed, "file"),
                                  removed > 0 ? fmt::format(" and removed {}", removed) : "");
    for (const std::string& path : kept)
        out += fmt::format("Kept the edits in {}\n", printable(path));
    for (const std::string& path : overwritten)
        out += fmt::format("Replaced the edits in {}\n", printable(path));
    return out;
}

Result<Written, WriteRefusal> writeImport(const Imported& imported, const fs::path& destination, OnConflict onConflict)
{
    return Update(destination, onConflict).run(imported);
}

bool holdsImport(const fs::path& folder)
{
    std::error_code absent;
    return fs::exists(folder / recordFileName, absent);
}

} // namespace cuewire::unity

#include "cuewire/unity/Inventory.h"

#include "cuewire/core/Text.h"
#include "cuewire/unity/Names.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace cuewire::unity {
namespace {

constexpr std::string_view metaSuffix = ".meta";

bool isIgnoredByUnity(std::string_view path)
{
    return mentionsAny(path, {"~/"}) || path.starts_with("ProjectSettings/");
}

bool isWorthReading(const UnityFile& file)
{
    if (file.isOwn())
        return file.isScript() || file.isScene() || file.isPrefab() || file.isAsset();
    return file.isScript() && !mentionsAny(file.path, {"/Editor/", "/Tests/"});
}

class Stocktaking {
public:
    Stocktaking(const FileSource& source, Inventory& inventory, Report& report)
        : m_source(source), m_inventory(inventory), m_report(report)
    {
    }

    bool run(const Project::Progress& progress)
    {
        Listing listing = m_source.list();
        for (const Problem& problem : listing.problems)
            m_report.note(Topic::Unreadable, fmt::format("{}: {}", problem.file, problem.message));
        m_paths.insert(std::move_iterator(listing.files.begin()), std::move_iterator(listing.files.end()));
        for (const std::string_view path : m_paths) {
            const std::string_view owner = path.substr(0, path.rfind('.'));
            if (path.ends_with(metaSuffix) && !m_paths.contains(owner))
                m_loneMetas.emplace(lowerAscii(owner), path);
        }
        readSettings();

        std::vector<std::string_view> names;
        for (const std::string_view path : m_paths) {
            if (!isIgnoredByUnity(path) && !path.ends_with(metaSuffix))
                names.push_back(path);
        }
        // Where a package is there twice, the project's own copy keeps the guids.
        std::ranges::stable_partition(names, UnityFile::isOwnPath);
        // Only its .meta tells of a file that is absent.
        for (const auto& [owner, meta] : m_loneMetas)
            names.push_back(meta.substr(0, meta.size() - metaSuffix.size()));
        for (std::size_t i = 0; i < names.size(); ++i) {
            if (progress && !progress(static_cast<double>(i) / static_cast<double>(names.size())))
                return false;
            add({std::string(names[i])});
        }
        return true;
    }

private:
    /// Nothing, and a note, for a file that does not hold what its name promises.
    std::optional<std::string> read(const std::string& path)
    {
        if (!m_paths.contains(path))
            return std::nullopt;
        auto bytes = m_source.read(path);
        if (!bytes) {
            m_report.note(Topic::Unreadable, fmt::format("{}: {}", path, bytes.error().message));
        } else if (bytes->starts_with("version https://git-lfs")) {
            m_report.note(Topic::LfsPointer, path);
        } else if (const std::size_t at = bytes->starts_with("<<<<<<< ") ? 0 : bytes->find("\n<<<<<<< ");
                   at != std::string::npos) {
            const auto line = std::ranges::count(std::string_view(*bytes).substr(0, at + 1), '\n') + 1;
            m_report.note(Topic::MergeMarkers, fmt::format("{}:{}", path, line));
        } else {
            return std::move(*bytes);
        }
        return std::nullopt;
    }

    Yaml settings(std::string_view name)
    {
        Documents documents =
            readDocuments(read(fmt::format("ProjectSettings/{}.asset", name)).value_or(""), Reading::Everything);
        return documents.all.empty() ? Yaml() : std::move(documents.all[0].body);
    }

    void readSettings()
    {
        constexpr std::int64_t forceText = 2;
        m_forcesText = settings("EditorSettings")["m_SerializationMode"].integer() == forceText;
        m_inventory.productName = settings("ProjectSettings")["productName"].text;
        const Yaml build = settings("EditorBuildSettings");
        for (const Yaml& scene : build["m_Scenes"].children) {
            if (m_inventory.firstSceneGuid.empty() && scene["enabled"].integer() != 0)
                m_inventory.firstSceneGuid = scene["guid"].text;
        }
    }

    std::string guidOf(const UnityFile& file)
    {
        constexpr std::string_view key = "\nguid: ";
        // A rename that only changes case often reaches git for the file but not for its .meta.
        std::string path = file.path + std::string(metaSuffix);
        if (const auto lone = m_paths.contains(path) ? m_loneMetas.end() : m_loneMetas.find(lowerAscii(file.path));
            lone != m_loneMetas.end())
            path = lone->second;
        const std::string meta = '\n' + read(path).value_or("");
        const std::size_t at = meta.find(key);
        std::string guid = at == std::string::npos ? "" : meta.substr(at + key.size(), 32);
        return isGuid(guid) ? guid : "";
    }

    void readContent(UnityFile& file, std::string text)
    {
        if (file.isScript()) {
            file.attachedClass = m_inventory.code.add(stemOf(file.path), std::move(text));
            return;
        }
        const std::string_view start = std::string_view(text).substr(0, 8);
        if (!mentionsAny(start, {"%YAML"})) {
            if (text.find('\0') == std::string::npos)
                m_report.note(Topic::Unreadable, file.path + ": It is not in Unity's format.");
            else
                m_report.note(m_forcesText && file.isAsset() ? Topic::EngineData : Topic::Binary, file.path);
            return;
        }
        Documents documents = readDocuments(text, file.isAsset() ? Reading::Assets : Reading::Wiring);
        for (const std::string& fault : documents.faults)
            m_report.note(Topic::Damaged, fmt::format("{}:{}", file.path, fault));
        file.documents = std::move(documents.all);
        file.isRead = true;
    }

    void add(UnityFile file)
    {
        const bool matters = isWorthReading(file) && m_paths.contains(file.path);
        if (!matters && !file.isOwn() && !file.isAsset() && !file.isPrefab())
            return;
        file.guid = guidOf(file);
        if (const UnityFile* first = m_inventory.find(file.guid)) {
            if (!matters || !file.isOwn())
                return;
            m_report.note(Topic::SameGuid, fmt::format("{}, as {}", file.path, first->path));
            file.guid.clear();
        } else if (file.guid.empty() && file.isOwn()) {
            m_inventory.lacksMetas = m_inventory.lacksMetas || (matters && !file.isScript() && !file.isScene());
            if (matters)
                m_report.note(Topic::NoMeta, file.path);
        }
        if (file.guid.empty())
            file.guid = fingerprintOf(file.path);
        UnityFile& added = m_inventory.files.emplace_back(std::move(file));
        m_inventory.byGuid.emplace(added.guid, &added);
        if (auto text = matters ? read(added.path) : std::nullopt)
            readContent(added, std::move(*text));
    }

    const FileSource& m_source;
    Inventory& m_inventory;
    Report& m_report;
    std::set<std::string, std::less<>> m_paths;
    /// By the path of the file that they lack, in lower case.
    std::map<std::string, std::string_view> m_loneMetas;
    bool m_forcesText = false;
};

} // namespace

UnityFile* Inventory::find(std::string_view guid) const
{
    const auto found = byGuid.find(guid);
    return found == byGuid.end() ? nullptr : found->second;
}

bool takeInventory(const FileSource& source, Inventory& inventory, Report& report, const Project::Progress& progress)
{
    return Stocktaking(source, inventory, report).run(progress);
}

} // namespace cuewire::unity

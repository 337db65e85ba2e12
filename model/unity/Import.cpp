#include "cuewire/unity/Import.h"

#include "cuewire/format/Writer.h"
#include "cuewire/unity/Translation.h"

namespace cuewire::unity {
namespace {

class FileList {
public:
    explicit FileList(std::vector<ImportedFile>& files) : m_files(files) {}

    /// In the folder that matches that of Unity's file.
    void add(Entry root, std::string_view unityPath, std::string_view name)
    {
        constexpr std::string_view assets = "Assets/";
        unityPath.remove_prefix(unityPath.starts_with(assets) ? assets.size() : 0);
        root.set(Key::Format, formatVersion);
        const std::string path = root.kind == Kind::Project
                                     ? std::string(projectFileName)
                                     : m_paths.take(safePath(folderOf(unityPath), name), suffixOf(root.kind));
        m_files.push_back({path, root.id, writeAsset(root)});
    }

private:
    std::vector<ImportedFile>& m_files;
    UniqueNames m_paths;
};

Id startSceneOf(const Library& library)
{
    Id start;
    for (const Hierarchy* each : library.hierarchies.inOrder()) {
        if (each->file->isScene() && (start.empty() || each->file->guid == library.inventory.firstSceneGuid))
            start = each->file->guid;
    }
    return start;
}

} // namespace

std::optional<Imported> importProject(const FileSource& source, const Catalog& catalog,
                                      const Project::Progress& progress)
{
    constexpr double readingShare = 0.7;
    Imported imported;
    Report& report = imported.report;
    Inventory inventory;
    if (!takeInventory(source, inventory, report,
                       [&](double share) { return !progress || progress(share * readingShare); }))
        return std::nullopt;

    Library library(inventory, report);
    const auto& hierarchies = library.hierarchies.inOrder();
    for (UnityFile& file : inventory.files) {
        if (progress && !progress(readingShare))
            return std::nullopt;
        library.hierarchies.of(file);
    }
    std::size_t steps = 0;
    const auto stepGoesOn = [&] {
        const double share = static_cast<double>(++steps) / static_cast<double>(hierarchies.size() * 2);
        return !progress || progress(readingShare + (1 - readingShare) * share);
    };
    Translation translation(library);
    for (Hierarchy* hierarchy : hierarchies) {
        if (!stepGoesOn())
            return std::nullopt;
        translation.add(*hierarchy);
    }
    Hierarchy* assetScene = translation.addAssets();
    translation.finish();

    FileList files(imported.files);
    files.add(library.scripts.declare(catalog, report), "", "Unity Scripts");
    if (assetScene) {
        Entry scene = Entry::make(Kind::Scene, "unity-scriptable-objects",
                                  {{Key::Note, "The ScriptableObjects that have wiring of their own."}});
        scene.children = translation.takeObjects(*assetScene);
        files.add(std::move(scene), "", "Scriptable Objects");
    }
    for (Hierarchy* hierarchy : hierarchies) {
        if (!stepGoesOn())
            return std::nullopt;
        const UnityFile& file = *hierarchy->file;
        ++(file.isPrefab() ? report.prefabs : report.scenes);
        Entry root = Entry::make(file.isPrefab() ? Kind::Prefab : Kind::Scene, file.guid);
        root.children = translation.takeObjects(*hierarchy);
        files.add(std::move(root), file.path, stemOf(file.path));
    }
    for (const auto& [id, asset] : library.assets()) {
        if (!asset.isEvent() && !asset.isVariable())
            continue;
        ++(asset.isEvent() ? report.events : report.variables);
        files.add(entryFor(asset), asset.file->path, asset.name);
    }
    const std::string name = inventory.productName.empty() ? "Unity Project" : inventory.productName;
    files.add(Entry::make(Kind::Project, Id(projectId), {{Key::Name, name}, {Key::StartScene, startSceneOf(library)}}),
              "", "");
    imported.files.push_back({std::string(reportFileName), Id(reportFileName), report.text()});
    return imported;
}

} // namespace cuewire::unity

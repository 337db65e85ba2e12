#include "cuewire/edit/AssetEdits.h"

#include "cuewire/core/Text.h"
#include "cuewire/edit/Instances.h"
#include "cuewire/edit/Retargeting.h"

#include <fmt/format.h>

#include <array>

namespace cuewire {
namespace {

/// Some disks ignore case, and a project must fit them too.
bool isTaken(const Project& project, std::string_view path, std::string_view except = {},
             std::string (*fold)(std::string_view) = lowerAscii)
{
    const std::string folded = fold(path);
    const auto same = [&](const std::string& other) { return other != except && fold(other) == folded; };
    return std::ranges::any_of(project.folders(), same) ||
           std::ranges::any_of(project.assets().all(), same, &Asset::path);
}

std::string pathFor(std::string_view folder, std::string_view name, Kind kind)
{
    return pathIn(folder, name).append(suffixOf(kind));
}

std::string claimPath(Draft& draft, std::string_view folder, std::string_view name, Kind kind,
                      std::string_view current = {})
{
    std::string path = pathFor(folder, name, kind);
    if (const auto checked = checkFileName(name); !checked)
        draft.refuse(checked.error().reason);
    else if (path != current && isTaken(draft.project, path, current, draft.foldPath))
        draft.refuse(fmt::format("There is already one named {} in that folder.", inQuotes(name)));
    return path;
}

/// Whatever follows a dot, and any spaces before that, make no difference to Windows.
bool isWindowsDevice(std::string_view name)
{
    static constexpr std::array devices{"con", "prn", "aux", "nul", "conin$", "conout$"};
    static constexpr std::array portNumbers{"0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "¹", "²", "³"};
    std::string stem = lowerAscii(name.substr(0, name.find('.')));
    stem.erase(stem.find_last_not_of(' ') + 1);
    if (stem.starts_with("com") || stem.starts_with("lpt"))
        return std::ranges::count(portNumbers, stem.substr(3)) > 0;
    return std::ranges::count(devices, stem) > 0;
}

std::vector<std::string> foldersFrom(const Project& project, std::string_view folder)
{
    std::vector<std::string> found{std::string(folder)};
    std::ranges::copy_if(project.folders(), std::back_inserter(found),
                         [&](const std::string& other) { return isInFolder(other, folder); });
    return found;
}

} // namespace

Result<> checkFileName(std::string_view name)
{
    constexpr std::size_t longestName = 120;
    constexpr std::string_view forbidden = "/\\:*?\"<>|";
    if (name.empty())
        return Refusal{"A name cannot be empty."};
    if (name.size() > longestName)
        return Refusal{"That name is too long for a file."};
    if (std::ranges::any_of(name, [&](char c) {
            return static_cast<unsigned char>(c) < ' ' || forbidden.find(c) != std::string_view::npos;
        }))
        return Refusal{"A name cannot hold any of / \\ : * ? \" < > |, because it is also a file's name."};
    if (name.starts_with('.') || name.starts_with(' ') || name.ends_with('.') || name.ends_with(' '))
        return Refusal{"A name cannot start or end with a dot or a space."};
    if (isWindowsDevice(name))
        return Refusal{fmt::format("Windows cannot hold a file named {}. Choose another name.", inQuotes(name))};
    return {};
}

std::string freeName(const Project& project, std::string_view folder, std::string_view name, Kind kind)
{
    std::string candidate(name);
    for (int number = 2; isTaken(project, pathFor(folder, candidate, kind)); ++number)
        candidate = fmt::format("{} {}", name, number);
    return candidate;
}

std::string usualFolderFor(const Project& project, Kind kind)
{
    const auto others = project.assets().ofKind({kind});
    return others.empty() ? std::string() : std::string(folderOf(others[0]->path));
}

Project newProject(const Catalog& catalog, IdMaker& ids, std::string_view name)
{
    Project project(catalog);
    const Id scene = ids.make("Main");
    project.put({pathFor({}, "Main", Kind::Scene), Entry::make(Kind::Scene, scene)});
    project.put({std::string(projectFileName),
                 Entry::make(Kind::Project, Id(projectId), {{Key::Name, name}, {Key::StartScene, scene}})});
    return project;
}

Address createAsset(Draft& draft, std::string_view folder, std::string_view name, Entry root)
{
    const std::string path = claimPath(draft, folder, name, root.kind);
    root.id = root.kind == Kind::Script ? scriptId(path) : draft.ids.make(name);
    Address address{root.id};
    if (root.kind == Kind::Scene && !draft.project.assets().startScene() && draft.project.assets().find(projectId))
        draft.set({Id(projectId)}, Key::StartScene, root.id);
    draft.add(AddAsset{{path, std::move(root)}});
    draft.show(address);
    return address;
}

void moveAsset(Draft& draft, const Asset& asset, std::string_view folder, std::string_view name)
{
    const std::string path = claimPath(draft, folder, name, asset.kind(), asset.path);
    draft.add(MoveAsset{asset.path, path});
    draft.show(asset.kind() == Kind::Script ? Address{scriptId(path)} : asset.address());
}

void duplicateAsset(Draft& draft, const Asset& asset)
{
    if (asset.fault)
        return draft.refuse("A file that cannot be read cannot be duplicated.");
    const std::string_view folder = folderOf(asset.path);
    createAsset(draft, folder, freeName(draft.project, folder, asset.name(), asset.kind()), asset.root);
}

void deleteAsset(Draft& draft, const Asset& asset, std::string_view replacementId)
{
    if (!replacementId.empty())
        retargetUses(draft, asset.id(), replacementId);
    else if (draft.project.assets().find(asset.id()) &&
             draft.project.assets().settings().text(Key::StartScene) == asset.id())
        draft.set({Id(projectId)}, Key::StartScene, {});
    draft.add(RemoveAsset{asset.path});
}

std::vector<AssetPtr> replacementsFor(const Project& project, const Asset& asset)
{
    // Components name their type, not its file.
    if (declaresTypes(asset))
        return {};
    const auto payload = payloadOf(asset.root);
    auto others = project.assets().ofKind({asset.kind()});
    std::erase_if(others, [&](const AssetPtr& other) {
        const auto theirs = payloadOf(other->root);
        const bool alike = payload && theirs ? payload->type() == theirs->type() && payload->accepts(*theirs) &&
                                                   theirs->accepts(*payload)
                                             : !payload && !theirs;
        return !alike || !project.assets().find(other->id()) ||
               containsThrough(project, asset.kind() == Kind::Machine ? Key::Machine : Key::Prefab, other->id(),
                               asset.id());
    });
    return others;
}

void createFolder(Draft& draft, std::string_view parent, std::string_view name)
{
    draft.add(AddFolder{claimPath(draft, parent, name, Kind::Stray)});
}

void moveFolder(Draft& draft, std::string_view folder, std::string_view parent, std::string_view name)
{
    const std::string to = claimPath(draft, parent, name, Kind::Stray, folder);
    if (isInFolder(to, folder))
        return draft.refuse("A folder cannot go inside itself.");
    if (to == folder)
        return;
    for (const std::string& inner : foldersFrom(draft.project, folder)) {
        draft.add(RemoveFolder{inner});
        draft.add(AddFolder{to + inner.substr(folder.size())});
    }
    for (const AssetPtr& asset : draft.project.assets().all()) {
        if (isInFolder(asset->path, folder))
            draft.add(MoveAsset{asset->path, to + asset->path.substr(folder.size())});
    }
}

void deleteFolder(Draft& draft, std::string_view folder)
{
    for (const AssetPtr& asset : draft.project.assets().all()) {
        if (isInFolder(asset->path, folder))
            deleteAsset(draft, *asset);
    }
    for (const std::string& inner : foldersFrom(draft.project, folder))
        draft.add(RemoveFolder{inner});
}

} // namespace cuewire

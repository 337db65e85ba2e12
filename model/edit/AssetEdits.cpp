#include "cuewire/edit/AssetEdits.h"

#include "cuewire/core/Text.h"
#include "cuewire/edit/Instances.h"
#include "cuewire/schema/References.h"
#include "cuewire/wiring/Prefabs.h"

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

bool namesAsset(const Wiring& wiring, std::string_view componentId, std::string_view property)
{
    const Node node = wiring.find(componentId);
    const ComponentType* type = node.kind == Kind::Component ? wiring.components[node.row].type : nullptr;
    const PropertyInfo* info = type ? findNamed(type->properties, property) : nullptr;
    const Refers refers = info ? info->options.refers : Refers::Nothing;
    return refers == Refers::Event || refers == Refers::Scene || refers == Refers::Prefab || refers == Refers::Set ||
           refers == Refers::Machine;
}

/// Points one file's uses of an asset at another.
class Retargeting {
public:
    Retargeting(const Project& project, const Wiring& wiring, std::string_view from, std::string_view to)
        : m_project(project), m_wiring(wiring), m_from(from), m_to(to)
    {
    }

    Data changed(const Entry& entry, const Field& field) const
    {
        Data value = withAssetIdsMapped(field.key, field.value,
                                        [this](std::string_view id) { return Id(id == m_from ? m_to : id); });
        if (field.key == Key::Properties)
            return inProperties(entry.id, value);
        if (field.key == Key::Arguments)
            return inArguments(entry, value);
        for (const auto& [id, changes] :
             field.key == Key::Overrides ? field.value.members() : std::span<const Data::Member>()) {
            if (changes["properties"].is<Data::Map>())
                value = value.with(
                    id, value[id].with("properties", inProperties(entry.id + '/' + id, changes["properties"])));
        }
        return value;
    }

private:
    Data inProperties(std::string_view componentId, const Data& properties) const
    {
        Data result = properties;
        for (const auto& [name, value] : properties.members()) {
            if (value.text() == m_from && namesAsset(m_wiring, componentId, name))
                result = result.with(name, m_to);
        }
        return result;
    }

    Data inArguments(const Entry& instance, Data arguments) const
    {
        const Entry* prefab = m_project.entry({Id(instance.text(Key::Prefab))});
        for (const PrefabParameter& parameter : prefab ? parametersOf(*prefab) : std::vector<PrefabParameter>()) {
            const bool isReference = parameter.key == Key::Event || parameter.key == Key::Raise ||
                                     parameter.key == Key::Asset ||
                                     namesAsset(m_wiring, instance.id + '/' + Id(parameter.entry), parameter.property);
            if (isReference && arguments[parameter.name].text() == m_from)
                arguments = arguments.with(parameter.name, m_to);
        }
        return arguments;
    }

    const Project& m_project;
    const Wiring& m_wiring;
    std::string_view m_from;
    std::string_view m_to;
};

void retargetUses(Draft& draft, std::string_view from, std::string_view to)
{
    for (const WiringPtr& wiring : draft.project.mentioning(from)) {
        const Retargeting retargeting(draft.project, *wiring, from, to);
        const Entry& root = wiring->asset->root;
        forEachEntry(root, [&](const Entry& entry) {
            for (const Field& field : entry.fields) {
                if (Data value = retargeting.changed(entry, field); value != field.value)
                    draft.set({root.id, &entry == &root ? Id() : entry.id}, field.key, std::move(value));
            }
        });
    }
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

bool hasIdTrouble(const Project& project, const Asset& asset)
{
    if (asset.fault || asset.kind() == Kind::Project)
        return false;
    bool invalid = false;
    forEachEntry(asset.root,
                 [&](const Entry& entry) { invalid = invalid || (entry.kind != Kind::Stray && !isValidId(entry.id)); });
    const WiringPtr wiring = project.wiring(asset.id());
    return invalid || !wiring || !wiring->ambiguousIds.empty();
}

void repairIds(Draft& draft, const Asset& asset)
{
    Entry root = asset.root;
    std::set<Id> seen;
    std::map<Id, Id, std::less<>> renamed;
    forEachEntry(root, [&](Entry& entry) {
        const bool isFile = &entry == &root;
        const bool repeats = isFile ? !draft.project.assets().find(entry.id) : !seen.insert(entry.id).second;
        if (entry.kind == Kind::Stray || (isValidId(entry.id) && !repeats))
            return;
        const Id old = std::exchange(entry.id, entry.id.empty() ? draft.ids.make(nounFor(entry.kind))
                                                                : draft.ids.makeLike(entry.id));
        entry.set(Key::Id, {});
        if (!isFile && !repeats)
            renamed.emplace(old, entry.id);
    });
    const IdMapper mapper = [&](std::string_view id) {
        const std::string_view own = renamed.contains(id) ? id : id.substr(0, id.find('/'));
        const auto found = renamed.find(own);
        return found == renamed.end() ? Id(id) : found->second + Id(id.substr(own.size()));
    };
    mapReferences(draft.project, root, mapper);
    if (root.kind == Kind::Prefab && root.id == asset.id())
        followIntoInstances(draft, root.id, mapper);
    draft.add(RemoveAsset{asset.path});
    draft.add(AddAsset{{asset.path, std::move(root)}});
}

} // namespace cuewire

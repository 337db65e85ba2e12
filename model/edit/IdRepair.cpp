#include "cuewire/edit/IdRepair.h"

#include "cuewire/edit/Instances.h"

namespace cuewire {
namespace {

bool holdsInvalidId(const Entry& entry)
{
    return (entry.kind != Kind::Stray && !isValidId(entry.id)) || std::ranges::any_of(entry.children, holdsInvalidId);
}

} // namespace

bool hasIdTrouble(const Project& project, const Asset& asset)
{
    if (asset.fault || asset.kind() == Kind::Project)
        return false;
    const WiringPtr wiring = project.wiring(asset.id());
    return !wiring || !wiring->ambiguousIds.empty() || holdsInvalidId(asset.root);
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

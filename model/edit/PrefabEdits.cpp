#include "cuewire/edit/PrefabEdits.h"

#include "cuewire/edit/AssetEdits.h"
#include "cuewire/edit/IdRepair.h"
#include "cuewire/edit/Instances.h"
#include "cuewire/edit/SceneEdits.h"
#include "cuewire/edit/TransformNames.h"
#include "cuewire/project/Usages.h"
#include "cuewire/schema/Literals.h"
#include "cuewire/schema/References.h"
#include "cuewire/wiring/Prefabs.h"
#include "cuewire/wiring/Words.h"

#include <fmt/format.h>

namespace cuewire {
namespace {

/// The ids of a branch, and how the file that it leaves will name them.
class Branch {
public:
    Branch(std::span<const Entry* const> objects, Id top) : m_top(std::move(top))
    {
        for (const Entry* object : objects)
            forEachEntry(*object, [&](const Entry& entry) { m_ids.insert(entry.id); });
    }

    bool holds(std::string_view id) const { return m_ids.contains(id.substr(0, id.find('/'))); }
    IdMapper outerIds() const
    {
        return [this](std::string_view id) { return holds(id) && id != m_top ? m_top + '/' + Id(id) : Id(id); };
    }

    Data seenFromOutside(Key key, const Data& value) const { return withEntryIdsMapped(key, value, outerIds()); }
    bool reachesOut(Key key, const Data& value) const
    {
        bool outside = false;
        withEntryIdsMapped(key, value, [&](std::string_view id) {
            outside = outside || !holds(id);
            return Id();
        });
        return outside;
    }

private:
    Id m_top;
    std::set<Id, std::less<>> m_ids;
};

/// Takes from an entry what only makes sense in its old scene, and gives that as the instance's changes to it.
Data takeOuterTies(Entry& entry, const Branch& branch)
{
    Data changes;
    const auto take = [&](Key key) {
        if (entry.has(key))
            changes = changes.with(infoOf(key).name, branch.seenFromOutside(key, entry.written(key)));
        entry.set(key, {});
    };
    if (entry.kind == Kind::Component) {
        const Data properties = entry.data(Key::Properties);
        for (const auto& [name, value] : properties.members()) {
            if (!branch.reachesOut(Key::Args, value))
                continue;
            changes =
                changes.with("properties", changes["properties"].with(name, branch.seenFromOutside(Key::Args, value)));
            entry.set(Key::Properties, entry.data(Key::Properties).with(name, {}));
        }
        return changes;
    }
    const bool isWiring = entry.kind == Kind::Link || entry.kind == Kind::Listener;
    if (!isWiring || std::ranges::none_of(
                         entry.fields, [&](const Field& field) { return branch.reachesOut(field.key, field.value); }))
        return changes;
    for (const Key key :
         {Key::On, Key::If, Key::Target, Key::Asset, Key::Bus, Key::Raise, Key::Args, Key::Delay, Key::To})
        take(key);
    if (entry.flag(Key::Enabled))
        changes = changes.with("enabled", true);
    entry.set(Key::Enabled, false);
    return changes;
}

/// An outer instance cannot give an inner one's arguments, so those that name the old scene become overrides.
void spellOutOuterArguments(const Project& project, Entry& instance, const Branch& branch)
{
    const AssetPtr prefab = project.assets().find(instance.text(Key::Prefab));
    const Data arguments = instance.data(Key::Arguments);
    for (const PrefabParameter& parameter : prefab ? parametersOf(prefab->root) : std::vector<PrefabParameter>()) {
        const bool isProperty = parameter.key == Key::Properties;
        const Data& value = arguments[parameter.name];
        if (!branch.reachesOut(isProperty ? Key::Args : parameter.key, value))
            continue;
        // An override that is already there wins, as it did.
        const auto unlessSet = [&](const Data& map, std::string_view key) {
            return std::ranges::count(map.members(), key, &Data::Member::key) > 0 ? map : map.with(key, value);
        };
        const Data& overrides = instance.data(Key::Overrides);
        const Data& changes = overrides[parameter.entry];
        instance.set(
            Key::Overrides,
            overrides.with(parameter.entry,
                           isProperty ? changes.with("properties", unlessSet(changes["properties"], parameter.property))
                                      : unlessSet(changes, infoOf(parameter.key).name)));
        instance.set(Key::Arguments, instance.data(Key::Arguments).with(parameter.name, {}));
    }
}

/// Takes what a nested instance's overrides say of the old scene.
void takeOuterOverrides(Entry& instance, const Branch& branch, Data::Map& overrides)
{
    Data::Map kept;
    for (const auto& [id, changes] : instance.data(Key::Overrides).members()) {
        if (const Data alone = Data().with(id, changes); branch.reachesOut(Key::Overrides, alone))
            overrides.push_back({instance.id + '/' + id, branch.seenFromOutside(Key::Overrides, alone)[id]});
        else
            kept.push_back({id, changes});
    }
    if (kept.size() != instance.data(Key::Overrides).members().size())
        instance.set(Key::Overrides, Data::map(std::move(kept)));
}

Data withPosition(const Data& overrides, std::string_view transform, Data position)
{
    const Data& changes = overrides[transform];
    return overrides.with(
        transform, changes.with("properties", changes["properties"].with(positionProperty, std::move(position))));
}

/// Where it stands, whether it is active and what it is inside belong to the instance.
Entry instanceFor(Entry& top, Data overrides)
{
    for (Entry& component : top.children) {
        const Data position = component.data(Key::Properties)[positionProperty];
        if (component.text(Key::Type) != transformType || position.isNull())
            continue;
        overrides = withPosition(overrides, component.id, position);
        component.set(Key::Properties, component.data(Key::Properties).with(positionProperty, {}));
    }
    Entry instance = Entry::makeIn(Key::Objects, top.id,
                                   {{Key::Name, top.written(Key::Name)}, {Key::Overrides, std::move(overrides)}});
    for (const Key key : {Key::Parent, Key::Active}) {
        instance.set(key, top.written(key));
        top.set(key, {});
    }
    return instance;
}

void redirectFromOutside(Draft& draft, const Entry& root, const Branch& branch)
{
    rewriteFields(draft, root, [&](const Entry& entry, const Field& field) {
        const bool isInside = &entry != &root && branch.holds(entry.id);
        return isInside ? field.value : withReferencesMapped(draft.project, entry, field, branch.outerIds());
    });
}

std::string innerIdOf(const Address& inherited)
{
    return inherited.entry.substr(inherited.entry.find('/') + 1);
}

const Id* transformOf(const Wiring* prefab)
{
    const std::uint32_t row = prefab && !prefab->objects.empty() ? prefab->componentOn(0, transformType) : noRow;
    return row == noRow ? nullptr : &prefab->components[row].entry->id;
}

/// The values of each spawnWith follow the parameters' names, so they move when those change.
void changeParameters(Draft& draft, const Id& prefabId, const Data& parameters)
{
    const AssetPtr before = draft.project.assets().find(prefabId);
    if (!before)
        return;
    auto after = std::make_shared<Asset>(*before);
    after->root.set(Key::Parameters, parameters);
    const auto methodFor = [&](const AssetPtr& prefab) {
        return PrefabExpander(prefab, draft.project.assets()).spawnMethods(prefab, draft.project.catalog()).back();
    };
    const MethodInfo old = methodFor(before);
    const MethodInfo now = methodFor(after);
    for (const Usage& usage : usagesOf(draft.project, prefabId)) {
        const Entry& link = usage.wiring->entryOf(usage.node);
        const auto given = link.data(Key::Args).items();
        if (link.text(Key::Method) != "spawnWith" || given.size() != old.parameters.size() ||
            link.find(Key::Args)->origin != 0)
            continue;
        Data::List args{given[0]};
        for (const Parameter& parameter : now.parameters | std::views::drop(1)) {
            const Parameter* kept = findNamed(std::span(old.parameters).subspan(1), parameter.name);
            args.push_back(kept ? given[static_cast<std::size_t>(kept - old.parameters.data())]
                                : toLiteral(parameter.initial));
        }
        draft.set(usage.address(), Key::Method, now.name);
        draft.set(usage.address(), Key::Args, Data::list(std::move(args)));
    }
    draft.set({prefabId}, Key::Parameters, parameters);
}

} // namespace

void makePrefab(Draft& draft, const Address& object, std::string_view folder)
{
    const WiringPtr wiring = draft.project.wiring(object.asset);
    const Node node = wiring ? wiring->find(object.entry) : Node();
    if (node.kind != Kind::Object || isInherited(object))
        return draft.refuse("Select an object that is not part of a prefab.");
    if (hasIdTrouble(draft.project, *wiring->asset))
        return draft.refuse("Some ids in this file are missing or repeated. Mend that in Problems first.");
    const auto written = writtenBranches(*wiring, {&node.row, 1});
    const Branch branch(written, object.entry);

    Entry prefab = Entry::make(Kind::Prefab, {});
    Data::Map overrides;
    for (const Entry* each : written) {
        Entry& copy = prefab.children.emplace_back(*each);
        spellOutOuterArguments(draft.project, copy, branch);
        takeOuterOverrides(copy, branch, overrides);
        forEachEntry(copy, [&](Entry& entry) {
            if (Data changes = takeOuterTies(entry, branch); !changes.isNull())
                overrides.push_back({entry.id, std::move(changes)});
        });
    }
    Entry instance =
        instanceFor(*std::ranges::find(prefab.children, object.entry, &Entry::id), Data::map(std::move(overrides)));
    const std::string name = objectName(instance);
    const std::string fileName = freeName(draft.project, folder, checkFileName(name) ? name : "Prefab", Kind::Prefab);
    instance.set(Key::Prefab, createAsset(draft, folder, fileName, std::move(prefab)).asset);

    const Entry& root = wiring->asset->root;
    redirectFromOutside(draft, root, branch);
    if (root.kind == Kind::Prefab)
        followIntoInstances(draft, root.id, branch.outerIds());
    std::size_t index = 0;
    for (const Entry& other :
         root.children | std::views::take_while([&](const Entry& each) { return each.id != object.entry; }))
        index += other.kind == Kind::Object && branch.holds(other.id) ? 0 : 1;
    // From the back, so that the list closes up as little as it can.
    for (const Entry* each : written | std::views::reverse)
        draft.remove(object.sibling(each->id));
    draft.add(InsertEntry{{object.asset}, index, std::move(instance)});
    draft.show(object);
}

void makeVariant(Draft& draft, const Asset& prefab)
{
    const std::string_view folder = folderOf(prefab.path);
    const std::string name = freeName(draft.project, folder, fmt::format("{} Variant", prefab.name()), Kind::Prefab);
    Entry variant = Entry::make(Kind::Prefab, {});
    const Id top = draft.ids.make(prefab.name());
    variant.children.push_back(Entry::makeIn(Key::Objects, top, {{Key::Name, name}, {Key::Prefab, prefab.id()}}));
    variant.set(Key::Parameters, withEntryIdsMapped(Key::Parameters, prefab.root.data(Key::Parameters),
                                                    [&](std::string_view id) { return top + '/' + Id(id); }));
    createAsset(draft, folder, name, std::move(variant));
}

Address addInstance(Draft& draft, const Address& parent, const Asset& prefab, std::optional<Vector2> position)
{
    const WiringPtr wiring = draft.project.wiring(prefab.id());
    if (!wiring)
        draft.refuse("This prefab cannot be read, or shares its id with another file. Mend that in Problems first.");
    refuseIfInsideItself(draft, prefab.id(), parent.asset);
    Entry instance = Entry::makeIn(Key::Objects, {}, {{Key::Prefab, prefab.id()}});
    if (const Id* transform = transformOf(wiring.get()); transform && position)
        instance.set(Key::Overrides, withPosition({}, *transform, toLiteral(*position)));
    return addObject(draft, parent, prefab.name(), std::move(instance));
}

bool isPlaceOfInstance(const Wiring& prefab, std::string_view component, std::string_view property)
{
    const Id* transform = transformOf(&prefab);
    return transform && *transform == component && property == positionProperty;
}

bool isOverridden(const Project& project, const Address& inherited, std::string_view property)
{
    const Entry* instance = isInherited(inherited) ? project.entry(instanceOf(inherited)) : nullptr;
    if (!instance)
        return false;
    const Data& changes = instance->data(Key::Overrides)[innerIdOf(inherited)];
    return property.empty() ? !changes.isNull()
                            : std::ranges::count(changes["properties"].members(), property, &Data::Member::key) > 0;
}

void revert(Draft& draft, const Address& address, std::string_view property)
{
    const Address instance = instanceOf(address);
    const Data overrides = draft.valueOf(instance, Key::Overrides);
    if (address == instance) {
        const Id* transform = transformOf(draft.project.wiring(draft.valueOf(instance, Key::Prefab).text()).get());
        const Data position = transform ? overrides[*transform]["properties"][positionProperty] : Data();
        draft.set(instance, Key::Overrides, position.isNull() ? Data() : withPosition({}, *transform, position));
        return draft.set(instance, Key::Arguments, {});
    }
    const std::string id = innerIdOf(address);
    Data changes;
    if (!property.empty()) {
        const Data others = overrides[id]["properties"].with(property, {});
        changes = overrides[id].with("properties", others.members().empty() ? Data() : others);
    }
    draft.set(instance, Key::Overrides, overrides.with(id, changes.members().empty() ? Data() : changes));
}

void dropStaleOverrides(Draft& draft, const Address& instance)
{
    const Id prefab(draft.valueOf(instance, Key::Prefab).text());
    const auto keepOnly = [&](Key key, const std::function<bool(const std::string&)>& isKnown) {
        const Data before = draft.valueOf(instance, key);
        Data::Map kept;
        std::ranges::copy_if(before.members(), std::back_inserter(kept), isKnown, &Data::Member::key);
        draft.set(instance, key, Data::map(std::move(kept)));
    };
    keepOnly(Key::Overrides, [&](const std::string& id) { return draft.project.entry({prefab, id}) != nullptr; });
    keepOnly(Key::Arguments,
             [&](const std::string& name) { return !draft.valueOf({prefab}, Key::Parameters)[name].isNull(); });
}

void exposeParameter(Draft& draft, const Address& entry, Key key, std::string_view property, std::string_view name)
{
    if (name.empty())
        return draft.refuse("A parameter needs a name.");
    const Data parameters = draft.valueOf({entry.asset}, Key::Parameters);
    const Data place = Data::map(
        {{"entry", entry.entry},
         key == Key::Properties ? Data::Member{"property", property} : Data::Member{"key", infoOf(key).name}});
    const Data& places = parameters[name];
    if (std::ranges::count(places.items(), place) == 0)
        changeParameters(draft, entry.asset, parameters.with(name, places.withItem(places.items().size(), place)));
}

void removeParameter(Draft& draft, const Id& prefab, std::string_view name)
{
    changeParameters(draft, prefab, draft.valueOf({prefab}, Key::Parameters).with(name, {}));
}

} // namespace cuewire

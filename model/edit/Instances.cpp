#include "cuewire/edit/Instances.h"

#include "cuewire/wiring/Prefabs.h"

namespace cuewire {
namespace {

/// Maps the part of an INSTANCE/ID path that lies in one prefab.
struct PathMapper {
    const Project& project;
    const Id& changed;
    const IdMapper& mapper;

    Id operator()(std::string_view asset, std::string_view path) const
    {
        if (asset == changed)
            return mapper(path);
        const std::size_t slash = path.find('/');
        const Entry* instance = slash == Id::npos ? nullptr : project.entry({Id(asset), Id(path.substr(0, slash))});
        return instance ? Id(path.substr(0, slash + 1)) + (*this)(instance->text(Key::Prefab), path.substr(slash + 1))
                        : Id(path);
    }

    Data inOverrides(const Entry& instance, const Data& overrides) const
    {
        Data::Map members;
        for (const auto& [id, changes] : overrides.members())
            members.push_back({(*this)(instance.text(Key::Prefab), id), changes});
        return overrides.is<Data::Map>() ? Data::map(std::move(members)) : overrides;
    }
};

} // namespace

Data withReferencesMapped(const Project& project, const Entry& entry, const Field& field, const IdMapper& mapper)
{
    const AssetPtr prefab = field.key == Key::Arguments ? project.assets().find(entry.text(Key::Prefab)) : nullptr;
    if (!prefab || !field.value.is<Data::Map>())
        return withEntryIdsMapped(referenceKeyOf(entry, field.key), field.value, mapper);
    const auto parameters = parametersOf(prefab->root);
    Data::Map arguments;
    for (const auto& [name, value] : field.value.members()) {
        const PrefabParameter* parameter = findNamed(parameters, name);
        const bool setsKey = parameter && parameter->key != Key::Properties;
        arguments.push_back({name, withEntryIdsMapped(setsKey ? parameter->key : Key::Args, value, mapper)});
    }
    return Data::map(std::move(arguments));
}

void mapReferences(const Project& project, Entry& entry, const IdMapper& mapper)
{
    forEachEntry(entry, [&](Entry& each) {
        if (!each.id.empty())
            each.id = mapper(each.id);
        for (Field& field : each.fields)
            field.value = withReferencesMapped(project, each, field, mapper);
    });
}

bool containsThrough(const Project& project, Key key, std::string_view asset, std::string_view other)
{
    std::set seen{asset};
    for (std::vector pending{asset}; !pending.empty();) {
        const AssetPtr outer = project.assets().find(pending.back());
        pending.pop_back();
        for (const Entry& object : outer ? outer->root.children : std::span<const Entry>()) {
            if (seen.insert(object.text(key)).second)
                pending.push_back(object.text(key));
        }
    }
    return !other.empty() && seen.contains(other);
}

bool containsPrefab(const Project& project, std::string_view prefab, std::string_view other)
{
    return containsThrough(project, Key::Prefab, prefab, other);
}

void refuseIfInsideItself(Draft& draft, std::string_view prefab, std::string_view home)
{
    if (containsPrefab(draft.project, prefab, home))
        draft.refuse("A prefab cannot contain itself.");
}

void rewriteFields(Draft& draft, const Entry& root, const std::function<Data(const Entry&, const Field&)>& valueFor)
{
    forEachEntry(root, [&](const Entry& entry) {
        for (const Field& field : entry.fields) {
            if (Data value = valueFor(entry, field); value != field.value)
                draft.set({root.id, &entry == &root ? Id() : entry.id}, field.key, std::move(value));
        }
    });
}

void followIntoInstances(Draft& draft, const Id& prefab, const IdMapper& mapper)
{
    const PathMapper paths{draft.project, prefab, mapper};
    for (const WiringPtr& wiring : draft.project.mentioning(prefab)) {
        const Entry& root = wiring->asset->root;
        if (root.id == prefab)
            continue;
        rewriteFields(draft, root, [&](const Entry& entry, const Field& field) {
            const Data value = withReferencesMapped(draft.project, entry, field,
                                                    [&](std::string_view id) { return paths(root.id, id); });
            return field.key == Key::Overrides ? paths.inOverrides(entry, value) : value;
        });
    }
}

} // namespace cuewire

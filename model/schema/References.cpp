#include "cuewire/schema/References.h"

#include <algorithm>
#include <array>

namespace cuewire {
namespace {

constexpr std::array keysOfEntryIds{Key::Parent, Key::On, Key::Target, Key::Bindings};

/// Where one sort of reference stands: as a key's whole value, or under a name inside values and addresses.
struct Places {
    std::span<const Key> keys;
    std::span<const std::string_view> names;
    const IdMapper& mapper;
};

template <class Change>
Data withMembersChanged(const Data& map, const Change& change)
{
    if (!map.is<Data::Map>())
        return map;
    Data::Map members;
    members.reserve(map.members().size());
    for (const auto& [name, value] : map.members())
        members.push_back({name, change(name, value)});
    return Data::map(std::move(members));
}

Data mapInside(const Data& value, bool isReference, const Places& places);

/// For maps whose keys are the user's own names, which mean nothing here.
Data mapInsideEach(const Data& map, const Places& places)
{
    return withMembersChanged(map, [&](std::string_view, const Data& part) { return mapInside(part, false, places); });
}

Data mapInside(const Data& value, bool isReference, const Places& places)
{
    if (const std::string_view id = value.text(); isReference && !id.empty() && id != selfId)
        return places.mapper(id);
    if (value.is<Data::List>()) {
        Data::List items;
        items.reserve(value.items().size());
        for (const Data& item : value.items())
            items.push_back(mapInside(item, isReference, places));
        return Data::list(std::move(items));
    }
    return withMembersChanged(value, [&](std::string_view name, const Data& part) {
        return name == "struct" ? mapInsideEach(part, places)
                                : mapInside(part, std::ranges::count(places.names, name) > 0, places);
    });
}

Data mapField(Key key, const Data& value, const Places& places)
{
    switch (key) {
    case Key::Properties:
    case Key::Arguments: return mapInsideEach(value, places);
    case Key::Bindings: {
        const bool areReferences = std::ranges::count(places.keys, key) > 0;
        return withMembersChanged(
            value, [&](std::string_view, const Data& bound) { return mapInside(bound, areReferences, places); });
    }
    case Key::Overrides:
        return withMembersChanged(value, [&](std::string_view, const Data& changes) {
            return withMembersChanged(changes, [&](std::string_view name, const Data& changed) {
                return mapField(overridableKey(name), changed, places);
            });
        });
    case Key::Unknown:
    case Key::StrayItem:
    case Key::StrayList: return value;
    default: return mapInside(value, std::ranges::count(places.keys, key) > 0, places);
    }
}

} // namespace

Data withEntryIdsMapped(Key key, const Data& value, const IdMapper& mapper)
{
    static constexpr std::array<std::string_view, 6> names{"object",     "target",   "children",
                                                           "components", "machines", "entry"};
    return mapField(key, value, {keysOfEntryIds, names, mapper});
}

Data withAssetIdsMapped(Key key, const Data& value, const IdMapper& mapper)
{
    static constexpr std::array keys{Key::StartScene, Key::Prefab,  Key::Event, Key::Asset,
                                     Key::Raise,      Key::Machine, Key::Scene};
    static constexpr std::array<std::string_view, 1> names{"asset"};
    static constexpr std::array<std::string_view, 4> namesInSteps{"raise", "set", "event", "variable"};
    if (key == Key::Steps)
        return mapField(key, value, {keys, namesInSteps, mapper});
    return mapField(key, value, {keys, names, mapper});
}

Key referenceKeyOf(const Entry& entry, Key key)
{
    const bool namesStates = key == Key::Initial && (entry.kind == Kind::State || entry.kind == Kind::Machine);
    return namesStates || (key == Key::Fire && !entry.has(Key::Target)) ? Key::Target : key;
}

void mapEntryIds(Entry& entry, const IdMapper& mapper)
{
    forEachEntry(entry, [&](Entry& each) {
        if (!each.id.empty())
            each.id = mapper(each.id);
        for (Field& field : each.fields) {
            const Key key = referenceKeyOf(each, field.key);
            if (!field.value.is<std::string>() || std::ranges::count(keysOfEntryIds, key) > 0)
                field.value = withEntryIdsMapped(key, field.value, mapper);
        }
    });
}

Key overridableKey(std::string_view name)
{
    for (const Kind kind : {Kind::Link, Kind::Listener, Kind::Component, Kind::Object}) {
        const Key key = keyNamed(kind, name);
        if (key == Key::Unknown)
            continue;
        const bool structural = key == Key::Id || key == Key::Type || key == Key::Parent || key == Key::Prefab ||
                                key == Key::Arguments || key == Key::Overrides || infoOf(key).holdsEntries();
        return structural ? Key::Unknown : key;
    }
    return Key::Unknown;
}

} // namespace cuewire

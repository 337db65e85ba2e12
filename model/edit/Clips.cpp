#include "cuewire/edit/Clips.h"

#include "cuewire/core/Text.h"
#include "cuewire/edit/Instances.h"
#include "cuewire/edit/SceneEdits.h"
#include "cuewire/edit/WiringEdits.h"
#include "cuewire/schema/References.h"

#include <fmt/format.h>

namespace cuewire {
namespace {

using IdMap = std::map<Id, Id, std::less<>>;

/// Gives the entries new ids, and counts the references that `home` cannot resolve.
std::size_t renew(Draft& draft, std::vector<Entry>& entries, IdMap renamed, const Wiring& home)
{
    IdMaker& ids = draft.ids;
    for (Entry& top : entries) {
        forEachEntry(top, [&](Entry& entry) {
            entry.origin = 0;
            entry.line = 0;
            for (Field& field : entry.fields)
                field = {.key = field.key, .value = std::move(field.value)};
            if (entry.kind != Kind::Stray && entry.id.empty())
                entry.id = ids.make(nounFor(entry.kind));
            if (entry.kind != Kind::Stray)
                renamed[entry.id] = ids.makeLike(fileNameOf(entry.id));
        });
    }
    std::size_t dangling = 0;
    const IdMapper mapper = [&](std::string_view id) {
        if (const auto whole = renamed.find(id); whole != renamed.end())
            return whole->second;
        const std::string_view instance = id.substr(0, id.find('/'));
        if (const auto outer = renamed.find(instance); outer != renamed.end() && entries[0].kind == Kind::Object)
            return outer->second + Id(id.substr(instance.size()));
        dangling += home.find(id) ? 0 : 1;
        return Id(id);
    };
    for (Entry& top : entries)
        mapReferences(draft.project, top, mapper);
    return dangling;
}

void tellOfDangling(Draft& draft, std::size_t dangling)
{
    if (dangling > 0)
        draft.tell(fmt::format("The copy has {} to things that are not here. Problems lists them.",
                               counted(dangling, "reference")));
}

/// `placeTop` settles the parent of each object that is not inside another of them, and gives the id to go before.
void insertObjects(Draft& draft, const Wiring& home, std::vector<Entry> objects,
                   const std::function<Id(Entry&)>& placeTop)
{
    std::set<Id> ids;
    for (const Entry& object : objects)
        ids.insert(object.id);
    std::vector<std::optional<Id>> places;
    places.reserve(objects.size());
    for (Entry& object : objects)
        places.push_back(ids.contains(Id(instanceOf({{}, Id(object.text(Key::Parent))}).entry))
                             ? std::nullopt
                             : std::optional(placeTop(object)));
    // A parent is where the copy goes, even if that is inside its own original.
    std::vector<Data> parents;
    parents.reserve(objects.size());
    for (const Entry& object : objects)
        parents.push_back(object.written(Key::Parent));
    tellOfDangling(draft, renew(draft, objects, {}, home));

    ObjectNames names(home);
    for (std::size_t i = 0; i < objects.size(); ++i) {
        if (places[i]) {
            objects[i].set(Key::Parent, parents[i]);
            // An object with no name goes by its id, or by its prefab's name.
            if (objects[i].has(Key::Name))
                objects[i].set(Key::Name, names.take(objects[i].text(Key::Name)));
            draft.show({home.asset->id(), objects[i].id});
        }
        draft.insert(home.asset->address(), std::move(objects[i]), places[i].value_or(Id()));
    }
}

Id idAfter(const Entry& parent, std::string_view id)
{
    const auto found = std::ranges::find(parent.children, id, &Entry::id);
    return found == parent.children.end() || std::next(found) == parent.children.end() ? Id() : std::next(found)->id;
}

void pasteParts(Draft& draft, const Clip& clip, const Wiring& home, Node into)
{
    const std::uint32_t objectRow = home.objectOf(into);
    const Address object = home.addressOf({Kind::Object, objectRow});
    IdMap counterparts{{clip.object, object.entry}};
    for (const auto& [id, type] : clip.siblingTypes) {
        if (const std::uint32_t row = home.componentOn(objectRow, type); row != noRow && clip.object != object.entry)
            counterparts[id] = home.components[row].entry->id;
    }
    std::vector<Entry> entries = clip.entries;
    tellOfDangling(draft, renew(draft, entries, counterparts, home));

    for (Entry& entry : entries) {
        draft.show(object.sibling(entry.id));
        if (clip.kind == Kind::Component) {
            draft.insert(object, std::move(entry));
        } else if (clip.kind == Kind::Listener) {
            addListener(draft, object, std::move(entry));
        } else if (into.kind == Kind::Listener || !clip.event.empty()) {
            entry.list = Key::Responses;
            entry.set(Key::Output, {});
            if (into.kind == Kind::Listener)
                draft.insert(home.addressOf(into), std::move(entry));
            else
                addResponseTo(draft, object, Entry::makeIn(Key::Listeners, {}, {{Key::Event, clip.event}}),
                              std::move(entry));
        } else {
            draft.refuse("This response hung on an output. Paste it into a listener, or copy its whole component.");
        }
    }
}

} // namespace

Clip copyEntries(const Project& project, std::span<const Address> addresses)
{
    const WiringPtr wiring = addresses.empty() ? nullptr : project.wiring(addresses[0].asset);
    const Node first = wiring ? wiring->find(addresses[0].entry) : Node();
    Clip clip{first.kind};
    if (first.kind == Kind::Object) {
        auto tops = topmostOf(*wiring, addresses);
        std::erase_if(tops, [&](std::uint32_t row) { return isInherited(wiring->addressOf({Kind::Object, row})); });
        for (const Entry* object : writtenBranches(*wiring, tops))
            clip.entries.push_back(*object);
    } else if (first) {
        const ObjectRow& object = wiring->objects[wiring->objectOf(first)];
        clip.entries.push_back(wiring->entryOf(first));
        clip.object = object.entry->id;
        for (const Entry& component : object.entry->childrenIn(Key::Components))
            clip.siblingTypes.emplace(component.id, component.text(Key::Type));
        if (const std::uint32_t listener = first.kind == Kind::Link ? wiring->links[first.row].listener : noRow;
            listener != noRow)
            clip.event = wiring->listeners[listener].entry->text(Key::Event);
    }
    return clip;
}

void paste(Draft& draft, const Clip& clip, const Address& into)
{
    const WiringPtr home = draft.project.wiring(into.asset);
    if (!home || !home->asset->hasObjects() || clip.entries.empty())
        return draft.refuse("There is nothing to paste here.");
    const Node node = home->find(into.entry);
    if (clip.kind != Kind::Object) {
        if (!node)
            return draft.refuse(fmt::format("Select the object to paste this {} on.", nounFor(clip.kind)));
        return pasteParts(draft, clip, *home, node);
    }
    for (const Entry& object : clip.entries)
        refuseIfInsideItself(draft, object.text(Key::Prefab), into.asset);
    const bool underTop = !node && home->asset->kind() == Kind::Prefab && !home->objects.empty();
    const Id parent = node || underTop ? home->objects[node ? home->objectOf(node) : 0].entry->id : Id();
    insertObjects(draft, *home, clip.entries, [&](Entry& top) {
        top.set(Key::Parent, parent);
        return Id();
    });
}

void duplicateEntries(Draft& draft, std::span<const Address> addresses)
{
    Clip clip = copyEntries(draft.project, addresses);
    if (clip.entries.empty())
        return draft.refuse("Part of a prefab cannot be duplicated here. Open the prefab.");
    const WiringPtr home = draft.project.wiring(addresses[0].asset);
    if (clip.kind == Kind::Object) {
        return insertObjects(draft, *home, std::move(clip.entries), [&](Entry& top) {
            if (home->asset->kind() == Kind::Prefab && !top.has(Key::Parent))
                draft.refuse("A prefab has only one top object.");
            return idAfter(home->asset->root, top.id);
        });
    }
    const Address parent = parentOf(*home, home->find(addresses[0].entry));
    renew(draft, clip.entries, {}, *home);
    draft.show(
        draft.insert(parent, std::move(clip.entries[0]), idAfter(*draft.project.entry(parent), addresses[0].entry)));
}

} // namespace cuewire

#include "cuewire/edit/Clips.h"

#include "cuewire/core/Text.h"
#include "cuewire/edit/Instances.h"
#include "cuewire/edit/LinkEdits.h"
#include "cuewire/edit/MachineClips.h"
#include "cuewire/edit/SceneEdits.h"
#include "cuewire/edit/StateEdits.h"
#include "cuewire/edit/WiringEdits.h"
#include "cuewire/schema/References.h"
#include "cuewire/wiring/Words.h"

#include <fmt/format.h>

namespace cuewire {
namespace {

using IdMap = std::map<Id, Id, std::less<>>;

/// Gives the entries new ids, and counts the references that `home` cannot resolve.
std::size_t renew(Draft& draft, std::vector<Entry>& entries, IdMap renamed, const Wiring& home,
                  bool keepsFreeIds = false)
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
                renamed[entry.id] =
                    keepsFreeIds && !home.find(entry.id) ? entry.id : ids.makeLike(fileNameOf(entry.id));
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
void insertObjects(Draft& draft, const Wiring& home, const Clip& clip, const std::function<Id(Entry&)>& placeTop)
{
    std::vector<Entry> objects = clip.entries;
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
    tellOfDangling(draft, renew(draft, objects, {}, home, clip.file == home.asset->id()));

    ObjectNames names(home);
    std::vector<Draft::Move> moves;
    for (std::size_t i = 0; i < objects.size(); ++i) {
        if (places[i]) {
            objects[i].set(Key::Parent, parents[i]);
            // An object with no name goes by its id, or by its prefab's name.
            if (objects[i].has(Key::Name))
                objects[i].set(Key::Name, names.take(objects[i].text(Key::Name)));
            draft.show({home.asset->id(), objects[i].id});
        }
        moves.push_back({objects[i].id, places[i].value_or(Id())});
        draft.insert(home.asset->address(), std::move(objects[i]));
    }
    draft.moveAll(home.asset->address(), moves);
}

Id idAfter(const Entry& parent, std::string_view id)
{
    const auto found = std::ranges::find(parent.children, id, &Entry::id);
    return found == parent.children.end() || std::next(found) == parent.children.end() ? Id() : std::next(found)->id;
}

Clip::Source sourceOf(const Project& project, const Wiring& wiring, Node node)
{
    const std::uint32_t own = wiring.objectOf(node);
    Clip::Source source{wiring.addressOf({Kind::Object, own})};
    if (node.kind == Kind::Link) {
        const Entry& holder = wiring.entryOf(wiring.find(parentOf(wiring, node).entry));
        source.holder = {
            .kind = holder.kind, .list = holder.list, .id = holder.id, .fields = holder.fields, .children = {}};
    }
    const IdMapper note = [&](std::string_view id) {
        if (const Node referent = wiring.find(id); referent.kind == Kind::Object || referent.kind == Kind::Component) {
            const std::uint32_t object = wiring.objectOf(referent);
            source.referents[Id(id)] = {objectName(*wiring.objects[object].entry),
                                        std::string(wiring.entryOf(referent).text(Key::Type)), object == own};
        }
        return Id(id);
    };
    for (Entry entry : {wiring.entryOf(node), source.holder})
        mapReferences(project, entry, note);
    return source;
}

IdMap counterpartsOf(const Clip::Source& source, const Wiring& home, std::uint32_t into)
{
    IdMap counterparts;
    const bool staysPut = source.object == home.addressOf({Kind::Object, into});
    for (const auto& [id, referent] : source.referents) {
        if (staysPut || (!referent.isOwn && source.object.asset == home.asset->id()))
            continue;
        const std::uint32_t object = referent.isOwn ? into : objectNamed(home, referent.objectName);
        if (object == noRow)
            continue;
        if (referent.componentType.empty())
            counterparts[id] = home.objects[object].entry->id;
        else if (const std::uint32_t row = home.componentOn(object, referent.componentType); row != noRow)
            counterparts[id] = home.components[row].entry->id;
    }
    return counterparts;
}

void pasteLink(Draft& draft, Entry link, const Entry& holder, const Wiring& home, Node into)
{
    if (into.kind == Kind::Listener) {
        link.list = Key::Responses;
        link.set(Key::Output, {});
        draft.insert(home.addressOf(into), std::move(link));
    } else if (const std::uint32_t row = home.componentOn(home.objectOf(into), holder.text(Key::Type)); row != noRow) {
        draft.insert(home.addressOf({Kind::Component, row}), std::move(link));
    } else {
        draft.refuse(fmt::format(
            "This response belongs to an output of a {}, and the object has none. Add one, or paste into a listener.",
            spacedWords(holder.text(Key::Type))));
    }
}

void pasteParts(Draft& draft, const Clip& clip, const Wiring& home, Node into)
{
    const Address object = home.addressOf({Kind::Object, home.objectOf(into)});
    std::vector<Entry> listeners;
    std::size_t dangling = 0;
    for (std::size_t i = 0; i < clip.entries.size(); ++i) {
        const Entry& holder = clip.sources[i].holder;
        // A link brings the settings of its listener, without which it might not do the same.
        const bool bringsListener = holder.kind == Kind::Listener && into.kind != Kind::Listener;
        std::vector<Entry> copies{clip.entries[i]};
        if (bringsListener)
            copies.push_back(holder);
        dangling += renew(draft, copies, counterpartsOf(clip.sources[i], home, home.objectOf(into)), home);
        draft.show(object.sibling(copies[0].id));
        if (bringsListener)
            listeners.emplace_back(std::move(copies[1])).children.push_back(std::move(copies[0]));
        else if (clip.kind == Kind::Component)
            draft.insert(object, std::move(copies[0]));
        else if (clip.kind == Kind::Listener)
            addListener(draft, object, std::move(copies[0]));
        else
            pasteLink(draft, std::move(copies[0]), holder, home, into);
    }
    mergeListeners(draft, object, std::move(listeners));
    tellOfDangling(draft, dangling);
}

} // namespace

Clip copyEntries(const Project& project, std::span<const Address> addresses)
{
    const WiringPtr wiring = addresses.empty() ? nullptr : project.wiring(addresses[0].asset);
    if (wiring && wiring->isMachine())
        return copyFromMachine(*wiring->asset, addresses);
    const Node first = wiring ? wiring->find(addresses[0].entry) : Node();
    Clip clip{first.kind};
    if (first.kind == Kind::Object) {
        clip.file = wiring->asset->id();
        auto tops = topmostOf(*wiring, addresses);
        std::erase_if(tops, [&](std::uint32_t row) { return isInherited(wiring->addressOf({Kind::Object, row})); });
        for (const Entry* object : writtenBranches(*wiring, tops))
            clip.entries.push_back(*object);
    } else if (first.kind == Kind::Link) {
        for (const PlacedLink& link : linksAt(project, addresses)) {
            clip.entries.push_back(link.entry());
            clip.sources.push_back(sourceOf(project, *link.wiring, {Kind::Link, link.row}));
        }
    } else if (first) {
        clip.entries.push_back(wiring->entryOf(first));
        clip.sources.push_back(sourceOf(project, *wiring, first));
    }
    return clip;
}

void paste(Draft& draft, const Clip& clip, const Address& into)
{
    const WiringPtr home = draft.project.wiring(into.asset);
    if (home && home->isMachine())
        return pasteIntoMachine(draft, clip, into);
    if (!clip.entries.empty() && clip.kind != Kind::Object && clip.sources.empty())
        return draft.refuse("What was copied from a state machine can be pasted only into one.");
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
    insertObjects(draft, *home, clip, [&](Entry& top) {
        top.set(Key::Parent, parent);
        return Id();
    });
}

void duplicateEntries(Draft& draft, std::span<const Address> addresses)
{
    Clip clip = copyEntries(draft.project, addresses);
    if (!addresses.empty() && machineAt(draft.project, addresses[0]))
        return pasteIntoMachine(draft, clip, addresses[0]);
    if (clip.entries.empty())
        return draft.refuse("Part of a prefab cannot be duplicated here. Open the prefab.");
    const WiringPtr home = draft.project.wiring(addresses[0].asset);
    if (clip.kind == Kind::Object) {
        const auto& objects = home->asset->root.children;
        std::unordered_map<std::string_view, std::string_view> nextOf;
        for (std::size_t i = 1; i < objects.size(); ++i)
            nextOf.emplace(objects[i - 1].id, objects[i].id);
        return insertObjects(draft, *home, clip, [&](Entry& top) {
            if (home->asset->kind() == Kind::Prefab && !top.has(Key::Parent))
                draft.refuse("A prefab has only one top object.");
            return Id(nextOf[top.id]);
        });
    }
    for (std::size_t i = 0; i < clip.entries.size(); ++i) {
        const WiringPtr file = draft.project.wiring(clip.sources[i].object.asset);
        const Id original = clip.entries[i].id;
        const Address parent = parentOf(*file, file->find(original));
        std::vector<Entry> copy{std::move(clip.entries[i])};
        renew(draft, copy, {}, *file);
        draft.show(draft.insert(parent, std::move(copy[0]), idAfter(*draft.project.entry(parent), original)));
    }
}

} // namespace cuewire

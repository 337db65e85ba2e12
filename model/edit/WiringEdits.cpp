#include "cuewire/edit/WiringEdits.h"

#include "cuewire/core/Text.h"
#include "cuewire/edit/MachineParts.h"
#include "cuewire/edit/SceneEdits.h"
#include "cuewire/edit/StateEdits.h"

namespace cuewire {
namespace {

/// Adds the component that the response asks for, if it does.
Entry linkFor(Draft& draft, const Id& asset, const ResponseChoice& response)
{
    Entry link = Entry::makeIn(Key::Responses, {}, response.settings);
    const AssetPtr machine = machineAt(draft.project, {asset});
    // So that one enemy's Died does not reach all twenty.
    if (machine && link.has(Key::Raise) && !link.has(Key::To))
        link.set(Key::To, Data().with("machine", selfId));
    if (machine && !response.addsComponent.empty())
        link.set(Key::Target, addMachinePart(draft, *machine, Key::Slots, spacedWords(response.addsComponent),
                                             response.addsComponent)
                                  .entry);
    else if (!response.addsComponent.empty())
        link.set(Key::Target, draft
                                  .insert({asset, Id(link.text(Key::Target))},
                                          newComponent(draft.ids, response.addsComponent, response.addedProperties))
                                  .entry);
    link.id = draft.ids.make(link.has(Key::Raise) ? "raise" : (link.has(Key::Fire) ? "fire" : link.text(Key::Method)));
    return link;
}

const Entry* ownListenerComponent(const Draft& draft, const Address& object)
{
    const Entry* entry = draft.project.entry(object);
    for (const Entry& component : entry ? entry->children : std::span<const Entry>()) {
        if (component.origin == 0 && component.text(Key::Type) == listenerComponentName && component.flag(Key::Enabled))
            return &component;
    }
    return nullptr;
}

bool listenAlike(const Entry& a, const Entry& b)
{
    return std::ranges::all_of(keysOf(Kind::Listener),
                               [&](Key key) { return key == Key::Note || a.written(key) == b.written(key); });
}

void addListeners(Draft& draft, const Address& object, std::vector<Entry> listeners)
{
    if (const Entry* component = ownListenerComponent(draft, object)) {
        for (Entry& listener : listeners)
            draft.insert(object.sibling(component->id), std::move(listener));
    } else if (!listeners.empty()) {
        Entry added = newComponent(draft.ids, listenerComponentName);
        added.children = std::move(listeners);
        draft.insert(object, std::move(added));
    }
}

} // namespace

Entry newListener(Draft& draft, std::string_view assetId)
{
    const AssetPtr heard = draft.project.assets().find(assetId);
    return Entry::makeIn(Key::Listeners, draft.ids.make("on " + std::string(heard ? heard->name() : "event")),
                         {{Key::Event, assetId}, {Key::On, assetId == everyEvent ? Data(selfId) : Data()}});
}

Address addListener(Draft& draft, const Address& object, Entry listener)
{
    if (listener.id.empty())
        listener.id = newListener(draft, listener.text(Key::Event)).id;
    Address address = object.sibling(listener.id);
    addListeners(draft, object, {std::move(listener)});
    return address;
}

void mergeListeners(Draft& draft, const Address& object, std::vector<Entry> listeners)
{
    const Entry* component = ownListenerComponent(draft, object);
    const auto existing = component ? component->children : std::span<const Entry>();
    std::vector<Entry> fresh;
    for (Entry& listener : listeners) {
        const auto isLike = [&](const Entry& other) {
            return other.kind == Kind::Listener && listenAlike(other, listener);
        };
        if (const auto like = std::ranges::find_if(existing, isLike); like != existing.end()) {
            for (Entry& link : listener.children)
                draft.insert(object.sibling(like->id), std::move(link));
        } else if (const auto added = std::ranges::find_if(fresh, isLike); added != fresh.end()) {
            std::ranges::move(listener.children, std::back_inserter(added->children));
        } else {
            fresh.push_back(std::move(listener));
        }
    }
    addListeners(draft, object, std::move(fresh));
}

Address addResponseTo(Draft& draft, const Address& object, Entry listener, Entry link)
{
    const Entry* component = ownListenerComponent(draft, object);
    for (const Entry& existing : component ? component->children : std::span<const Entry>()) {
        if (existing.kind == Kind::Listener && listenAlike(existing, listener))
            return draft.insert(object.sibling(existing.id), std::move(link));
    }
    Address address = object.sibling(link.id);
    listener.children.push_back(std::move(link));
    addListener(draft, object, std::move(listener));
    return address;
}

LinkSite siteForHearing(const Project& project, const Address& object, std::string_view assetId)
{
    const WiringPtr wiring = project.wiring(object.asset);
    const AssetPtr heard = project.assets().find(assetId);
    const auto payload = heard ? payloadOf(heard->root) : std::nullopt;
    return {wiring, wiring->find(object.entry).row, payload.value_or(Type::None),
            heard && heard->kind() == Kind::Event};
}

void wireEvent(Draft& draft, const Address& object, std::string_view assetId, const ResponseChoice& response)
{
    const AssetPtr heard = draft.project.assets().find(assetId);
    Entry link = linkFor(draft, object.asset, response);
    // Nothing can be added to a prefab's parts from outside, so their instance listens for them.
    const Address owner = instanceOf(object);
    if (owner != object && link.text(Key::Target) == selfId)
        link.set(Key::Target, object.entry);

    const auto args = link.data(Key::Args).items();
    const bool passesValue = std::ranges::count(args, valueFrom("payload")) > 0;
    const bool activates = link.text(Key::Method) == "setActive" && !args.empty() && args[0] != Data(false);
    Entry listener = Entry::makeIn(Key::Listeners, {}, {{Key::Event, assetId}});
    // Even if it starts out showing: activating an object only matters once it is hidden.
    listener.set(Key::WhileInactive, activates);
    listener.set(Key::Sync, passesValue && heard && heard->kind() == Kind::Variable &&
                                link.text(Key::Method) != "add" && link.text(Key::Method) != "subtract");
    draft.show(addResponseTo(draft, owner, std::move(listener), std::move(link)));
}

void addLink(Draft& draft, const LinkPlace& place, const ResponseChoice& response)
{
    Entry link = linkFor(draft, place.parent.asset, response);
    link.list = place.list;
    if (place.list == Key::Outputs)
        link.set(Key::Output, place.output);
    draft.show(draft.insert(place.parent, std::move(link)));
}

void setResponse(Draft& draft, const Address& link, const ResponseChoice& response)
{
    const Entry fresh = linkFor(draft, link.asset, response);
    const bool raisesStill = fresh.has(Key::Raise) && !draft.valueOf(link, Key::Raise).isNull();
    for (const Key key :
         {Key::Target, Key::Asset, Key::Bus, Key::Component, Key::Method, Key::Raise, Key::Fire, Key::Args})
        draft.set(link, key, fresh.written(key));
    for (const Key key : {Key::Delay, Key::Unscaled, Key::To}) {
        if (!raisesStill || std::ranges::count(response.settings, key, &Entry::Setting::key) > 0)
            draft.set(link, key, fresh.written(key));
    }
    draft.show(link);
}

} // namespace cuewire

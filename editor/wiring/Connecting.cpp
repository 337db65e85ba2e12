#include "editor/wiring/Connecting.h"

#include "cuewire/core/Text.h"
#include "cuewire/edit/SceneEdits.h"
#include "cuewire/edit/WiringEdits.h"
#include "cuewire/wiring/Words.h"
#include "editor/ui/Picker.h"
#include "editor/ui/Strings.h"

namespace cuewire::editor {
namespace {

struct Located {
    WiringPtr wiring;
    Node node;
};

Located locate(const Project& project, const Address& address)
{
    const WiringPtr wiring = project.wiring(address.asset);
    return {wiring, wiring && !address.isAsset() ? wiring->find(address.entry) : Node()};
}

std::string nameAt(const Project& project, const Address& address)
{
    const auto [wiring, node] = locate(project, address);
    return !wiring ? "Any event" : (node ? nodeText(*wiring, node) : std::string(wiring->asset->name()));
}

ValueType payloadAt(const Project& project, const WireStart& start)
{
    const auto [wiring, node] = locate(project, start.address);
    if (wiring && !node)
        return payloadOf(wiring->asset->root).value_or(Type::Any);
    const ComponentType* type = node.kind == Kind::Component ? wiring->components[node.row].type : nullptr;
    const OutputInfo* output = type ? findNamed(type->outputs, start.output) : nullptr;
    return output ? output->payload : Type::Any;
}

/// Tries the link's values against another payload, without changing anything.
bool fitsPayload(const Wiring& wiring, const LinkRow& link, const ValueType& payload)
{
    const ValueType before = wiring.payloadFor(link).value_or(Type::Any);
    std::function<bool(const Data&, const ValueType&)> fits = [&](const Data& value, const ValueType& wanted) {
        if (value["from"].text() != "payload") {
            return std::ranges::all_of(value.items(), [&](const Data& item) { return fits(item, Type::None); }) &&
                   std::ranges::all_of(value.members(),
                                       [&](const Data::Member& member) { return fits(member.value, Type::None); });
        }
        const std::string_view name = value["field"].text();
        const auto partOf = [&](const ValueType& whole) {
            return name.empty() || whole.type() == Type::Any
                       ? whole
                       : (whole.field(name) ? whole.field(name)->type : Type::None);
        };
        // Deep inside a value, what fitted before is all that is known.
        return (wanted.type() == Type::None ? partOf(before) : wanted).accepts(partOf(payload)) &&
               payload.type() != Type::None;
    };
    const auto args = link.entry->data(Key::Args).items();
    for (std::size_t i = 0; i < args.size(); ++i) {
        if (!fits(args[i],
                  link.method && i < link.method->parameters.size() ? link.method->parameters[i].type : Type::None))
            return false;
    }
    return std::ranges::all_of(std::array{Key::Target, Key::Raise, Key::Delay, Key::To, Key::If},
                               [&](Key key) { return fits(link.entry->data(key), Type::None); });
}

QString payloadObjection(const Project& project, const WireStart& start, const Address& link)
{
    const auto [wiring, node] = locate(project, link);
    const ValueType payload = payloadAt(project, start);
    if (node.kind != Kind::Link || fitsPayload(*wiring, wiring->links[node.row], payload))
        return {};
    return QObject::tr("%1 does not fit: %2 carries %3.")
        .arg(qs(responseText(*wiring, wiring->entryOf(node))), qs(nameAt(project, start.address)),
             qs(payload.phrase()));
}

bool isGuardedByListener(const Project& project, const Address& link)
{
    const auto [wiring, node] = locate(project, link);
    const std::uint32_t row = wiring->links[node.row].listener;
    return row != noRow && (wiring->listeners[row].once || wiring->listeners[row].entry->has(Key::If));
}

QString startObjection(const Project& project, const Hookup& hookup)
{
    const Address& start = hookup.start.address;
    if (!hookup.movesStart && !hookup.link.asset.empty())
        return {};
    if (isInherited(start) || (hookup.movesStart && isInherited(hookup.link)))
        return QObject::tr("This is part of a prefab. Open the prefab to wire it.");
    if (!start.isAsset() && !hookup.start.output.empty()) {
        const auto [wiring, node] = locate(project, start);
        const ComponentType* type = node.kind == Kind::Component ? wiring->components[node.row].type : nullptr;
        if (!type || !findNamed(type->outputs, hookup.start.output))
            return QObject::tr("The component raises this from its own code. Choose its event in the Inspector.");
    }
    if (hookup.movesStart && !start.isAsset() && (hookup.start.output.empty() || start.asset != hookup.link.asset))
        return hookup.start.output.empty() ? QObject::tr("Drop it on one of the outputs.")
                                           : QObject::tr("A link cannot move to another scene.");
    if (hookup.movesStart && !start.isAsset() && isGuardedByListener(project, hookup.link))
        return QObject::tr("Its listener has a condition or listens once, and an output cannot keep that.");
    return hookup.movesStart ? payloadObjection(project, hookup.start, hookup.link) : QString();
}

/// Stands in for the object that will hold a link between two assets, which may not be there yet.
LinkSite siteBetweenAssets(const Project& project, const WireStart& start)
{
    auto scratch = std::make_shared<Asset>(Asset{"Rules.scene.json", Entry::make(Kind::Scene, "rules")});
    scratch->root.children.push_back(Entry::makeIn(Key::Objects, "rules"));
    return {compile(scratch, project.assets(), project.catalog()), 0, payloadAt(project, start)};
}

LinkSite siteOfHookup(const Project& project, const Hookup& hookup)
{
    if (const auto [wiring, link] = locate(project, hookup.link); link)
        return siteOf(wiring, link);
    if (const auto [wiring, component] = locate(project, hookup.start.address); component)
        return {wiring, wiring->objectOf(component), payloadAt(project, hookup.start)};
    if (hookup.end.address.isAsset())
        return siteBetweenAssets(project, hookup.start);
    LinkSite site = siteForHearing(project, hookup.end.address, hookup.start.address.asset);
    site.payload = payloadAt(project, hookup.start);
    return site;
}

std::vector<ResponseChoice> responsesFor(const Project& project, const Hookup& hookup)
{
    const LinkSite site = siteOfHookup(project, hookup);
    const auto [endWiring, endObject] = locate(project, hookup.end.address);
    if (const auto [wiring, like] = locate(project, hookup.end.like);
        like.kind == Kind::Link && !wiring->links[like.row].broken && wiring->asset == endWiring->asset) {
        ResponseChoice same;
        for (const Key key : {Key::Target, Key::Asset, Key::Bus, Key::Component, Key::Method, Key::Raise, Key::Args})
            same.settings.push_back({key, wiring->entryOf(like).written(key)});
        if (same.settings[0].value.text() == selfId)
            same.settings[0].value = hookup.end.address.entry;
        return {same};
    }
    if (endObject)
        return responseChoices(project, site, objectTarget(*endWiring, endObject.row));
    const Id& asset = hookup.end.address.asset;
    return responseChoices(project, site,
                           {{}, endWiring->asset->kind() == Kind::Event ? Key::Raise : Key::Asset, asset});
}

void wireBetweenAssets(Draft& draft, const Id& scene, const Id& heard, const ResponseChoice& response)
{
    const WiringPtr wiring = draft.project.wiring(scene);
    if (!wiring)
        return draft.refuse("A link lives in a scene. Create one first.");
    const auto isHolder = [](const ObjectRow& object) {
        return object.entry->origin == 0 && object.entry->text(Key::Name) == rulesObjectName;
    };
    if (const auto holder = std::ranges::find_if(wiring->objects, isHolder); holder != wiring->objects.end())
        return wireEvent(draft, {scene, holder->entry->id}, heard, response);

    Entry link = Entry::makeIn(Key::Responses, draft.ids.make("rule"), response.settings);
    const Address made{scene, link.id};
    Entry object;
    object.children.push_back(newComponent(draft.ids, listenerComponentName));
    object.children[0].children.push_back(newListener(draft, heard));
    object.children[0].children[0].children.push_back(std::move(link));
    addObject(draft, {scene}, rulesObjectName, std::move(object));
    draft.show(made);
    draft.tell("Every link lives on an object, so this one is on a new object named Rules.");
}

void applyResponse(Document& document, const Hookup& hookup, const ResponseChoice& response)
{
    const WireStart& start = hookup.start;
    document.change(hookup.link.asset.empty() ? QObject::tr("Add Link") : QObject::tr("Change Link"),
                    [&](Draft& draft) {
                        if (!hookup.link.asset.empty())
                            setResponse(draft, hookup.link, response);
                        else if (!start.address.isAsset())
                            addLink(draft, {start.address, Key::Outputs, start.output}, response);
                        else if (!hookup.end.address.isAsset())
                            wireEvent(draft, hookup.end.address, start.address.asset, response);
                        else
                            wireBetweenAssets(draft, document.sceneId(), start.address.asset, response);
                    });
}

/// The link keeps its id, and on a listener that listener's settings.
void moveStart(Draft& draft, const Address& address, const WireStart& start)
{
    const auto [wiring, node] = locate(draft.project, address);
    const LinkRow& row = wiring->links[node.row];
    const Entry* listener = row.listener == noRow ? nullptr : wiring->listeners[row.listener].entry;
    const bool isAlone = listener && listener->children.size() == 1;
    draft.show(address);
    if (isAlone && start.address.isAsset())
        return draft.set(address.sibling(listener->id), Key::Event, start.address.asset);

    const Address owner = wiring->addressOf({Kind::Object, row.object});
    Entry link = *row.entry;
    link.set(Key::Output, start.output.empty() ? Data() : Data(start.output));
    draft.remove(isAlone ? address.sibling(listener->id) : address);
    if (!start.address.isAsset()) {
        link.list = Key::Outputs;
        if (link.text(Key::Target) == selfId)
            link.set(Key::Target, owner.entry);
        draft.insert(start.address, std::move(link));
        return;
    }
    Entry fresh = newListener(draft, start.address.asset);
    if (listener)
        fresh.fields = listener->fields;
    else
        link.list = Key::Responses;
    fresh.set(Key::Event, start.address.asset);
    fresh.children.push_back(std::move(link));
    addListener(draft, owner, std::move(fresh));
}

void askForOutput(Document& document, QWidget& owner, QPoint at, Hookup hookup)
{
    const auto [wiring, object] = locate(document.project(), hookup.start.address);
    std::vector<PickerItem> items;
    for (const ComponentRow& component : wiring->objects[object.row].components.of(wiring->components)) {
        for (const OutputInfo& output :
             component.type&& component.entry->origin == 0 ? component.type->outputs : std::span<const OutputInfo>()) {
            hookup.start = {{wiring->asset->id(), component.entry->id}, output.name};
            items.push_back({qs(spacedWords(component.type->name) + " · " + spacedWords(output.name)),
                             output.payload == Type::None ? Glyph{"output"} : glyphFor(output.payload),
                             {},
                             qs(output.help),
                             [&document, &owner, at, hookup] { hookUp(document, owner, at, hookup); }});
        }
    }
    if (items.size() == 1)
        return items[0].choose();
    Picker::open(owner, QObject::tr("From which output of %1").arg(qs(nodeText(*wiring, object))), std::move(items),
                 at);
}

} // namespace

QString objectionTo(const Project& project, const Hookup& hookup)
{
    const Address& start = hookup.start.address;
    const Address& end = hookup.end.address;
    if ((hookup.movesStart || !hookup.link.asset.empty()) && locate(project, hookup.link).node.kind != Kind::Link)
        return QObject::tr("This link has no id of its own. Mend that in Problems first.");
    if (QString objection = startObjection(project, hookup); !objection.isEmpty() || hookup.movesStart)
        return objection;
    if (end.asset == everyEvent)
        return QObject::tr("Only a particular event can be raised.");
    if (const Entry* event = start == end ? project.entry(end) : nullptr; event && event->kind == Kind::Event)
        return QObject::tr("An event that raises itself would never stop.");
    const Id& file = hookup.link.asset.empty() ? (start.isAsset() ? end.asset : start.asset) : hookup.link.asset;
    if (!end.isAsset() && end.asset != file) {
        return QObject::tr(
                   "%1 is in %2, and this link in %3. Only an event or a variable reaches from one to the other.")
            .arg(qs(nameAt(project, end)), qs(nameAt(project, {end.asset})), qs(nameAt(project, {file})));
    }
    return payloadObjection(project, hookup.start, hookup.end.like);
}

void hookUp(Document& document, QWidget& owner, QPoint at, const Hookup& hookup)
{
    const Project& project = document.project();
    if (const QString objection = objectionTo(project, hookup); !objection.isEmpty())
        return Q_EMIT document.refused(objection);
    if (hookup.movesStart) {
        document.change(QObject::tr("Change Link"), [&](Draft& draft) { moveStart(draft, hookup.link, hookup.start); });
        return;
    }
    if (hookup.link.asset.empty() && locate(project, hookup.start.address).node.kind == Kind::Object)
        return askForOutput(document, owner, at, hookup);

    const auto responses = responsesFor(project, hookup);
    // A raise has the payload's form and a constant's. If the payload fits, that is what a wire means.
    const bool isRaise = !responses.empty() && responses[0].settings[0].key == Key::Raise;
    if (responses.size() == 1 || (isRaise && responses.size() == 2))
        return applyResponse(document, hookup, responses[0]);
    std::vector<PickerItem> items;
    items.reserve(responses.size());
    for (const ResponseChoice& response : responses)
        items.push_back(
            pickerItem(response, [&document, hookup, response] { applyResponse(document, hookup, response); }));
    const std::string trigger =
        hookup.start.output.empty() ? nameAt(project, hookup.start.address) : spacedWords(hookup.start.output);
    Picker::open(owner, QObject::tr("On %1, %2 will…").arg(qs(trigger), qs(nameAt(project, hookup.end.address))),
                 std::move(items), at);
}

} // namespace cuewire::editor

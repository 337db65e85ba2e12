#include "cuewire/core/Text.h"
#include "cuewire/edit/Choices.h"
#include "cuewire/wiring/MachineUse.h"
#include "cuewire/wiring/Words.h"

#include <fmt/format.h>

namespace cuewire {
namespace {

TargetChoice machineTarget(const Wiring& wiring, Node node)
{
    const Entry& entry = wiring.entryOf(node);
    if (entry.kind == Kind::Local)
        return {{objectName(entry), "Its variables", {}, Kind::Variable, declaredTypeOf(entry).value_or(Type::None)},
                Key::Target,
                entry.id};
    return {{objectName(entry), entry.kind == Kind::Slot ? "Its slots" : "", {}, node.kind}, Key::Target, entry.id};
}

TargetChoice fireTarget()
{
    return {{"Fire an output", {}, "Runs the responses on an output, with no event between.", Kind::Port}, Key::Fire};
}

std::vector<TargetChoice> ownTargets(const LinkSite& site)
{
    const Wiring& wiring = *site.wiring;
    std::vector<TargetChoice> choices{objectTarget(wiring, site.object),
                                      {{"Raise an event", {}, {}, Kind::Event}, Key::Raise}};
    choices[0].label += wiring.isMachine() ? "" : " (this object)";
    choices[0].group.clear();
    if (!wiring.chart.ports.empty())
        choices.push_back(fireTarget());
    const auto addOwn = [&](Node node) {
        if (wiring.entryOf(node).origin == 0)
            choices.push_back(machineTarget(wiring, node));
    };
    for (std::uint32_t row = 0; row < wiring.objects.size(); ++row) {
        if (row != site.object && wiring.isMachine())
            addOwn({Kind::Object, row});
        else if (row != site.object)
            choices.push_back(objectTarget(wiring, row));
    }
    for (std::uint32_t row = 0; wiring.isMachine() && row < wiring.components.size(); ++row)
        addOwn({Kind::Component, row});
    return choices;
}

void addAssetTargets(std::vector<TargetChoice>& choices, const Project& project)
{
    const auto add = [&](Kind kind, const char* group) {
        for (const AssetPtr& asset : project.assets().ofKind({kind})) {
            const auto payload = payloadOf(asset->root);
            if (!project.assets().find(asset->id()) || (!payload && kind != Kind::Prefab))
                continue;
            const std::string name(asset->name());
            choices.push_back({{name, group, {}, kind, payload ? payload->type() : Type::None},
                               kind == Kind::Event ? Key::Raise : Key::Asset,
                               asset->id()});
            if (kind == Kind::Set)
                choices.push_back({{"Each of " + name, group, {}, kind, Type::Object},
                                   Key::Target,
                                   valueFrom("members").with("asset", asset->id())});
        }
    };
    add(Kind::Variable, "Variables");
    add(Kind::Set, "Runtime sets");
    add(Kind::Prefab, "Prefabs to spawn");
    for (const std::string_view bus : project.assets().busNames())
        choices.push_back({{std::string(bus), "Buses", {}, Kind::Event}, Key::Bus, bus});
    add(Kind::Event, "Raise");
    for (const AssetPtr& event : project.assets().ofKind({Kind::Event})) {
        if (payloadOf(event->root) && project.assets().find(event->id()))
            choices.push_back(
                {{fmt::format("Cancel queued {}", event->name()), "Cancel", {}, Kind::Event}, Key::Asset, event->id()});
    }
}

} // namespace

LinkSite siteOf(const WiringPtr& wiring, Node node)
{
    const bool isLink = node.kind == Kind::Link;
    const std::uint32_t listener = isLink ? wiring->links[node.row].listener : node.row;
    const auto payload =
        isLink ? wiring->payloadFor(wiring->links[node.row]) : wiring->payloadFor(wiring->listeners[node.row]);
    const std::uint32_t heard = listener == noRow ? noRow : wiring->listeners[listener].event;
    const bool hears =
        listener != noRow && (!wiring->isMachine() || wiring->listeners[listener].entry->has(Key::Event));
    const bool hearsEvent = hears && (heard == noRow || wiring->assets[heard].asset->kind() == Kind::Event);
    return {wiring, wiring->objectOf(node), payload.value_or(Type::None), hearsEvent};
}

TargetChoice objectTarget(const Wiring& wiring, std::uint32_t object)
{
    const Entry& entry = *wiring.objects[object].entry;
    const std::uint32_t parent = wiring.objects[object].parent;
    return {{objectName(entry), "Objects", parent == noRow ? "" : "In " + objectName(*wiring.objects[parent].entry),
             Kind::Object},
            Key::Target,
            entry.id};
}

TargetChoice targetOf(const Wiring& wiring, const LinkRow& link)
{
    const Entry& entry = *link.entry;
    if (entry.has(Key::Raise))
        return {{"Raise", {}, {}, Kind::Event}, Key::Raise};
    if (entry.has(Key::Fire))
        return fireTarget();
    if (const Node node = wiring.find(entry.text(Key::Target)); wiring.isMachine() && node.kind == Kind::Component)
        return machineTarget(wiring, node);
    if (entry.has(Key::Asset) || entry.has(Key::Bus)) {
        const AssetRow* row = wiring.mention(entry.text(Key::Asset));
        const Key key = entry.has(Key::Bus) ? Key::Bus : Key::Asset;
        return {{targetText(wiring, entry),
                 {},
                 {},
                 row && row->asset ? row->asset->kind() : Kind::Event,
                 row && row->payload ? row->payload->type() : Type::None},
                key,
                entry.data(key)};
    }
    const Data& target = entry.data(Key::Target);
    if (target.is<Data::Map>())
        return {{capitalized(valueText(wiring, target)), {}, {}, Kind::Object, Type::Object}, Key::Target, target};
    const std::uint32_t object = target.text() == selfId ? link.object : wiring.objectOf(wiring.find(target.text()));
    return object == noRow ? TargetChoice{{target.isNull() ? "Choose a target" : "Missing target", {}}}
                           : objectTarget(wiring, object);
}

std::vector<TargetChoice> targetChoices(const Project& project, const LinkSite& site)
{
    std::vector<TargetChoice> choices = ownTargets(site);
    const auto addFound = [&](std::string label, Data value) {
        choices.push_back({{std::move(label), "Found during the run", {}, Kind::Object, Type::Object},
                           Key::Target,
                           std::move(value)});
    };
    if (site.payload.type() == Type::Object)
        addFound("The object in the payload", valueFrom("payload"));
    for (const StructField& field : site.payload.fields()) {
        if (field.type == Type::Object)
            addFound("The payload's " + field.name, valueFrom("payload").with("field", field.name));
    }
    if (site.hearsEvent)
        addFound("The sender", valueFrom("sender"));
    addAssetTargets(choices, project);
    return choices;
}

} // namespace cuewire

#include "cuewire/wiring/Words.h"

#include "cuewire/core/Text.h"
#include "cuewire/schema/Literals.h"

#include <fmt/format.h>

namespace cuewire {
namespace {

std::string dotted(std::string_view owner, std::string_view part)
{
    return fmt::format("{} · {}", owner, part);
}

/// An object that is named after its component stands for that: "Label · Show", not "Label · Label · Show".
std::string memberText(std::string_view owner, std::string_view member)
{
    constexpr std::string_view dot = " · ";
    const std::size_t at = owner.find(dot);
    const bool doubles = at != std::string_view::npos && owner.substr(0, at) == owner.substr(at + dot.size());
    return dotted(doubles ? owner.substr(0, at) : owner, member);
}

template <class Describe>
std::string listed(std::span<const Data> items, std::string_view separator, const Describe& describe)
{
    std::vector<std::string> parts;
    for (const Data& item : items)
        parts.push_back(describe(item));
    return joined(parts, separator);
}

std::string referenceText(const Wiring& wiring, const Data& reference, std::string_view component = {})
{
    std::string text;
    if (reference.is<Data::Map>())
        text = valueText(wiring, reference);
    else if (reference.text() == selfId)
        text = "this object";
    else if (const Node node = wiring.find(reference.text()))
        text = nodeText(wiring, node);
    else
        text = reference.text().empty() ? "no target" : "missing target";
    return component.empty() ? text : dotted(text, spacedWords(component));
}

const ComponentType* typeAt(const Wiring& wiring, const Data& target)
{
    const Node node = wiring.find(target.text());
    return node.kind == Kind::Component ? wiring.components[node.row].type : nullptr;
}

std::string propertyText(const Wiring& wiring, const Data& value)
{
    std::string owner = referenceText(wiring, value["target"], value["component"].text());
    if (const Node node = wiring.find(value["target"].text()); node && wiring.entryOf(node).kind == Kind::Local)
        return owner;
    const ComponentType* type = typeAt(wiring, value["target"]);
    const PropertyInfo* property = type ? findNamed(type->properties, value["name"].text()) : nullptr;
    return memberText(owner, property ? labelOf(*property) : spacedWords(value["name"].text()));
}

std::string outputText(const ComponentType* type, std::string_view name)
{
    const OutputInfo* output = type ? findNamed(type->outputs, name) : nullptr;
    return output ? labelOf(*output) : spacedWords(name);
}

std::string fireText(const Wiring& wiring, const Entry& link)
{
    const std::string_view name = link.text(Key::Fire);
    if (link.has(Key::Target))
        return "Fire " + memberText(targetText(wiring, link), outputText(typeAt(wiring, link.data(Key::Target)), name));
    return "Fire " + (wiring.find(name).kind == Kind::Port ? nodeText(wiring, wiring.find(name)) : "a missing output");
}

std::string machineAddressText(const Wiring& wiring, const Data& to)
{
    if (!to["machines"].isNull())
        return "the machines on " + referenceText(wiring, to["machines"]);
    if (to["object"].isNull())
        return to["machine"].text() == selfId ? "this machine" : "the host machine";
    const Data& name = to["machine"];
    const AssetRow* named = wiring.mention(name.text());
    return fmt::format("the machine {} on {}",
                       named && named->asset ? inQuotes(named->asset->name()) : valueText(wiring, name),
                       referenceText(wiring, to["object"]));
}

std::string sourceText(const Wiring& wiring, const Data& value)
{
    const std::string_view from = value["from"].text();
    if (from == "payload")
        return value["field"].isNull() ? "payload" : dotted("payload", value["field"].text());
    if (from == "property")
        return propertyText(wiring, value);
    if (from == "variable")
        return assetName(wiring, value["asset"].text());
    if (from == "count")
        return "size of " + assetName(wiring, value["asset"].text());
    if (from == "members")
        return "each of " + assetName(wiring, value["asset"].text());
    if (from == "random")
        return fmt::format("random {} to {}", valueText(wiring, value["min"]), valueText(wiring, value["max"]));
    if (from == selfId)
        return "this object";
    return from == "event" ? "the event heard" : std::string(from);
}

} // namespace

std::string objectName(const Entry& object)
{
    const std::string_view name = object.text(Key::Name);
    return std::string(name.empty() ? fileNameOf(object.id) : name);
}

std::string componentName(const Wiring& wiring, std::uint32_t component)
{
    const auto typeOf = [](const ComponentRow& row) { return row.entry->text(Key::Type); };
    const ComponentRow& own = wiring.components[component];
    if (wiring.isMachine())
        return objectName(*own.entry);
    if (const MachineRow* machine = wiring.machineAt(component))
        return machineName(wiring, *machine);
    const std::uint32_t first = wiring.objects[own.object].components.first;
    const auto isAlike = [&](const ComponentRow& row) {
        return row.type == own.type && (own.type || typeOf(row) == typeOf(own));
    };
    const auto earlier = std::ranges::count_if(Rows{first, component - first}.of(wiring.components), isAlike);
    return spacedWords(typeOf(own)) + (earlier == 0 ? "" : fmt::format(" {}", earlier + 1));
}

std::string machineName(const Wiring& wiring, const MachineRow& machine)
{
    const std::string_view given = wiring.components[machine.component].entry->data(Key::Properties)["name"].text();
    return std::string(given.empty() ? wiring.assets[machine.machine].asset->name() : given);
}

std::string stateName(const Wiring& wiring, std::uint32_t state)
{
    return state == rootState ? "Any state" : objectName(*wiring.chart.states[state].entry);
}

std::string innermostText(const Wiring& wiring, std::span<const std::uint32_t> states)
{
    std::vector<std::string> names;
    for (std::size_t i = 0; i < states.size(); ++i) {
        if (i + 1 == states.size() || !wiring.chart.isInside(states[i + 1], states[i]))
            names.push_back(stateName(wiring, states[i]));
    }
    return joined(names, " and ");
}

std::string cueText(const Wiring& wiring, const ListenerRow& listener)
{
    const Entry& entry = *listener.entry;
    if (entry.kind == Kind::State)
        return wiring.links[listener.responses.first].entry->list == Key::OnEnter ? "on entry" : "on exit";
    if (entry.has(Key::After))
        return fmt::format("after {} s", valueText(wiring, entry.data(Key::After)));
    if (entry.flag(Key::Finished))
        return "when finished";
    if (entry.kind == Kind::Listener || entry.has(Key::Event))
        return "on " + heardText(wiring, entry);
    return entry.has(Key::If) ? "when " + conditionText(wiring, entry.data(Key::If)) : "at once";
}

std::string transitionText(const Wiring& wiring, std::uint32_t transition)
{
    const TransitionRow& row = wiring.chart.transitions[transition];
    std::vector<std::string> targets;
    for (const std::uint32_t target : row.targets.of(wiring.chart.targets))
        targets.push_back(stateName(wiring, target));
    const std::string source = stateName(wiring, row.global ? rootState : row.source);
    if (targets.empty())
        return source + (wiring.listeners[transition].entry->has(Key::Target) ? " → a missing state" : " stays");
    return source + " → " + joined(targets, " and ");
}

std::string loopText(const Wiring& wiring, std::span<const std::uint32_t> transitions)
{
    constexpr std::size_t mostNamed = 12;
    std::vector<std::string> names;
    for (const std::uint32_t row : transitions | std::views::take(mostNamed))
        names.push_back(stateName(wiring, wiring.chart.transitions[row].source));
    names.push_back(transitions.size() > mostNamed ? "…" : names.front());
    return joined(names, " → ");
}

std::string assetName(const Wiring& wiring, std::string_view id)
{
    const AssetRow* row = wiring.mention(id);
    if (row && row->asset)
        return std::string(row->asset->name());
    return id.empty() ? "nothing yet" : "a missing asset";
}

std::string heardText(const Wiring& wiring, const Entry& listener)
{
    const std::string_view id = listener.text(Key::Event);
    if (id == everyEvent)
        return "any event";
    const AssetRow* row = wiring.mention(id);
    if (!row || !row->asset)
        return id.empty() ? "no event" : "a missing event";
    if (row->asset->kind() == Kind::Set)
        return fmt::format("{} {}", row->asset->name(), listener.text(Key::Change));
    return std::string(row->asset->name());
}

std::string nodeText(const Wiring& wiring, Node node)
{
    std::string object = objectName(*wiring.objects[wiring.objectOf(node)].entry);
    const Entry& entry = wiring.entryOf(node);
    if (wiring.isMachine() && node.kind == Kind::Listener && entry.kind == Kind::Transition)
        return transitionText(wiring, node.row) + " " + cueText(wiring, wiring.listeners[node.row]);
    if (wiring.isMachine() && node.kind == Kind::Link)
        object = stateName(wiring, wiring.listeners[wiring.links[node.row].listener].state);
    else if (wiring.isMachine())
        return objectName(entry);
    switch (node.kind) {
    case Kind::Component: return dotted(object, componentName(wiring, node.row));
    case Kind::Listener: return dotted(object, "listener for " + heardText(wiring, entry));
    case Kind::Link:
        return dotted(object,
                      entry.has(Key::Raise) ? "delayed " + assetName(wiring, entry.text(Key::Raise)) : "response");
    default: return object;
    }
}

std::string placeText(const Wiring& wiring, Node node)
{
    if (node.kind != Kind::Link && node.kind != Kind::Listener)
        return nodeText(wiring, node);
    if (wiring.isMachine()) {
        const ListenerRow& listener =
            wiring.listeners[node.kind == Kind::Link ? wiring.links[node.row].listener : node.row];
        return stateName(wiring, listener.state) + ", " + cueText(wiring, listener);
    }
    const std::string trigger =
        node.kind == Kind::Link ? triggerText(wiring, wiring.links[node.row]) : heardText(wiring, wiring.entryOf(node));
    return fmt::format("{}, on {}", objectName(*wiring.objects[wiring.objectOf(node)].entry), trigger);
}

std::string valueText(const Wiring& wiring, const Data& value)
{
    if (!value["from"].isNull())
        return sourceText(wiring, value);
    if (value["object"].is<std::string>())
        return value["object"].text().empty() ? "no object" : referenceText(wiring, value["object"]);
    if (value["struct"].is<Data::Map>()) {
        std::vector<std::string> parts;
        for (const auto& [name, part] : value["struct"].members())
            parts.push_back(name + ": " + valueText(wiring, part));
        return joined(parts, ", ");
    }
    const auto constant = toValue(value, Type::Any);
    return constant ? toQuotedText(*constant) : "?";
}

std::string conditionText(const Wiring& wiring, const Data& condition)
{
    const auto part = [&](const Data& each) { return conditionText(wiring, each); };
    if (condition.is<Data::List>())
        return listed(condition.items(), " and ", part);
    if (condition["any"].is<Data::List>())
        return "(" + listed(condition["any"].items(), " or ", part) + ")";
    return fmt::format("{} {} {}", valueText(wiring, condition["left"]), condition["op"].text(),
                       valueText(wiring, condition["right"]));
}

std::string triggerText(const Wiring& wiring, const LinkRow& link)
{
    if (link.listener != noRow) {
        const ListenerRow& listener = wiring.listeners[link.listener];
        return listener.state == noRow || listener.entry->has(Key::Event)
                   ? heardText(wiring, *listener.entry)
                   : stateName(wiring, listener.state) + " " + cueText(wiring, listener);
    }
    const OutputRow& output = wiring.outputs[link.output];
    return dotted(componentName(wiring, output.component),
                  outputText(wiring.components[output.component].type, output.name));
}

std::string targetText(const Wiring& wiring, const Entry& link)
{
    if (link.has(Key::Raise) || (link.has(Key::Fire) && !link.has(Key::Target)))
        return {};
    if (link.has(Key::Bus))
        return fmt::format("Bus {}", link.text(Key::Bus));
    if (link.has(Key::Asset))
        return assetName(wiring, link.text(Key::Asset));
    const Data& target = link.data(Key::Target);
    // Away from its own inspector, "this object" would not say which.
    if (const Node own = target.text() == selfId ? wiring.find(link.id) : Node())
        return referenceText(wiring, wiring.objects[wiring.objectOf(own)].entry->id, link.text(Key::Component));
    return referenceText(wiring, target, link.text(Key::Component));
}

std::string actionText(const Wiring& wiring, const Entry& link)
{
    if (link.has(Key::Fire))
        return fireText(wiring, link);
    const Data& event = link.data(Key::Raise);
    if (event.isNull())
        return memberText(targetText(wiring, link),
                          link.has(Key::Method) ? spacedWords(link.text(Key::Method)) : "no method");
    if (event["from"].text() == "event")
        return "Pass the event on";
    return event.is<Data::Map>() ? "Raise the event named by " + valueText(wiring, event)
                                 : "Raise " + assetName(wiring, event.text());
}

std::string sendingText(const Wiring& wiring, const Entry& link)
{
    std::string text;
    const Data& to = link.data(Key::To);
    for (const auto& [form, addressee] : to.members()) {
        if (!to["machine"].isNull() || !to["machines"].isNull())
            text = " to " + machineAddressText(wiring, to);
        else if (form == "components")
            text += " to " + listed(addressee.items(), ", ", [&](const Data& id) { return referenceText(wiring, id); });
        else if (form == "path")
            text += " to " + valueText(wiring, addressee);
        else
            text += " to " + referenceText(wiring, addressee) + (form == "children" ? " and its children" : "");
    }
    if (const Data& delay = link.data(Key::Delay); !delay.isNull())
        text += delay.is<std::string>() ? " next frame" : fmt::format(" after {} s", valueText(wiring, delay));
    return text;
}

std::string responseText(const Wiring& wiring, const Entry& link)
{
    const std::string args =
        listed(link.data(Key::Args).items(), ", ", [&](const Data& arg) { return valueText(wiring, arg); });
    return actionText(wiring, link) + (args.empty() ? "" : " (" + args + ")") + sendingText(wiring, link);
}

} // namespace cuewire

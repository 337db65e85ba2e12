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

std::string sourceText(const Wiring& wiring, const Data& value)
{
    const std::string_view from = value["from"].text();
    if (from == "payload")
        return value["field"].isNull() ? "payload" : dotted("payload", value["field"].text());
    if (from == "property")
        return dotted(referenceText(wiring, value["target"], value["component"].text()),
                      spacedWords(value["name"].text()));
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
    const std::uint32_t first = wiring.objects[own.object].components.first;
    const auto earlier = std::ranges::count(Rows{first, component - first}.of(wiring.components), typeOf(own), typeOf);
    return spacedWords(typeOf(own)) + (earlier == 0 ? "" : fmt::format(" {}", earlier + 1));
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
    if (link.listener != noRow)
        return heardText(wiring, *wiring.listeners[link.listener].entry);
    const OutputRow& output = wiring.outputs[link.output];
    return dotted(componentName(wiring, output.component), spacedWords(output.name));
}

std::string targetText(const Wiring& wiring, const Entry& link)
{
    if (link.has(Key::Raise))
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
    const Data& event = link.data(Key::Raise);
    if (event.isNull())
        return dotted(targetText(wiring, link),
                      link.has(Key::Method) ? spacedWords(link.text(Key::Method)) : "no method");
    if (event["from"].text() == "event")
        return "Pass the event on";
    return event.is<Data::Map>() ? "Raise the event named by " + valueText(wiring, event)
                                 : "Raise " + assetName(wiring, event.text());
}

std::string sendingText(const Wiring& wiring, const Entry& link)
{
    std::string text;
    for (const auto& [form, addressee] : link.data(Key::To).members()) {
        if (form == "components")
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

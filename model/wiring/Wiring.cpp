#include "cuewire/wiring/Wiring.h"

#include <cmath>

namespace cuewire {
namespace {

constexpr unsigned kindBits = 5;

std::uint32_t packed(Node node)
{
    return node.row << kindBits | static_cast<std::uint32_t>(node.kind);
}

Node unpacked(std::uint32_t number)
{
    if (number == IdTable::absent)
        return {};
    return {static_cast<Kind>(number & ((1U << kindBits) - 1)), number >> kindBits};
}

auto idReader(const Wiring& wiring)
{
    return [&wiring](std::uint32_t number) -> std::string_view { return wiring.entryOf(unpacked(number)).id; };
}

/// The others borrow the id of their machine, state or component.
bool hasOwnId(const Wiring& wiring, Node node)
{
    if (node.kind == Kind::State)
        return node.row != rootState;
    if (node.kind == Kind::Listener)
        return !wiring.listeners[node.row].inCode && wiring.listeners[node.row].entry->kind != Kind::State;
    const std::uint32_t listener = node.kind == Kind::Link ? wiring.links[node.row].listener : noRow;
    return listener == noRow || !wiring.listeners[listener].inCode;
}

} // namespace

const PropertyInfo* LinkRow::limitedProperty() const
{
    if (!method || method->sets < 0)
        return nullptr;
    const PropertyInfo& property = aim.type->properties[static_cast<std::size_t>(method->sets)];
    const PropertyOptions& options = property.options;
    return !options.choices.empty() || std::isfinite(options.minimum) || std::isfinite(options.maximum) ? &property
                                                                                                        : nullptr;
}

Node Wiring::find(std::string_view id) const
{
    if (const Node node = unpacked(ids.find(id, idReader(*this))))
        return node;
    const auto alias = aliases.find(id);
    return alias == aliases.end() ? Node() : find(alias->second);
}

std::vector<Node> Wiring::registerIds()
{
    ids = IdTable(objects.size() + components.size() + listeners.size() + links.size() + chart.states.size() +
                  chart.ports.size());
    std::vector<Node> repeats;
    const auto add = [&](Kind kind, std::uint32_t count) {
        const auto numberAt = [&](std::uint32_t row) {
            return hasOwnId(*this, {kind, row}) ? packed({kind, row}) : IdTable::absent;
        };
        ids.add(count, numberAt, idReader(*this), [&](std::uint32_t number) { repeats.push_back(unpacked(number)); });
    };
    add(Kind::Object, nextRow(objects));
    add(Kind::Component, nextRow(components));
    add(Kind::State, nextRow(chart.states));
    add(Kind::Port, nextRow(chart.ports));
    add(Kind::Listener, nextRow(listeners));
    add(Kind::Link, nextRow(links));
    return repeats;
}

const Entry& Wiring::entryOf(Node node) const
{
    switch (node.kind) {
    case Kind::Object: return *objects[node.row].entry;
    case Kind::Component: return *components[node.row].entry;
    case Kind::Listener: return *listeners[node.row].entry;
    case Kind::Link: return *links[node.row].entry;
    case Kind::State: return *chart.states[node.row].entry;
    case Kind::Port: return *chart.ports[node.row];
    default: return asset->root;
    }
}

std::uint32_t Wiring::objectOf(Node node) const
{
    switch (node.kind) {
    case Kind::Object: return node.row;
    case Kind::Component: return components[node.row].object;
    case Kind::Listener: return listeners[node.row].object;
    case Kind::Link: return links[node.row].object;
    case Kind::State:
    case Kind::Port: return 0;
    default: return noRow;
    }
}

const MachineRow* Wiring::machineAt(std::uint32_t component) const
{
    const auto found = std::ranges::lower_bound(machines, component, {}, &MachineRow::component);
    return found != machines.end() && found->component == component ? &*found : nullptr;
}

const AssetRow* Wiring::mention(std::string_view id) const
{
    const auto found = assetRows.find(id);
    return found == assetRows.end() ? nullptr : &assets[found->second];
}

std::uint32_t Wiring::componentOn(std::uint32_t object, std::string_view type) const
{
    for (const std::uint32_t row : objects[object].components.indices()) {
        if (components[row].type && components[row].type->name == type)
            return row;
    }
    return noRow;
}

std::uint32_t Wiring::linkAddressing(Rows addressed) const
{
    const auto found = std::ranges::find_if(links, [&](const LinkRow& link) {
        const Rows own = link.sending == noRow ? Rows() : sendings[link.sending].components;
        return own.count > 0 && own.count == addressed.count && own.first == addressed.first;
    });
    return found == links.end() ? noRow : static_cast<std::uint32_t>(found - links.begin());
}

std::optional<ValueType> Wiring::payloadFor(const ListenerRow& listener) const
{
    if (listener.hearsEveryEvent)
        return Type::Any;
    if (listener.state != noRow && !listener.entry->has(Key::Event))
        return Type::None;
    return listener.event == noRow ? std::nullopt : assets[listener.event].payload;
}

std::optional<ValueType> Wiring::payloadFor(const LinkRow& link) const
{
    if (link.listener != noRow)
        return payloadFor(listeners[link.listener]);
    const OutputRow& output = outputs[link.output];
    if (output.output == noRow)
        return std::nullopt;
    return components[output.component].type->outputs[output.output].payload;
}

bool Wiring::isBroken(const LinkRow& link) const
{
    return link.broken ||
           (link.listener != noRow ? listeners[link.listener].broken : outputs[link.output].output == noRow);
}

} // namespace cuewire

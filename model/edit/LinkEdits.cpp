#include "cuewire/edit/LinkEdits.h"

#include "cuewire/core/Text.h"
#include "cuewire/edit/WiringEdits.h"
#include "cuewire/schema/Literals.h"
#include "cuewire/wiring/Words.h"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

namespace cuewire {
namespace {

bool hasItsSource(const Project& project, const LinkSite& site, const Data& value)
{
    const auto isHere = [&](std::string_view id) { return id.empty() || id == selfId || site.wiring->find(id); };
    if (value["from"].text() == "payload")
        return site.payload.type() != Type::None && (value["field"].isNull() || site.payload.type() == Type::Any ||
                                                     site.payload.field(value["field"].text()));
    if (!value["asset"].isNull())
        return project.assets().find(value["asset"].text()) != nullptr;
    return isHere(value["target"].text()) && isHere(value["object"].text());
}

bool fitsParameter(const Project& project, const LinkSite& site, const ValueType& type, const Data& value)
{
    if (!value.is<Data::Map>())
        return !value.isNull() && toValue(value, type).has_value();
    if (value["struct"].is<Data::Map>())
        return type.type() == Type::Any;
    return hasItsSource(project, site, value) && type.accepts(typeOfValue(project, site, value));
}

/// What the designer meant by "7" for a number, or by 7 for a text. Null if that cannot be told.
Data convertedConstant(const Data& value, Type type)
{
    constexpr double largestExact = 9e15;
    std::optional<double> number = value.number();
    if (const std::string_view text = value.text(); !text.empty()) {
        double parsed = 0;
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), parsed);
        if (error == std::errc() && end == text.data() + text.size())
            number = parsed;
    }
    if (!number || !(std::abs(*number) < largestExact))
        return {};
    switch (type) {
    case Type::Bool: return *number != 0;
    case Type::Int: return static_cast<std::int64_t>(std::round(*number));
    case Type::Float: return *number;
    case Type::String: return toText(toValue(value, Type::Any).value_or(Value()));
    default: return {};
    }
}

Data fittingValue(const Project& project, const LinkSite& site, const Parameter& parameter, const Data& given)
{
    const ValueType& type = parameter.type;
    if (fitsParameter(project, site, type, given))
        return given;
    if (type.type() == Type::Struct && given["struct"].is<Data::Map>()) {
        Data fields = Data::map({});
        for (const StructField& field : type.fields())
            fields = fields.with(field.name,
                                 fittingValue(project, site, {field.name, field.type}, given["struct"][field.name]));
        return Data::map({{"struct", fields}});
    }
    if (Data converted = convertedConstant(given, type.type()); !converted.isNull())
        return converted;
    if (given.isNull() && site.payload.type() != Type::None && type.accepts(site.payload))
        return valueFrom("payload");
    return parameter.initial.type() == Type::None ? defaultValue(type) : toLiteral(parameter.initial);
}

void tellOfSkipped(Draft& draft, std::size_t changed, std::size_t all, std::string_view why)
{
    if (changed == 0)
        draft.refuse(fmt::format("Nothing was changed: {}.", why));
    else if (changed < all)
        draft.tell(fmt::format("Changed {} of {} links. For the rest, {}.", changed, all, why));
}

Data argumentsOnHearing(const Project& project, const PlacedLink& link, const Id& event)
{
    const auto takes = takenBy(link);
    const Address object = link.wiring->addressOf({Kind::Object, link.link().object});
    const Data& given = link.entry().data(Key::Args);
    return takes ? fittingArguments(project, siteForHearing(project, object, event), *takes, given) : given;
}

/// The links all hang on one listener.
void moveToEvent(Draft& draft, std::span<const PlacedLink> links, const Id& event)
{
    const Wiring& wiring = *links[0].wiring;
    const Node node{Kind::Listener, links[0].link().listener};
    const ListenerRow& listener = wiring.listeners[node.row];
    if (listener.entry->text(Key::Event) == event)
        return;
    if (links.size() == listener.responses.count + listener.otherwise.count) {
        draft.set(wiring.addressOf(node), Key::Event, event);
        for (const PlacedLink& link : links)
            draft.set(link.address(), Key::Args, argumentsOnHearing(draft.project, link, event));
        return;
    }
    Entry twin = *listener.entry;
    twin.id = newListener(draft, event).id;
    twin.children.clear();
    twin.set(Key::Event, event);
    for (const PlacedLink& link : links) {
        twin.children.emplace_back(link.entry()).set(Key::Args, argumentsOnHearing(draft.project, link, event));
        draft.remove(link.address());
    }
    draft.insert(parentOf(wiring, node), std::move(twin));
}

} // namespace

std::vector<PlacedLink> linksAt(const Project& project, std::span<const Address> addresses)
{
    std::vector<PlacedLink> links;
    WiringPtr wiring;
    for (const Address& address : addresses) {
        if (!wiring || wiring->asset->id() != address.asset)
            wiring = project.wiring(address.asset);
        if (const Node node = wiring && !address.isAsset() ? wiring->find(address.entry) : Node();
            node.kind == Kind::Link)
            links.push_back({wiring, node.row});
    }
    return links;
}

Takes takenBy(const MethodInfo& method, const ComponentType* owner)
{
    return {method.parameters,
            owner && method.sets >= 0 ? &owner->properties[static_cast<std::size_t>(method.sets)] : nullptr};
}

Takes takenBy(const Asset& event)
{
    const ValueType payload = payloadOf(event.root).value_or(Type::None);
    return payload.type() == Type::None ? Takes() : Takes{{{"payload", payload}}};
}

std::optional<Takes> takenBy(const PlacedLink& link)
{
    if (link.link().method)
        return takenBy(*link.link().method, link.link().aim.type);
    const AssetRow* event = link.wiring->mention(link.entry().text(Key::Raise));
    return event && event->asset ? std::optional(takenBy(*event->asset)) : std::nullopt;
}

Data fittingArguments(const Project& project, const LinkSite& site, const Takes& takes, const Data& given)
{
    Data::List values;
    for (const Parameter& parameter : takes.parameters) {
        const std::size_t i = values.size();
        Data value = fittingValue(project, site, parameter, i < given.items().size() ? given.items()[i] : Data());
        const auto constant = takes.sets && !value.is<Data::Map>() ? toValue(value, parameter.type) : std::nullopt;
        values.push_back(constant && whyNotAllowed(*takes.sets, *constant) ? toLiteral(takes.sets->initial) : value);
    }
    return Data::list(std::move(values));
}

void switchLinks(Draft& draft, std::span<const Address> links, bool on)
{
    for (const PlacedLink& link : linksAt(draft.project, links))
        draft.set(link.address(), Key::Enabled, on);
}

void setHeardEvent(Draft& draft, std::span<const Address> links, const Id& event)
{
    std::map<Address, std::vector<PlacedLink>> byListener;
    std::size_t changed = 0;
    for (const PlacedLink& link : linksAt(draft.project, links)) {
        if (link.link().listener == noRow || link.wiring->isMachine())
            continue;
        byListener[parentOf(*link.wiring, {Kind::Link, link.row})].push_back(link);
        ++changed;
    }
    for (auto& together : std::views::values(byListener)) {
        std::ranges::sort(together, {}, &PlacedLink::row);
        moveToEvent(draft, together, event);
    }
    tellOfSkipped(draft, changed, links.size(), "an output or a state machine is what sets them off");
}

void setRaisedEvent(Draft& draft, std::span<const Address> links, const Id& event)
{
    const AssetPtr asset = draft.project.assets().find(event);
    std::size_t changed = 0;
    for (const PlacedLink& link : linksAt(draft.project, links)) {
        if (!asset || !link.entry().has(Key::Raise))
            continue;
        draft.set(link.address(), Key::Raise, event);
        draft.set(link.address(), Key::Args,
                  fittingArguments(draft.project, link.site(), takenBy(*asset), link.entry().data(Key::Args)));
        ++changed;
    }
    tellOfSkipped(draft, changed, links.size(), "they raise no event");
}

std::uint32_t objectNamed(const Wiring& wiring, std::string_view name)
{
    const auto found =
        std::ranges::find(wiring.objects, name, [](const ObjectRow& row) { return objectName(*row.entry); });
    return found == wiring.objects.end() ? noRow : static_cast<std::uint32_t>(found - wiring.objects.begin());
}

Node receiverOn(const Wiring& wiring, std::uint32_t object, const LinkRow& link)
{
    const std::string_view method = link.entry->text(Key::Method);
    if (object == noRow || !link.entry->has(Key::Target) || link.aim.at == Aim::At::Listener)
        return {};
    if (!link.aim.type && findNamed(objectMethods(), method))
        return {Kind::Object, object};
    for (const std::uint32_t row : wiring.objects[object].components.indices()) {
        const ComponentType* type = wiring.components[row].type;
        if (type && (link.aim.type ? type == link.aim.type : findNamed(type->methods, method) != nullptr))
            return {Kind::Component, row};
    }
    return {};
}

void setTargetObject(Draft& draft, std::span<const Address> links, const Address& object)
{
    const Entry* chosen = draft.project.entry(object);
    const std::string name = chosen ? objectName(*chosen) : std::string();
    std::size_t changed = 0;
    for (const PlacedLink& link : linksAt(draft.project, links)) {
        const Wiring& wiring = *link.wiring;
        const std::uint32_t row =
            wiring.asset->id() == object.asset ? wiring.objectOf(wiring.find(object.entry)) : objectNamed(wiring, name);
        if (const Node receiver = receiverOn(wiring, row, link.link())) {
            draft.set(link.address(), Key::Target, wiring.entryOf(receiver).id);
            draft.set(link.address(), Key::Component, {});
            ++changed;
        }
    }
    tellOfSkipped(draft, changed, links.size(), fmt::format("no {} in their scene has their method", inQuotes(name)));
}

void setArgument(Draft& draft, std::span<const Address> links, std::size_t index, const Data& value)
{
    std::size_t changed = 0;
    for (const PlacedLink& link : linksAt(draft.project, links)) {
        const auto takes = takenBy(link);
        if (!takes || index >= takes->parameters.size())
            continue;
        const Data wanted = link.entry().data(Key::Args).withItem(index, value);
        if (Data args = fittingArguments(draft.project, link.site(), *takes, wanted); args.items()[index] == value) {
            draft.set(link.address(), Key::Args, std::move(args));
            ++changed;
        }
    }
    tellOfSkipped(draft, changed, links.size(), "that value does not fit");
}

} // namespace cuewire

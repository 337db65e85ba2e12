#include "cuewire/edit/StructEdits.h"

#include "cuewire/core/Text.h"
#include "cuewire/edit/Choices.h"
#include "cuewire/project/Usages.h"

#include <fmt/format.h>

namespace cuewire {
namespace {

/// A prefab's own keys are changed in the prefab, and reach its instances from there.
void changeIfWrittenHere(Draft& draft, const Wiring& wiring, Node node, Key key,
                         const std::function<Data(const Data&)>& change)
{
    const Field* field = wiring.entryOf(node).find(key);
    if (!field || field->origin != 0)
        return;
    const Address address = wiring.addressOf(node);
    const Data before = draft.valueOf(address, key);
    if (Data after = change(before); after != before)
        draft.set(address, key, std::move(after));
}

/// Changes the {"struct": …} that each raise of the event gives.
void changeRaises(Draft& draft, const Address& event,
                  const std::function<Data(const Data& fields, const LinkSite&)>& change)
{
    for (const Usage& usage : usagesOf(draft.project, event.asset)) {
        if (usage.role != Use::Role::Raises || usage.node.kind != Kind::Link)
            continue;
        changeIfWrittenHere(draft, *usage.wiring, usage.node, Key::Args, [&](const Data& args) {
            if (args.items().size() != 1 || !args.items()[0]["struct"].is<Data::Map>())
                return args;
            const Data& payload = args.items()[0];
            return args.withItem(0,
                                 payload.with("struct", change(payload["struct"], siteOf(usage.wiring, usage.node))));
        });
    }
}

Data withFieldRenamed(const Data& value, std::string_view from, std::string_view to)
{
    if (value["from"].text() == "payload" && value["field"].text() == from)
        return value.with("field", to);
    Data result = value;
    for (std::size_t i = 0; i < value.items().size(); ++i)
        result = result.withItem(i, withFieldRenamed(value.items()[i], from, to));
    for (const auto& [key, part] : value.members()) {
        if (!part.isNull())
            result = result.with(key, withFieldRenamed(part, from, to));
    }
    return result;
}

void renameReads(Draft& draft, const Address& event, std::string_view from, std::string_view to)
{
    const auto rename = [&](const Data& value) { return withFieldRenamed(value, from, to); };
    for (const Usage& usage : usagesOf(draft.project, event.asset)) {
        if (usage.role != Use::Role::Hears)
            continue;
        const ListenerRow& listener = usage.wiring->listeners[usage.node.row];
        changeIfWrittenHere(draft, *usage.wiring, usage.node, Key::If, rename);
        for (const std::uint32_t link :
             Rows{listener.responses.first, listener.responses.count + listener.otherwise.count}.indices()) {
            for (const Key key : {Key::Target, Key::Raise, Key::Args, Key::Delay, Key::To, Key::If})
                changeIfWrittenHere(draft, *usage.wiring, {Kind::Link, link}, key, rename);
        }
    }
}

bool hasField(const Data& fields, std::string_view name)
{
    return std::ranges::any_of(fields.items(), [&](const Data& field) { return field["name"].text() == name; });
}

const Data& fieldAt(const Data& fields, std::size_t index)
{
    return index < fields.items().size() ? fields.items()[index] : Data::null();
}

} // namespace

void addStructField(Draft& draft, const Address& event)
{
    const Data fields = draft.valueOf(event, Key::Fields);
    std::string name = "value";
    for (int number = 2; hasField(fields, name); ++number)
        name = fmt::format("value{}", number);
    changeRaises(draft, event,
                 [&](const Data& given, const LinkSite&) { return given.with(name, defaultValue(Type::Int)); });
    draft.set(event, Key::Fields,
              fields.withItem(fields.items().size(), Data::map({{"name", name}, {"type", infoOf(Type::Int).name}})));
}

void renameStructField(Draft& draft, const Address& event, std::size_t field, std::string_view name)
{
    const Data fields = draft.valueOf(event, Key::Fields);
    const std::string_view old = fieldAt(fields, field)["name"].text();
    if (name == old)
        return;
    if (name.empty() || hasField(fields, name))
        return draft.refuse(name.empty() ? "A field needs a name."
                                         : fmt::format("There is already a field {}.", inQuotes(name)));
    renameReads(draft, event, old, name);
    changeRaises(draft, event,
                 [&](const Data& given, const LinkSite&) { return given.with(old, {}).with(name, given[old]); });
    draft.set(event, Key::Fields, fields.withItem(field, fieldAt(fields, field).with("name", name)));
}

void retypeStructField(Draft& draft, const Address& event, std::size_t field, Type type)
{
    const Data fields = draft.valueOf(event, Key::Fields);
    const std::string_view name = fieldAt(fields, field)["name"].text();
    changeRaises(draft, event, [&](const Data& given, const LinkSite& site) {
        return ValueType(type).accepts(typeOfValue(draft.project, site, given[name]))
                   ? given
                   : given.with(name, defaultValue(type));
    });
    draft.set(event, Key::Fields, fields.withItem(field, fieldAt(fields, field).with("type", infoOf(type).name)));
}

void removeStructField(Draft& draft, const Address& event, std::size_t field)
{
    const Data fields = draft.valueOf(event, Key::Fields);
    changeRaises(draft, event, [&](const Data& given, const LinkSite&) {
        return given.with(fieldAt(fields, field)["name"].text(), {});
    });
    draft.set(event, Key::Fields, fields.withoutItem(field));
}

} // namespace cuewire

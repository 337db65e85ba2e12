#include "cuewire/edit/StructEdits.h"

#include "cuewire/core/Text.h"
#include "cuewire/edit/Choices.h"
#include "cuewire/project/Usages.h"

#include <fmt/format.h>

namespace cuewire {
namespace {

/// A prefab's own keys are changed in the prefab, and reach its instances from there; unless it is the instance that
/// names the event, which then needs an override.
void changeIfWrittenHere(Draft& draft, const Wiring& wiring, Node node, Key key,
                         const std::function<Data(const Data&)>& change)
{
    const Field* field = wiring.entryOf(node).find(key);
    const std::uint32_t listener = node.kind == Kind::Link ? wiring.links[node.row].listener : node.row;
    const auto isSetHere = [](const Field* event) { return event && event->origin == 0; };
    const bool namesEventHere = isSetHere(wiring.entryOf(node).find(Key::Raise)) ||
                                (listener != noRow && isSetHere(wiring.listeners[listener].entry->find(Key::Event)));
    if (!field || (field->origin != 0 && !namesEventHere))
        return;
    const Address address = wiring.addressOf(node);
    const Data before = draft.valueOf(address, key);
    if (Data after = change(before); after != before)
        draft.set(address, key, std::move(after));
}

/// Changes the keys that can read the payload, in each listener of the event and in its links.
void changeReads(Draft& draft, const Address& event, const std::function<Data(const Data&, const LinkSite&)>& change)
{
    for (const Usage& usage : usagesOf(draft.project, event.asset)) {
        if (usage.role != Use::Role::Hears)
            continue;
        const auto changeHere = [&](const Data& value) { return change(value, siteOf(usage.wiring, usage.node)); };
        const ListenerRow& listener = usage.wiring->listeners[usage.node.row];
        changeIfWrittenHere(draft, *usage.wiring, usage.node, Key::If, changeHere);
        for (const std::uint32_t link :
             Rows{listener.responses.first, listener.responses.count + listener.otherwise.count}.indices()) {
            for (const Key key : {Key::Target, Key::Raise, Key::Args, Key::Delay, Key::To, Key::If})
                changeIfWrittenHere(draft, *usage.wiring, {Kind::Link, link}, key, changeHere);
        }
    }
}

/// Puts the value and everything in it through `change`, from the inside out.
Data withEachPart(const Data& value, const std::function<Data(const Data&)>& change)
{
    Data result = value;
    for (std::size_t i = 0; i < value.items().size(); ++i)
        result = result.withItem(i, withEachPart(value.items()[i], change));
    for (const auto& [key, part] : value.members()) {
        if (!part.isNull())
            result = result.with(key, withEachPart(part, change));
    }
    return change(result);
}

Data withEachStep(const Data& steps, const std::function<Data(const Data&)>& change)
{
    Data::List changed;
    std::ranges::transform(steps.items(), std::back_inserter(changed), change);
    return Data::list(std::move(changed));
}

/// Changes each {"struct": …} that the event is raised with, or that its payload is compared to.
void changeLiterals(Draft& draft, const Address& event,
                    const std::function<Data(const Data& fields, const LinkSite&)>& change)
{
    const auto changed = [&](const Data& literal, const LinkSite& site) {
        return literal["struct"].is<Data::Map>() ? literal.with("struct", change(literal["struct"], site)) : literal;
    };
    for (const Usage& usage : usagesOf(draft.project, event.asset)) {
        if (usage.wiring->asset->kind() == Kind::Scenario) {
            const auto changeStep = [&](const Data& step) {
                const bool raisesIt = step["raise"].text() == event.asset;
                return raisesIt ? step.with("value", changed(step["value"], {usage.wiring, noRow, {}})) : step;
            };
            draft.set(usage.address(), Key::Steps,
                      withEachStep(draft.valueOf(usage.address(), Key::Steps), changeStep));
        }
        if (usage.role != Use::Role::Raises || usage.node.kind != Kind::Link)
            continue;
        changeIfWrittenHere(draft, *usage.wiring, usage.node, Key::Args, [&](const Data& args) {
            return args.items().size() == 1
                       ? args.withItem(0, changed(args.items()[0], siteOf(usage.wiring, usage.node)))
                       : args;
        });
    }
    changeReads(draft, event, [&](const Data& value, const LinkSite& site) {
        return withEachPart(value, [&](const Data& part) {
            const char* other = part["left"] == valueFrom("payload") ? "right" : "left";
            const bool comparesPayload =
                !part["op"].isNull() && (part["left"] == valueFrom("payload") || part["right"] == valueFrom("payload"));
            return comparesPayload ? part.with(other, changed(part[other], site)) : part;
        });
    });
}

void renameReads(Draft& draft, const Address& event, std::string_view from, std::string_view to)
{
    changeReads(draft, event, [&](const Data& value, const LinkSite&) {
        return withEachPart(value, [&](const Data& part) {
            return part["from"].text() == "payload" && part["field"] == Data(from) ? part.with("field", to) : part;
        });
    });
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
    changeLiterals(draft, event,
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
    changeLiterals(draft, event,
                   [&](const Data& given, const LinkSite&) { return given.with(old, {}).with(name, given[old]); });
    draft.set(event, Key::Fields, fields.withItem(field, fieldAt(fields, field).with("name", name)));
}

void retypeStructField(Draft& draft, const Address& event, std::size_t field, Type type)
{
    const Data fields = draft.valueOf(event, Key::Fields);
    const std::string_view name = fieldAt(fields, field)["name"].text();
    changeLiterals(draft, event, [&](const Data& given, const LinkSite& site) {
        return ValueType(type).accepts(typeOfValue(draft.project, site, given[name]))
                   ? given
                   : given.with(name, defaultValue(type));
    });
    draft.set(event, Key::Fields, fields.withItem(field, fieldAt(fields, field).with("type", infoOf(type).name)));
}

void removeStructField(Draft& draft, const Address& event, std::size_t field)
{
    const Data fields = draft.valueOf(event, Key::Fields);
    changeLiterals(draft, event, [&](const Data& given, const LinkSite&) {
        return given.with(fieldAt(fields, field)["name"].text(), {});
    });
    draft.set(event, Key::Fields, fields.withoutItem(field));
}

} // namespace cuewire

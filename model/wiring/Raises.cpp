#include "cuewire/wiring/Raises.h"

#include "cuewire/core/IdWords.h"
#include "cuewire/wiring/MachineUse.h"
#include "cuewire/wiring/Operands.h"

#include <fmt/format.h>

namespace cuewire {
namespace {

bool keep(Compilation& compilation, std::optional<Operand> operand, std::uint32_t& row)
{
    if (operand)
        row = addOperand(compilation.wiring, std::move(*operand));
    return operand.has_value();
}

bool isSelf(const Data& object)
{
    return object.text() == selfId || object["from"].text() == selfId;
}

bool compileDelay(Compilation& compilation, Sending& sending)
{
    const Data& delay = compilation.read(Key::Delay);
    if (delay.isNull())
        return true;
    if (delay.text() == "nextFrame") {
        sending.when = Sending::When::NextFrame;
        return true;
    }
    if (!delay.is<Data::Map>() && delay.number().value_or(-1) < 0) {
        compilation.report(code::invalidValue,
                           "The delay must be “nextFrame”, or a number of seconds that is not negative.");
        return false;
    }
    sending.when = Sending::When::Later;
    sending.unscaled = compilation.entry().flag(Key::Unscaled);
    return keep(compilation, compileFitting(compilation, delay, Type::Float, [] { return "The delay"; }),
                sending.seconds);
}

bool compileComponentList(Compilation& compilation, std::span<const Data> ids, Sending& sending)
{
    auto& table = compilation.wiring.addressedComponents;
    sending.components = {nextRow(table), nextRow(ids)};
    for (const Data& id : ids) {
        const auto node = compilation.findEntry(id.text());
        if (!node)
            return false;
        if (node->kind != Kind::Component || compilation.wiring.entryOf(*node).kind == Kind::Local) {
            compilation.report(code::typeMismatch,
                               fmt::format("The addressee {} is no component.", idInQuotes(id.text())));
            return false;
        }
        table.push_back(node->row);
    }
    return true;
}

bool compileMachineAddress(Compilation& compilation, const Data& to, Sending& sending)
{
    const std::string_view which = to["machine"].text();
    if (to["object"].isNull() && to["machines"].isNull()) {
        sending.to = which == selfId ? Sending::To::OwnMachine : Sending::To::Host;
        sending.toSelf = true;
        if (which != selfId && which != "host")
            compilation.report(code::invalidValue, "A machine's name needs the “object” that it is on.");
        else if (!compilation.wiring.isMachine())
            compilation.report(code::missingTarget,
                               "Only a machine can send to itself or its host. Choose another address.");
        return (which == selfId || which == "host") && compilation.wiring.isMachine();
    }
    const Data& object = to[to["machines"].isNull() ? "object" : "machines"];
    sending.to = Sending::To::Machines;
    sending.toSelf = isSelf(object);
    if (!keep(compilation, compileObject(compilation, object), sending.addressee))
        return false;
    if (!to["machine"].isNull() &&
        !keep(compilation,
              compileFitting(compilation, to["machine"], Type::String, [] { return "The machine's name"; }),
              sending.machineName))
        return false;
    const Operand& addressee = compilation.wiring.operands[sending.addressee];
    return addressee.source != Operand::Source::Object || compilation.wiring.isMachine() ||
           checkHasMachine(compilation, addressee.row, which);
}

bool compileAddress(Compilation& compilation, Sending& sending)
{
    const Data& to = compilation.read(Key::To);
    if (to.isNull())
        return true;
    const auto members = to.members();
    const std::string_view form = members.size() == 1 ? std::string_view(members[0].key) : "";
    const Data& addressee = to[form];
    if (form == "machine" || form == "machines" ||
        (members.size() == 2 && !to["machine"].isNull() && !to["object"].isNull()))
        return compileMachineAddress(compilation, to, sending);
    if (form == "object" || form == "children") {
        sending.to = form == "object" ? Sending::To::Object : Sending::To::Children;
        sending.toSelf = isSelf(addressee);
        return keep(compilation, compileObject(compilation, addressee), sending.addressee);
    }
    if (form == "path" && (addressee.text().starts_with('/') || addressee.is<Data::Map>())) {
        sending.to = Sending::To::Path;
        return keep(compilation, compileFitting(compilation, addressee, Type::String, [] { return "The path"; }),
                    sending.addressee);
    }
    if (form == "components" && addressee.is<Data::List>()) {
        sending.to = Sending::To::Components;
        return compileComponentList(compilation, addressee.items(), sending);
    }
    compilation.report(code::invalidValue, "“to” must have one of “object”, “children”, a “path” that starts with /, a "
                                           "list of “components”, “machines” or a “machine”.");
    return false;
}

bool hearsEvents(const Wiring& wiring, const LinkRow& link)
{
    if (link.listener == noRow)
        return false;
    const ListenerRow& listener = wiring.listeners[link.listener];
    if (listener.event == noRow)
        return listener.state == noRow || listener.entry->has(Key::Event);
    return wiring.assets[listener.event].asset->kind() == Kind::Event;
}

bool compileComputedEvent(Compilation& compilation, LinkRow& link, Sending& sending)
{
    const Data& name = compilation.read(Key::Raise);
    const bool hasArguments = link.entry->has(Key::Args);
    sending.forwards = name["from"].text() == "event";
    if (sending.forwards && !hearsEvents(compilation.wiring, link)) {
        compilation.report(code::missingEvent, "Only a listener of events has one to pass on. Choose an event.");
        return false;
    }
    if (!keep(compilation, compileFitting(compilation, name, Type::String, [] { return "The event's name"; }),
              sending.name))
        return false;
    const Parameter payload{"payload", Type::Any};
    return compileArguments(compilation, link, {&payload, hasArguments ? 1U : 0U}, "the event");
}

bool compileNamedEvent(Compilation& compilation, LinkRow& link)
{
    const auto row = compilation.useAsset(compilation.read(Key::Raise).text(), Use::Role::Raises, {Kind::Event});
    if (!row)
        return false;
    link.aim = {Aim::At::Asset, *row};
    const AssetPtr event = compilation.wiring.assets[*row].asset;
    const Parameter payload{"payload", compilation.wiring.assets[*row].payload.value_or(Type::None)};
    return compileArguments(compilation, link, {&payload, payload.type.type() == Type::None ? 0U : 1U}, event->name());
}

} // namespace

bool compileRaise(Compilation& compilation, LinkRow& link)
{
    link.action = Action::Raise;
    Sending sending;
    const bool computed = link.entry->data(Key::Raise).is<Data::Map>();
    bool sound = computed ? compileComputedEvent(compilation, link, sending) : compileNamedEvent(compilation, link);
    sound = compileDelay(compilation, sending) && sound;
    sound = compileAddress(compilation, sending) && sound;
    link.sending = nextRow(compilation.wiring.sendings);
    compilation.wiring.sendings.push_back(sending);
    return sound;
}

} // namespace cuewire

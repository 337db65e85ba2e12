#include "cuewire/runtime/Actions.h"

#include "cuewire/runtime/Engine.h"
#include "cuewire/runtime/Evaluation.h"
#include "cuewire/runtime/Turns.h"

namespace cuewire {
namespace {

void rearm(ComponentState& component)
{
    Instance& instance = *component.instance;
    const auto listeners = instance.wiring->components[component.row].listeners.of(instance.listeners);
    for (Listener& listener : listeners)
        listener.spent = false;
    instance.engine.listeners.refresh(listeners);
    instance.engine.listeners.catchUp();
}

void enableListener(Listener& listener, bool enabled)
{
    listener.enabled = enabled;
    listener.instance->engine.listeners.refresh({&listener, 1});
    listener.instance->engine.listeners.catchUp();
}

void spawn(const Call& call, std::span<const Value> args)
{
    std::vector<Population::ParameterValue> values;
    for (std::size_t i = 1; i < args.size(); ++i)
        values.push_back({call.link.method->parameters[i].name, &args[i]});
    call.scope.engine.population.spawn(call.scope.wiring.assets[call.link.aim.row].asset, args[0].get<Vector2>(),
                                       values, call.scope.instance.scene);
}

void changeSet(const Call& call, Channel& set, std::span<const Value> args)
{
    Engine& engine = call.scope.engine;
    if (call.link.action == Action::ClearSet) {
        for (ObjectState* member : Channels::membersOf(set))
            engine.channels.removeFromSet(set, *member, call.sender());
    } else if (ObjectState* object = engine.population.object(args[0].get<ObjectRef>())) {
        const auto change = call.link.action == Action::AddToSet ? &Channels::addToSet : &Channels::removeFromSet;
        (engine.channels.*change)(set, *object, call.sender());
    }
}

void performOnAsset(const Call& call, std::span<const Value> args)
{
    Engine& engine = call.scope.engine;
    if (call.link.action == Action::Spawn)
        return spawn(call, args);
    Channel& channel = *call.scope.channel(call.link.aim.row);
    if (channel.info.kind == Kind::Event)
        engine.queue.dropIf([&](const QueuedRaise& queued) { return queued.channel == &channel; });
    else if (channel.info.kind == Kind::Set)
        changeSet(call, channel, args);
    else
        engine.channels.setVariable(channel, changedValue(channel.value, channel.initial, call.link.action, args),
                                    call.sender());
}

void changeLocal(const Call& call, std::span<const Value> args)
{
    Machine& machine = *call.scope.machine;
    const std::uint32_t local = call.link.aim.row - machine.chart().firstLocal;
    machine.locals[local] = changedValue(machine.locals[local], machine.initialOf(local), call.link.action, args);
}

/// The order of the listener that must not hear an event again that it passes on.
std::uint64_t forwarderOf(const Call& call, const Channel& event)
{
    const Machine* machine = call.scope.machine;
    if (!machine)
        return call.scope.instance.listeners[call.link.listener].order;
    // A template and its host hear with the same ear.
    return call.scope.wiring.sendings[call.link.sending].to == Sending::To::Host
               ? 0
               : std::ranges::find(machine->ears, &event, &Ear::channel)->order;
}

std::optional<Envelope> envelopeForMachines(const Call& call, const Sending& sending, ObjectRef object)
{
    Value scratch{std::string()};
    const Value* name = sending.machineName == noRow
                            ? &scratch
                            : evaluate(call.scope, call.scope.wiring.operands[sending.machineName], scratch);
    return name ? std::optional(call.scope.engine.addresses.toMachines(object, name->get<std::string>()))
                : std::nullopt;
}

std::optional<Envelope> envelopeFor(const Call& call, const Sending& sending)
{
    if (sending.to == Sending::To::Everyone)
        return Envelope();
    if (sending.to == Sending::To::Components)
        return Envelope{.audience = Audience::Components,
                        .addressee = {call.scope.serial, sending.components.first},
                        .count = sending.components.count};
    if (sending.to == Sending::To::OwnMachine || sending.to == Sending::To::Host)
        return Envelope{.audience = sending.to == Sending::To::Host ? Audience::Host : Audience::OwnMachine,
                        .scope = static_cast<std::uint16_t>(call.templateState()),
                        .addressee = call.scope.object(0)->ref(),
                        .count = call.scope.machine->identity};
    Value scratch;
    const Value* addressee = evaluate(call.scope, call.scope.wiring.operands[sending.addressee], scratch);
    if (!addressee || *addressee == Value(ObjectRef()))
        return std::nullopt;
    if (sending.to == Sending::To::Path)
        return call.scope.engine.addresses.toPath(addressee->get<std::string>());
    if (sending.to == Sending::To::Machines)
        return envelopeForMachines(call, sending, addressee->get<ObjectRef>());
    return Envelope{.audience = sending.to == Sending::To::Object ? Audience::Object : Audience::Children,
                    .addressee = addressee->get<ObjectRef>()};
}

} // namespace

void perform(const Call& call, std::span<const Value> args)
{
    const Scope& scope = call.scope;
    Engine& engine = scope.engine;
    const LinkRow& link = call.link;
    switch (link.action) {
    case Action::Call:
        if (!call.component->data)
            throw Failure(code::exception, "The component could not be made, or the game has bound no object to it.");
        return boundMethod(*call.component->binding, link).call(call.component->data, args.data());
    case Action::CallUnlisted: return;
    case Action::SetActive: return engine.population.setActive(*call.object, args[0].get<bool>());
    case Action::Destroy: return engine.population.destroy(*call.object);
    case Action::EnableComponent: return engine.population.setEnabled(*call.component, args[0].get<bool>());
    case Action::EnableListener: return enableListener(scope.instance.listeners[link.aim.row], args[0].get<bool>());
    case Action::Rearm: return rearm(*call.component);
    case Action::Fire:
        return fireOutput(call.component ? *call.component : *scope.machine->component, link.method->name,
                          args.empty() ? Value() : args[0]);
    case Action::CancelLink: return engine.queue.cancel(scope.serial, link.aim.row);
    case Action::CommandBus:
        return engine.channels.command(link.entry->text(Key::Bus),
                                       static_cast<BusCommand>(link.method - busMethods().data()));
    default: return link.aim.at == Aim::At::Asset ? performOnAsset(call, args) : changeLocal(call, args);
    }
}

std::optional<Dispatch> prepareRaise(const Call& call, std::span<const Value> args)
{
    const Scope& scope = call.scope;
    const Wiring& wiring = scope.wiring;
    const Sending& sending = wiring.sendings[call.link.sending];
    const auto envelope = envelopeFor(call, sending);
    if (!envelope)
        return std::nullopt;
    Dispatch dispatch{{nullptr, args.empty() ? Value() : args[0], *envelope}};
    PendingRaise& raise = dispatch.raise;
    raise.envelope.sender = call.sender();

    Value scratch;
    if (sending.forwards) {
        const Delivery& heard = *scope.engine.dispatcher.current();
        raise.channel = heard.event();
        raise.envelope.forwarder = forwarderOf(call, *raise.channel);
        if (args.empty())
            raise.payload = *heard.payload;
    } else if (sending.name == noRow) {
        raise.channel = scope.channel(call.link.aim.row);
    } else if (const Value* name = evaluate(scope, wiring.operands[sending.name], scratch)) {
        raise.channel = &scope.engine.channels.named(name->get<std::string>(), Kind::Event);
    } else {
        return std::nullopt;
    }
    if (sending.name != noRow)
        conformPayload(*raise.channel, raise.payload);

    if (sending.seconds != noRow) {
        const Value* seconds = evaluate(scope, wiring.operands[sending.seconds], scratch);
        if (!seconds)
            return std::nullopt;
        dispatch.seconds = checkedDelay(seconds->get<double>());
    }
    return dispatch;
}

void sendRaise(const Call& call, Dispatch&& dispatch)
{
    const Scope& scope = call.scope;
    Engine& engine = scope.engine;
    const Sending& sending = scope.wiring.sendings[call.link.sending];
    dispatch.raise.cause = engine.recorder.cause;
    if (sending.when == Sending::When::Now)
        return engine.dispatcher.raise(std::move(dispatch.raise));

    QueuedRaise queued{std::move(dispatch.raise), scope.serial, call.row};
    if (sending.toSelf)
        queued.life = scope.object(call.link.object)->life;
    if (sending.when == Sending::When::NextFrame)
        return engine.queue.addForNextFrame(std::move(queued));
    queued.scene = scope.instance.scene.get();
    if (!engine.population.isUnloaded(*queued.scene))
        engine.queue.addDelayed(std::move(queued), dispatch.seconds, sending.unscaled);
}

} // namespace cuewire

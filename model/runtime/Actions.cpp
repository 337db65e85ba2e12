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
    call.instance.engine.population.spawn(call.instance.wiring->assets[call.link.aim.row].asset, args[0].get<Vector2>(),
                                          values, call.instance.scene);
}

void changeSet(const Call& call, Channel& set, std::span<const Value> args)
{
    Engine& engine = call.instance.engine;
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
    Engine& engine = call.instance.engine;
    if (call.link.action == Action::Spawn)
        return spawn(call, args);
    Channel& channel = *call.instance.channels[call.link.aim.row];
    if (channel.info.kind == Kind::Event)
        engine.queue.dropIf([&](const QueuedRaise& queued) { return queued.channel == &channel; });
    else if (channel.info.kind == Kind::Set)
        changeSet(call, channel, args);
    else
        engine.channels.setVariable(channel, changedValue(channel, call.link.action, args), call.sender());
}

std::optional<Envelope> envelopeFor(const Call& call, const Sending& sending)
{
    if (sending.to == Sending::To::Everyone)
        return Envelope();
    if (sending.to == Sending::To::Components)
        return Envelope{
            {}, Audience::Components, {call.instance.serial, sending.components.first}, sending.components.count};
    Value scratch;
    const Value* addressee = evaluate(call.instance, call.instance.wiring->operands[sending.addressee], scratch);
    if (!addressee || *addressee == Value(ObjectRef()))
        return std::nullopt;
    if (sending.to == Sending::To::Path)
        return call.instance.engine.addresses.toPath(addressee->get<std::string>());
    return Envelope{
        {}, sending.to == Sending::To::Object ? Audience::Object : Audience::Children, addressee->get<ObjectRef>()};
}

} // namespace

void perform(const Call& call, std::span<const Value> args)
{
    Instance& instance = call.instance;
    Engine& engine = instance.engine;
    const LinkRow& link = call.link;
    switch (link.action) {
    case Action::Call:
        if (!call.component->data)
            throw Failure(code::exception, "The component could not be made.");
        return boundMethod(*call.component, link).call(call.component->data, args.data());
    case Action::CallUnlisted: return;
    case Action::SetActive: return engine.population.setActive(*call.object, args[0].get<bool>());
    case Action::Destroy: return engine.population.destroy(*call.object);
    case Action::EnableComponent: return engine.population.setEnabled(*call.component, args[0].get<bool>());
    case Action::EnableListener: return enableListener(instance.listeners[link.aim.row], args[0].get<bool>());
    case Action::Rearm: return rearm(*call.component);
    case Action::CancelLink: return engine.queue.cancel(instance.serial, link.aim.row);
    case Action::CommandBus:
        return engine.channels.command(link.entry->text(Key::Bus),
                                       static_cast<BusCommand>(link.method - busMethods().data()));
    default: return performOnAsset(call, args);
    }
}

std::optional<Dispatch> prepareRaise(const Call& call, std::span<const Value> args)
{
    Instance& instance = call.instance;
    const Wiring& wiring = *instance.wiring;
    const Sending& sending = wiring.sendings[call.link.sending];
    const auto envelope = envelopeFor(call, sending);
    if (!envelope)
        return std::nullopt;
    Dispatch dispatch{{nullptr, args.empty() ? Value() : args[0], *envelope}};
    PendingRaise& raise = dispatch.raise;
    raise.envelope.sender = call.sender();

    Value scratch;
    if (sending.forwards) {
        const Delivery& heard = *instance.engine.dispatcher.current();
        raise.channel = heard.channel;
        raise.envelope.forwarder = instance.listeners[call.link.listener].order;
        if (args.empty())
            raise.payload = *heard.payload;
    } else if (sending.name == noRow) {
        raise.channel = instance.channels[call.link.aim.row];
    } else if (const Value* name = evaluate(instance, wiring.operands[sending.name], scratch)) {
        raise.channel = &instance.engine.channels.named(name->get<std::string>(), Kind::Event);
    } else {
        return std::nullopt;
    }
    if (sending.name != noRow)
        conformPayload(*raise.channel, raise.payload);

    if (sending.seconds != noRow) {
        const Value* seconds = evaluate(instance, wiring.operands[sending.seconds], scratch);
        if (!seconds)
            return std::nullopt;
        dispatch.seconds = checkedDelay(seconds->get<double>());
    }
    return dispatch;
}

void sendRaise(const Call& call, Dispatch&& dispatch)
{
    Instance& instance = call.instance;
    Engine& engine = instance.engine;
    const Sending& sending = instance.wiring->sendings[call.link.sending];
    dispatch.raise.cause = engine.recorder.cause;
    if (sending.when == Sending::When::Now)
        return engine.dispatcher.raise(std::move(dispatch.raise));

    QueuedRaise queued{std::move(dispatch.raise), instance.serial, call.row};
    if (sending.toSelf)
        queued.life = instance.objects[call.link.object].life;
    if (sending.when == Sending::When::NextFrame)
        return engine.queue.addForNextFrame(std::move(queued));
    queued.scene = instance.scene.get();
    if (!engine.population.isUnloaded(*queued.scene))
        engine.queue.addDelayed(std::move(queued), dispatch.seconds, sending.unscaled);
}

} // namespace cuewire

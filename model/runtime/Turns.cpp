#include "cuewire/runtime/Turns.h"

#include "cuewire/runtime/Actions.h"
#include "cuewire/runtime/Engine.h"
#include "cuewire/runtime/Evaluation.h"
#include "cuewire/wiring/Words.h"

namespace cuewire {
namespace {

/// Of the exception being handled.
bool isWorldFull()
{
    try {
        throw;
    } catch (const WorldIsFull&) {
        return true;
    } catch (...) {
        return false;
    }
}

void skipAsGone(const Call& call)
{
    call.scope.engine.recorder.skip(SkipReason::TargetGone, call.scope.serial, call.row);
}

Seq recordInvoke(const Call& call, std::span<const Value> args)
{
    Recorder& recorder = call.scope.engine.recorder;
    if (!recorder.isTracing())
        return 0;
    const Seq seq = recorder.add(Record::Kind::Invoke, call.scope.serial, call.row);
    for (const Value& value : args)
        recorder.attach(value);
    if (call.link.aim.at == Aim::At::Found || call.link.aim.at == Aim::At::Members)
        recorder.attach(call.object->ref());
    return seq;
}

/// What fails from here on is recorded under the invoke.
template <class Act>
void recordAndRun(const Call& call, std::span<const Value> args, const Act& act)
{
    Engine& engine = call.scope.engine;
    const Seq seq = recordInvoke(call, args);
    const CauseScope scope(engine.recorder, seq);
    if (seq != 0 && engine.dispatcher.hook &&
        !engine.dispatcher.pass({.wiring = &call.scope.wiring, .node = {Kind::Link, call.row}, .seq = seq}))
        return;
    try {
        act();
    } catch (...) {
        reportFailedLink(call.scope, call.row);
    }
}

bool hasAddressedHost(const Call& call)
{
    return call.scope.wiring.sendings[call.link.sending].to != Sending::To::Host || call.templateState() != rootState;
}

void invokeRaise(const Call& call, std::span<const Value> args)
{
    if (!hasAddressedHost(call))
        return call.scope.engine.recorder.skip(SkipReason::NoHost, call.scope.serial, call.row);
    std::optional<Dispatch> dispatch = prepareRaise(call, args);
    if (!dispatch)
        return skipAsGone(call);
    recordAndRun(call, args, [&] { sendRaise(call, std::move(*dispatch)); });
}

void invokeWith(const Call& call, std::span<const Value> args)
{
    if (call.link.action == Action::Raise)
        return invokeRaise(call, args);
    if (const PropertyInfo* property = call.link.limitedProperty()) {
        if (const auto refusal = whyNotAllowed(*property, args[0]))
            throw Failure(code::invalidValue, *refusal);
    }
    recordAndRun(call, args, [&] { perform(call, args); });
}

void invokeWithSeveral(const Call& call, std::span<const Operand> operands)
{
    std::array<Value, 4> few;
    std::vector<Value> many(operands.size() > few.size() ? operands.size() : 0);
    const std::span args(many.empty() ? few.data() : many.data(), operands.size());
    for (std::size_t i = 0; i < args.size(); ++i) {
        const Value* value = evaluate(call.scope, operands[i], args[i]);
        if (!value)
            return skipAsGone(call);
        if (value != &args[i])
            args[i] = *value;
    }
    invokeWith(call, args);
}

void invoke(const Call& call)
{
    const auto operands = call.link.args.of(call.scope.wiring.operands);
    if (operands.size() > 1)
        return invokeWithSeveral(call, operands);
    // Most links have at most one argument, which need not be copied.
    Value scratch;
    const Value* only = operands.empty() ? &scratch : evaluate(call.scope, operands[0], scratch);
    if (!only)
        return skipAsGone(call);
    invokeWith(call, {only, operands.size()});
}

void invokeOn(Call& call, ObjectState* object)
{
    if (!object || object->destroyed)
        return skipAsGone(call);
    call.object = object;
    invoke(call);
}

void invokeOnFound(Call& call, ObjectState* object)
{
    if (object && !object->destroyed && call.link.aim.type)
        call.component = &componentOf(*object, *call.link.aim.type);
    invokeOn(call, object);
}

void invokeOnMembers(Call& call)
{
    const Scope& scope = call.scope;
    for (ObjectState* member : Channels::membersOf(*scope.channel(call.link.aim.row))) {
        try {
            if (!scope.engine.dispatcher.isDropping())
                invokeOnFound(call, member);
        } catch (...) {
            reportFailedLink(scope, call.row);
        }
    }
}

[[gnu::noinline]] void aimAndInvoke(const Scope& scope, const LinkRow& link, std::uint32_t row)
{
    if (link.condition != noRow && !holds(scope, link.condition, SkipReason::LinkCondition, row))
        return;
    Call call{scope, link, row};
    const std::uint32_t target = link.aim.row;
    switch (link.aim.at) {
    case Aim::At::Component:
        if (scope.machine && target >= scope.wiring.chart.firstLocal)
            break;
        call.component = scope.component(target);
        return invokeOn(call, call.component ? &call.component->object() : nullptr);
    case Aim::At::Object: return invokeOn(call, scope.object(target));
    case Aim::At::Listener: return invokeOn(call, scope.object(scope.wiring.listeners[target].object));
    case Aim::At::Members: return invokeOnMembers(call);
    case Aim::At::Found: return invokeOnFound(call, evaluateObject(scope, target));
    default: break;
    }
    invoke(call);
}

} // namespace

void reportFailedLink(const Scope& scope, std::uint32_t row)
{
    const Wiring& wiring = scope.wiring;
    const std::string owner =
        scope.machine ? nodeText(*scope.instance.wiring, {Kind::Component, scope.machine->component->row}) + ", " : "";
    scope.engine.recorder.caught(owner + placeText(wiring, {Kind::Link, row}) + ", " +
                                     actionText(wiring, *wiring.links[row].entry),
                                 scope.serial, row);
    if (isWorldFull())
        scope.engine.dispatcher.dropOpenDeliveries();
}

void runLink(const Scope& scope, std::uint32_t row)
{
    const Engine& engine = scope.engine;
    if (engine.dispatcher.isDropping())
        return;
    const LinkRow& link = scope.wiring.links[row];
    const bool isDirect = link.isDirectCall() && !engine.recorder.isTracing();
    const ComponentState* target = isDirect ? scope.component(link.aim.row) : nullptr;
    try {
        if (canBeCalled(target))
            boundMethod(*target->binding, link)
                .call(target->data, directArgumentOf(scope.wiring, link, engine.dispatcher.current()->payload));
        else
            aimAndInvoke(scope, link, row);
    } catch (...) {
        reportFailedLink(scope, row);
    }
}

void runLinks(const Scope& scope, Rows links)
{
    for (const std::uint32_t row : links.indices()) {
        if (const LinkRow& link = scope.wiring.links[row]; link.enabled && !link.broken)
            runLink(scope, row);
    }
}

void fireOutput(ComponentState& component, std::string_view output, const Value& payload)
{
    const Wiring& wiring = *component.instance->wiring;
    for (const std::uint32_t row : wiring.components[component.row].outputs.indices()) {
        const OutputRow& wired = wiring.outputs[row];
        if (wired.name == output && wired.output != noRow && component.enabled && !component.object().destroyed)
            component.instance->engine.dispatcher.signal(component, row, payload);
    }
}

void takeTurn(Engine& engine, Listener& listener)
{
    if (listener.isEar)
        return static_cast<Ear&>(listener).machine->hear(static_cast<Ear&>(listener));
    if (listener.channel)
        listener.heardUpTo = listener.channel->broadcasts;
    if (!listener.instance)
        return engine.codeListeners.takeTurn(listener);
    Instance& instance = *listener.instance;
    const ListenerRow& row = instance.wiring->listeners[listener.row];
    try {
        if (row.condition != noRow && !holds(instance, row.condition, SkipReason::ListenerCondition, listener.row))
            return runLinks(instance, row.otherwise);
    } catch (...) {
        return engine.recorder.caught(placeText(*instance.wiring, {Kind::Listener, listener.row}));
    }
    if (row.once) {
        listener.spent = true;
        engine.listeners.refresh({&listener, 1});
    }
    runLinks(instance, row.responses);
}

void reportFailedTurn(Engine& engine, const Listener& listener)
{
    if (listener.isEar)
        engine.recorder.caught("A state machine");
    else if (listener.instance)
        reportFailedLink(*listener.instance, listener.instance->wiring->listeners[listener.row].responses.first);
    else
        engine.codeListeners.reportFailure(listener);
}

} // namespace cuewire

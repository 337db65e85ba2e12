#include "cuewire/runtime/Turns.h"

#include "cuewire/runtime/Actions.h"
#include "cuewire/runtime/Engine.h"
#include "cuewire/runtime/Evaluation.h"
#include "cuewire/wiring/Words.h"

namespace cuewire {
namespace {

void reportFailedLink(Instance& instance, std::uint32_t row)
{
    const Wiring& wiring = *instance.wiring;
    instance.engine.recorder.caught(placeText(wiring, {Kind::Link, row}) + ", " +
                                        actionText(wiring, *wiring.links[row].entry),
                                    instance.serial, row);
}

void skipAsGone(const Call& call)
{
    call.instance.engine.recorder.skip(SkipReason::TargetGone, call.instance.serial, call.row);
}

Seq recordInvoke(const Call& call, std::span<const Value> args)
{
    Recorder& recorder = call.instance.engine.recorder;
    if (!recorder.isTracing())
        return 0;
    const Seq seq = recorder.add(Record::Kind::Invoke, call.instance.serial, call.row);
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
    Engine& engine = call.instance.engine;
    const Seq seq = recordInvoke(call, args);
    const CauseScope scope(engine.recorder, seq);
    if (seq != 0 && !engine.dispatcher.pass({.wiring = call.instance.wiring.get(), .link = call.row, .seq = seq}))
        return;
    try {
        act();
    } catch (...) {
        reportFailedLink(call.instance, call.row);
    }
}

void invokeRaise(const Call& call, std::span<const Value> args)
{
    std::optional<Dispatch> dispatch = prepareRaise(call, args);
    if (!dispatch)
        return skipAsGone(call);
    recordAndRun(call, args, [&] { sendRaise(call, std::move(*dispatch)); });
}

void invokeWith(const Call& call, std::span<const Value> args)
{
    if (call.link.action == Action::Raise)
        return invokeRaise(call, args);
    if (const PropertyInfo* property = limitsToCheck(call.link)) {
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
        const Value* value = evaluate(call.instance, operands[i], args[i]);
        if (!value)
            return skipAsGone(call);
        if (value != &args[i])
            args[i] = *value;
    }
    invokeWith(call, args);
}

void invoke(const Call& call)
{
    if (call.object && call.object->destroyed)
        return skipAsGone(call);
    const auto operands = call.link.args.of(call.instance.wiring->operands);
    if (operands.size() > 1)
        return invokeWithSeveral(call, operands);
    // Most links have at most one argument, which need not be copied.
    Value scratch;
    const Value* only = operands.empty() ? &scratch : evaluate(call.instance, operands[0], scratch);
    if (!only)
        return skipAsGone(call);
    invokeWith(call, {only, operands.size()});
}

void invokeOnFound(Call& call, ObjectState* object)
{
    if (!object || object->destroyed)
        return skipAsGone(call);
    call.object = object;
    call.component = call.link.aim.type ? &componentOf(*object, *call.link.aim.type) : nullptr;
    invoke(call);
}

void invokeOnMembers(Call& call)
{
    Instance& instance = call.instance;
    for (ObjectState* member : Channels::membersOf(*instance.channels[call.link.aim.row])) {
        try {
            if (!instance.engine.dispatcher.isDropping())
                invokeOnFound(call, member);
        } catch (...) {
            reportFailedLink(instance, call.row);
        }
    }
}

void runLink(Instance& instance, const LinkRow& link, std::uint32_t row)
{
    if (link.condition != noRow && !holds(instance, link.condition, SkipReason::LinkCondition, row))
        return;
    Call call{instance, link, row};
    const std::uint32_t target = link.aim.row;
    switch (link.aim.at) {
    case Aim::At::Component:
        call.component = &instance.components[target];
        call.object = &call.component->object();
        break;
    case Aim::At::Object: call.object = &instance.objects[target]; break;
    case Aim::At::Listener: call.object = &instance.objects[instance.wiring->listeners[target].object]; break;
    case Aim::At::Members: return invokeOnMembers(call);
    case Aim::At::Found: return invokeOnFound(call, evaluateObject(instance, target));
    default: break;
    }
    invoke(call);
}

} // namespace

void runLinks(Instance& instance, Rows links)
{
    for (const std::uint32_t row : links.indices()) {
        const LinkRow& link = instance.wiring->links[row];
        if (!link.enabled || link.broken || instance.engine.dispatcher.isDropping())
            continue;
        try {
            runLink(instance, link, row);
        } catch (...) {
            reportFailedLink(instance, row);
        }
    }
}

void takeTurn(Engine& engine, Listener& listener)
{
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
    if (listener.instance)
        reportFailedLink(*listener.instance, listener.instance->wiring->listeners[listener.row].responses.first);
    else
        engine.codeListeners.reportFailure(listener);
}

const PropertyInfo* limitsToCheck(const LinkRow& link)
{
    if (!link.method || link.method->sets < 0)
        return nullptr;
    const PropertyInfo& property = link.aim.type->properties[static_cast<std::size_t>(link.method->sets)];
    const PropertyOptions& options = property.options;
    return !options.choices.empty() || std::isfinite(options.minimum) || std::isfinite(options.maximum) ? &property
                                                                                                        : nullptr;
}

} // namespace cuewire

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

/// A link's arguments side by side. Most links have at most one, which is not copied.
class Arguments {
public:
    /// False if one is read from a destroyed object.
    bool read(Instance& instance, Rows rows)
    {
        const auto operands = rows.of(instance.wiring->operands);
        if (operands.size() == 1) {
            const Value* only = evaluate(instance, operands[0], m_single);
            m_values = {only, only ? 1U : 0U};
            return only != nullptr;
        }
        for (const Operand& operand : operands) {
            const Value* value = evaluate(instance, operand, m_single);
            if (!value)
                return false;
            add(*value, operands.size());
        }
        return true;
    }
    std::span<const Value> values() const { return m_values; }

private:
    static constexpr std::size_t fewArguments = 4;

    void add(const Value& value, std::size_t total)
    {
        if (total > fewArguments) {
            m_many.push_back(value);
            m_values = m_many;
            return;
        }
        if (!m_few)
            m_few.emplace();
        m_few->at(m_values.size()) = value;
        m_values = {m_few->data(), m_values.size() + 1};
    }

    std::span<const Value> m_values;
    Value m_single;
    std::optional<std::array<Value, fewArguments>> m_few;
    std::vector<Value> m_many;
};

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

void invoke(Call call)
{
    Instance& instance = call.instance;
    const LinkRow& link = call.link;
    Arguments args;
    std::optional<Dispatch> dispatch;
    bool ready = (!call.object || !call.object->destroyed) && args.read(instance, link.args);
    if (ready && link.action == Action::Raise) {
        dispatch = prepareRaise(call, args.values());
        ready = dispatch.has_value();
    }
    if (!ready)
        return instance.engine.recorder.skip(SkipReason::TargetGone, instance.serial, call.row);
    if (link.aim.type && !call.component)
        call.component = &componentOf(*call.object, *link.aim.type);
    if (const PropertyInfo* property = limitsToCheck(link)) {
        if (const auto refusal = whyNotAllowed(*property, args.values()[0]))
            throw Failure(code::invalidValue, *refusal);
    }

    const CauseScope scope(instance.engine.recorder, recordInvoke(call, args.values()));
    try {
        if (dispatch)
            sendRaise(call, std::move(*dispatch));
        else
            perform(call, args.values());
    } catch (...) {
        reportFailedLink(instance, call.row);
    }
}

void invokeOnMembers(const Call& call)
{
    Instance& instance = call.instance;
    for (ObjectState* member : Channels::membersOf(*instance.channels[call.link.aim.row])) {
        try {
            if (!instance.engine.dispatcher.isDropping())
                invoke({instance, call.link, call.row, member});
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
    case Aim::At::Found:
        call.object = evaluateObject(instance, target);
        if (!call.object)
            return instance.engine.recorder.skip(SkipReason::TargetGone, instance.serial, row);
        break;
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
        engine.listeners.setLive(listener, false);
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

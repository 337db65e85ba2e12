#include "cuewire/runtime/Event.h"

#include "cuewire/runtime/Engine.h"

namespace cuewire {

EventBase::EventBase(Engine& engine, Channel& channel)
    : m_engine(&engine), m_dispatcher(&engine.dispatcher), m_queue(&engine.queue), m_channel(&channel)
{
}

Envelope EventBase::envelopeFor(const RaiseOptions& options) const
{
    Envelope envelope;
    if (!options.toPath.empty())
        envelope = m_engine->addresses.toPath(options.toPath);
    else if (options.to)
        envelope = {.audience = options.withChildren ? Audience::Children : Audience::Object, .addressee = options.to};
    envelope.sender = options.sender;
    return envelope;
}

void EventBase::raiseValue(Value payload, const RaiseOptions& options) const
{
    conformPayload(*m_channel, payload);
    m_dispatcher->raise(*m_channel, std::move(payload), envelopeFor(options));
}

void EventBase::queueValue(Value payload, const Delay& delay, const RaiseOptions& options) const
{
    conformPayload(*m_channel, payload);
    QueuedRaise queued{{m_channel, std::move(payload), envelopeFor(options), m_engine->recorder.cause}};
    if (delay.seconds)
        m_engine->queue.addDelayed(std::move(queued), checkedDelay(*delay.seconds), delay.unscaled);
    else
        m_engine->queue.addForNextFrame(std::move(queued));
}

void EventBase::postValue(Value payload) const
{
    conformPayload(*m_channel, payload);
    m_engine->queue.post(*m_channel, std::move(payload));
}

void EventBase::cancel() const
{
    m_engine->queue.dropIf([this](const QueuedRaise& queued) { return queued.channel == m_channel; });
}

void EventBase::removeAll() const
{
    for (const auto ticket : m_engine->codeListeners.ticketsOf(*m_channel))
        m_engine->codeListeners.remove(ticket);
    for (const auto& instance : m_engine->population.instances()) {
        for (Listener& listener : instance->listeners) {
            if (listener.channel == m_channel)
                m_engine->listeners.remove(listener);
        }
        for (Machine& machine : instance->machines) {
            if (const auto ear = std::ranges::find(machine.ears, m_channel, &Ear::channel); ear != machine.ears.end())
                m_engine->listeners.remove(*ear);
        }
    }
    cancel();
}

Connection EventBase::add(Handler&& handler, ListenOptions&& options, bool once) const
{
    return {*m_engine, m_engine->codeListeners.add(*m_channel, std::move(handler), std::move(options), once)};
}

void EventBase::remove(const Handler& handler) const
{
    for (const auto ticket : m_engine->codeListeners.ticketsOf(*m_channel, handler))
        m_engine->codeListeners.remove(ticket);
}

bool EventBase::has(const Handler& handler) const
{
    return !m_engine->codeListeners.ticketsOf(*m_channel, handler).empty();
}

void assignVariable(Engine& engine, Channel& variable, Value value)
{
    conformPayload(variable, value);
    engine.channels.setVariable(variable, std::move(value), {});
}

} // namespace cuewire

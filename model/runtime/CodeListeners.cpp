#include "cuewire/runtime/CodeListeners.h"

#include "cuewire/runtime/Engine.h"

#include <fmt/format.h>

namespace cuewire {

std::size_t CodeListeners::IdentityHash::operator()(const Identity& identity) const
{
    const std::hash<const void*> hash;
    return (hash(identity.channel) * 31 + hash(identity.function)) * 31 + hash(identity.target);
}

CodeListeners::Ticket CodeListeners::add(Channel& channel, Handler handler, ListenOptions options, bool once)
{
    const Identity identity{&channel, handler.identity, handler.target};
    if (handler.identity) {
        for (auto [same, end] = m_byIdentity.equal_range(identity); same != end; ++same) {
            if (m_slots[same->second].on == options.on)
                return ticketOf(m_slots[same->second]);
        }
    }
    ObjectState* on = m_engine.population.object(options.on);
    if (options.on && !on)
        return {};

    reclaim();
    if (m_free.empty()) {
        m_free.push_back(nextRow(m_slots));
        m_slots.emplace_back();
    }
    const std::uint32_t index = m_free.back();
    m_free.pop_back();
    Slot& slot = m_slots[index];
    static_cast<Listener&>(slot) = {.channel = &channel, .priority = options.priority, .row = index};
    slot.owner = this;
    slot.handler = std::move(handler);
    slot.on = options.on;
    slot.name = std::move(options.name);
    slot.once = once;
    if (identity.function)
        m_byIdentity.emplace(identity, index);

    const Ticket ticket = ticketOf(slot);
    m_engine.listeners.enlist(slot, on);
    m_engine.listeners.setLive(slot, true);
    if (!on && ((options.sync && channel.info.kind == Kind::Variable) || channel.replayed > 0)) {
        m_engine.listeners.catchUpLater(slot);
        m_engine.listeners.catchUp();
    }
    return ticket;
}

Listener* CodeListeners::find(Ticket ticket)
{
    return ticket.slot < m_slots.size() && m_slots[ticket.slot].generation == ticket.generation ? &m_slots[ticket.slot]
                                                                                                : nullptr;
}

void CodeListeners::remove(Ticket ticket)
{
    if (!find(ticket))
        return;
    Slot& slot = m_slots[ticket.slot];
    ++slot.generation;
    m_engine.listeners.remove(slot);
    if (ObjectState* on = slot.on ? m_engine.population.object(slot.on) : nullptr)
        std::erase(on->tiesForWriting().watchers, &slot);
    if (slot.handler.identity) {
        const auto [first, end] = m_byIdentity.equal_range({slot.channel, slot.handler.identity, slot.handler.target});
        m_byIdentity.erase(std::find_if(first, end, [&](const auto& entry) { return entry.second == ticket.slot; }));
    }
    m_retired.push_back(ticket.slot);
    reclaim();
}

void CodeListeners::reclaim()
{
    while (!m_retired.empty() && !m_engine.dispatcher.current()) {
        const std::uint32_t index = m_retired.back();
        m_retired.pop_back();
        // A lambda's captures may unregister other listeners as they go.
        const std::shared_ptr<void> owned = std::move(m_slots[index].handler.owned);
        m_free.push_back(index);
    }
}

void CodeListeners::setEnabled(Ticket ticket, bool enabled)
{
    if (Listener* listener = find(ticket))
        m_engine.listeners.setLive(*listener, enabled);
}

std::vector<CodeListeners::Ticket> CodeListeners::ticketsOf(const Channel& channel, const Handler& handler) const
{
    std::vector<Ticket> tickets;
    for (auto [same, end] = m_byIdentity.equal_range({&channel, handler.identity, handler.target}); same != end; ++same)
        tickets.push_back(ticketOf(m_slots[same->second]));
    return tickets;
}

std::vector<CodeListeners::Ticket> CodeListeners::ticketsOf(const Channel& channel) const
{
    std::vector<Ticket> tickets;
    for (const Slot& slot : m_slots) {
        if (slot.channel == &channel && !slot.removed)
            tickets.push_back(ticketOf(slot));
    }
    return tickets;
}

Step CodeListeners::stepFor(Listener& listener)
{
    Slot& slot = m_slots[listener.row];
    if (!slot.once && !m_engine.recorder.isTracing())
        return {slot.liveSince, slot.handler.call, slot.handler.target, &slot.channel->payload};
    const auto wholeTurn = [](void* target, const Value*) {
        static_cast<Slot*>(target)->owner->takeTurn(*static_cast<Slot*>(target));
    };
    return {slot.liveSince, wholeTurn, &slot, nullptr};
}

void CodeListeners::takeTurn(Listener& listener)
{
    const Slot& slot = m_slots[listener.row];
    const Value& payload = slot.channel->payload;
    if (slot.once)
        remove(ticketOf(slot));
    Recorder& recorder = m_engine.recorder;
    const CauseScope scope(recorder, recorder.isTracing() ? recorder.add(Record::Kind::Invoke, 0, slot.row) : 0);
    if (recorder.isTracing()) {
        recorder.attach(slot.name);
        if (payload.type() != Type::None && !payload.as<Opaque>())
            recorder.attach(payload);
    }
    try {
        slot.handler.call(slot.handler.target, &payload);
    } catch (...) {
        reportFailure(slot);
    }
}

void CodeListeners::reportFailure(const Listener& listener)
{
    const Slot& slot = m_slots[listener.row];
    m_engine.recorder.caught(
        fmt::format("{}, on {}", slot.name.empty() ? "A listener in code" : slot.name, slot.channel->info.name));
}

bool CodeListeners::awaitLastWords(Instance& instance)
{
    std::vector<Ticket> watching;
    for (const ObjectState& object : instance.objects) {
        for (const Listener* watcher : object.ties ? object.ties->watchers : std::vector<Listener*>()) {
            if (!watcher->instance)
                watching.push_back(ticketOf(*watcher));
        }
    }
    if (!watching.empty() && m_engine.queue.hasRaiseFor(instance.serial))
        return true;
    for (const Ticket ticket : watching)
        remove(ticket);
    return false;
}

} // namespace cuewire

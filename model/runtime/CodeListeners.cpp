#include "cuewire/runtime/CodeListeners.h"

#include "cuewire/runtime/Engine.h"
#include "cuewire/runtime/Turns.h"

#include <fmt/format.h>

namespace cuewire {

std::size_t CodeListeners::IdentityHash::operator()(const Identity& identity) const
{
    const std::hash<const void*> hash;
    return (hash(identity.channel) * 31 + hash(identity.function)) * 31 + hash(identity.target);
}

CodeListeners::Ticket CodeListeners::add(Channel& channel, Handler handler, ListenOptions options, bool once)
{
    reclaim();
    ObjectState* on = m_engine.population.object(options.on);
    if (options.on && !on)
        return {};
    std::uint32_t* known =
        handler.identity ? &m_byIdentity[{&channel, handler.identity, handler.target}].slotFor(options.on) : nullptr;
    if (known && *known != noRow)
        return ticketOf(m_slots[*known]);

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
    slot.calls = 0;
    slot.once = once;
    slot.sync = options.sync && channel.info.kind == Kind::Variable;
    if (known)
        *known = index;

    const Ticket ticket = ticketOf(slot);
    m_engine.listeners.enlist(slot, on);
    setEnabled(ticket, true);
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
    if (slot.handler.identity)
        forgetIdentity(slot);
    m_retired.push_back(ticket.slot);
    reclaim();
}

void CodeListeners::forgetIdentity(const Slot& slot)
{
    const auto found = m_byIdentity.find({slot.channel, slot.handler.identity, slot.handler.target});
    Registrations& registrations = found->second;
    if (slot.on)
        registrations.onObjects.erase(slot.on);
    else
        registrations.forBroadcasts = noRow;
    if (registrations.forBroadcasts == noRow && registrations.onObjects.empty())
        m_byIdentity.erase(found);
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
    m_engine.listeners.catchUp();
}

std::vector<CodeListeners::Ticket> CodeListeners::ticketsOf(const Channel& channel, const Handler& handler) const
{
    std::vector<Ticket> tickets;
    const auto found = m_byIdentity.find({&channel, handler.identity, handler.target});
    if (found == m_byIdentity.end())
        return tickets;
    if (found->second.forBroadcasts != noRow)
        tickets.push_back(ticketOf(m_slots[found->second.forBroadcasts]));
    for (const std::uint32_t slot : std::views::values(found->second.onObjects))
        tickets.push_back(ticketOf(m_slots[slot]));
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

std::vector<CodeListenerState> CodeListeners::states() const
{
    // The priority is complemented, so that the highest comes first.
    std::map<std::tuple<std::string_view, std::int64_t, std::string_view>, CodeListenerState> groups;
    for (const Slot& slot : m_slots) {
        if (slot.removed || !slot.channel || slot.channel->info.id.empty())
            continue;
        CodeListenerState& group = groups[{slot.channel->info.id, ~slot.priority, slot.name}];
        if (group.count++ == 0)
            group = {slot.channel->info.id, slot.name, slot.priority, 1};
        group.live += slot.liveSince == notLive ? 0 : 1;
        group.calls += slot.calls;
    }
    const auto all = std::views::values(groups);
    return {all.begin(), all.end()};
}

Step CodeListeners::stepFor(Listener& listener)
{
    Slot& slot = m_slots[listener.row];
    if (!slot.once && slot.channel->replayed == 0 && !m_engine.recorder.isTracing())
        return {slot.liveSince, slot.handler.call, slot.handler.target, &slot.channel->payload};
    const auto wholeTurn = [](void* target, const Value*) {
        cuewire::takeTurn(static_cast<Slot*>(target)->owner->m_engine, *static_cast<Slot*>(target));
    };
    return {slot.liveSince, wholeTurn, &slot, nullptr};
}

void CodeListeners::takeTurn(Listener& listener)
{
    Slot& slot = m_slots[listener.row];
    const Value& payload = slot.channel->payload;
    if (slot.once)
        remove(ticketOf(slot));
    Recorder& recorder = m_engine.recorder;
    const CauseScope scope(recorder, recorder.isTracing() ? recorder.add(Record::Kind::Invoke, 0, slot.row) : 0);
    if (recorder.isTracing()) {
        ++slot.calls;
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
    const auto isAwaited = [this](std::uint32_t serial) { return m_engine.queue.hasRaiseFor(serial); };
    if (!watching.empty() && (isAwaited(instance.serial) || std::ranges::any_of(instance.birthSerials, isAwaited)))
        return true;
    for (const Ticket ticket : watching)
        remove(ticket);
    return false;
}

} // namespace cuewire

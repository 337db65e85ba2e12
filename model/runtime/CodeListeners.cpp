#include "cuewire/runtime/CodeListeners.h"

#include "cuewire/runtime/Engine.h"
#include "cuewire/runtime/Turns.h"

#include <fmt/format.h>

namespace cuewire {

inline std::uint32_t CodeListeners::slotOf(const HandlerIdentity& identity, ObjectRef on) const
{
    if (!on)
        return m_forBroadcasts.find(identity);
    const auto found = m_onObjects.find({identity, on});
    return found == m_onObjects.end() ? noRow : found->second;
}

CodeListeners::Ticket CodeListeners::add(Channel& channel, Handler&& handler, ListenOptions&& options, bool once)
{
    if (!m_retired.empty())
        reclaim();
    ObjectState* on = options.on ? m_engine.population.object(options.on) : nullptr;
    if (options.on && !on)
        return {};
    const HandlerIdentity identity{&channel, handler.identity, handler.target};
    if (const std::uint32_t known = identity.function ? slotOf(identity, options.on) : noRow; known != noRow)
        return ticketOf(slotAt(known));

    if (m_free.empty()) {
        m_free.push_back(nextRow(m_slots));
        m_slots.push_back(std::make_unique<Slot>());
    }
    const std::uint32_t index = m_free.back();
    m_free.pop_back();
    Slot& slot = slotAt(index);
    static constexpr Listener blank;
    static_cast<Listener&>(slot) = blank;
    slot.channel = &channel;
    slot.priority = options.priority;
    slot.row = index;
    slot.owner = this;
    slot.handler = std::move(handler);
    slot.on = options.on;
    if (!options.name.empty() || !slot.name.empty())
        slot.name = std::move(options.name);
    slot.calls = 0;
    slot.once = once;
    slot.sync = options.sync && channel.info.kind == Kind::Variable;
    if (identity.function && on)
        m_onObjects.emplace(std::pair(identity, options.on), index);
    else if (identity.function)
        m_forBroadcasts.add(index, identity);

    const Ticket ticket = ticketOf(slot);
    m_engine.listeners.enlist(slot, on);
    m_engine.listeners.setLive(slot, true);
    m_engine.listeners.catchUp();
    return ticket;
}

Listener* CodeListeners::find(Ticket ticket)
{
    return ticket.slot < m_slots.size() && slotAt(ticket.slot).generation == ticket.generation ? &slotAt(ticket.slot)
                                                                                               : nullptr;
}

void CodeListeners::remove(Ticket ticket)
{
    if (!find(ticket))
        return;
    Slot& slot = slotAt(ticket.slot);
    ++slot.generation;
    m_engine.listeners.remove(slot);
    if (ObjectState* on = slot.on ? m_engine.population.object(slot.on) : nullptr)
        std::erase(on->tiesForWriting().watchers, &slot);
    if (slot.handler.identity && slot.on)
        m_onObjects.erase({{slot.channel, slot.handler.identity, slot.handler.target}, slot.on});
    else if (slot.handler.identity)
        m_forBroadcasts.remove(ticket.slot);
    if (!slot.handler.owned && !m_engine.dispatcher.current())
        return m_free.push_back(ticket.slot);
    m_retired.push_back(ticket.slot);
    reclaim();
}

void CodeListeners::reclaim()
{
    while (!m_retired.empty() && !m_engine.dispatcher.current()) {
        const std::uint32_t index = m_retired.back();
        m_retired.pop_back();
        // A lambda's captures may unregister other listeners as they go.
        const std::shared_ptr<void> owned = std::move(slotAt(index).handler.owned);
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
    const HandlerIdentity identity{&channel, handler.identity, handler.target};
    if (const std::uint32_t slot = m_forBroadcasts.find(identity); slot != noRow)
        tickets.push_back(ticketOf(slotAt(slot)));
    for (auto on = m_onObjects.lower_bound({identity, {}}); on != m_onObjects.end() && on->first.first == identity;
         ++on)
        tickets.push_back(ticketOf(slotAt(on->second)));
    return tickets;
}

std::vector<CodeListeners::Ticket> CodeListeners::ticketsOf(const Channel& channel) const
{
    std::vector<Ticket> tickets;
    for (const auto& each : m_slots) {
        const Slot& slot = *each;
        if (slot.channel == &channel && !slot.removed)
            tickets.push_back(ticketOf(slot));
    }
    return tickets;
}

std::vector<CodeListenerState> CodeListeners::states() const
{
    // The priority is complemented, so that the highest comes first.
    std::map<std::tuple<std::string_view, std::int64_t, std::string_view>, CodeListenerState> groups;
    for (const auto& each : m_slots) {
        const Slot& slot = *each;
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
    Slot& slot = slotAt(listener.row);
    if (!slot.once && slot.channel->replayed == 0 && !m_engine.recorder.isTracing())
        return {slot.liveSince, slot.handler.call, slot.handler.target, &slot.channel->payload};
    const auto wholeTurn = [](void* target, const Value*) {
        cuewire::takeTurn(static_cast<Slot*>(target)->owner->m_engine, *static_cast<Slot*>(target));
    };
    return {slot.liveSince, wholeTurn, &slot, nullptr};
}

void CodeListeners::takeTurn(Listener& listener)
{
    Slot& slot = slotAt(listener.row);
    const Value& payload = slot.channel->payload;
    if (slot.once)
        remove(ticketOf(slot));
    Recorder& recorder = m_engine.recorder;
    const bool isShown = payload.type() != Type::None && !payload.as<Opaque>();
    slot.calls += recorder.isTracing() ? 1 : 0;
    const CauseScope scope(
        recorder, recorder.isTracing() ? recorder.addCall(slot.row, slot.name, isShown ? &payload : nullptr) : 0);
    try {
        slot.handler.call(slot.handler.target, &payload);
    } catch (...) {
        reportFailure(slot);
    }
}

void CodeListeners::reportFailure(const Listener& listener)
{
    const Slot& slot = slotAt(listener.row);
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

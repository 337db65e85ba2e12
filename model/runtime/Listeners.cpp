#include "cuewire/runtime/Listeners.h"

#include "cuewire/runtime/Engine.h"
#include "cuewire/runtime/Inspector.h"
#include "cuewire/runtime/Plan.h"

namespace cuewire {

void Listeners::enlist(Instance& instance)
{
    auto machine = instance.machines.begin();
    const auto enlistMachinesBefore = [&](std::uint32_t component) {
        for (; machine != instance.machines.end() && machine->component->row < component; ++machine) {
            for (Ear& ear : machine->ears | std::views::take(machine->ears.size() - 1))
                enlist(ear, nullptr);
            machine->ears.back().order = nextOrder(machine->ears.back());
        }
    };
    for (std::uint32_t row = 0; row < instance.listeners.size(); ++row) {
        const ListenerRow& info = instance.wiring->listeners[row];
        enlistMachinesBefore(info.component);
        Listener& listener = instance.listeners[row];
        listener.instance = &instance;
        listener.row = row;
        listener.priority = info.priority;
        listener.enabled = info.enabled;
        listener.sync = info.sync;
        listener.removed = info.broken;
        if (info.broken)
            continue;
        if (Channel* channel = info.hearsEveryEvent ? nullptr : instance.channels[info.event])
            listener.channel = info.hearsRemovals ? channel->removals : channel;
        enlist(listener, info.on == noRow ? nullptr : &instance.objects[info.on]);
    }
    enlistMachinesBefore(noRow);
}

void Listeners::enlist(Listener& listener, ObjectState* on)
{
    listener.order = nextOrder(listener);
    if (on) {
        on->tiesForWriting().watchers.push_back(&listener);
    } else if (Channel* channel = listener.channel) {
        listener.place = nextRow(channel->members);
        if (channel->planState < PlanState::LacksNewcomers) {
            channel->planState = PlanState::LacksNewcomers;
            channel->firstNewcomer = listener.place;
        }
        channel->members.push_back(&listener);
    } else {
        m_hearingEveryEvent.emplace(listener.order, &listener);
        m_engine.channels.replanAll();
    }
}

void Listeners::remove(Listener& listener)
{
    if (std::exchange(listener.removed, true))
        return;
    setLive(listener, false);
    listener.planned = nullptr;
    if (listener.place != noRow) {
        Channel& channel = *listener.channel;
        channel.members[std::exchange(listener.place, noRow)] = nullptr;
        // The plan already skips it, so the gaps can wait until they are many.
        if (++channel.gaps > channel.members.size() / 2) {
            tidyMembers(channel);
            channel.planState = PlanState::Stale;
        }
    } else if (!listener.channel && m_hearingEveryEvent.erase(listener.order) > 0) {
        m_engine.channels.replanAll();
    }
}

void Listeners::remove(Instance& instance)
{
    for (Listener& listener : instance.listeners)
        remove(listener);
    for (Machine& machine : instance.machines) {
        for (Ear& ear : machine.ears)
            remove(ear);
    }
}

void Listeners::refresh(std::span<Listener> listeners)
{
    for (Listener& listener : listeners) {
        const Instance& instance = *listener.instance;
        const ListenerRow& info = instance.wiring->listeners[listener.row];
        const bool live = instance.created && listener.enabled && !listener.spent && !listener.removed &&
                          instance.components[info.component].enabled &&
                          (info.whileInactive || instance.objects[info.object].active);
        setLive(listener, live);
        if (m_engine.recorder.isTracing())
            noteHush(listener);
    }
}

void Listeners::setLive(Listener& listener, bool live)
{
    if (live == (listener.liveSince != notLive))
        return;
    listener.liveSince = live ? m_engine.dispatcher.tick() : notLive;
    if (listener.planned)
        *listener.planned = listener.liveSince;
    if (live && listener.place != noRow && (listener.sync || listener.channel->replayed > 0))
        m_late.push_back(&listener);
}

void Listeners::serveLate()
{
    for (Listener* listener : std::exchange(m_late, {})) {
        if (listener->liveSince == notLive)
            continue;
        Channel& channel = *listener->channel;
        const Envelope envelope = m_engine.addresses.only(*listener);
        if (channel.info.kind == Kind::Variable) {
            m_engine.dispatcher.raise(channel, Value(channel.value), envelope);
            continue;
        }
        const auto missed = std::min<std::uint64_t>(
            channel.broadcasts - std::min(listener->heardUpTo, channel.broadcasts), channel.history.size());
        for (Value& value :
             std::vector(channel.history.end() - static_cast<std::ptrdiff_t>(missed), channel.history.end()))
            m_engine.dispatcher.raise(channel, std::move(value), envelope);
    }
}

void Listeners::keepForReplay(Channel& channel, const Envelope& envelope)
{
    if (envelope.audience != Audience::Everyone)
        return;
    ++channel.broadcasts;
    channel.history.push_back(channel.payload);
    if (channel.history.size() > channel.replayed)
        channel.history.pop_front();
}

std::vector<Listener*> Listeners::broadcastAudience(Channel& channel)
{
    tidyMembers(channel);
    std::vector<Listener*> audience = channel.members;
    if (isEventAsset(channel) && !m_hearingEveryEvent.empty()) {
        std::ranges::copy(std::views::values(m_hearingEveryEvent), std::back_inserter(audience));
        std::ranges::sort(audience, [&](const Listener* a, const Listener* b) { return channel.hearsBefore(*a, *b); });
    }
    return audience;
}

} // namespace cuewire

#include "cuewire/runtime/Dispatcher.h"

#include "cuewire/core/Text.h"
#include "cuewire/runtime/Engine.h"
#include "cuewire/runtime/Plan.h"
#include "cuewire/runtime/Turns.h"
#include "cuewire/wiring/Words.h"

#include <fmt/format.h>

#include <chrono>

namespace cuewire {
namespace {

double secondsNow()
{
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

bool isOfSame(const Delivery& a, const Delivery& b)
{
    return a.channel == b.channel && a.component == b.component && a.output == b.output;
}

std::string deliveryText(const Delivery& delivery)
{
    if (delivery.channel)
        return delivery.channel->info.name;
    const Wiring& wiring = *delivery.component->instance->wiring;
    std::string component = nodeText(wiring, {Kind::Component, delivery.component->row});
    if (delivery.output == noRow)
        return component;
    return fmt::format("{} · {}", component, spacedWords(wiring.outputs[delivery.output].name));
}

/// From `inner` outwards, up to and with the next delivery of the same thing. False if there is none.
bool collectLoop(const Delivery& inner, std::vector<Delivery>& loop)
{
    loop.assign(1, inner);
    for (const Delivery* outer = inner.outer; outer; outer = outer->outer) {
        loop.push_back(*outer);
        if (isOfSame(*outer, inner))
            return true;
    }
    return false;
}

} // namespace

inline bool Dispatcher::admit(Delivery& delivery)
{
    if (!m_current) [[likely]] {
        delivery.depth = delivery.chain = 1;
        m_raises = 0;
        return true;
    }
    if (m_dropping)
        return false;
    const bool waits = delivery.channel && delivery.channel->open;
    delivery.outer = m_current;
    delivery.depth = m_current->depth + (waits ? 0 : 1);
    delivery.chain = m_current->chain + 1;
    if (delivery.depth > mostOpenDeliveries)
        refuse(delivery, "More than 256 deliveries were open at once");
    else if (delivery.chain > longestChain)
        refuse(delivery, "More than 10,000 raises each caused the next");
    else if (++m_raises > mostRaises)
        refuse(delivery, "One raise led to more than 1,000,000 others");
    else if (m_raises == 1)
        m_lastLoop.clear();
    return !m_dropping;
}

inline void Dispatcher::leave(const Delivery& delivery)
{
    m_current = delivery.outer;
    if (!m_current)
        m_dropping = false;
}

template <class BeforeCall>
inline void Dispatcher::broadcast(Channel& channel, const BeforeCall& beforeCall)
{
    if (channel.needsPlan || channel.hasNewcomers) [[unlikely]]
        plan(m_engine, channel);
    const Step* const end = channel.steps.data() + channel.steps.size();
    for (const Step* step = channel.steps.data(); step != end; ++step) {
        try {
            if (step->liveSince <= channel.start && beforeCall(*step))
                step->call(step->target, step->args);
        } catch (...) {
            reportFailedTurn(m_engine, *channel.stepListeners[static_cast<std::size_t>(step - channel.steps.data())]);
        }
    }
}

template <class BeforeCall>
inline void Dispatcher::reach(Channel& channel, const Envelope& envelope, const BeforeCall& beforeCall)
{
    if (envelope.audience == Audience::Everyone && envelope.forwarder == 0) [[likely]]
        broadcast(channel, beforeCall);
    else
        deliverToAddressees(channel, envelope);
}

inline void Dispatcher::deliver(Channel& channel, const Envelope& envelope)
{
    channel.start = m_clock;
    if (m_engine.recorder.isTracing()) [[unlikely]]
        deliverTraced(channel, envelope);
    else
        reach(channel, envelope, [](const Step&) { return true; });
}

void Dispatcher::deliverTraced(Channel& channel, const Envelope& envelope)
{
    const Seq seq = record(channel, envelope);
    const CauseScope scope(m_engine.recorder, seq);
    if (envelope.audience != Audience::LateListener && !pass({.channel = &channel.info, .seq = seq}))
        return;
    // Reading the clock costs more than most deliveries, and only a debugger shows the times.
    const bool isDebugged = static_cast<bool>(hook);
    const double before = isDebugged ? secondsNow() - m_hookSeconds : 0;
    channel.ignoredBy = 0;
    Recorder& recorder = m_engine.recorder;
    Recorder::Shared shared;
    reach(channel, envelope, [&](const Step& step) {
        const auto place = static_cast<std::size_t>(&step - channel.steps.data());
        const auto [instance, row] = channel.stepLinks[place];
        recorder.cause = instance == 0 ? seq : recorder.addInvoke(instance, row, step.args, shared, seq);
        return !isDebugged || instance == 0 ||
               pass({.wiring = channel.stepListeners[place]->instance->wiring.get(),
                     .node = {Kind::Link, row},
                     .seq = recorder.cause});
    });
    recorder.cause = seq;
    if (isDebugged)
        channel.seconds += secondsNow() - m_hookSeconds - before;
    if (channel.ignoredBy > 0) {
        m_engine.recorder.add(Record::Kind::Unhandled, 0, channel.index);
        m_engine.recorder.attach(std::int64_t{channel.ignoredBy});
    }
}

bool Dispatcher::pass(Moment moment)
{
    if (!hook)
        return true;
    moment.payload = m_current->payload;
    const double before = secondsNow();
    // What a debugger does at a stop is not the doing of the delivery that it stopped.
    const CauseScope uncaused(m_engine.recorder, 0);
    const bool goesOn = hook(moment);
    m_hookSeconds += secondsNow() - before;
    if (!goesOn)
        dropOpenDeliveries();
    return goesOn;
}

void Dispatcher::deliverAll(Channel& channel, const Envelope& envelope)
{
    Delivery delivery{
        .channel = &channel, .envelope = &envelope, .payload = &channel.payload, .sender = envelope.sender};
    if (!admit(delivery))
        return;
    m_current = &delivery;
    channel.open = true;
    if (channel.replayed > 0) [[unlikely]]
        m_engine.listeners.keepForReplay(channel, envelope);
    deliver(channel, envelope);
    if (!channel.waiting.empty()) [[unlikely]]
        deliverWaiting(channel, delivery);
    channel.open = false;
    leave(delivery);
}

void Dispatcher::deliverWaiting(Channel& channel, Delivery& delivery)
{
    // More may join while this runs.
    while (!channel.waiting.empty() && !m_dropping) {
        Channel::Waiting waited = std::move(channel.waiting.front());
        channel.waiting.pop_front();
        channel.payload = std::move(waited.raise.payload);
        delivery.envelope = &waited.raise.envelope;
        delivery.sender = waited.raise.envelope.sender;
        delivery.chain = waited.chain;
        if (channel.replayed > 0)
            m_engine.listeners.keepForReplay(channel, waited.raise.envelope);
        const CauseScope scope(m_engine.recorder, waited.raise.cause);
        deliver(channel, waited.raise.envelope);
    }
    channel.waiting.clear();
}

void Dispatcher::deliverToAddressees(Channel& channel, const Envelope& envelope)
{
    m_engine.addresses.collect(channel, envelope);
    for (Listener* listener : channel.addressees) {
        if (listener->liveSince <= channel.start && listener->order != envelope.forwarder)
            takeTurn(m_engine, *listener);
    }
}

void Dispatcher::raiseWithCare(Channel& channel, Value&& payload, const Envelope& envelope)
{
    if (m_dropping)
        return;
    PendingRaise pending{&channel, std::move(payload), envelope, m_engine.recorder.cause};
    if (channel.bus && envelope.audience != Audience::LateListener && m_engine.channels.stopAtBus(pending))
        return;
    if (!channel.open) {
        channel.payload = std::move(pending.payload);
        return deliverAll(channel, envelope);
    }
    Delivery later{.channel = &channel};
    if (!admit(later))
        return;
    collectLoop(later, m_lastLoop);
    // A replayed value is older than all that wait, and its listener will hear those too.
    const auto isLate = [](const Channel::Waiting& each) {
        return each.raise.envelope.audience == Audience::LateListener;
    };
    const bool isReplay = envelope.audience == Audience::LateListener && channel.replayed > 0;
    const auto place = isReplay ? std::ranges::partition_point(channel.waiting, isLate) : channel.waiting.end();
    channel.waiting.insert(place, {std::move(pending), later.chain});
}

void Dispatcher::raise(PendingRaise&& pending)
{
    const CauseScope scope(m_engine.recorder, pending.cause);
    raise(*pending.channel, std::move(pending.payload), pending.envelope);
}

void Dispatcher::signal(ComponentState& component, std::uint32_t output, const Value& payload)
{
    Delivery delivery{
        .payload = &payload, .sender = component.object().ref(), .component = &component, .output = output};
    const Opened opened(*this, delivery);
    if (!opened)
        return;
    Instance& instance = *component.instance;
    Recorder& recorder = m_engine.recorder;
    const CauseScope scope(recorder,
                           recorder.isTracing() ? recorder.add(Record::Kind::Signal, instance.serial, output) : 0);
    if (recorder.isTracing())
        recorder.attach(payload);
    runLinks(instance, instance.wiring->outputs[output].links);
}

Dispatcher::Opened::Opened(Dispatcher& dispatcher, Delivery& delivery)
    : m_dispatcher(dispatcher), m_delivery(dispatcher.admit(delivery) ? &delivery : nullptr)
{
    if (m_delivery)
        dispatcher.m_current = m_delivery;
}

Dispatcher::Opened::~Opened()
{
    if (m_delivery)
        m_dispatcher.leave(*m_delivery);
}

Seq Dispatcher::record(const Channel& channel, const Envelope& envelope)
{
    Recorder& recorder = m_engine.recorder;
    const Seq seq = recorder.add(Record::Kind::Raise, 0, channel.index, static_cast<std::uint8_t>(envelope.audience));
    recorder.attach(channel.payload.as<Opaque>() ? Value() : channel.payload);
    recorder.attach(envelope.sender);
    if (isAddressedToObject(envelope.audience))
        recorder.attach(envelope.addressee);
    if (envelope.audience == Audience::Path || envelope.audience == Audience::Machines)
        recorder.attach(m_engine.addresses.patternOf(envelope));
    return seq;
}

void Dispatcher::dropOpenDeliveries()
{
    m_dropping = true;
    for (const Delivery* open = m_current; open; open = open->outer) {
        if (open->channel)
            open->channel->start = 0;
    }
}

void Dispatcher::runAway(std::string_view limit, std::string_view loop)
{
    dropOpenDeliveries();
    m_engine.recorder.error(code::runaway, fmt::format("{}: {}. The rest of that raise was dropped.", limit, loop));
}

void Dispatcher::refuse(const Delivery& refused, std::string_view limit)
{
    runAway(limit, loopText(refused));
}

std::string Dispatcher::loopText(const Delivery& refused) const
{
    std::vector<Delivery> loop;
    bool found = false;
    for (const Delivery* inner = &refused; inner && !found; inner = inner->outer)
        found = collectLoop(*inner, loop);
    if (!found && !m_lastLoop.empty())
        loop = m_lastLoop;
    else if (!found)
        collectLoop(refused, loop);

    constexpr std::size_t mostNamed = 12;
    std::vector<std::string> names;
    for (const Delivery& delivery : loop | std::views::reverse | std::views::take(mostNamed))
        names.push_back(deliveryText(delivery));
    return joined(names, " → ") + (loop.size() > mostNamed ? " → …" : "");
}

} // namespace cuewire

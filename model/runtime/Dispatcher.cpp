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

/// Makes the step's invoke the cause of what follows, or the raise for a step that writes its own records.
Channel::DirectLink recordStep(Recorder& recorder, const Channel& channel, const Step& step, Seq raise)
{
    const Channel::DirectLink link = channel.stepLinks[channel.placeOf(step)];
    if (link.instance != 0) [[likely]]
        recorder.cause = recorder.addInvoke(link.instance, link.row, step.args, raise);
    else
        recorder.cause = raise;
    return link;
}

} // namespace

bool Dispatcher::admitNested(Delivery& delivery)
{
    if (m_dropping)
        return false;
    const bool waits = delivery.channel && delivery.channel->open;
    const std::uint32_t depth = m_current->depth + (waits ? 0 : 1);
    const std::uint32_t chain = m_current->chain + 1;
    if (depth > mostOpenDeliveries)
        refuse(delivery, "More than 256 deliveries were open at once");
    else if (chain > longestChain)
        refuse(delivery, "More than 10,000 raises each caused the next");
    else if (++m_raises > mostRaises)
        refuse(delivery, "One raise led to more than 1,000,000 others");
    else if (m_raises == 1)
        m_lastLoop.clear();
    if (m_dropping)
        return false;
    delivery.outer = m_current;
    delivery.depth = depth;
    delivery.chain = chain;
    return true;
}

void Dispatcher::leave(const Delivery& delivery)
{
    m_current = delivery.outer;
    if (!m_current) {
        m_raises = 0;
        m_dropping = false;
    }
}

[[gnu::noinline]] void Dispatcher::reportFailedStep(const Channel& channel, const Step& step)
{
    reportFailedTurn(m_engine, *channel.stepListeners[channel.placeOf(step)]);
}

template <class BeforeCall>
inline void Dispatcher::reach(Channel& channel, const Envelope& envelope, BeforeCall beforeCall)
{
    if (!envelope.reachesAll())
        return deliverToAddressees(channel, envelope);
    if (channel.planState >= PlanState::LacksNewcomers)
        plan(m_engine, channel);
    walkPlan(channel, beforeCall);
}

void Dispatcher::deliverWithCare(Channel& channel, const Envelope& envelope)
{
    if (channel.replayed > 0)
        m_engine.listeners.keepForReplay(channel, envelope);
    if (m_recorder.isTracing())
        deliverTraced(channel, envelope);
    else
        reach(channel, envelope, [](const Step&) { return true; });
}

[[gnu::noinline, gnu::flatten]] void Dispatcher::walkTraced(Channel& channel, const Envelope& envelope, Seq raise)
{
    reach(channel, envelope, [&recorder = m_recorder, &channel, raise](const Step& step) {
        recordStep(recorder, channel, step, raise);
        return true;
    });
}

void Dispatcher::deliverTraced(Channel& channel, const Envelope& envelope)
{
    Recorder& recorder = m_recorder;
    const Seq seq = record(channel, envelope);
    const CauseScope scope(recorder, seq);
    if (hook && envelope.audience != Audience::LateListener && !pass({.channel = &channel.info, .seq = seq}))
        return;
    channel.ignoredBy = 0;
    if (hook) {
        // Reading the clock costs more than most deliveries, and only a debugger shows the times.
        const double before = secondsNow() - m_stoppedSeconds;
        reach(channel, envelope, [&](const Step& step) {
            const auto [instance, row] = recordStep(recorder, channel, step, seq);
            return instance == 0 ||
                   pass({.wiring = channel.stepListeners[channel.placeOf(step)]->instance->wiring.get(),
                         .node = {Kind::Link, row},
                         .seq = recorder.cause});
        });
        channel.seconds += secondsNow() - m_stoppedSeconds - before;
    } else {
        walkTraced(channel, envelope, seq);
    }
    recorder.cause = seq;
    if (channel.ignoredBy > 0) {
        recorder.add(Record::Kind::Unhandled, 0, channel.index);
        recorder.attach(std::int64_t{channel.ignoredBy});
    }
}

bool Dispatcher::pass(Moment moment)
{
    if (!hook)
        return true;
    moment.payload = m_current->payload;
    // What a debugger does at a stop is not the doing of the delivery that it stopped.
    const CauseScope uncaused(m_recorder, 0);
    const bool goesOn = hook(moment);
    m_stoppedSeconds += moment.secondsStopped;
    if (!goesOn)
        dropOpenDeliveries();
    return goesOn;
}

void Dispatcher::settle(Channel& channel)
{
    Delivery& delivery = channel.delivery;
    // More may join while this runs.
    while (!channel.waiting.empty()) {
        Channel::Waiting waited = std::move(channel.waiting.front());
        channel.waiting.pop_front();
        if (m_dropping)
            continue;
        channel.payload = std::move(waited.raise.payload);
        delivery.chain = waited.chain;
        const CauseScope scope(m_recorder, waited.raise.cause);
        deliver(channel, waited.raise.envelope);
    }
    channel.open = false;
    leave(delivery);
    delivery.outer = nullptr;
    delivery.depth = delivery.chain = 1;
}

[[gnu::noinline]] void Dispatcher::deliverToAddressees(Channel& channel, const Envelope& envelope)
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
    PendingRaise pending{&channel, std::move(payload), envelope, m_recorder.cause};
    if (channel.bus && envelope.audience != Audience::LateListener && m_engine.channels.stopAtBus(pending))
        return;
    if (!channel.open) {
        channel.payload = std::move(pending.payload);
        return deliverAll(channel, envelope);
    }
    Delivery later{.channel = &channel};
    if (!admitNested(later))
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
    const CauseScope scope(m_recorder, pending.cause);
    raise(*pending.channel, std::move(pending.payload), pending.envelope);
}

void Dispatcher::signal(ComponentState& component, std::uint32_t output, const Value& payload)
{
    const Envelope envelope{component.object().ref()};
    Delivery delivery{.envelope = &envelope, .payload = &payload, .component = &component, .output = output};
    const Opened opened(*this, delivery);
    if (!opened)
        return;
    Instance& instance = *component.instance;
    Recorder& recorder = m_recorder;
    const CauseScope scope(recorder,
                           recorder.isTracing() ? recorder.add(Record::Kind::Signal, instance.serial, output) : 0);
    if (recorder.isTracing())
        recorder.attach(payload);
    runLinks(instance, instance.wiring->outputs[output].links);
}

Dispatcher::Opened::Opened(Dispatcher& dispatcher, Delivery& delivery)
    : m_dispatcher(dispatcher),
      m_delivery(!dispatcher.m_current || dispatcher.admitNested(delivery) ? &delivery : nullptr)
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
    Recorder& recorder = m_recorder;
    const Seq seq = recorder.add(Record::Kind::Raise, 0, channel.index, static_cast<std::uint8_t>(envelope.audience));
    if (channel.payload.as<Opaque>())
        recorder.attach(std::monostate());
    else
        recorder.attachShared(channel.payload);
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
    ++m_raises;
    for (const Delivery* open = m_current; open; open = open->outer) {
        if (open->channel)
            open->channel->start = 0;
    }
}

void Dispatcher::runAway(std::string_view limit, std::string_view loop)
{
    dropOpenDeliveries();
    m_recorder.error(code::runaway, fmt::format("{}: {}. The rest of that raise was dropped.", limit, loop));
}

void Dispatcher::refuse(Delivery refused, std::string_view limit)
{
    refused.outer = m_current;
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

#pragma once

#include "cuewire/runtime/Channel.h"
#include "cuewire/runtime/Recorder.h"

namespace cuewire {

struct Engine;

/// Delivers raises: their nesting and waiting (rule 5), and the limits on runaways (rule 10).
class Dispatcher {
public:
    static constexpr std::uint32_t mostOpenDeliveries = 256;
    static constexpr std::uint32_t longestChain = 10'000;
    static constexpr std::uint32_t mostRaises = 1'000'000;

    Dispatcher(Engine& engine, Recorder& recorder) : m_engine(engine), m_recorder(recorder) {}

    /// The payload must be of the channel's type. It may be a Value, or what one holds.
    template <class Payload>
    [[gnu::always_inline]] void raise(Channel& channel, Payload&& payload, const Envelope& envelope)
    {
        if (channel.open || channel.needsCare) [[unlikely]]
            return raiseAsValue<std::remove_cvref_t<Payload>>(channel, std::forward<Payload>(payload), envelope);
        if constexpr (std::same_as<std::remove_cvref_t<Payload>, Value>)
            channel.payload = std::forward<Payload>(payload);
        else
            channel.payload.set(std::forward<Payload>(payload));
        deliverAll(channel, envelope);
    }
    void raise(PendingRaise&& pending);
    /// Runs the links of one of the component's output rows.
    void signal(ComponentState& component, std::uint32_t output, const Value& payload);

    /// Makes a delivery that is no event's the current one, unless that is one too many.
    class Opened {
    public:
        Opened(Dispatcher& dispatcher, Delivery& delivery);
        Opened(const Opened&) = delete;
        Opened& operator=(const Opened&) = delete;
        ~Opened();
        explicit operator bool() const { return m_delivery != nullptr; }

    private:
        Dispatcher& m_dispatcher;
        const Delivery* m_delivery;
    };
    /// Nothing more is delivered until the outermost open delivery ends.
    void dropOpenDeliveries();
    /// The same, and records why.
    void runAway(std::string_view limit, std::string_view loop);

    /// Null between deliveries.
    const Delivery* current() const { return m_current; }
    /// After a runaway, until the raise that began it returns.
    bool isDropping() const { return m_dropping; }
    /// A time later than the start of every open delivery.
    std::uint64_t tick() { return ++m_clock; }

    /// Shows the hook a moment of the current delivery. False if that is to be dropped. Only called while tracing.
    bool pass(Moment moment);
    MomentHook hook;

private:
    template <class Payload>
    [[gnu::noinline]] void raiseAsValue(Channel& channel, Payload payload, const Envelope& envelope)
    {
        raiseWithCare(channel, Value(std::move(payload)), envelope);
    }
    void raiseWithCare(Channel& channel, Value&& payload, const Envelope& envelope);
    void deliverAll(Channel& channel, const Envelope& envelope);
    void deliver(Channel& channel, const Envelope& envelope);
    void deliverWithCare(Channel& channel, const Envelope& envelope);
    void deliverTraced(Channel& channel, const Envelope& envelope);
    void walkTraced(Channel& channel, const Envelope& envelope, Seq raise);
    /// `beforeCall` is shown each step of a broadcast, and gives false to leave it out.
    template <class BeforeCall>
    void reach(Channel& channel, const Envelope& envelope, BeforeCall beforeCall);
    template <class BeforeCall>
    void walkPlan(const Channel& channel, BeforeCall beforeCall);
    void reportFailedStep(const Channel& channel, const Step& step);
    void deliverToAddressees(Channel& channel, const Envelope& envelope);
    /// Ends a delivery that was nested or led to others: those that waited for it follow now.
    void settle(Channel& channel);
    Seq record(const Channel& channel, const Envelope& envelope);

    /// Places a delivery under the current one, unless that is one too many.
    bool admitNested(Delivery& delivery);
    void leave(const Delivery& delivery);
    void refuse(Delivery refused, std::string_view limit);
    std::string loopText(const Delivery& refused) const;

    Engine& m_engine;
    Recorder& m_recorder;
    const Delivery* m_current = nullptr;
    std::uint64_t m_clock = 1;
    /// Those nested in the outermost open delivery, or waiting in it. Never 0 while dropping.
    std::uint32_t m_raises = 0;
    bool m_dropping = false;
    /// No part of any delivery's time.
    double m_stoppedSeconds = 0;
    /// The deliveries between the last waiting raise and the open one of its event, innermost first.
    std::vector<Delivery> m_lastLoop;
};

// Most raises come from outside, reach a few listeners and lead to no others. That much is inlined at the raise.

template <class BeforeCall>
[[gnu::always_inline]] inline void Dispatcher::walkPlan(const Channel& channel, BeforeCall beforeCall)
{
    for (const Step& step : channel.steps) {
        try {
            if (step.liveSince <= channel.start && beforeCall(step)) [[likely]]
                step.call(step.target, step.args);
        } catch (...) {
            reportFailedStep(channel, step);
        }
    }
}

[[gnu::always_inline]] inline void Dispatcher::deliver(Channel& channel, const Envelope& envelope)
{
    channel.delivery.envelope = &envelope;
    channel.start = m_clock;
    if (channel.planState != PlanState::Plain || !envelope.reachesAll()) [[unlikely]]
        deliverWithCare(channel, envelope);
    else
        walkPlan(channel, [](const Step&) { return true; });
}

[[gnu::always_inline]] inline void Dispatcher::deliverAll(Channel& channel, const Envelope& envelope)
{
    if (m_current && !admitNested(channel.delivery)) [[unlikely]]
        return;
    m_current = &channel.delivery;
    channel.open = true;
    deliver(channel, envelope);
    if (m_raises > 0) [[unlikely]]
        return settle(channel);
    channel.open = false;
    m_current = nullptr;
}

} // namespace cuewire

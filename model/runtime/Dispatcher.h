#pragma once

#include "cuewire/runtime/Channel.h"
#include "cuewire/runtime/Inspection.h"

namespace cuewire {

struct ComponentState;
struct Engine;

/// An open delivery of an event or of an output's signal, or a machine's own work.
struct Delivery {
    const Delivery* outer = nullptr;
    /// Null but for an event.
    Channel* channel = nullptr;
    const Envelope* envelope = nullptr;
    const Value* payload = nullptr;
    ObjectRef sender = {};
    std::uint32_t depth = 0;
    /// How many raises, each caused by the one before, have led here.
    std::uint32_t chain = 0;
    /// For a signal, and for a machine, which has noRow for its output.
    const ComponentState* component = nullptr;
    std::uint32_t output = 0;
    /// The event that a machine has kept until now.
    Channel* kept = nullptr;

    Channel* event() const { return channel ? channel : kept; }
};

/// Delivers raises: their nesting and waiting (rule 5), and the limits on runaways (rule 10).
class Dispatcher {
public:
    static constexpr std::uint32_t mostOpenDeliveries = 256;
    static constexpr std::uint32_t longestChain = 10'000;
    static constexpr std::uint32_t mostRaises = 1'000'000;

    explicit Dispatcher(Engine& engine) : m_engine(engine) {}

    /// The payload must be of the channel's type. It may be a Value, or what one holds.
    template <class Payload>
    void raise(Channel& channel, Payload&& payload, const Envelope& envelope)
    {
        if (channel.open || channel.needsCare) [[unlikely]]
            return raiseWithCare(channel, Value(std::forward<Payload>(payload)), envelope);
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
    void raiseWithCare(Channel& channel, Value&& payload, const Envelope& envelope);
    void deliverAll(Channel& channel, const Envelope& envelope);
    void deliver(Channel& channel, const Envelope& envelope);
    void deliverTraced(Channel& channel, const Envelope& envelope);
    /// `beforeCall` is shown each step of a broadcast, and gives false to leave it out.
    template <class BeforeCall>
    void reach(Channel& channel, const Envelope& envelope, const BeforeCall& beforeCall);
    void deliverWaiting(Channel& channel, Delivery& delivery);
    template <class BeforeCall>
    void broadcast(Channel& channel, const BeforeCall& beforeCall);
    void deliverToAddressees(Channel& channel, const Envelope& envelope);
    Seq record(const Channel& channel, const Envelope& envelope);

    /// Places a delivery under the current one, and gives false if that is one too many.
    bool admit(Delivery& delivery);
    void leave(const Delivery& delivery);
    void refuse(const Delivery& refused, std::string_view limit);
    std::string loopText(const Delivery& refused) const;

    Engine& m_engine;
    const Delivery* m_current = nullptr;
    std::uint64_t m_clock = 1;
    std::uint32_t m_raises = 0;
    bool m_dropping = false;
    /// Spent in the hook, which is no part of any delivery's time.
    double m_hookSeconds = 0;
    /// The deliveries between the last waiting raise and the open one of its event, innermost first.
    std::vector<Delivery> m_lastLoop;
};

} // namespace cuewire

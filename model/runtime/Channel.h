#pragma once

#include "cuewire/runtime/Binding.h"
#include "cuewire/runtime/Delivery.h"

#include <deque>
#include <memory_resource>

namespace cuewire {

struct Bus;
struct Instance;
struct ObjectState;

inline constexpr std::uint64_t notLive = UINT64_MAX;

/// A listener during a run, from a scene or from code.
struct Listener {
    /// The dispatcher's clock when it last went live. A delivery calls it only if that was no later than the delivery's
    /// own start, which is all of rule 3.
    std::uint64_t liveSince = notLive;
    /// The copy of liveSince in its channel's plan.
    std::uint64_t* planned = nullptr;
    /// Null for one that hears every event, is broken or was removed.
    Channel* channel = nullptr;
    /// Null for one in code.
    Instance* instance = nullptr;
    std::int64_t priority = 0;
    /// Counts up with creation.
    std::uint64_t order = 0;
    /// How many of the channel's broadcasts had been made at its last turn, for replay.
    std::uint64_t heardUpTo = 0;
    /// Its row in the wiring, or its slot among those in code.
    std::uint32_t row = 0;
    /// Its place among the channel's members, if it hears broadcasts.
    std::uint32_t place = noRow;
    bool enabled = true;
    /// It gets its variable's value on going live.
    bool sync = false;
    bool spent = false;
    bool removed = false;
    /// It is a machine's Ear.
    bool isEar = false;
};

/// One call of a broadcast. Each listener has one, except that a batch's members share theirs.
struct Step {
    std::uint64_t liveSince;
    Invoker call;
    void* target;
    const Value* args;
};

/// How far a channel's plan can be trusted.
enum class PlanState : std::uint8_t {
    /// A broadcast need only walk it.
    Plain,
    /// A broadcast is also recorded, or kept for late listeners.
    Attended,
    /// Listeners have joined since it was made, from `firstNewcomer` on among the members.
    LacksNewcomers,
    Stale,
};

/// An event, a variable or one side of a runtime set, during a run. Deliveries of one channel never nest (rule 5), so
/// the delivery and its payload have fixed places, and the plan is only ever remade while nothing walks it.
struct Channel {
    Channel() = default;
    Channel(const Channel&) = delete;
    Channel& operator=(const Channel&) = delete;

    Value payload;
    /// The clock when the open delivery started; 0 once it is being dropped, which no listener's liveSince passes.
    std::uint64_t start = 0;
    bool open = false;
    /// Its raises may be stopped by a bus.
    bool needsCare = false;
    PlanState planState = PlanState::Stale;
    /// How many of its last broadcasts it keeps for late listeners.
    std::uint32_t replayed = 0;
    std::vector<Step> steps;
    /// While it is not open, this is as an outermost delivery would have it.
    Delivery delivery{.channel = this, .payload = &payload};

    bool newestFirst = false;
    std::uint32_t index = 0;

    struct Waiting {
        PendingRaise raise;
        std::uint32_t chain;
    };
    std::deque<Waiting> waiting;

    /// The listeners of broadcasts, with gaps where some have left.
    std::vector<Listener*> members;
    std::size_t gaps = 0;
    /// By step; null for a batch.
    std::vector<Listener*> stepListeners;
    /// By step, while tracing: the link that it calls directly. Instance 0 for a step that writes its own records.
    struct DirectLink {
        std::uint32_t instance = 0;
        std::uint32_t row = noRow;
    };
    std::vector<DirectLink> stepLinks;
    std::size_t firstNewcomer = 0;
    /// A copy of the last listener in the plan.
    Listener lastPlanned;
    std::vector<std::unique_ptr<Batch>> batches;
    std::pmr::monotonic_buffer_resource planMemory;
    /// Reused by each addressed delivery.
    std::vector<Listener*> addressees;

    ChannelInfo info;
    Bus* bus = nullptr;
    /// The machines that have ignored the open broadcast.
    std::uint32_t ignoredBy = 0;
    /// Spent in its deliveries under a debugger.
    double seconds = 0;

    std::uint64_t broadcasts = 0;
    std::deque<Value> history;

    /// Of a variable.
    Value value;
    Value initial;

    /// Of a runtime set, whose own channel tells of additions. Members are kept in the order that they joined.
    std::map<std::uint64_t, ObjectState*> setMembers;
    Channel* removals = nullptr;

    std::size_t placeOf(const Step& step) const { return static_cast<std::size_t>(&step - steps.data()); }
    bool hearsBefore(const Listener& a, const Listener& b) const
    {
        if (a.priority != b.priority)
            return a.priority > b.priority;
        return newestFirst ? a.order > b.order : a.order < b.order;
    }
};

enum class BusCommand : std::uint8_t { Mute, Unmute, Hold, Release, Clear };

struct Bus {
    bool muted = false;
    bool holding = false;
    std::deque<PendingRaise> held;
};

} // namespace cuewire

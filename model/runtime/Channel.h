#pragma once

#include "cuewire/runtime/Binding.h"
#include "cuewire/runtime/Trace.h"

#include <deque>

namespace cuewire {

struct Bus;
struct Channel;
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

/// Who a raise is from and to.
struct Envelope {
    ObjectRef sender = {};
    Audience audience = Audience::Everyone;
    /// For OwnMachine and Host: the state that runs the sender's template, if any does.
    std::uint16_t scope = 0;
    /// The object. For Components and LateListener, the instance and a row in it; for Path, `index` is the pattern.
    ObjectRef addressee = {};
    /// For Components: how many rows. For a listener in code: its generation. For Machines: the name, as a pattern.
    /// For OwnMachine and Host: the machine's identity.
    std::uint32_t count = 0;
    /// The order of the listener that passed the event on, which does not hear it again.
    std::uint64_t forwarder = 0;
};

/// A raise that is waiting, held or queued.
struct PendingRaise {
    Channel* channel = nullptr;
    Value payload;
    Envelope envelope;
    Seq cause = 0;
};

/// One call of a broadcast. Each listener has one, except that a batch's members share theirs.
struct Step {
    std::uint64_t liveSince;
    Invoker call;
    void* target;
    const Value* args;
};

/// An event, a variable or one side of a runtime set, during a run. Deliveries of one channel never nest (rule 5), so
/// the payload has a fixed place that steps can point at, and the plan is only ever remade while nothing walks it.
struct Channel {
    Value payload;
    /// The clock when the open delivery started; 0 once it is being dropped, which no listener's liveSince passes.
    std::uint64_t start = 0;
    bool open = false;
    bool needsPlan = true;
    /// Listeners have joined since the plan was made, from `firstNewcomer` on among the members.
    bool hasNewcomers = false;
    /// Its raises may be stopped by a bus.
    bool needsCare = false;
    bool newestFirst = false;
    std::uint32_t index = 0;
    std::vector<Step> steps;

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
    /// Reused by each addressed delivery.
    std::vector<Listener*> addressees;

    ChannelInfo info;
    Bus* bus = nullptr;
    /// The machines that have ignored the open broadcast.
    std::uint32_t ignoredBy = 0;
    /// Spent in its deliveries under a debugger.
    double seconds = 0;

    std::size_t replayed = 0;
    std::uint64_t broadcasts = 0;
    std::deque<Value> history;

    /// Of a variable.
    Value value;
    Value initial;

    /// Of a runtime set, whose own channel tells of additions. Members are kept in the order that they joined.
    std::map<std::uint64_t, ObjectState*> setMembers;
    Channel* removals = nullptr;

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

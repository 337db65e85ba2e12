#pragma once

#include "cuewire/runtime/Trace.h"

namespace cuewire {

struct Channel;
struct ComponentState;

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

    bool reachesAll() const { return audience == Audience::Everyone && forwarder == 0; }
};

inline constexpr Envelope fromNobody;

/// A raise that is waiting, held or queued.
struct PendingRaise {
    Channel* channel = nullptr;
    Value payload;
    Envelope envelope;
    Seq cause = 0;
};

/// An open delivery of an event or of an output's signal, or a machine's own work.
struct Delivery {
    const Delivery* outer = nullptr;
    const Envelope* envelope = &fromNobody;
    std::uint32_t depth = 1;
    /// How many raises, each caused by the one before, have led here.
    std::uint32_t chain = 1;
    /// Null but for an event.
    Channel* channel = nullptr;
    const Value* payload = nullptr;
    /// For a signal, and for a machine, which has noRow for its output.
    const ComponentState* component = nullptr;
    std::uint32_t output = 0;
    /// The event that a machine has kept until now.
    Channel* kept = nullptr;

    Channel* event() const { return channel ? channel : kept; }
};

} // namespace cuewire

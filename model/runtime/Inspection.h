#pragma once

#include "cuewire/runtime/Trace.h"

// What a debugger can learn of a world, as plain data that may go to another thread.

namespace cuewire {

/// A link about to run, an event about to be heard, a transition about to be taken or a state being entered. It holds
/// only while the hook runs.
struct Moment {
    /// Null for an event.
    const Wiring* wiring = nullptr;
    /// A row of the links, or of a machine's states or listeners, which are its transitions.
    Node node = {};
    /// Null but for an event.
    const ChannelInfo* channel = nullptr;
    /// Of the delivery under way.
    const Value* payload = nullptr;
    Seq seq = 0;
    /// A hook that blocks says for how long, which then does not count as the event's time.
    mutable double secondsStopped = 0;
};

/// May block, and may read the world meanwhile. Giving false drops all that remains of the raise. It must not throw.
using MomentHook = std::function<bool(const Moment&)>;

/// Why a listener, or a component with outputs, is not live.
struct Hush {
    enum class Reason : std::uint8_t { None, Destroyed, ListenerOff, ComponentOff, Spent, Inactive };
    Reason reason = Reason::None;
    /// For Inactive: the object that is switched off, and whether that is one above the listener's own.
    ObjectRef object = {};
    bool ofParent = false;
    std::uint32_t sinceFrame = 0;
    /// The first record after it ended; 0 while it lasts.
    Seq until = 0;
};

/// What stands between a link and its next turn. Of a prefab's instances, the one with the least in its way.
struct LinkState {
    /// False if no instance of its scene or prefab holds it.
    bool present = false;
    /// Its scene is loaded, or it is in a prefab.
    bool sceneLoaded = false;
    Hush now = {};
    /// The last that has ended.
    Hush before = {};
    bool targetDestroyed = false;
    /// Of the event that it hears.
    std::size_t queued = 0;
    std::size_t held = 0;
    bool busMuted = false;
    bool beingDelivered = false;
    Seq cameAt = 0;
};

struct VariableState {
    Id id;
    Value value;
    bool operator==(const VariableState&) const = default;
};

/// The values in a loaded scene, or in the oldest instance of a prefab.
struct InstanceState {
    WiringPtr wiring;
    /// Each component's properties in turn, and where each component's start; noRow if it has none or has gone.
    std::vector<Value> properties;
    std::vector<std::uint32_t> firstProperty;
    bool operator==(const InstanceState&) const = default;
};

/// One instance of a machine.
struct MachineState {
    /// As in the trace.
    std::uint32_t instance = 0;
    Id component;
    WiringPtr wiring;
    bool running = false;
    /// Rows of its chart, outermost first. One that is not running has those that it was in.
    std::vector<std::uint32_t> states;
    std::uint32_t lastTransition = noRow;
    std::vector<Value> locals;
};

struct EventTime {
    Id id;
    /// In its deliveries, with all that they led to at once.
    double seconds = 0;
};

/// The listeners that a game has registered from C++ on one event or variable, under one name and priority.
struct CodeListenerState {
    Id event;
    std::string name;
    std::int64_t priority = 0;
    std::uint32_t count = 0;
    std::uint32_t live = 0;
    /// Counted only while tracing.
    std::uint64_t calls = 0;
    bool operator==(const CodeListenerState&) const = default;
};

/// What a trace has announced so far and may still name, for a reader who joins it in mid-run.
struct Census {
    std::uint32_t frame = 0;
    Seq nextSeq = 1;
    std::vector<ChannelInfo> channels;
    /// By serial.
    std::map<std::uint32_t, WiringPtr> instances;
    std::uint32_t lastSerial = 0;
};

} // namespace cuewire

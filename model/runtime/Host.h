#pragma once

#include "cuewire/runtime/Conversions.h"

// The members that a component's class can have in order to reach its world. The world fills them in after
// constructing the component; outside a world, outputs and event fields do nothing.

namespace cuewire {

class World;
struct ComponentState;

/// A component's place in its world.
class Host {
public:
    Host() = default;
    explicit Host(ComponentState& component) : m_component(&component) {}

    explicit operator bool() const { return m_component != nullptr; }
    World& world() const;
    ObjectRef object() const;
    /// The id of the scene that the component came with, or was spawned into.
    const Id& scene() const;
    /// Enabled, on an object that is active and not destroyed.
    bool isRunning() const;
    /// Enabled, whatever its object's state.
    bool isEnabled() const;
    /// Whether the world records every raise and link.
    bool isTracing() const;
    /// Writes a line to the trace.
    void log(std::string text) const;

private:
    ComponentState* m_component = nullptr;
};

class OutputPort {
public:
    void connect(ComponentState& component, std::uint32_t row)
    {
        m_component = &component;
        m_row = row;
    }
    /// Whether any link hangs on it, for a component that can skip work otherwise.
    bool isWired() const { return m_component != nullptr; }

protected:
    void fire(const Value& payload) const;

private:
    ComponentState* m_component = nullptr;
    std::uint32_t m_row = 0;
};

/// Something that a component signals. Calling it runs its links at once, unless the component is disabled.
template <class T = void>
class Output : public OutputPort {
public:
    using Payload = T;
    void operator()(const T& payload) const
    {
        if (isWired()) [[unlikely]]
            fireWith(payload);
    }

private:
    // Out of line, so that a method with an unwired output stays small enough to inline.
    [[gnu::noinline]] void fireWith(T payload) const { fire(stored(payload)); }
};

template <>
class Output<void> : public OutputPort {
public:
    using Payload = void;
    void operator()() const
    {
        if (isWired())
            fire({});
    }
};

/// The part of an EventField that does not depend on its payload.
struct EventSlot {
    /// Empty while the designer has picked none.
    Id event;
    Host host;

protected:
    void raiseValue(Value payload) const;
};

/// An event that the designer picks in the inspector, for the component to raise or to hear.
template <class T = void>
struct EventField : EventSlot {
    using Payload = T;
    void raise(const T& payload) const { raiseValue(stored(payload)); }
};

template <>
struct EventField<void> : EventSlot {
    using Payload = void;
    void raise() const { raiseValue({}); }
};

} // namespace cuewire

#pragma once

#include "cuewire/runtime/Inspection.h"

namespace cuewire {

class Catalog;
struct Engine;
struct Listener;

/// Reads a world for a debugger, and changes nothing. It may be used in the middle of a delivery.
class Inspector {
public:
    explicit Inspector(Engine& engine) : m_engine(engine) {}

    LinkState stateOf(const Address& link) const;
    /// By id. One that the run has not touched is left out.
    std::vector<VariableState> variables() const;
    std::vector<InstanceState> instances() const;
    std::vector<MachineState> machinesOn(ObjectRef object) const;
    /// Measured only while tracing with a hook.
    std::vector<EventTime> times() const;
    /// By event, then as they hear.
    std::vector<CodeListenerState> codeListeners() const;
    /// The trace must have been flushed.
    Census census() const;
    /// Where the objects now are that values still name as they were before a rewiring.
    const std::map<ObjectRef, ObjectRef>& movedObjects() const;
    /// The types that the world's wirings are compiled with.
    const Catalog& catalog() const;

private:
    Engine& m_engine;
};

/// Keeps why a listener from a scene fell silent, so that this can be told after it has gone live again.
void noteHush(const Listener& listener);

} // namespace cuewire

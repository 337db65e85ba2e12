#pragma once

#include "cuewire/runtime/Machine.h"

namespace cuewire {

/// What the rows of a wiring stand for while its links run: an instance's own objects and components, or those that a
/// machine's slots are bound to.
struct Scope {
    Scope(Instance& own) : engine(own.engine), wiring(*own.wiring), instance(own), serial(own.serial) {}
    Scope(Machine& own)
        : engine(own.engine()), wiring(own.wiring()), instance(*own.component->instance), machine(&own),
          serial(own.serial)
    {
    }

    Engine& engine;
    const Wiring& wiring;
    /// For a machine, the one that holds its component.
    Instance& instance;
    Machine* machine = nullptr;
    std::uint32_t serial;

    // Null for a slot that is not bound.
    ObjectState* object(std::uint32_t row) const { return machine ? machine->objects[row] : &instance.objects[row]; }
    ComponentState* component(std::uint32_t row) const
    {
        return machine ? machine->components[row] : &instance.components[row];
    }
    Channel* channel(std::uint32_t asset) const
    {
        return (machine ? machine->program->channels : instance.channels)[asset];
    }
};

} // namespace cuewire

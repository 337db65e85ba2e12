#pragma once

#include "cuewire/runtime/Instance.h"

// How an instance with a new wiring takes over from the one that it replaces. Entries are matched by id.

namespace cuewire {

/// The value that its wiring gives a component's property.
Value settingOf(const ComponentState& component, std::uint32_t property);

/// The component of `instance` that stands for a row of another wiring: it has the same id and type, and is on an
/// object with the same id. Null if there is none.
ComponentState* counterpartIn(Instance& instance, const Wiring& other, std::uint32_t row);
bool hasCounterpartIn(const Wiring& wiring, const ComponentState& component);

/// Before the heir's components are made.
void inheritObjects(Instance& heir, Instance& earlier);
/// Takes the component's C++ object, which stays where it is, and sets the properties that were edited.
void inheritComponent(ComponentState& heir, ComponentState& earlier);
/// Once the heir's are set up. Each goes on in the states that it was in, when it is woken.
void inheritMachines(Instance& heir, Instance& earlier);
/// Once the earlier listeners are removed and the heir's enlisted. `wereLive` goes by the earlier rows.
void inheritListeners(Instance& heir, const Instance& earlier, const std::vector<bool>& wereLive);
/// Keeps what the heir still needs of the instance before it, and lets go of the rest.
void bury(Instance& heir, std::unique_ptr<Instance> earlier);

} // namespace cuewire

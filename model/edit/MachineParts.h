#pragma once

#include "cuewire/edit/Draft.h"
#include "cuewire/wiring/MachineUse.h"

namespace cuewire {

// A machine's slots, variables and outputs, and the components and states that run it.

/// `list` is Key::Slots, Key::Locals or Key::Ports. The name is made free, and a slot is bound wherever only one thing
/// fits.
Address addMachinePart(Draft& draft, const Asset& machine, Key list, std::string_view name, std::string_view type);
/// Refuses a name that another of its list has.
void renameMachinePart(Draft& draft, const Address& part, std::string_view name);
/// Bindings and start values are dropped, as they no longer fit.
void retypeMachinePart(Draft& draft, const Address& part, std::string_view type);
/// Drops the bindings of a slot, or the start values of a variable, wherever the machine is used.
void forgetMachinePart(Draft& draft, const Asset& machine, const Entry& part);

/// The machine that a component runs. Null if it has none, or is no state machine.
AssetPtr machineRunBy(const Project& project, const Entry& component);
/// What a slot of a machine on that object can be bound to, nearest first.
std::vector<Node> candidatesFor(const Wiring& scene, std::uint32_t object, const Entry& slot);
/// The same for a template's slot: `self`, and the host's slots that fit.
std::vector<Id> candidatesFor(const Entry& host, const Entry& slot);

/// For a component, or a state that runs a template.
void bindSlot(Draft& draft, const Address& runner, std::string_view slot, std::string_view target);

// These three bind each free slot that only one thing fits.

Address addMachineTo(Draft& draft, const Address& object, const Asset& machine);
/// An empty id runs none. Start values and bindings that the machine has no use for are dropped.
void setMachineOf(Draft& draft, const Address& component, std::string_view machineId);
void setTemplateOf(Draft& draft, const Address& state, std::string_view machineId);

} // namespace cuewire

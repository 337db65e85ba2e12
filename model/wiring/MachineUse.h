#pragma once

#include "cuewire/wiring/Compilation.h"

// A machine as a scene sees it: through the StateMachine component that runs it.

namespace cuewire {

inline constexpr std::string_view objectSlotType = "object";

/// The properties that every StateMachine has. Its machine's variables follow, by their ids.
enum class MachineProperty : std::uint8_t { Machine, Name, KeepState, FirstLocal };
/// Likewise for outputs.
inline constexpr std::string_view finishedOutput = "finished";

/// For a machine's variable or output. Nothing if it names no type.
std::optional<Type> declaredTypeOf(const Entry& entry);
Value initialValueOf(const Entry& local);
/// By its component's name for it, or its asset's name or id. An empty name fits all.
bool isMachineNamed(const Wiring& wiring, const MachineRow& machine, std::string_view name);

/// If the component has a machine: gives it a row among those, and a type with that machine's variables and outputs.
void addMachine(Compilation& compilation, std::uint32_t component);
void bindSlots(Compilation& compilation, MachineRow& machine);
/// Reports it if the object has no machine of that name.
bool checkHasMachine(Compilation& compilation, std::uint32_t object, std::string_view name);

} // namespace cuewire

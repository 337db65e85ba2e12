#pragma once

#include "cuewire/core/Geometry.h"
#include "cuewire/edit/Draft.h"

namespace cuewire {

// States and transitions. A `parent` or a `source` is a state, or the machine itself.

/// Null unless the address is a machine's, or that of something in one.
AssetPtr machineAt(const Project& project, const Address& address);
/// One state, so that it runs as it is.
Entry newMachine(IdMaker& ids);

/// Where a state is drawn, from its parent's corner.
std::optional<Vector2> positionOf(const Entry& state);
Data asPosition(Vector2 position);

/// The name, or the first of "Name 2", "Name 3"… that no entry of the list has.
std::string freeNameIn(const Entry& machine, Key list, std::string_view name);

void refuseIfMisplaced(Draft& draft, StateKind kind, const Address& parent);
/// Refuses a state that can have no transitions.
Key transitionListOf(Draft& draft, const Address& source);

Address addState(Draft& draft, const Address& parent, std::string_view name, Vector2 position,
                 StateKind kind = StateKind::Plain);
/// A state that started in one of them goes back to starting in its first child.
void nestStates(Draft& draft, std::span<const Address> states, const Address& parent);
void makeInitial(Draft& draft, const Address& state);
/// Refuses a kind that could not keep what the state has.
void setStateKind(Draft& draft, const Address& state, StateKind kind);

/// What sets a transition off: one of Key::Event, Key::After and Key::Finished, or nothing but its conditions.
using TriggerKeys = std::vector<Entry::Setting>;

/// With no target it handles its event and stays. From the machine it is a global one.
Address addTransition(Draft& draft, const Address& source, std::string_view target, const TriggerKeys& trigger);
void setTrigger(Draft& draft, const Address& transition, const TriggerKeys& trigger);
void moveTransition(Draft& draft, const Address& transition, const Address& source);
/// An empty `from` adds a target, and an empty `to` takes one away.
void replaceTarget(Draft& draft, const Address& transition, std::string_view from, std::string_view to);

/// Entries of any kind in one machine. A state takes along those inside it and the transitions that lead only to them.
void removeFromMachine(Draft& draft, std::span<const Address> addresses);

} // namespace cuewire

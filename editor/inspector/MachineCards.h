#pragma once

#include "editor/inspector/Page.h"

namespace cuewire::editor {

/// The machine's own settings, under its title.
void declareMachineSettings(Page& page, Box& box, const Asset& machine);
/// For what is selected in a machine: the page of its state or its transition, or else the machine's.
void declareMachinePage(Page& page, Box& box, const AssetPtr& machine);
/// The id of the state or the transition whose page shows the address; empty for the machine's own page.
Id machinePageOf(const Asset& machine, const Address& address);

/// The transitions of a state or the global ones, in the order that they are asked, with a button for another.
void declareTransitionList(Page& page, Box& box, const WiringPtr& machine, const Entry& source);
/// "Starts in", for a state or the machine.
void declareInitial(Page& page, Box& card, const AssetPtr& machine, const Entry& parent);

/// What a StateMachine component has beyond its properties: the machine, and its slots.
void declareMachineRunner(Page& page, Box& card, const Shown& component);
/// "Object", "Counter".
QString slotTypeLabel(const Entry& slot);

} // namespace cuewire::editor

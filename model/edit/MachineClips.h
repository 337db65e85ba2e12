#pragma once

#include "cuewire/edit/Clips.h"

namespace cuewire {

// What Clips.h does where the entries are in a machine.

/// States come with those inside them. Otherwise it takes those of the first one's kind.
Clip copyFromMachine(const Asset& machine, std::span<const Address> addresses);
/// Transitions among copied states lead to the copies. In another machine, the slots, variables and outputs that the
/// copies use are found by name or else added, and transitions that lead nowhere there are left out. States go beside
/// `into`, transitions on it, and responses into it.
void pasteIntoMachine(Draft& draft, const Clip& clip, const Address& into);

} // namespace cuewire

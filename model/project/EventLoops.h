#pragma once

#include "cuewire/wiring/Wiring.h"

namespace cuewire {

/// One warning for each group of events that can raise each other without end, in any mix of these scenes and prefabs.
std::vector<Problem> findEventLoops(std::span<const WiringPtr> wirings);

} // namespace cuewire

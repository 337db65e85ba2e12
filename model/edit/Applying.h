#pragma once

#include "cuewire/edit/Draft.h"

namespace cuewire {

/// Moves an instance's changes to an inherited entry into the prefab, for every instance to have; on the instance
/// itself, all its overrides. Its place, what names something outside it, and what a parameter sets stay with it.
void applyToPrefab(Draft& draft, const Address& address);

} // namespace cuewire

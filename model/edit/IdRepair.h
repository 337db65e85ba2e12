#pragma once

#include "cuewire/edit/Draft.h"

namespace cuewire {

/// Whether repairIds has anything to do.
bool hasIdTrouble(const Project& project, const Asset& asset);
/// Gives a new id to the file if another has the same, and to each entry whose id is missing, invalid or a repeat.
void repairIds(Draft& draft, const Asset& asset);

} // namespace cuewire

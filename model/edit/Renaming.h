#pragma once

#include "cuewire/edit/Fixes.h"

// Takes new names of component types and their members to every place that uses them, overrides included.

namespace cuewire {

/// `list` is Key::Types for the type's own name, or else one of a declaration's three lists.
void renameUses(Draft& draft, const ComponentType& type, Key list, std::string_view from, std::string_view to);

/// Replaces every former name in the project.
Fix formerNamesFix();

} // namespace cuewire

#pragma once

#include "cuewire/schema/Conflicts.h"

namespace cuewire {

/// Merges what settingsOf gives for three versions of an entry: maps member by member, lists item by item, and values
/// whole. Where both sides changed one thing it is as ours has it, and a conflict is added.
Data mergeSettings(Kind kind, const Data& base, const Data& ours, const Data& theirs, std::vector<Conflict>& conflicts);

/// Whether the members of the map that stands there are settings in their own right, as properties are, and not the
/// parts of one value.
bool holdsSettings(std::span<const std::string> path);
/// Whether the list that stands there has items that go by their names.
bool holdsNamedItems(std::span<const std::string> path);

} // namespace cuewire

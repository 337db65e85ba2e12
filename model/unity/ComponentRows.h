#pragma once

#include "cuewire/unity/Calls.h"

namespace cuewire::unity {

/// What one of Unity's components becomes, each row after the one that holds it. The first is the script itself; its
/// listeners go on a component of their own. Components are left without holder and rank.
std::vector<Row> rowsFor(const Id& id, const Yaml& body, const Hooks& hooks, Hierarchy& hierarchy, Library& library,
                         HookFinder& finder);

} // namespace cuewire::unity

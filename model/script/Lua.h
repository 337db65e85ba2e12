#pragma once

#include "cuewire/runtime/Registry.h"

namespace cuewire {

/// Makes each .lua file a component type, in the projects and worlds that use the registry from now on. Scripts run in
/// a sandbox, so a stranger's project is safe to open.
void addLua(Registry& registry);

/// The built-in components, with Lua: what Cuewire's own programs use.
Registry builtInComponentsWithLua();

} // namespace cuewire

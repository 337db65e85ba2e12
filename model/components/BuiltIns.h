#pragma once

#include "cuewire/runtime/Registry.h"

namespace cuewire {

/// A registry with every built-in component, to which a game adds its own.
Registry builtInComponents();

} // namespace cuewire

#pragma once

#include "cuewire/runtime/Registry.h"

namespace cuewire::test {

/// The components that Cuewire's own programs have.
const Registry& withLua();

} // namespace cuewire::test

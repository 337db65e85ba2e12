#pragma once

#include "cuewire/project/Project.h"
#include "cuewire/runtime/Registry.h"

namespace cuewire::test {

/// By path. In their text, ' stands for ", which keeps JSON readable inside C++.
using Files = std::map<std::string, std::string>;

const Registry& builtIns();

/// A cuewire.json is added if there is none.
Project projectOf(Files files, const Registry& registry = builtIns());
/// Just these files, with their bytes as they are.
Project projectOfBytes(Files files, const Registry& registry = builtIns());

} // namespace cuewire::test

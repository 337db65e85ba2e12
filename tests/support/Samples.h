#pragma once

#include "support/MemoryProject.h"

namespace cuewire::test {

/// By its folder in the repository.
Project projectAt(std::string_view folder, const Registry& registry = builtIns());
Project sampleProject(std::string_view name, const Registry& registry = builtIns());

} // namespace cuewire::test

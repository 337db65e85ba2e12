#pragma once

#include "cuewire/wiring/Compilation.h"

// What is still found, but only by a name that it once had, or only because its type is not fully known.

namespace cuewire {

/// Warns if the type was found by a former name.
void checkTypeName(Compilation& compilation, std::string_view written, const ComponentType& type);

/// The method that the link at hand names, with a warning unless it is listed under that name. Null if there is none.
const MethodInfo* findCalledMethod(Compilation& compilation, const Aim& aim, std::span<const MethodInfo> methods);

} // namespace cuewire

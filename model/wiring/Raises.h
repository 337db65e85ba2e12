#pragma once

#include "cuewire/wiring/Compilation.h"

namespace cuewire {

// Each is false, with the reason reported, if the link cannot run.

bool compileRaise(Compilation& compilation, LinkRow& link);
bool compileFire(Compilation& compilation, LinkRow& link);
/// `callee` names the method or the event in a problem.
bool compileArguments(Compilation& compilation, LinkRow& link, std::span<const Parameter> parameters,
                      std::string_view callee);

} // namespace cuewire

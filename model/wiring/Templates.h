#pragma once

#include "cuewire/wiring/Compilation.h"

namespace cuewire {

/// The compilation's machine with each template's states put inside the state that runs it, with ids of the form
/// STATE/ID and with its slots replaced by what they are bound to. That state also gets the template's `initial` and
/// its global transitions.
const Entry& expandTemplates(Compilation& compilation);

} // namespace cuewire

#pragma once

#include "cuewire/runtime/Channel.h"

namespace cuewire {

/// A step that takes a scene's listener's turn with its rows already looked up, in the memory of the channel's plan.
/// Nothing unless the listener is always ready for another turn, and has at most one simple comparison to make. It
/// records only failures.
std::optional<Step> prepareTurn(Channel& channel, Listener& listener);

} // namespace cuewire

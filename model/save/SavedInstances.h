#pragma once

#include "cuewire/save/SavedValues.h"

namespace cuewire {

/// Only what differs from its wiring, so that a large scene saves small, and later edits to the rest show.
Data savedInstance(Instance& instance, const ValueSaver& saver);

/// Starts an instance that is only just made, as it was. Components hear `onCreate` and `onEnable`, and `onStart` only
/// if they had not started.
void startAsSaved(Instance& instance, const Data& saved, const ValueRestorer& restorer);
/// Once every instance has started: puts back what those hooks may have changed.
void finishAsSaved(Instance& instance, const Data& saved, const ValueRestorer& restorer);

} // namespace cuewire

#pragma once

#include "cuewire/save/SavedValues.h"

namespace cuewire {

/// Only what differs from its wiring, so that a large scene saves small, and later edits to the rest show.
Data savedInstance(Instance& instance, const ValueSaver& saver);

/// Starts an instance that is only just made, as it was. Components hear `onCreate` and `onEnable`, but for those
/// that the project has got since: these are put in `late`, to be woken once all is restored.
void startAsSaved(Instance& instance, const Data& saved, const ValueRestorer& restorer,
                  std::vector<ComponentState*>& late);
/// Once every instance has started: puts back what those hooks may have changed.
void finishAsSaved(Instance& instance, const Data& saved, const ValueRestorer& restorer);

} // namespace cuewire

#pragma once

#include "editor/run/Session.h"

namespace cuewire::editor {

/// Restores a session's breakpoints from the user's own settings, and keeps them there as they change. `settingsKey`
/// gives nothing for a project that has no folder of its own yet.
void keepBreakpoints(Session& session, const std::function<QString()>& settingsKey);

} // namespace cuewire::editor

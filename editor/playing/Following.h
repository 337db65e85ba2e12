#pragma once

#include "cuewire/project/Project.h"
#include "editor/run/Session.h"
#include "editor/ui/Box.h"

// The parts of a declared page that follow a run. `refresh` must declare the page again.

namespace cuewire::editor {

/// Calls `refresh` when the shown values change, for as long as the widget lasts. Asking twice is asking once.
void followValues(QWidget& widget, const Session& session, const std::function<void()>& refresh);

/// "Now", or "Frame 12" while the designer looks back.
QString momentCaption(const Session& session);
/// The value that is shown: its initial one if the run has not touched it.
Value shownValueOf(const Session& session, const Asset& variable);
/// Fields that show a variable's value in the run, and set it there.
void declareVariableNow(Box& row, Session& session, const Asset& variable);

/// A dot that sets and removes a breakpoint. Its right button offers a condition.
void declareBreakpoint(Box& row, const QString& key, Session& session, const Project& project, const Address& address,
                       const std::function<void()>& refresh);

} // namespace cuewire::editor

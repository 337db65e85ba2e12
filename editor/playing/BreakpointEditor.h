#pragma once

#include "cuewire/project/Project.h"
#include "editor/run/Session.h"

#include <QPoint>

class QWidget;

namespace cuewire::editor {

/// Pops up the fields for a breakpoint's condition. Enter, or the button, sets the breakpoint.
void editBreakpoint(QWidget& owner, QPoint at, Session& session, const Project& project, const Address& linkOrEvent);

/// "payload > 10". Empty for one that always stops.
QString breakConditionText(const BreakCondition& condition, const Assets& assets);
/// "Hit", "Score, on Hit → Score · Counter · Add". Empty if it is no longer in the project.
QString breakpointTitle(const Project& project, const Address& linkOrEvent);

} // namespace cuewire::editor

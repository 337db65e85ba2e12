#pragma once

#include "editor/run/Session.h"

class QWidget;

namespace cuewire::editor {

/// Each asks for a file, and says so if it fails.
void saveTraceAs(QWidget& parent, const Session& session);
void openTrace(QWidget& parent, Session& session, const Assets& assets);

} // namespace cuewire::editor

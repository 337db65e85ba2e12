#pragma once

#include "editor/run/Session.h"
#include "editor/ui/Box.h"

namespace cuewire::editor {

/// "Sparks ×3".
QString codeListenerTitle(const CodeListenerState& listener);
/// "priority 5, off"; empty for an ordinary one.
QString codeListenerNote(const CodeListenerState& listener);

/// Those that an attached game has on an event or a variable. `refresh` is called when they change.
void declareCodeListeners(Box& box, const Session& session, const Id& event, const std::function<void()>& refresh);

} // namespace cuewire::editor

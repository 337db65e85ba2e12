#pragma once

#include "editor/document/Document.h"
#include "editor/run/Session.h"

class QWidget;

namespace cuewire::editor {

/// Why the last run cannot become a scenario, or nothing.
QString whyPlayCannotBeSaved(const Session& session);

/// Asks for a name, and makes a scenario that gives the last run's inputs and expects what they lead to. A run that is
/// still going is taken as far as it has come.
void savePlayAsScenario(Document& document, const Session& session, QWidget& anchor);

/// Asks for a name, and makes an empty one for the open scene.
void createScenario(Document& document, QWidget& anchor);

} // namespace cuewire::editor

#pragma once

#include "editor/document/Document.h"

class QWidget;

// Saving as the designer meets it. Each is true if the work is safe, or was knowingly given up.

namespace cuewire::editor {

bool saveProject(Document& document, QWidget& parent);
bool saveProjectAs(Document& document, QWidget& parent);
/// Before closing: asks, if there is anything to lose.
bool settleUnsavedWork(Document& document, QWidget& parent);

} // namespace cuewire::editor

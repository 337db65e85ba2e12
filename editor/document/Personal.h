#pragma once

#include "editor/document/Document.h"

namespace cuewire::editor {

/// The settings key under which this user keeps something about this project, outside its files.
QString personalKey(const Document& document, const char* what);

} // namespace cuewire::editor

#pragma once

#include "editor/document/Document.h"

namespace cuewire::editor {

/// Whether the script's file is in the project's own folder yet.
bool isOnDisk(const Document& document, const Asset& script);

/// In the program that the system has for it. A script that is not on disk yet is saved first, with the project.
void openScript(Document& document, const Asset& script);

} // namespace cuewire::editor

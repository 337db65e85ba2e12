#pragma once

#include "editor/canvas/Diagram.h"

namespace cuewire::editor {

/// The whole diagram, as SVG if the path ends in .svg and otherwise as PNG. Gives why it failed, or nothing.
QString exportDiagram(Diagram diagram, const QString& path);

} // namespace cuewire::editor

#pragma once

#include "editor/canvas/Diagram.h"

namespace cuewire::editor {

/// Leads each wire round the boxes that stand between its ends, or it would seem to start from one of them. In a very
/// large diagram, wires go straight.
void planDetours(Diagram& diagram);

} // namespace cuewire::editor

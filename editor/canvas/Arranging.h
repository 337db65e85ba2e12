#pragma once

#include "editor/canvas/Diagram.h"

namespace cuewire::editor {

/// Lays every node out in columns, so that wires run from left to right and cross little. The same diagram always gets
/// the same layout.
void arrange(Diagram& diagram);

/// Finds a free place for each node that has none, beside what it is wired to. The others do not move.
void placeNewcomers(Diagram& diagram, std::vector<bool> isPlaced);

/// After a node has grown or arrived: pushes down just those that it would cover.
void makeRoomFor(Diagram& diagram, int node);

} // namespace cuewire::editor

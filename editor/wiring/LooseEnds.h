#pragma once

#include "editor/wiring/Connecting.h"

namespace cuewire::editor {

/// For a wire dropped on empty space: searches for its other end, or makes one. `seeksStart` says which end is open.
void offerOtherEnd(Document& document, QWidget& owner, QPoint at, const Hookup& hookup, bool seeksStart);

} // namespace cuewire::editor

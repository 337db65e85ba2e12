#pragma once

#include "cuewire/edit/WiringEdits.h"
#include "editor/inspector/Page.h"

namespace cuewire::editor {

void declareLinks(Page& page, Box& box, const WiringPtr& wiring, Rows links);

/// "+ Response": asks for a target, then for what to do with it, and adds the link in one edit.
void declareAddResponse(Page& page, Box& row, const Shown& holder, const LinkPlace& place, const QString& text);

/// When and to whom a raise goes.
void declareSending(Page& page, Box& box, const Shown& link);

} // namespace cuewire::editor

#pragma once

#include "editor/machine/Statechart.h"

class QPainter;

namespace cuewire::editor {

/// In the chart's own coordinates. What lies outside `area` is skipped, and so is the arrow being dragged.
void paintChart(QPainter& painter, const Statechart& chart, const QRectF& area, int liftedArrow = -1);
/// A line with a head at its end.
void paintArrowLine(QPainter& painter, const QPainterPath& path, const QPen& pen);

} // namespace cuewire::editor

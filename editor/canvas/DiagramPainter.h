#pragma once

#include "editor/canvas/Diagram.h"

#include <QPainter>

#include <set>

namespace cuewire::editor {

inline constexpr qint64 pulseMilliseconds = 650;

/// What is going on over a diagram as it is painted.
struct DiagramMood {
    qint64 now = 0;
    Port hoveredPort = {};
    int hoveredWire = -1;
    /// The wire whose end is being dragged, which is left out.
    int liftedWire = -1;
    /// While a wire is dragged: the ports that would take it. All else is dimmed.
    const std::set<Port>* willing = nullptr;
};

/// In the diagram's own coordinates. What lies outside `area` is skipped, and far out nodes are plain boxes.
void paintDiagram(QPainter& painter, const Diagram& diagram, const QRectF& area, const DiagramMood& mood = {});

/// On one line, ending in an ellipsis if the box is too narrow.
void writeFitted(QPainter& painter, const QRectF& box, const QString& text, const QFont& font, Tone tone,
                 Qt::Alignment side = Qt::AlignLeft);
/// A caption or a count in a rounded frame. It takes more lines rather than be wider than `room`.
void paintChip(QPainter& painter, QPointF centre, const QString& text, Tone edge, Tone ink, double room = 0);
/// A breakpoint's dot.
void paintStopMark(QPainter& painter, QPointF centre);

} // namespace cuewire::editor

#pragma once

#include "editor/ui/Glyph.h"

#include <QPainterPath>

#include <vector>

// Boxes and wires as plain data, and their geometry. Nothing here knows what they stand for.

namespace cuewire::editor {

struct Port {
    static constexpr int header = -1;
    int node = -1;
    int row = header;
    bool isOut = false;

    explicit operator bool() const { return node >= 0; }
    auto operator<=>(const Port&) const = default;
};

struct DiagramRow {
    QString text;
    /// Fainter, after the text.
    QString note = {};
    Tone tone = Tone::Text;
    Tone portTone = Tone::Muted;
    /// Its one port is on the right.
    bool isOut = false;
    /// Nothing is wired to it.
    bool isVacant = false;
};

struct DiagramNode {
    /// The same from one diagram to the next.
    QString key;
    QString title;
    QString subtitle = {};
    Glyph glyph = {};
    /// With a tone it is outlined in that, and has round ends while it has no rows.
    std::optional<Tone> tone = {};
    /// The header's ports.
    bool hasIn = false;
    bool hasOut = false;
    std::vector<DiagramRow> rows = {};
    QString tip = {};
    /// Fainter, at the right of the title.
    QString aside = {};

    QRectF box = {};
    bool isSelected = false;
    bool hasStopMark = false;
    bool isCurrent = false;
};

struct DiagramWire {
    QString key;
    Port from;
    Port to;
    Tone tone = Tone::Muted;
    /// Written on the wire.
    QString caption = {};
    QString tip = {};
    bool isDashed = false;
    /// Its ends can be dragged elsewhere.
    bool isMovable = true;

    bool isSelected = false;
    bool isDim = false;
    bool hasStopMark = false;
    bool isCurrent = false;
    QString badge = {};
    bool hasFailed = false;
    /// The level stretches on which it passes boxes, from the left.
    std::vector<QLineF> detours = {};
    /// In milliseconds on the canvas's clock; negative for never.
    qint64 pulsedAt = -1;
};

struct Diagram {
    std::vector<DiagramNode> nodes;
    std::vector<DiagramWire> wires;

    QPointF placeOf(Port port) const;
    QRectF rowBox(int node, int row) const;
    QPainterPath pathOf(const DiagramWire& wire) const;
    QRectF bounds() const;
    std::vector<Port> portsOf(int node) const;

    /// The one painted last. -1 for none.
    int nodeAt(QPointF point) const;
    /// Port::header above the rows.
    int rowAt(int node, QPointF point) const;
    Port portAt(QPointF point, double reach) const;
    /// The nearest within reach, or -1.
    int wireAt(QPointF point, double reach) const;
};

/// For its title and rows.
QSizeF sizeFor(const DiagramNode& node);
double headerHeightOf(const DiagramNode& node);
QPainterPath curveBetween(QPointF from, QPointF to);

} // namespace cuewire::editor

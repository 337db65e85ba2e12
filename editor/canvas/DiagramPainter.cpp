#include "editor/canvas/DiagramPainter.h"

#include "editor/ui/Strings.h"
#include "editor/ui/TextWidths.h"

#include <QPaintEngine>
#include <QRegularExpression>

namespace cuewire::editor {
namespace {

constexpr double smallestLegibleZoom = 0.42;

/// Broken at spaces. The last line takes all that is left.
QStringList linesWithin(const QString& text, const QFont& font, double width)
{
    constexpr qsizetype mostLines = 5;
    // A comparison's sign stays with the value after it.
    static const QRegularExpression spaces("(?<![=<>]) ");
    QStringList lines;
    for (const QString& word : text.split(spaces)) {
        if (lines.isEmpty() || (lines.size() < mostLines && textWidth(font, lines.back() + ' ' + word) > width))
            lines << word;
        else
            lines.back() += ' ' + word;
    }
    return lines;
}

class DiagramPainter {
public:
    DiagramPainter(QPainter& painter, const Diagram& diagram, const DiagramMood& mood)
        : m_painter(painter), m_diagram(diagram), m_mood(mood), m_zoom(painter.transform().m11()), m_line(lineHeight())
    {
        m_hasFocus = std::ranges::any_of(diagram.wires, [this](const DiagramWire& wire) { return isInFocus(wire); });
        for (QFont* font : {&m_plain, &m_bold, &m_small})
            font->setHintingPreference(QFont::PreferNoHinting);
    }

    void paint(const QRectF& area)
    {
        std::vector<std::pair<int, QPainterPath>> wires;
        for (int wire = 0; wire < std::ssize(m_diagram.wires); ++wire) {
            QPainterPath path = m_diagram.pathOf(m_diagram.wires[wire]);
            if (wire != m_mood.liftedWire && path.controlPointRect().adjusted(-20, -20, 20, 20).intersects(area))
                wires.emplace_back(wire, std::move(path));
        }
        std::ranges::stable_partition(wires,
                                      [this](const auto& wire) { return !isInFocus(m_diagram.wires[wire.first]); });
        for (const auto& [wire, path] : wires)
            paintWire(wire, path);
        for (const auto& [wire, path] : wires)
            paintLabels(m_diagram.wires[wire], path);
        for (int node = 0; node < std::ssize(m_diagram.nodes); ++node) {
            if (m_diagram.nodes[node].box.adjusted(-10, -10, 10, 10).intersects(area))
                paintNode(node);
        }
        m_painter.setOpacity(1);
        for (const auto& [wire, path] : wires)
            paintHandles(m_diagram.wires[wire]);
    }

private:
    bool isInFocus(const DiagramWire& wire) const
    {
        return wire.isSelected || wire.isCurrent || m_diagram.nodes[wire.from.node].isSelected ||
               m_diagram.nodes[wire.to.node].isSelected;
    }
    double pulseOf(const DiagramWire& wire) const
    {
        return wire.pulsedAt < 0
                   ? 0
                   : std::max(0.0, 1 - static_cast<double>(m_mood.now - wire.pulsedAt) / pulseMilliseconds);
    }
    double opacityOf(const DiagramWire& wire) const
    {
        if (m_mood.willing)
            return 0.2;
        if (wire.isSelected || wire.isCurrent || pulseOf(wire) > 0)
            return 1;
        if (wire.isDim)
            return m_hasFocus && isInFocus(wire) ? 0.55 : 0.25;
        return m_hasFocus && !isInFocus(wire) && wire.badge.isEmpty() ? 0.35 : 0.9;
    }
    bool isLegible() const { return m_zoom >= smallestLegibleZoom; }

    void write(const QRectF& box, const QString& text, const QFont& font, Tone tone, Qt::Alignment side = Qt::AlignLeft)
    {
        writeFitted(m_painter, box, text, font, tone, side);
    }

    void paintWire(int index, const QPainterPath& path)
    {
        const DiagramWire& wire = m_diagram.wires[index];
        const double pulse = pulseOf(wire);
        const bool isLit = wire.isSelected || wire.isCurrent || index == m_mood.hoveredWire;
        m_painter.setOpacity(1);
        if (isLit || pulse > 0)
            m_painter.strokePath(
                path, QPen(colorOf(wire.isCurrent ? Tone::Warning : wire.tone, isLit ? 0.3 : 0.35 * pulse), 8));
        // A hairline is several times quicker to paint, and far out it looks the same.
        QPen pen(colorOf(wire.tone, isLit ? 1 : opacityOf(wire)), isLegible() ? 2 : 0);
        if (wire.isDashed)
            pen.setDashPattern({3, 3});
        m_painter.strokePath(path, pen);
        if (pulse > 0) {
            m_painter.setPen(Qt::NoPen);
            m_painter.setBrush(colorOf(Tone::Text));
            m_painter.drawEllipse(path.pointAtPercent(1 - pulse), 4, 4);
        }
    }

    void paintLabels(const DiagramWire& wire, const QPainterPath& whole)
    {
        // Between two boxes there is no room for them.
        const QPainterPath path =
            wire.detours.empty() ? whole : curveBetween(wire.detours.back().p2(), whole.currentPosition());
        const Tone tone = wire.hasFailed ? Tone::Bad : wire.tone;
        m_painter.setOpacity(std::min(1.0, opacityOf(wire) + 0.25));
        if (isLegible() && !wire.caption.isEmpty())
            paintChip(m_painter, path.pointAtPercent(0.5),
                      wire.badge.isEmpty() ? wire.caption : wire.badge + " · " + wire.caption, tone, Tone::Text,
                      path.controlPointRect().width() - m_line * 0.7);
        else if (isLegible() && !wire.badge.isEmpty())
            paintChip(m_painter,
                      m_diagram.placeOf(wire.to) - QPointF(m_line * 1.9, 0) +
                          QPointF(0, wire.to.row == Port::header
                                         ? path.pointAtPercent(0.75).y() - m_diagram.placeOf(wire.to).y()
                                         : 0),
                      wire.badge, tone, tone);
        m_painter.setOpacity(1);
        if (wire.hasStopMark)
            paintStopMark(m_painter, path.pointAtPercent(0.3));
    }

    void paintHandles(const DiagramWire& wire)
    {
        if (!wire.isSelected || !wire.isMovable || m_mood.willing)
            return;
        m_painter.setPen(QPen(colorOf(Tone::Text), 2));
        m_painter.setBrush(colorOf(wire.tone));
        for (const Port end : {wire.from, wire.to})
            m_painter.drawEllipse(m_diagram.placeOf(end), 6, 6);
    }

    void paintHeader(int index)
    {
        const DiagramNode& node = m_diagram.nodes[index];
        const QRectF header = m_diagram.rowBox(index, Port::header).adjusted(m_line * 0.9, 0, -m_line * 0.7, 0);
        node.glyph.paint(m_painter, QRectF(header.topLeft(), QSizeF(m_line, header.height())));
        const QRectF words = header.adjusted(m_line + 6, 7, 0, 0);
        write({words.topLeft(), QSizeF(words.width(), m_line)}, node.title, m_bold, Tone::Text);
        const double titleWidth = textWidth(m_bold, node.title) + 6;
        write({words.topLeft() + QPointF(titleWidth, 0), QSizeF(words.width() - titleWidth, m_line)}, node.aside,
              m_small, Tone::Muted, Qt::AlignRight);
        write({words.topLeft() + QPointF(0, m_line - 1), QSizeF(words.width(), m_line - 2)}, node.subtitle, m_small,
              Tone::Muted);
    }

    void paintRow(int node, int index)
    {
        const DiagramRow& row = m_diagram.nodes[node].rows[index];
        const QRectF box = m_diagram.rowBox(node, index).adjusted(m_line * 0.9, 0, -m_line * 0.9, 0);
        write(box, row.text, m_plain, row.tone, row.isOut ? Qt::AlignRight : Qt::AlignLeft);
        if (!row.note.isEmpty())
            write(box.adjusted(textWidth(m_plain, row.text + "  "), 0, 0, 0), row.note, m_plain, Tone::Muted);
    }

    void paintPort(Port port)
    {
        const DiagramNode& node = m_diagram.nodes[port.node];
        const bool isHeader = port.row == Port::header;
        const QColor color = colorOf(isHeader ? node.tone.value_or(Tone::Muted) : node.rows[port.row].portTone);
        const bool isVacant = isHeader ? !node.tone : node.rows[port.row].isVacant;
        const double radius = port == m_mood.hoveredPort ? 6.5 : 4.2;
        m_painter.setPen(QPen(color, 1.5));
        m_painter.setBrush(isVacant ? colorOf(Tone::Card) : color);
        m_painter.drawEllipse(m_diagram.placeOf(port), radius, radius);
    }

    void paintNode(int index)
    {
        const DiagramNode& node = m_diagram.nodes[index];
        const auto isWilling = [&](Port port) { return !m_mood.willing || m_mood.willing->contains(port); };
        const bool takesWire = isWilling({index, Port::header, false}) || isWilling({index, Port::header, true});
        const double radius = node.tone && node.rows.empty() ? node.box.height() / 2 : 8;
        m_painter.setOpacity(takesWire ? 1 : 0.35);
        if (node.isSelected || node.isCurrent) {
            m_painter.setPen(QPen(colorOf(node.isCurrent ? Tone::Warning : Tone::Accent, 0.45), 7));
            m_painter.setBrush(Qt::NoBrush);
            m_painter.drawRoundedRect(node.box, radius, radius);
        }
        m_painter.setPen(
            QPen(colorOf(node.tone.value_or(node.isSelected ? Tone::Accent : Tone::Border)), isLegible() ? 1.5 : 0));
        m_painter.setBrush(colorOf(Tone::Card));
        m_painter.drawRoundedRect(node.box, radius, radius);
        if (node.hasStopMark)
            paintStopMark(m_painter, node.box.topLeft() + QPointF(radius * 0.4, 3));
        if (!isLegible()) {
            if (m_zoom >= smallestLegibleZoom / 3)
                write(m_diagram.rowBox(index, Port::header).adjusted(8, 0, -8, 0), node.title, m_far, Tone::Text,
                      Qt::AlignHCenter);
            return;
        }
        paintHeader(index);
        for (const Port port : m_diagram.portsOf(index)) {
            m_painter.setOpacity(isWilling(port) ? 1 : 0.35);
            if (port.row != Port::header)
                paintRow(index, port.row);
            paintPort(port);
        }
    }

    QPainter& m_painter;
    const Diagram& m_diagram;
    const DiagramMood& m_mood;
    double m_zoom;
    double m_line;
    bool m_hasFocus = false;
    QFont m_plain = scaledFont(1);
    QFont m_bold = scaledFont(1, QFont::DemiBold);
    QFont m_small = scaledFont(0.86);
    QFont m_far = scaledFont(std::clamp(0.62 / m_zoom, 1.0, 2.8), QFont::DemiBold);
};

} // namespace

void writeFitted(QPainter& painter, const QRectF& box, const QString& text, const QFont& font, Tone tone,
                 Qt::Alignment side)
{
    if (text.isEmpty())
        return;
    // XML cannot hold control characters, U+FFFE or U+FFFF, even escaped.
    static const QRegularExpression controls(R"([\x00-\x1f\x{fffe}\x{ffff}])");
    const bool isXml = painter.paintEngine()->type() == QPaintEngine::SVG;
    const QString shown =
        fittedText(font, isXml ? QString(text).replace(controls, " ") : onOneLine(text), box.width() + 1);
    const double spare = side == Qt::AlignLeft ? 0 : box.width() - textWidth(font, shown);
    painter.setFont(font);
    painter.setPen(colorOf(tone));
    painter.drawText(QPointF(box.left() + (side == Qt::AlignRight ? spare : spare / 2),
                             box.center().y() + QFontMetricsF(font).capHeight() / 2),
                     shown);
}

void paintChip(QPainter& painter, QPointF centre, const QString& text, Tone edge, Tone ink, double room)
{
    constexpr double padding = 6;
    const double line = lineHeight();
    QFont font = scaledFont(0.86);
    font.setHintingPreference(QFont::PreferNoHinting);
    const QStringList lines = linesWithin(text, font, std::clamp(room, line * 5.8, line * 14) - 2 * padding);
    double width = line + 2;
    for (const QString& each : lines)
        width = std::max(width, std::min(textWidth(font, each) + 2 * padding, line * 14));
    QRectF chip(0, 0, width, static_cast<double>(lines.size()) * (line - 2) + 4);
    chip.moveCenter(centre);
    // A dim one fades but for its ground, or wires would run through its words.
    const double opacity = painter.opacity();
    painter.setOpacity(1);
    painter.setPen(QPen(colorOf(edge, opacity), 1));
    painter.setBrush(colorOf(Tone::Canvas));
    painter.drawRoundedRect(chip, line / 2 + 1, line / 2 + 1);
    painter.setOpacity(opacity);
    QRectF row(chip.left() + padding - 1, chip.top() + 2, width - 2 * padding + 2, line - 2);
    for (const QString& each : lines) {
        writeFitted(painter, row, each, font, ink, Qt::AlignHCenter);
        row.translate(0, row.height());
    }
}

void paintStopMark(QPainter& painter, QPointF centre)
{
    painter.setPen(QPen(colorOf(Tone::Canvas), 2));
    painter.setBrush(colorOf(Tone::Bad));
    painter.drawEllipse(centre, 6.5, 6.5);
}

void paintDiagram(QPainter& painter, const Diagram& diagram, const QRectF& area, const DiagramMood& mood)
{
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    DiagramPainter(painter, diagram, mood).paint(area);
}

} // namespace cuewire::editor

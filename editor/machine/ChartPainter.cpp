#include "editor/machine/ChartPainter.h"

#include "editor/canvas/DiagramPainter.h"
#include "editor/commands/MachineOffers.h"
#include "editor/machine/ChartLayout.h"
#include "editor/ui/TextWidths.h"

#include <QPainter>

namespace cuewire::editor {
namespace {

class ChartPainter {
public:
    ChartPainter(QPainter& painter, const Statechart& chart) : m_painter(painter), m_chart(chart), m_line(lineHeight())
    {
    }

    void paintState(int index)
    {
        const ChartState& state = m_chart.states[index];
        const bool isRound =
            (state.kind == StateKind::History || state.kind == StateKind::DeepHistory) && state.lines.empty();
        const double radius = isRound ? titleHeight() / 2 : 9;
        if (state.isSelected || state.isCurrent)
            outline(state.box, radius, QPen(colorOf(state.isCurrent ? Tone::Warning : Tone::Accent, 0.45), 7));
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(colorOf(state.children.empty() ? Tone::Card : Tone::Panel));
        m_painter.drawRoundedRect(state.box, radius, radius);
        if (state.isActive) {
            m_painter.setBrush(colorOf(Tone::Good, state.children.empty() ? 0.26 : 0.07));
            m_painter.drawRoundedRect(state.box, radius, radius);
        }
        QPen edge(colorOf(Tone::Muted, 0.6), state.isActive ? 2.4 : 1.3);
        if (state.isActive || state.isSelected || state.trouble)
            edge.setColor(colorOf(state.isActive ? Tone::Good : state.trouble.value_or(Tone::Accent)));
        if (state.kind == StateKind::Final)
            outline(state.box.adjusted(3.5, 3.5, -3.5, -3.5), radius - 3, edge);
        if (state.parent >= 0 && m_chart.states[state.parent].kind == StateKind::Parallel)
            edge.setDashPattern({4, 3});
        outline(state.box, radius, edge);
        paintHead(index);
        if (state.isInitial)
            paintInitialMark(state.box.topLeft() + QPointF(0, titleHeight() / 2));
        if (state.hasStopMark)
            paintStopMark(m_painter, state.box.topLeft() + QPointF(3, 3));
    }

    void paintArrow(const ChartArrow& arrow)
    {
        if (arrow.isSelected || arrow.isLast)
            m_painter.strokePath(arrow.path, QPen(colorOf(toneOfArrow(arrow), 0.3), 8));
        QPen pen(colorOf(toneOfArrow(arrow)), arrow.isSelected || arrow.isLast ? 2.2 : 1.5);
        if (arrow.isDashed)
            pen.setDashPattern({3, 3});
        paintArrowLine(m_painter, arrow.path, pen);
    }

    void paintLabel(const ChartArrow& arrow)
    {
        QRectF box = arrow.labelBox;
        const double radius = arrow.from < 0 ? 3 : box.height() / 2;
        const bool isPlain = toneOfArrow(arrow) == Tone::Muted;
        m_painter.setPen(QPen(colorOf(toneOfArrow(arrow), isPlain ? 0.55 : 1), isPlain ? 1 : 1.6));
        m_painter.setBrush(colorOf(arrow.from < 0 ? Tone::Selection : Tone::Canvas));
        m_painter.drawRoundedRect(box, radius, radius);
        box.adjust(m_line * 0.4, 0, -m_line * 0.4, 0);
        arrow.glyph.paint(m_painter, {box.topLeft(), QSizeF(m_line * 0.85, box.height())});
        writeFitted(m_painter, box.adjusted(arrow.glyph ? m_line : 0, 0, 0, 0), arrow.label, m_small, Tone::Text);
        if (arrow.hasStopMark)
            paintStopMark(m_painter, arrow.labelBox.topLeft() + QPointF(2, 2));
        if (!arrow.count.isEmpty())
            paintChip(m_painter, arrow.labelBox.topRight() + QPointF(2, -4), arrow.count, Tone::Good, Tone::Good);
        if (!arrow.isSelected || arrow.path.isEmpty())
            return;
        m_painter.setPen(QPen(colorOf(Tone::Text), 1.5));
        m_painter.setBrush(Qt::NoBrush);
        for (const double end : {0, 1})
            m_painter.drawEllipse(arrow.path.pointAtPercent(end), 5, 5);
    }

private:
    static Tone toneOfArrow(const ChartArrow& arrow)
    {
        if (arrow.isCurrent || arrow.isLast)
            return arrow.isCurrent ? Tone::Warning : Tone::Good;
        return arrow.isSelected && arrow.tone == Tone::Muted ? Tone::Accent : arrow.tone;
    }

    static Glyph glyphOfState(const ChartState& state)
    {
        if (state.trouble)
            return {state.trouble == Tone::Bad ? "error" : "warning", *state.trouble};
        if (state.isActive)
            return {"play", Tone::Good};
        return infoFor(state.kind).glyph;
    }

    void outline(const QRectF& box, double radius, const QPen& pen)
    {
        m_painter.setPen(pen);
        m_painter.setBrush(Qt::NoBrush);
        m_painter.drawRoundedRect(box, radius, radius);
    }

    void paintHead(int index)
    {
        const ChartState& state = m_chart.states[index];
        const QRectF title = m_chart.titleBox(index).adjusted(m_line * 0.65, 0, -m_line * 0.6, 0);
        glyphOfState(state).paint(m_painter, {title.topLeft(), QSizeF(m_line, title.height())});
        writeFitted(m_painter, title.adjusted(m_line + 6, 0, 0, 0), state.name, m_title, Tone::Text);
        if (state.kind == StateKind::Parallel)
            writeFitted(m_painter, title, QObject::tr("parallel"), m_small, Tone::Muted, Qt::AlignRight);
        m_painter.setPen(QPen(colorOf(Tone::Muted, 0.25), 1));
        if (!state.lines.empty() || !state.children.empty())
            m_painter.drawLine(QLineF(title.bottomLeft(), title.bottomRight()));
        for (int row = 0; row < std::ssize(state.lines); ++row) {
            const ChartLine& line = state.lines[row];
            QRectF box = m_chart.lineBox(index, row);
            if (line.isSelected || line.isLast)
                m_painter.fillRect(box, colorOf(line.isLast ? Tone::Good : Tone::Accent, 0.3));
            if (line.hasStopMark)
                paintStopMark(m_painter, {state.box.left(), box.center().y()});
            box.adjust(m_line * 0.45, 0, -m_line * 0.3, 0);
            writeFitted(m_painter, box, line.lead, m_small, Tone::Muted);
            writeFitted(m_painter, box.adjusted(textWidth(m_small, line.lead + "  "), 0, 0, 0), line.text, m_small,
                        line.tone);
        }
    }

    void paintInitialMark(QPointF at)
    {
        QPainterPath path(at - QPointF(m_line * 1.25, 0));
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(colorOf(Tone::Text));
        m_painter.drawEllipse(path.currentPosition(), 4, 4);
        path.lineTo(at);
        paintArrowLine(m_painter, path, QPen(colorOf(Tone::Text), 1.5));
    }

    QPainter& m_painter;
    const Statechart& m_chart;
    double m_line;
    QFont m_title = chartTitleFont();
    QFont m_small = chartSmallFont();
};

} // namespace

void paintArrowLine(QPainter& painter, const QPainterPath& path, const QPen& pen)
{
    if (path.isEmpty())
        return;
    painter.strokePath(path, pen);
    const QPointF tip = path.pointAtPercent(1);
    const double back = QLineF(tip, path.pointAtPercent(0.95)).angle();
    painter.setPen(Qt::NoPen);
    painter.setBrush(pen.color());
    painter.drawPolygon(
        QPolygonF({tip, tip + QLineF::fromPolar(10, back - 24).p2(), tip + QLineF::fromPolar(10, back + 24).p2()}));
}

void paintChart(QPainter& painter, const Statechart& chart, const QRectF& area, int liftedArrow)
{
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    ChartPainter parts(painter, chart);
    // The selected ones last, as they may be dragged over the others.
    for (const bool selected : {false, true}) {
        for (int state = 0; state < std::ssize(chart.states); ++state) {
            if (chart.isInSelection(state) == selected &&
                chart.states[state].box.adjusted(-40, -10, 10, 10).intersects(area))
                parts.paintState(state);
        }
    }
    for (const auto paint : {&ChartPainter::paintArrow, &ChartPainter::paintLabel}) {
        for (int index = 0; index < std::ssize(chart.arrows); ++index) {
            const ChartArrow& arrow = chart.arrows[index];
            if (index != liftedArrow && (arrow.path.controlPointRect() | arrow.labelBox).intersects(area))
                (parts.*paint)(arrow);
        }
    }
}

} // namespace cuewire::editor

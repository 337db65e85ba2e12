#include "editor/canvas/Viewport.h"

#include "editor/ui/Controls.h"

#include <QPainter>
#include <QResizeEvent>

namespace cuewire::editor {

constexpr double leastZoomOfAll = 0.03;
constexpr double mostZoom = 2.5;

Viewport::Viewport()
{
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setMinimumSize(lineHeight() * 14, lineHeight() * 8);
    m_edgePanning.setInterval(33);
    connect(&m_edgePanning, &QTimer::timeout, this, &Viewport::panNearEdges);
}

QTransform Viewport::camera() const
{
    return {m_zoom,
            0,
            0,
            m_zoom,
            std::round(width() / 2.0 - m_centre.x() * m_zoom),
            std::round(height() / 2.0 - m_centre.y() * m_zoom)};
}

void Viewport::fit(double leastZoom, std::optional<QPointF> focus)
{
    const double margin = lineHeight() * 1.5;
    const QRectF all = diagram.bounds().adjusted(-margin, -margin, margin, margin);
    m_zoom =
        std::clamp(std::min(width() / all.width(), height() / all.height()), std::max(leastZoom, leastZoomOfAll), 1.0);
    const QSizeF half = QSizeF(size()) / m_zoom / 2;
    const auto within = [](double wish, double low, double high, double reach) {
        return high - low <= 2 * reach ? (low + high) / 2 : std::clamp(wish, low + reach, high - reach);
    };
    const QPointF wish = focus.value_or(all.topLeft());
    m_centre = {within(wish.x(), all.left(), all.right(), half.width()),
                within(wish.y(), all.top(), all.bottom(), half.height())};
    m_focus = focus;
    m_fitsTo = leastZoom;
    update();
}

void Viewport::bringIntoView(const QRectF& area)
{
    // A view that the designer has not moved goes on showing as much as it can.
    if (m_fitsTo && !visibleArea().contains(area))
        fit(*m_fitsTo, area.center());
    if (visibleArea().contains(area))
        return;
    holdView();
    const QSizeF half = visibleArea().size() / 2 - QSizeF(1, 1) * lineHeight() * 2;
    const auto nearest = [](double centre, double low, double high, double reach) {
        return high - low > 2 * reach ? (low + high) / 2 : std::clamp(centre, high - reach, low + reach);
    };
    // What is partly in view needs only a nudge; what is not goes to the middle, where its wires show too.
    m_centre = !visibleArea().intersects(area)
                   ? area.center()
                   : QPointF(nearest(m_centre.x(), area.left(), area.right(), half.width()),
                             nearest(m_centre.y(), area.top(), area.bottom(), half.height()));
    update();
}

void Viewport::panBy(QPointF inWidget)
{
    holdView();
    m_centre -= inWidget / m_zoom;
    update();
}

void Viewport::zoomAt(QPointF inWidget, double factor)
{
    const QPointF fixed = toDiagram(inWidget);
    m_zoom = std::clamp(m_zoom * factor, leastZoomOfAll, mostZoom);
    panBy(inWidget - toWidget(fixed));
}

void Viewport::paintDropRing(QPainter& painter, const QRectF& inDiagram) const
{
    painter.setPen(QPen(colorOf(Tone::Good), 2));
    painter.setBrush(Qt::NoBrush);
    painter.drawRoundedRect(camera().mapRect(inDiagram).adjusted(-3, -3, 3, 3), 10, 10);
}

void Viewport::paintBubble(QPainter& painter, const QString& text, Tone edge) const
{
    QRectF bubble =
        painter.boundingRect(QRectF(m_pointer + QPointF(20, 22), QSizeF(lineHeight() * 17, 0)), Qt::TextWordWrap, text);
    bubble.moveRight(std::min(bubble.right(), width() - 12.0));
    bubble.moveBottom(std::min(bubble.bottom(), height() - 10.0));
    painter.setPen(colorOf(edge));
    painter.setBrush(colorOf(Tone::Card));
    painter.drawRoundedRect(bubble.adjusted(-8, -6, 8, 6), 6, 6);
    painter.setPen(colorOf(Tone::Text));
    painter.drawText(bubble, Qt::TextWordWrap, text);
}

void Viewport::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    paintGround(painter);
    painter.setTransform(camera());
    paintParts(painter);
    painter.resetTransform();
    painter.setFont(font());
    paintOverlay(painter);
    if (m_gesture == Gesture::Band) {
        painter.setPen(colorOf(Tone::Accent));
        painter.setBrush(colorOf(Tone::Accent, 0.12));
        painter.drawRect(QRectF(pressedAt(), m_pointer));
    }
    const int top = diagram.nodes.empty() ? 0 : height() - lineHeight() * 4;
    paintHint(painter, rect().adjusted(0, top, -qRound(minimapBox().width()), 0), m_hint);
    paintMinimap(painter);
}

void Viewport::resizeEvent(QResizeEvent* event)
{
    QRectF seenBefore({}, QSizeF(event->oldSize()) / m_zoom);
    seenBefore.moveCenter(m_centre);
    if (m_fitsTo)
        fit(*m_fitsTo, m_focus);
    else if (seenBefore.contains(diagram.bounds()) && !visibleArea().contains(diagram.bounds()))
        fit();
}

void Viewport::paintGround(QPainter& painter) const
{
    painter.fillRect(rect(), colorOf(Tone::Canvas));
    double step = lineHeight() * 1.5 * m_zoom;
    while (step < lineHeight())
        step *= 2;
    const QPointF origin = toWidget({});
    const QColor dot = colorOf(Tone::Border);
    for (int row = 0; row <= height() / step + 1; ++row) {
        for (int column = 0; column <= width() / step + 1; ++column)
            painter.fillRect(qRound(std::fmod(origin.x(), step) + column * step),
                             qRound(std::fmod(origin.y(), step) + row * step), 1, 1, dot);
    }
}

QRectF Viewport::minimapBox() const
{
    if (diagram.nodes.empty() || visibleArea().contains(diagram.bounds()))
        return {};
    const QSizeF size = QSizeF(1, 0.64) * std::min(lineHeight() * 7.5, width() / 5.5);
    return {QPointF(width() - size.width() - 8.5, height() - size.height() - 8.5), size};
}

QTransform Viewport::minimapCamera() const
{
    const QRectF box = minimapBox().adjusted(5, 5, -5, -5);
    const QRectF all = diagram.bounds();
    const double scale = std::min(box.width() / all.width(), box.height() / all.height());
    return QTransform()
        .translate(box.center().x(), box.center().y())
        .scale(scale, scale)
        .translate(-all.center().x(), -all.center().y());
}

void Viewport::paintMinimap(QPainter& painter) const
{
    const QRectF box = minimapBox();
    if (box.isEmpty())
        return;
    painter.setPen(colorOf(Tone::Border));
    painter.setBrush(colorOf(Tone::Panel, 0.94));
    painter.drawRoundedRect(box, 6, 6);
    const QTransform small = minimapCamera();
    for (const DiagramNode& node : diagram.nodes)
        painter.fillRect(small.mapRect(node.box),
                         colorOf(node.isSelected ? Tone::Text : node.tone.value_or(Tone::Muted), 0.7));
    painter.setPen(colorOf(Tone::Accent));
    painter.setBrush(colorOf(Tone::Accent, 0.1));
    painter.drawRect(small.mapRect(visibleArea()) & box.adjusted(2, 2, -2, -2));
}

void Viewport::lookAtMinimap(QPointF inWidget)
{
    if (!minimapBox().isEmpty())
        panBy((m_centre - minimapCamera().inverted().map(inWidget)) * m_zoom);
}

} // namespace cuewire::editor

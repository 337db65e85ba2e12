#include "editor/trace/TimelineBar.h"

#include "editor/ui/Strings.h"
#include "editor/ui/Theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace cuewire::editor {

TimelineBar::TimelineBar(Session& session) : m_session(session)
{
    setObjectName("timeline");
    setAccessibleName(tr("Timeline"));
    setToolTip(plainTip(tr("Drag to see the stage and the values as they were. The arrow keys go frame by frame, with "
                           "Shift from raise to raise.")));
    setFocusPolicy(Qt::StrongFocus);
    setCursor(Qt::PointingHandCursor);
    setFixedHeight(lineHeight() + 4);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    connect(&session, &Session::pictureChanged, this, [this] {
        if (m_session.isPaused() || m_session.frame() % 4 == 0)
            update();
    });
    connect(&session, &Session::stateChanged, this, qOverload<>(&QWidget::update));
}

QRectF TimelineBar::track() const
{
    return {lineHeight() / 2.0, height() / 2.0 - 2, width() - 1.0 * lineHeight(), 4};
}

std::uint32_t TimelineBar::lastFrame() const
{
    const auto& snapshots = m_session.history().snapshots();
    return snapshots.empty() ? 0 : snapshots.back().frame;
}

QPoint TimelineBar::pointOf(std::uint32_t frame) const
{
    const double share = lastFrame() == 0 ? 1 : static_cast<double>(frame) / lastFrame();
    return QPointF(track().left() + share * track().width(), height() / 2.0).toPoint();
}

std::uint32_t TimelineBar::frameAt(double x) const
{
    return static_cast<std::uint32_t>(
        std::lround(std::clamp((x - track().left()) / track().width(), 0.0, 1.0) * lastFrame()));
}

std::uint32_t TimelineBar::frameNear(double x) const
{
    const auto& ticks = m_session.history().ticks();
    const auto distance = [&](const History::Tick& tick) { return std::abs(pointOf(tick.frame).x() - x); };
    const auto nearest = std::ranges::min_element(ticks, {}, distance);
    return nearest != ticks.end() && distance(*nearest) <= 3 && x < track().right() ? nearest->frame : frameAt(x);
}

void TimelineBar::paintTicks(QPainter& painter) const
{
    int last = -width();
    for (const History::Tick& tick : m_session.history().ticks()) {
        const int x = pointOf(tick.frame).x();
        if (x - last < 3 && !tick.isError)
            continue;
        last = x;
        const int half = lineHeight() * (tick.isError ? 5 : 3) / 8;
        painter.fillRect(
            x - 1, height() / 2 - half, 2, half * 2,
            colorOf(tick.isError ? Tone::Bad : toneOf(tick.payload), tick.frame > m_session.frame() ? 0.35 : 1));
    }
}

void TimelineBar::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colorOf(Tone::Border));
    painter.drawRoundedRect(track(), 2, 2);
    paintTicks(painter);
    const double radius = lineHeight() * 0.36;
    painter.setBrush(colorOf(m_session.isLookingBack() ? Tone::Warning : Tone::Text));
    painter.setPen(QPen(colorOf(hasFocus() ? Tone::Accent : Tone::Panel), 2));
    painter.drawEllipse(QPointF(pointOf(m_session.frame()).x(), height() / 2.0), radius, radius);
}

void TimelineBar::mousePressEvent(QMouseEvent* event)
{
    if (event->button() == Qt::LeftButton)
        m_session.lookAt(frameNear(event->position().x()));
}

void TimelineBar::mouseMoveEvent(QMouseEvent* event)
{
    if (event->buttons().testFlag(Qt::LeftButton))
        m_session.lookAt(frameAt(event->position().x()));
}

void TimelineBar::keyPressEvent(QKeyEvent* event)
{
    const History& history = m_session.history();
    const bool back = event->key() == Qt::Key_Left;
    if (event->key() == Qt::Key_Home || event->key() == Qt::Key_End)
        return m_session.lookAt(event->key() == Qt::Key_Home ? 0 : lastFrame());
    if (history.snapshots().empty() || (!back && event->key() != Qt::Key_Right))
        return QWidget::keyPressEvent(event);

    const std::size_t place = history.placeOf(m_session.frame());
    const std::uint32_t next = history.snapshots()[std::min(place + 1, history.snapshots().size() - 1)].frame;
    if (!event->modifiers().testFlag(Qt::ShiftModifier))
        return m_session.lookAt(back ? history.snapshots()[place - (place > 0 ? 1 : 0)].frame : next);
    const auto& ticks = history.ticks();
    const auto tick = std::ranges::lower_bound(ticks, back ? m_session.frame() : next, {}, &History::Tick::frame);
    if (back)
        m_session.lookAt(tick == ticks.begin() ? 0 : std::prev(tick)->frame);
    else
        m_session.lookAt(tick == ticks.end() ? lastFrame() : tick->frame);
}

} // namespace cuewire::editor

#include "editor/watch/Plot.h"

#include "editor/ui/Theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace cuewire::editor {

std::optional<double> heightOf(const Value& value)
{
    if (const auto* whole = value.as<std::int64_t>())
        return static_cast<double>(*whole);
    if (const auto* flag = value.as<bool>())
        return *flag ? 1 : 0;
    const auto* number = value.as<double>();
    return number && std::isfinite(*number) ? std::optional(*number) : std::nullopt;
}

Plot::Plot(Session& session) : m_session(session)
{
    setFixedHeight(controlHeight());
    setMinimumWidth(lineHeight() * 4);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    connect(&session, &Session::pictureChanged, this, [this] {
        if (m_session.frame() % 12 == 0)
            update();
    });
}

void Plot::set(const Id& variable, const Value& initial)
{
    m_variable = variable;
    m_initial = initial;
    update();
}

QList<QPointF> Plot::steps() const
{
    QList<QPointF> points;
    const void* before = this;
    for (const Snapshot& snapshot : m_session.history().snapshots()) {
        if (std::exchange(before, snapshot.variables.get()) == snapshot.variables.get())
            continue;
        const Value* value = snapshot.variable(m_variable);
        if (const auto height = heightOf(value ? *value : m_initial);
            height && (points.isEmpty() || points.last().y() != *height))
            points << QPointF(snapshot.frame, *height);
    }
    return points;
}

QRectF Plot::area() const
{
    return QRectF(rect()).adjusted(3, 3.5, -lineHeight() * 2.4, -3.5);
}

void Plot::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colorOf(Tone::Field));
    painter.drawRoundedRect(rect(), 4, 4);
    const QList<QPointF> points = steps();
    if (points.isEmpty())
        return;
    const auto [low, high] = std::ranges::minmax(points, {}, &QPointF::y);
    const double last = std::max(1U, m_session.history().snapshots().back().frame);
    const double range = high.y() / 2 - low.y() / 2;
    const QRectF box = area();
    const auto xOf = [&](double frame) { return box.left() + frame / last * box.width(); };
    QPolygonF line;
    for (const QPointF& point : points) {
        if (!line.isEmpty())
            line << QPointF(xOf(point.x()), line.last().y());
        line << QPointF(xOf(point.x()),
                        box.bottom() - (range > 0 ? (point.y() / 2 - low.y() / 2) / range : 0.5) * box.height());
    }
    line << QPointF(box.right(), line.last().y());
    // A wider pen takes Qt far longer over thousands of points.
    painter.setPen(QPen(colorOf(toneOf(m_initial.type())), line.size() < 200 ? 1.5 : 0));
    painter.drawPolyline(line);
    if (m_session.isLookingBack())
        painter.fillRect(QRectF(xOf(m_session.frame()) - 0.75, 0, 1.5, height()), colorOf(Tone::Warning));
    if (range > 0 && m_initial.type() != Type::Bool) {
        painter.setFont(scaledFont(0.7));
        painter.setPen(colorOf(Tone::Muted));
        const QRectF labels(box.right() + 4, 0, width() - box.right() - 7, height());
        painter.drawText(labels, Qt::AlignRight | Qt::AlignTop, QString::number(high.y(), 'g', 4));
        painter.drawText(labels, Qt::AlignRight | Qt::AlignBottom, QString::number(low.y(), 'g', 4));
    }
}

void Plot::mousePressEvent(QMouseEvent* event)
{
    mouseMoveEvent(event);
}

void Plot::mouseMoveEvent(QMouseEvent* event)
{
    const auto& snapshots = m_session.history().snapshots();
    const double share = std::clamp((event->position().x() - area().left()) / area().width(), 0.0, 1.0);
    if (!snapshots.empty() && event->buttons().testFlag(Qt::LeftButton))
        m_session.lookAt(static_cast<std::uint32_t>(std::lround(share * snapshots.back().frame)));
}

} // namespace cuewire::editor

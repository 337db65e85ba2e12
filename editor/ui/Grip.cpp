#include "editor/ui/Grip.h"

#include "editor/ui/Theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace cuewire::editor {
namespace {

class GapMark : public QWidget {
public:
    using QWidget::QWidget;

protected:
    void paintEvent(QPaintEvent* /*event*/) override { QPainter(this).fillRect(rect(), colorOf(Tone::Accent)); }
};

} // namespace

Grip::Grip(QWidget& card) : m_card(card)
{
    setCursor(Qt::SizeVerCursor);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    setToolTip(QObject::tr("Drag to change the order"));
}

void Grip::set(int list, QString name, Dropped onDrop)
{
    m_list = list;
    m_name = std::move(name);
    m_onDrop = std::move(onDrop);
}

QSize Grip::sizeHint() const
{
    return {lineHeight() * 2 / 3, lineHeight()};
}

void Grip::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colorOf(Tone::Muted));
    const double step = lineHeight() / 4.0;
    for (const double x : {-0.5, 0.5}) {
        for (const double y : {-1.0, 0.0, 1.0})
            painter.drawEllipse(QRectF(rect()).center() + QPointF(x, y) * step, step / 3.5, step / 3.5);
    }
}

std::optional<Grip::Gap> Grip::gapAt(QPointF onScreen) const
{
    const QWidget& column = *m_card.parentWidget();
    std::vector<const Grip*> grips;
    for (const QWidget* widget : column.findChildren<QWidget*>()) {
        if (const auto* grip = dynamic_cast<const Grip*>(widget); grip && grip->isVisible() && grip->m_list == m_list)
            grips.push_back(grip);
    }
    std::ranges::sort(grips, {}, [](const Grip* grip) { return grip->m_card.y(); });
    const double y = column.mapFromGlobal(onScreen).y();
    // A card's place is taken once the pointer passes its grip, however tall the card is.
    const auto next = std::ranges::find_if(grips, [&](const Grip* grip) {
        const int top = grip->mapTo(&column, QPoint()).y();
        return y < (grip->m_card.y() < m_card.y() ? top + grip->height() : top);
    });
    if (grips.empty() || (next != grips.end() && *next == this) || (next != grips.begin() && *std::prev(next) == this))
        return std::nullopt;
    return next == grips.end() ? Gap{{}, grips.back()->m_card.geometry().bottom()}
                               : Gap{(*next)->m_name, (*next)->m_card.y()};
}

void Grip::mousePressEvent(QMouseEvent* event)
{
    if (event->button() == Qt::LeftButton && !m_mark)
        m_mark = new GapMark(m_card.parentWidget());
}

void Grip::mouseMoveEvent(QMouseEvent* event)
{
    if (!m_mark)
        return;
    const auto gap = gapAt(event->globalPosition());
    m_mark->setVisible(gap.has_value());
    if (gap)
        m_mark->setGeometry(m_card.x(), gap->y - 1, m_card.width(), 3);
}

void Grip::mouseReleaseEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton || !m_mark)
        return;
    delete m_mark.data();
    if (const auto gap = gapAt(event->globalPosition())) {
        // A copy, since the change declares this again.
        const Dropped onDrop = m_onDrop;
        onDrop(gap->before);
    }
}

void Grip::hideEvent(QHideEvent* /*event*/)
{
    if (m_mark)
        m_mark->deleteLater();
    m_mark.clear();
}

} // namespace cuewire::editor

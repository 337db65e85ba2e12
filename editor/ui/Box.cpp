#include "editor/ui/Box.h"

#include "editor/ui/Strings.h"

#include <QPainter>

namespace cuewire::editor {

Box::Box(QBoxLayout::Direction direction, QWidget* parent) : QWidget(parent), m_layout(new QBoxLayout(direction, this))
{
    m_layout->setContentsMargins(0, 0, 0, 0);
    m_layout->setSpacing(direction == QBoxLayout::TopToBottom ? 5 : 4);
}

void Box::declare(const std::function<void(Box&)>& contents)
{
    m_next = 0;
    contents(*this);
    QWidget* lastInTabOrder = nullptr;
    finish(lastInTabOrder);
}

QString Box::unusedKey(QString key) const
{
    // A damaged file can give two entries one id.
    while (m_byKey.contains(key) && m_layout->indexOf(m_byKey[key]) < m_next)
        key += '+';
    return key;
}

void Box::place(const QString& key, QWidget& widget)
{
    m_byKey[key] = &widget;
    widget.setObjectName(key);
    if (const QLayoutItem* there = m_layout->itemAt(m_next); !there || there->widget() != &widget) {
        m_layout->removeWidget(&widget);
        m_layout->insertWidget(m_next, &widget);
    }
    ++m_next;
    if (auto* box = dynamic_cast<Box*>(&widget)) {
        box->m_next = 0;
        box->m_captionWidth = m_captionWidth;
    }
}

void Box::finish(QWidget*& lastInTabOrder)
{
    while (m_layout->count() > m_next) {
        const std::unique_ptr<QLayoutItem> stale(m_layout->takeAt(m_next));
        QWidget* widget = stale->widget();
        if (m_byKey.value(widget->objectName()) == widget)
            m_byKey.remove(widget->objectName());
        widget->hide();
        widget->deleteLater();
    }
    for (int i = 0; i < m_next; ++i) {
        QWidget* widget = m_layout->itemAt(i)->widget();
        if (auto* box = dynamic_cast<Box*>(widget)) {
            box->finish(lastInTabOrder);
        } else if ((widget->focusPolicy() & Qt::TabFocus) != 0) {
            if (lastInTabOrder && lastInTabOrder->nextInFocusChain() != widget)
                setTabOrder(lastInTabOrder, widget);
            lastInTabOrder = widget;
        }
        widget->show();
    }
}

Box& Box::row(const QString& key)
{
    return item<Box>(key, QBoxLayout::LeftToRight);
}

Box& Box::column(const QString& key)
{
    return item<Box>(key, QBoxLayout::TopToBottom);
}

Box& Box::card(const QString& key, Tone ground, std::optional<Tone> edge)
{
    Box& box = column(key);
    const int margin = ground == Tone::Card ? 8 : 6;
    box.m_layout->setContentsMargins(margin, 6, margin, 7);
    box.setGround(ground, edge, 7);
    return box;
}

Box& Box::captioned(const QString& key, const QString& caption, const QString& tip, Tone tone)
{
    Box& box = row(key);
    TextLabel& label = box.text("caption", caption, tone, TextLabel::Style::Elided);
    label.setFixedSize(qRound(m_captionWidth * lineHeight()), controlHeight());
    label.setToolTip(plainTip(tip.isEmpty() ? caption : caption + ": " + tip));
    box.m_layout->setAlignment(&label, Qt::AlignTop);
    return box;
}

TextLabel& Box::text(const QString& key, const QString& text, Tone tone, TextLabel::Style style)
{
    return item<TextLabel>(key, style).set(text, tone);
}

FlatButton& Box::button(const QString& key, FlatButton::Style style, const QString& text, Glyph glyph, Tone tone)
{
    auto& button = item<FlatButton>(key, style);
    if (button.buttonStyle() != style)
        button.restyle(style);
    return button.set(text, std::move(glyph), tone);
}

FlatButton& Box::check(const QString& key, const QString& text, bool checked, const std::function<void(bool)>& onToggle)
{
    FlatButton& box = button(key, FlatButton::Style::Check, text);
    box.setChecked(checked);
    // The tick shows what the project says, so it goes back until the change has come round.
    return box.onClick([&box, onToggle] {
        const bool wanted = box.isChecked();
        box.setChecked(!wanted);
        onToggle(wanted);
    });
}

void Box::stretch(const QString& key)
{
    item<QWidget>(key);
    weigh(1);
}

void Box::weigh(int weight)
{
    m_layout->setStretch(m_next - 1, weight);
}

void Box::setGround(Tone ground, std::optional<Tone> edge, int radius)
{
    if (m_ground != ground || m_edge != edge)
        update();
    m_ground = ground;
    m_edge = edge;
    m_radius = radius;
}

void Box::paintEvent(QPaintEvent* /*event*/)
{
    if (!m_ground)
        return;
    QPainter painter(this);
    if (m_radius == 0 && !m_edge)
        return painter.fillRect(rect(), colorOf(*m_ground));
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(colorOf(*m_ground));
    painter.setPen(m_edge ? colorOf(*m_edge) : colorOf(Tone::Border, currentTheme() == Theme::Light ? 0.7 : 0.25));
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), m_radius, m_radius);
}

} // namespace cuewire::editor

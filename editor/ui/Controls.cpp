#include "editor/ui/Controls.h"

#include "editor/ui/Input.h"
#include "editor/ui/Strings.h"
#include "editor/ui/TextWidths.h"

#include <QAction>
#include <QKeyEvent>
#include <QPainter>
#include <QTimer>

namespace cuewire::editor {

constexpr int buttonPadding = 7;
constexpr int glyphGap = 5;

TextLabel::TextLabel(Style style, QWidget* parent) : QLabel(parent), m_style(style)
{
    setTextFormat(Qt::PlainText);
    setWordWrap(style == Style::Wrapped);
    if (style == Style::Heading)
        setFont(scaledFont(0.86, QFont::DemiBold));
    else if (style == Style::Title)
        setFont(scaledFont(1, QFont::DemiBold));
}

TextLabel& TextLabel::set(const QString& text, Tone tone)
{
    setText(m_style == Style::Heading ? text.toUpper() : text);
    if (std::exchange(m_tone, tone) != tone)
        update();
    return *this;
}

QSize TextLabel::minimumSizeHint() const
{
    return {lineHeight(), m_style == Style::Wrapped ? lineHeight() : QLabel::minimumSizeHint().height()};
}

void TextLabel::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setPen(colorOf(m_tone));
    if (m_style == Style::Wrapped)
        painter.drawText(contentsRect(), static_cast<int>(alignment()) | Qt::TextWordWrap, text());
    else
        painter.drawText(contentsRect(), static_cast<int>(alignment()),
                         fittedText(font(), onOneLine(text()), contentsRect().width() + 1));
}

FlatButton::FlatButton(Style style, QWidget* parent) : QAbstractButton(parent), m_style(style)
{
    setAttribute(Qt::WA_Hover);
    restyle(style);
    // The action may replace itself as it runs.
    connect(this, &QAbstractButton::clicked, this, [this] {
        if (const auto action = m_action)
            action();
    });
}

void FlatButton::restyle(Style style)
{
    m_style = style;
    setCheckable(style == Style::Check);
    setFocusPolicy(style == Style::Quiet ? Qt::TabFocus : Qt::StrongFocus);
    setSizePolicy(style == Style::Choice ? QSizePolicy::Expanding : QSizePolicy::Maximum, QSizePolicy::Fixed);
    setCursor(style == Style::Link ? Qt::PointingHandCursor : Qt::ArrowCursor);
}

FlatButton& FlatButton::set(const QString& text, Glyph glyph, Tone tone)
{
    if (text != m_caption || static_cast<bool>(glyph) != static_cast<bool>(m_glyph))
        updateGeometry();
    m_caption = text;
    m_glyph = std::move(glyph);
    m_tone = tone == Tone::Text && m_style == Style::Link ? Tone::Accent : tone;
    if (!text.isEmpty())
        setAccessibleName(text);
    if (m_style == Style::Choice)
        setToolTip(plainTip(text));
    update();
    return *this;
}

FlatButton& FlatButton::setTip(const QString& tip)
{
    setToolTip(plainTip(tip));
    if (m_caption.isEmpty())
        setAccessibleName(tip);
    return *this;
}

FlatButton& FlatButton::onClick(std::function<void()> action)
{
    m_action = std::move(action);
    return *this;
}

void FlatButton::onDrop(DropJudge judge)
{
    m_dropJudge = std::move(judge);
    setAcceptDrops(true);
}

bool FlatButton::event(QEvent* event)
{
    if (event->type() == QEvent::DragEnter) {
        m_drop = m_dropJudge(*static_cast<QDropEvent*>(event)->mimeData());
        event->setAccepted(m_drop != nullptr);
    } else if (event->type() == QEvent::Drop && m_drop) {
        // It may open a popup, which cannot take the mouse while the drag still holds it.
        QTimer::singleShot(0, this, std::exchange(m_drop, {}));
        event->accept();
    } else if (event->type() == QEvent::DragLeave) {
        m_drop = {};
    } else {
        return QAbstractButton::event(event);
    }
    update();
    return true;
}

QSize FlatButton::sizeHint() const
{
    const bool leads = m_glyph || m_style == Style::Check;
    if (m_caption.isEmpty())
        return {m_style == Style::Choice ? controlHeight() * 2 : controlHeight() - 4, controlHeight()};
    const int padding = m_style == Style::Framed || m_style == Style::Strong ? buttonPadding * 2 : buttonPadding;
    return {qRound(textWidth(font(), m_caption)) + 2 + (m_style == Style::Check ? 6 : 2 * padding) +
                (leads ? lineHeight() + glyphGap : 0) + (m_style == Style::Choice ? lineHeight() - 4 : 0),
            controlHeight()};
}

QSize FlatButton::minimumSizeHint() const
{
    return {std::min(sizeHint().width(), controlHeight() * 2), controlHeight()};
}

void FlatButton::paintFace(QPainter& painter) const
{
    const bool hovered = underMouse() && isEnabled();
    QColor fill = hovered || isDown() || (isChecked() && m_style == Style::Quiet) ? colorOf(Tone::Hover)
                                                                                  : QColor(Qt::transparent);
    QColor edge(Qt::transparent);
    QRectF face = QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5);
    if (m_style == Style::Strong) {
        fill = colorOf(m_tone, hovered ? 0.32 : 0.2);
    } else if (m_style == Style::Framed) {
        fill = colorOf(hovered ? Tone::Hover : Tone::Header);
        edge = colorOf(Tone::Border);
    } else if (m_style == Style::Choice || m_style == Style::Check) {
        fill = colorOf(Tone::Field);
        edge = colorOf(hovered ? Tone::Muted : Tone::Border);
    }
    if (m_style == Style::Check)
        face = QRectF(2.5, std::round((height() - lineHeight()) / 2.0) + 0.5, lineHeight() - 1, lineHeight() - 1);
    painter.setPen(m_drop || hasFocus() ? colorOf(m_drop ? Tone::Good : Tone::Accent) : edge);
    painter.setBrush(fill);
    painter.drawRoundedRect(face, m_style == Style::Check ? 4 : 5, m_style == Style::Check ? 4 : 5);
    if (m_style == Style::Check && isChecked())
        Glyph{"check", Tone::Accent}.paint(painter, face);
}

void FlatButton::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setOpacity(isEnabled() ? 1 : 0.4);
    paintFace(painter);
    if (m_caption.isEmpty() && m_style != Style::Choice)
        return m_glyph.paint(painter, rect());

    const bool centred = m_style == Style::Framed || m_style == Style::Strong;
    const int margin =
        centred ? std::max(buttonPadding, (width() - sizeHint().width()) / 2 + buttonPadding * 2) : buttonPadding;
    QRect rest = m_style == Style::Check ? rect().adjusted(lineHeight() + glyphGap + 3, 0, 0, 0)
                                         : rect().adjusted(margin, 0, -4, 0);
    if (m_style == Style::Choice) {
        rest.setRight(width() - lineHeight() - 2);
        Glyph{"down"}.paint(painter, QRect(rest.right(), 0, lineHeight(), height()));
    }
    if (m_glyph) {
        m_glyph.paint(painter, QRect(rest.left(), 0, lineHeight(), height()));
        rest.setLeft(rest.left() + lineHeight() + glyphGap);
    }
    painter.setPen(colorOf(m_tone));
    painter.drawText(rest, Qt::AlignVCenter, fittedText(font(), onOneLine(m_caption), rest.width()));
}

void FlatButton::keyPressEvent(QKeyEvent* event)
{
    if (isEnter(event))
        click();
    else
        QAbstractButton::keyPressEvent(event);
}

FlatButton* buttonFor(QAction& action, const QString& glyph, bool withText, const QString& checkedGlyph)
{
    auto* button = new FlatButton;
    button->setObjectName(action.objectName());
    button->setFocusPolicy(Qt::NoFocus);
    button->onClick([&action] { action.trigger(); });
    const auto follow = [button, &action, glyph, withText, checkedGlyph] {
        const QString shortcut = action.shortcut().toString(QKeySequence::NativeText);
        const Tone tone = action.isChecked() ? Tone::Accent : Tone::Text;
        const QString& shown = action.isChecked() && !checkedGlyph.isEmpty() ? checkedGlyph : glyph;
        button->set(withText ? action.iconText() : QString(), {shown, tone}, tone);
        button->setTip(shortcut.isEmpty() ? action.toolTip() : QString("%1 (%2)").arg(action.toolTip(), shortcut));
        button->setEnabled(action.isEnabled());
    };
    QObject::connect(&action, &QAction::changed, button, follow);
    follow();
    return button;
}

void paintHint(QPainter& painter, const QRect& area, const QString& hint)
{
    painter.setPen(colorOf(Tone::Muted));
    painter.drawText(area.adjusted(lineHeight(), 0, -lineHeight(), 0), Qt::AlignCenter | Qt::TextWordWrap, hint);
}

} // namespace cuewire::editor

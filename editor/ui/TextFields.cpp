#include "editor/ui/TextFields.h"

#include "editor/ui/Glyph.h"
#include "editor/ui/Input.h"

#include <QAction>
#include <QApplication>
#include <QKeyEvent>
#include <QPainter>
#include <QShortcut>

namespace cuewire::editor {
namespace {

bool isUndoOrRedo(const QEvent* event)
{
    if (event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress)
        return false;
    const auto* key = static_cast<const QKeyEvent*>(event);
    return key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo);
}

/// Works on a copy, as the call may replace the function.
template <class... Arguments>
void callCopy(const std::function<void(Arguments...)>& function, std::type_identity_t<Arguments>... arguments)
{
    if (const auto copy = function)
        copy(arguments...);
}

} // namespace

LineField::LineField(QWidget* parent) : QLineEdit(parent)
{
    setFixedHeight(controlHeight());
    setMinimumWidth(lineHeight() * 2);
}

LineField& LineField::set(const QString& text, TextEdited onEdit)
{
    m_shown = text;
    m_onEdit = std::move(onEdit);
    if (!isModified() && this->text() != text) {
        setText(text);
        if (!hasFocus())
            setCursorPosition(0);
    }
    return *this;
}

void LineField::setPrefix(const QString& prefix)
{
    m_prefix = prefix;
    setTextMargins(prefix.isEmpty() ? 0 : fontMetrics().horizontalAdvance(prefix) + 4, 0, 0, 0);
}

QSize LineField::sizeHint() const
{
    return {lineHeight() * 4, controlHeight()};
}

void LineField::commit()
{
    if (!isModified())
        return;
    const QString typed = text();
    const bool differs = typed != m_shown;
    // If the edit is accepted, it comes back through set().
    setText(m_shown);
    if (differs)
        callCopy(m_onEdit, typed);
}

bool LineField::event(QEvent* event)
{
    if (!isModified() && isUndoOrRedo(event)) {
        event->ignore();
        return false;
    }
    return QLineEdit::event(event);
}

void LineField::keyPressEvent(QKeyEvent* event)
{
    if (isEnter(event)) {
        commit();
        callCopy(onEnter);
    } else if (event->key() == Qt::Key_Escape && isModified()) {
        setText(m_shown);
    } else if (onNudge && !isModified() && (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down)) {
        callCopy(onNudge,
                 (event->key() == Qt::Key_Up ? 1 : -1) * (event->modifiers().testFlag(Qt::ShiftModifier) ? 10 : 1));
    } else {
        QLineEdit::keyPressEvent(event);
    }
}

void LineField::focusOutEvent(QFocusEvent* event)
{
    if (event->reason() != Qt::PopupFocusReason)
        commit();
    QLineEdit::focusOutEvent(event);
}

void LineField::paintEvent(QPaintEvent* event)
{
    QLineEdit::paintEvent(event);
    QPainter painter(this);
    painter.setPen(colorOf(Tone::Muted));
    painter.drawText(rect().adjusted(6, 0, 0, 0), Qt::AlignVCenter, m_prefix);
}

TextField::TextField(QWidget* parent) : QPlainTextEdit(parent)
{
    setTabChangesFocus(true);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setViewportMargins(2, 0, 0, 0);
    connect(this, &QPlainTextEdit::textChanged, this, &QWidget::updateGeometry);
}

TextField& TextField::set(const QString& text, TextEdited onEdit)
{
    m_shown = text;
    m_onEdit = std::move(onEdit);
    if (!document()->isModified() && toPlainText() != text) {
        setPlainText(text);
        if (hasFocus())
            moveCursor(QTextCursor::End);
    }
    return *this;
}

QSize TextField::sizeHint() const
{
    constexpr int mostLines = 10;
    // The field lays out only the lines in view, so it cannot say how many there are.
    QTextDocument measured(toPlainText());
    measured.setDefaultFont(font());
    measured.setDocumentMargin(0);
    measured.setTextWidth(viewport()->width() - 2 * document()->documentMargin() - 2);
    const int height = std::min(qCeil(measured.size().height()), mostLines * lineHeight());
    return {lineHeight() * 4, controlHeight() + (height < lineHeight() * 3 / 2 ? 0 : height - lineHeight() + 2)};
}

void TextField::resizeEvent(QResizeEvent* event)
{
    QPlainTextEdit::resizeEvent(event);
    if (sizeHint().height() != height())
        updateGeometry();
}

QSize TextField::minimumSizeHint() const
{
    return {lineHeight() * 2, controlHeight()};
}

void TextField::commit()
{
    if (!document()->isModified())
        return;
    document()->setModified(false);
    if (toPlainText() != m_shown)
        callCopy(m_onEdit, toPlainText());
}

bool TextField::event(QEvent* event)
{
    if (!document()->isModified() && isUndoOrRedo(event)) {
        event->ignore();
        return false;
    }
    return QPlainTextEdit::event(event);
}

void TextField::keyPressEvent(QKeyEvent* event)
{
    if (isEnter(event) && event->modifiers().testFlag(Qt::ShiftModifier)) {
        insertPlainText("\n");
    } else if (isEnter(event)) {
        commit();
        callCopy(onEnter);
    } else if (event->key() == Qt::Key_Escape && document()->isModified()) {
        setPlainText(m_shown);
    } else {
        QPlainTextEdit::keyPressEvent(event);
    }
}

void TextField::focusInEvent(QFocusEvent* event)
{
    QPlainTextEdit::focusInEvent(event);
    if (event->reason() == Qt::TabFocusReason || event->reason() == Qt::BacktabFocusReason)
        selectAll();
}

void TextField::focusOutEvent(QFocusEvent* event)
{
    if (event->reason() != Qt::PopupFocusReason) {
        commit();
        QTextCursor cursor = textCursor();
        cursor.clearSelection();
        setTextCursor(cursor);
    }
    QPlainTextEdit::focusOutEvent(event);
}

QLineEdit* makeFilterField(const QString& placeholder)
{
    auto* field = new QLineEdit;
    field->setObjectName("filter");
    field->setPlaceholderText(placeholder);
    field->setClearButtonEnabled(true);
    field->setFixedHeight(controlHeight());
    field->addAction(Glyph{"search"}.icon(), QLineEdit::LeadingPosition);
    new QShortcut(Qt::Key_Escape, field, field, &QLineEdit::clear, Qt::WidgetShortcut);
    return field;
}

void commitTyping()
{
    if (QWidget* focused = QApplication::focusWidget()) {
        focused->clearFocus();
        focused->setFocus();
    }
}

} // namespace cuewire::editor

#pragma once

#include <QLineEdit>
#include <QPlainTextEdit>

// Both fields report an edit on Enter or on losing the focus, go back on Escape, and leave Undo to the project unless
// they hold typing of their own. While they do, what they are told to show waits.

namespace cuewire::editor {

using TextEdited = std::function<void(const QString&)>;

class LineField : public QLineEdit {
public:
    explicit LineField(QWidget* parent = nullptr);
    LineField& set(const QString& text, TextEdited onEdit);
    /// A letter before the text, such as X.
    void setPrefix(const QString& prefix);
    /// Called on Enter, after any edit.
    std::function<void()> onEnter;
    /// Called on the up and down keys, with the number of steps.
    std::function<void(int)> onNudge;
    QSize sizeHint() const override;

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void commit();

    QString m_shown;
    QString m_prefix;
    TextEdited m_onEdit;
};

/// Grows with its text. Shift+Enter starts a new line.
class TextField : public QPlainTextEdit {
public:
    explicit TextField(QWidget* parent = nullptr);
    TextField& set(const QString& text, TextEdited onEdit);
    std::function<void()> onEnter;
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    void commit();

    QString m_shown;
    TextEdited m_onEdit;
};

/// A search field with a clear button, which Escape empties.
QLineEdit* makeFilterField(const QString& placeholder);

/// Makes the field that is being typed in report its edit, as before saving or playing.
void commitTyping();

} // namespace cuewire::editor

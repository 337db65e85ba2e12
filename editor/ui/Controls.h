#pragma once

#include "editor/ui/Glyph.h"

#include <QAbstractButton>
#include <QLabel>

class QMimeData;

// The small widgets that panels are made of. They paint themselves from the theme and never read text as markup.

namespace cuewire::editor {

class TextLabel : public QLabel {
public:
    enum class Style : std::uint8_t { Wrapped, Elided, Heading, Title };
    explicit TextLabel(Style style = Style::Wrapped, QWidget* parent = nullptr);
    TextLabel& set(const QString& text, Tone tone = Tone::Text);
    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Style m_style;
    Tone m_tone = Tone::Text;
};

class FlatButton : public QAbstractButton {
public:
    enum class Style : std::uint8_t {
        /// Shows its edges only under the pointer.
        Quiet,
        /// Words in the accent colour.
        Link,
        Framed,
        /// Filled with its tone.
        Strong,
        /// A field that opens a picker.
        Choice,
        Check,
    };
    explicit FlatButton(Style style = Style::Quiet, QWidget* parent = nullptr);
    void restyle(Style style);
    FlatButton& set(const QString& text, Glyph glyph = {}, Tone tone = Tone::Text);
    FlatButton& setTip(const QString& tip);
    /// Replaces the action before it.
    FlatButton& onClick(std::function<void()> action);
    /// Is asked as a drag arrives, and gives what its drop would do, or nothing.
    using DropJudge = std::function<std::function<void()>(const QMimeData&)>;
    void onDrop(DropJudge judge);
    Style buttonStyle() const { return m_style; }
    const QString& caption() const { return m_caption; }

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    bool event(QEvent* event) override;

private:
    void paintFace(QPainter& painter) const;

    Style m_style;
    QString m_caption;
    Glyph m_glyph;
    Tone m_tone = Tone::Text;
    std::function<void()> m_action;
    DropJudge m_dropJudge;
    std::function<void()> m_drop;
};

/// A quiet button that follows an action's text, icon and state.
FlatButton* buttonFor(QAction& action, const QString& glyph, bool withText, const QString& checkedGlyph = {});

/// What an empty panel says to do next.
void paintHint(QPainter& painter, const QRect& area, const QString& hint);

} // namespace cuewire::editor

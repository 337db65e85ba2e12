#pragma once

#include "editor/ui/Controls.h"

#include <QBoxLayout>
#include <QHash>

namespace cuewire::editor {

/// A row or column whose contents are declared afresh on each refresh, by key. A widget whose key comes again is kept,
/// so the focus, half-typed text and a click under way all survive a change in the project.
class Box : public QWidget {
public:
    explicit Box(QBoxLayout::Direction direction = QBoxLayout::TopToBottom, QWidget* parent = nullptr);

    /// On the outermost box. What `contents` does not declare is removed.
    void declare(const std::function<void(Box&)>& contents);

    /// The key becomes the widget's object name. `arguments` are used only if it has to be made.
    template <class Widget, class... Arguments>
    Widget& item(const QString& key, Arguments&&... arguments)
    {
        const QString name = unusedKey(key);
        auto* widget = dynamic_cast<Widget*>(m_byKey.value(name));
        if (!widget)
            widget = new Widget(std::forward<Arguments>(arguments)...);
        place(name, *widget);
        return *widget;
    }
    Box& row(const QString& key);
    Box& column(const QString& key);
    /// A column on a rounded ground.
    Box& card(const QString& key, Tone ground = Tone::Card, std::optional<Tone> edge = {});
    /// A row that starts with a caption.
    Box& captioned(const QString& key, const QString& caption, const QString& tip = {}, Tone tone = Tone::Muted);
    TextLabel& text(const QString& key, const QString& text, Tone tone = Tone::Text,
                    TextLabel::Style style = TextLabel::Style::Wrapped);
    FlatButton& button(const QString& key, FlatButton::Style style, const QString& text, Glyph glyph = {},
                       Tone tone = Tone::Text);
    FlatButton& check(const QString& key, const QString& text, bool checked, const std::function<void(bool)>& onToggle);
    /// Takes up the spare room.
    void stretch(const QString& key = "stretch");
    /// The share of the spare room that the last item gets.
    void weigh(int weight);

    QBoxLayout& boxLayout() const { return *m_layout; }
    /// In lines of text, for the captions in this box and those inside it.
    void setCaptionWidth(double lines) { m_captionWidth = lines; }
    void setGround(Tone ground, std::optional<Tone> edge, int radius);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QString unusedKey(QString key) const;
    void place(const QString& key, QWidget& widget);
    void finish(QWidget*& lastInTabOrder);

    QBoxLayout* m_layout;
    QHash<QString, QWidget*> m_byKey;
    int m_next = 0;
    double m_captionWidth = 5.6;
    std::optional<Tone> m_ground;
    std::optional<Tone> m_edge;
    int m_radius = 0;
};

} // namespace cuewire::editor

#pragma once

#include <QPointer>
#include <QWidget>

#include <functional>
#include <optional>

namespace cuewire::editor {

/// The handle by which a card is dragged up or down among others in the same column.
class Grip : public QWidget {
public:
    /// Gets the name of the card that it is now to stand before, which is empty for last.
    using Dropped = std::function<void(const QString& before)>;

    explicit Grip(QWidget& card);
    /// Cards of one `list` can change places.
    void set(int list, QString name, Dropped onDrop);

    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    struct Gap {
        QString before;
        /// In the column.
        int y = 0;
    };
    /// Nothing where the card would stay as it is.
    std::optional<Gap> gapAt(QPointF onScreen) const;

    QWidget& m_card;
    int m_list = 0;
    QString m_name;
    Dropped m_onDrop;
    QPointer<QWidget> m_mark;
};

} // namespace cuewire::editor

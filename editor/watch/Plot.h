#pragma once

#include "editor/run/Session.h"

#include <QWidget>

namespace cuewire::editor {

/// A number's or a switch's values over the run. A click goes back to that frame.
class Plot : public QWidget {
public:
    explicit Plot(Session& session);
    /// `initial` stands for the frames before the run first touched it.
    void set(const Id& variable, const Value& initial);
    /// A step for each change: the frame, and the value from then on.
    QList<QPointF> steps() const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    QRectF area() const;

    Session& m_session;
    Id m_variable;
    Value m_initial;
};

/// Nothing for a value that cannot be plotted.
std::optional<double> heightOf(const Value& value);

} // namespace cuewire::editor

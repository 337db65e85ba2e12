#pragma once

#include "editor/run/Session.h"

#include <QWidget>

namespace cuewire::editor {

/// The run from its start to now, with a tick where something was raised. Dragging along it goes back in time.
class TimelineBar : public QWidget {
public:
    explicit TimelineBar(Session& session);
    /// Where a frame is, in the widget.
    QPoint pointOf(std::uint32_t frame) const;
    std::uint32_t lastFrame() const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QRectF track() const;
    std::uint32_t frameAt(double x) const;
    /// The frame of a tick within a few pixels, or else the one at that place.
    std::uint32_t frameNear(double x) const;
    void paintTicks(QPainter& painter) const;

    Session& m_session;
};

} // namespace cuewire::editor

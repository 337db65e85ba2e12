#pragma once

#include "editor/canvas/Diagram.h"

#include <QTimer>
#include <QWidget>

namespace cuewire::editor {

/// Looks at a diagram: pans, zooms, fits and has a minimap. Pointing.cpp turns the mouse into gestures, and a subclass
/// says what they do to its parts. Points are the widget's unless named otherwise.
class Viewport : public QWidget {
public:
    Viewport();

    Diagram diagram;

    QPointF toWidget(QPointF inDiagram) const { return camera().map(inDiagram); }
    QPointF toDiagram(QPointF inWidget) const { return camera().inverted().map(inWidget); }
    double zoom() const { return m_zoom; }
    /// Shows it all, but no smaller than `leastZoom`, in which case it keeps to `focus`, or the top left. Until the
    /// designer moves the view, it does so again whenever the widget's size changes.
    void fit(double leastZoom = 0, std::optional<QPointF> focus = {});
    /// Moves only if the area is not wholly in view.
    void bringIntoView(const QRectF& area);
    /// Advice for a beginner, at the foot, or in the middle of an empty diagram.
    void setHint(const QString& hint) { m_hint = hint; }

protected:
    /// Join draws a wire or an arrow, or moves one end of it.
    enum class Gesture : std::uint8_t { None, Press, Pan, Minimap, Band, Move, Join };

    Gesture gesture() const { return m_gesture; }
    QPointF pressedAt() const { return toWidget(m_pressedInDiagram); }
    QPointF pointer() const { return m_pointer; }
    void endGesture() { m_gesture = Gesture::None; }
    /// As if it were being dragged from there, until the next click.
    void beginJoin(QPointF inDiagram);

    QTransform camera() const;
    QRectF visibleArea() const { return camera().inverted().mapRect(QRectF(rect())); }
    void paintDropRing(QPainter& painter, const QRectF& inDiagram) const;
    /// Beside the pointer.
    void paintBubble(QPainter& painter, const QString& text, Tone edge) const;

    /// In the diagram's coordinates.
    virtual void paintParts(QPainter& painter) const = 0;
    virtual void paintOverlay(QPainter& painter) const = 0;
    virtual QString tipAt(QPointF point) const = 0;
    /// The pointer has moved, with no gesture under way.
    virtual void hover() = 0;
    /// Takes hold of what is at pressedAt(), and gives Move, Join or, for nothing, Band.
    virtual Gesture grab() = 0;
    virtual void moveHeld(QPointF inDiagram) = 0;
    virtual void dropHeld(QPointF movedInDiagram) = 0;
    virtual void dropJoin() = 0;
    /// With no point, selects nothing.
    virtual void pickAt(std::optional<QPointF> point, bool adding) = 0;
    virtual void pickIn(const QRectF& inDiagram, bool adding) = 0;
    virtual void offerMenuAt(QPointF point) = 0;
    virtual void doubleClickAt(QPointF point) = 0;

    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void panBy(QPointF inWidget);
    void zoomAt(QPointF inWidget, double factor);
    /// Stops a resize from fitting again.
    void holdView() { m_fitsTo.reset(); }
    void paintGround(QPainter& painter) const;
    void paintMinimap(QPainter& painter) const;
    /// Empty while everything is in view.
    QRectF minimapBox() const;
    QTransform minimapCamera() const;
    void lookAtMinimap(QPointF inWidget);

    void beginDrag(const QMouseEvent& event);
    /// Puts back what was being moved.
    void callOffGesture();
    void panNearEdges();

    QPointF m_centre;
    double m_zoom = 1;
    std::optional<double> m_fitsTo;
    std::optional<QPointF> m_focus;
    QString m_hint;

    Gesture m_gesture = Gesture::None;
    QPointF m_pressedInDiagram;
    QPointF m_pointer;
    QPointF m_movedInDiagram;
    QTimer m_edgePanning;
};

} // namespace cuewire::editor

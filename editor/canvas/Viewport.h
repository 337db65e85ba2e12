#pragma once

#include "editor/canvas/Diagram.h"

#include <QWidget>

namespace cuewire::editor {

/// Looks at a diagram: pans, zooms, fits and has a minimap.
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

protected:
    QTransform camera() const;
    QRectF visibleArea() const { return camera().inverted().mapRect(QRectF(rect())); }
    void panBy(QPointF inWidget);
    void zoomAt(QPointF inWidget, double factor);
    /// Stops a resize from fitting again.
    void holdView() { m_fitsTo.reset(); }

    void paintGround(QPainter& painter) const;
    void paintMinimap(QPainter& painter) const;
    /// Empty while everything is in view.
    QRectF minimapBox() const;
    void lookAtMinimap(QPointF inWidget);
    /// False if the press is not on it.
    bool pressMinimap(QPointF inWidget);

    // Over the diagram, in the widget's own coordinates.
    void paintDropRing(QPainter& painter, const QRectF& inDiagram) const;
    void paintBubble(QPainter& painter, QPointF pointer, const QString& text, Tone edge) const;
    static void paintBand(QPainter& painter, const QRectF& band);
    void showTipAt(QPoint inWidget, const QString& tip);

    static bool isDrag(QPointF pressedAt, const QMouseEvent& event);
    static bool pansWith(const QMouseEvent& event);
    static bool extendsSelection(const QMouseEvent& event);

    void keyPressEvent(QKeyEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    QTransform minimapCamera() const;

    QPointF m_centre;
    double m_zoom = 1;
    std::optional<double> m_fitsTo;
    std::optional<QPointF> m_focus;
};

} // namespace cuewire::editor

#pragma once

#include "editor/canvas/Viewport.h"

#include <QElapsedTimer>
#include <QTimer>

#include <set>

namespace cuewire::editor {

/// A wire being dragged: a new one from a port, or one end of one that is there.
struct WireDrag {
    /// The end that stays.
    Port anchor;
    int wire = -1;
};

/// What the canvas asks, and tells, of whoever gives its diagram meaning. Indices are those of the diagram now.
class CanvasClient {
public:
    virtual ~CanvasClient() = default;
    /// Why the wire cannot end there, or nothing. A header port stands for the node as a whole.
    virtual QString objection(const WireDrag& drag, Port target) const = 0;
    /// With no target, it was dropped on empty space.
    virtual void wireDropped(const WireDrag& drag, Port target, QPointF inDiagram) = 0;
    virtual void selectionPicked(const std::vector<int>& nodes, const std::vector<int>& wires) = 0;
    virtual void nodesMoved() = 0;
    /// With -1, it was on empty space.
    virtual void doubleClicked(int node, QPointF inDiagram) = 0;
    /// After what is under the pointer has been selected.
    virtual void menuRequested(int node, int wire, QPointF inDiagram) = 0;
};

/// Selects, moves and wires a diagram's nodes with the mouse.
class Canvas : public Viewport {
public:
    explicit Canvas(CanvasClient& client);

    /// Ends any gesture, as its indices no longer hold.
    void setDiagram(Diagram next);
    /// For DiagramWire::pulsedAt. Keeps repainting until the pulses have faded.
    qint64 startPulse();
    /// Marks the node that something from outside would be dropped on.
    void setDropTarget(int node);

protected:
    void paintParts(QPainter& painter) const override;
    void paintOverlay(QPainter& painter) const override;
    QString tipAt(QPointF point) const override;
    void hover() override;
    Gesture grab() override;
    void moveHeld(QPointF inDiagram) override;
    void dropHeld(QPointF movedInDiagram) override;
    void dropJoin() override;
    void pickAt(std::optional<QPointF> point, bool adding) override;
    void pickIn(const QRectF& inDiagram, bool adding) override;
    void offerMenuAt(QPointF point) override;
    void doubleClickAt(QPointF point) override;

private:
    struct Hit {
        Port port;
        int node = -1;
        int wire = -1;
    };

    Hit hitAt(QPointF inWidget) const;
    void beginWire(Port port);
    Port wireTarget() const;
    void publishPicked();
    void paintDraggedWire(QPainter& painter) const;

    CanvasClient& m_client;
    QElapsedTimer m_clock;
    QTimer m_animation;
    qint64 m_animatesUntil = 0;

    Hit m_held;
    Hit m_hovered;
    WireDrag m_drag;
    std::set<Port> m_willing;
    int m_dropTarget = -1;
};

} // namespace cuewire::editor

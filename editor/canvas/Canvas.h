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
    /// Shown while there are no wires.
    void setHint(const QString& hint) { m_hint = hint; }
    /// For DiagramWire::pulsedAt. Keeps repainting until the pulses have faded.
    qint64 startPulse();
    /// Marks the node that something from outside would be dropped on.
    void setDropTarget(int node);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    enum class Gesture : std::uint8_t { None, Press, Move, Band, Pan, Minimap, Wire };
    struct Hit {
        Port port;
        int node = -1;
        int wire = -1;
    };

    Hit hitAt(QPointF inWidget) const;
    void beginDrag(const QMouseEvent& event);
    void beginWire(Port port);
    Port wireTarget() const;
    void panNearEdges();
    void pick(const Hit& hit, bool adding);
    void pickInBand(bool adding);
    void publishPicked();
    void paintDraggedWire(QPainter& painter) const;
    void paintOverlay(QPainter& painter) const;

    CanvasClient& m_client;
    QString m_hint;
    QElapsedTimer m_clock;
    QTimer m_animation;
    qint64 m_animatesUntil = 0;

    Gesture m_gesture = Gesture::None;
    QPointF m_pressedAt;
    QPointF m_pointer;
    Hit m_pressed;
    Hit m_hovered;
    WireDrag m_drag;
    std::set<Port> m_willing;
    int m_dropTarget = -1;
};

} // namespace cuewire::editor

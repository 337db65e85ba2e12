#pragma once

#include "editor/canvas/Viewport.h"
#include "editor/machine/Statechart.h"

namespace cuewire::editor {

/// What is at a point of a chart, by index. The first that is set, in this order, is what a click there means.
struct ChartHit {
    int arrow = -1;
    int line = -1;
    int state = -1;
};

/// An arrow being dragged: a new one from a state, or one end of one that is there.
struct ArrowDrag {
    int from = -1;
    int arrow = -1;
    bool movesStart = false;
};

/// What the view tells whoever edits the machine. Points are the chart's.
class ChartClient {
public:
    virtual ~ChartClient() = default;

    virtual void picked(const std::vector<Id>& ids) = 0;
    /// The selected states have been dragged by this much. With a `parent`, that is where they now belong.
    virtual void statesDropped(QPointF by, std::optional<int> parent) = 0;
    virtual void arrowDropped(const ArrowDrag& drag, int state, QPointF at) = 0;
    virtual void doubleClicked(const ChartHit& hit, QPointF at) = 0;
    /// After what is under the pointer has been selected.
    virtual void menuRequested(const ChartHit& hit, QPointF at) = 0;
};

/// Selects, moves, nests and joins a chart's states with the mouse.
class ChartView : public Viewport {
public:
    explicit ChartView(ChartClient& client);

    Statechart chart;

    /// Ends any gesture, as its indices no longer hold.
    void setChart(Statechart next);
    /// Gives the area of those that are on the chart.
    QRectF markSelected(const std::vector<Id>& ids);
    /// Goes on as if an arrow were being dragged from the state, until the next click.
    void startArrow(int state);
    /// Marks the state that something from outside would be dropped on.
    void setDropTarget(int state);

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
    ChartHit hitAt(QPointF inWidget) const;
    Id idOf(const ChartHit& hit) const;
    /// What a drag from here would do to an arrow. Its `from` and `arrow` are both -1 if nothing.
    ArrowDrag arrowDragAt(QPointF inWidget) const;
    int arrowTarget() const;
    std::optional<int> newParent() const;
    void pick(const ChartHit& hit, bool adding);

    ChartClient& m_client;
    std::vector<Id> m_selected;
    /// The state being moved.
    int m_held = -1;
    ArrowDrag m_drag;
    int m_dropTarget = -1;
};

} // namespace cuewire::editor

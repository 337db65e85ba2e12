#include "editor/canvas/Canvas.h"

#include "editor/canvas/Detours.h"
#include "editor/canvas/DiagramPainter.h"

namespace cuewire::editor {
namespace {

constexpr double portReach = 10;
constexpr double wireReach = 7;

} // namespace

Canvas::Canvas(CanvasClient& client) : m_client(client)
{
    m_clock.start();
    m_animation.setInterval(33);
    connect(&m_animation, &QTimer::timeout, this, [this] {
        if (m_clock.elapsed() > m_animatesUntil)
            m_animation.stop();
        update();
    });
}

void Canvas::setDiagram(Diagram next)
{
    diagram = std::move(next);
    planDetours(diagram);
    endGesture();
    m_held = m_hovered = {};
    m_dropTarget = -1;
    update();
}

qint64 Canvas::startPulse()
{
    m_animatesUntil = m_clock.elapsed() + pulseMilliseconds;
    if (!m_animation.isActive())
        m_animation.start();
    return m_clock.elapsed();
}

void Canvas::setDropTarget(int node)
{
    m_dropTarget = node;
    update();
}

Canvas::Hit Canvas::hitAt(QPointF inWidget) const
{
    const QPointF point = toDiagram(inWidget);
    // Far out, ports are not painted and would cover their nodes.
    Hit hit{diagram.portAt(point, std::min(portReach / zoom(), portReach * 1.6)), diagram.nodeAt(point)};
    const Port row = hit.port ? hit.port : Port{hit.node, hit.node < 0 ? Port::header : diagram.rowAt(hit.node, point)};
    if (hit.port)
        hit.node = hit.port.node;
    // A row that a wire ends on stands for that wire.
    if (const auto wire = std::ranges::find(diagram.wires, row, &DiagramWire::to);
        row.row != Port::header && wire != diagram.wires.end())
        hit.wire = static_cast<int>(wire - diagram.wires.begin());
    else if (hit.node < 0)
        hit.wire = diagram.wireAt(point, wireReach / zoom());
    return hit;
}

QString Canvas::tipAt(QPointF point) const
{
    const Hit hit = hitAt(point);
    return hit.wire >= 0 ? diagram.wires[hit.wire].tip : (hit.node >= 0 ? diagram.nodes[hit.node].tip : QString());
}

void Canvas::paintParts(QPainter& painter) const
{
    const bool isWiring = gesture() == Gesture::Join;
    paintDiagram(painter, diagram, visibleArea(),
                 {m_clock.elapsed(), isWiring ? wireTarget() : m_hovered.port, isWiring ? -1 : m_hovered.wire,
                  isWiring ? m_drag.wire : -1, isWiring ? &m_willing : nullptr});
    if (isWiring)
        paintDraggedWire(painter);
}

void Canvas::paintDraggedWire(QPainter& painter) const
{
    const Port target = wireTarget();
    const bool fits = m_willing.contains(target);
    const QPointF loose = fits ? diagram.placeOf(target) : toDiagram(pointer());
    const QPointF anchor = diagram.placeOf(m_drag.anchor);
    painter.strokePath(m_drag.anchor.isOut ? curveBetween(anchor, loose) : curveBetween(loose, anchor),
                       QPen(colorOf(!target ? Tone::Text : (fits ? Tone::Good : Tone::Bad)), 2.5));
}

void Canvas::paintOverlay(QPainter& painter) const
{
    const Port target = gesture() == Gesture::Join ? wireTarget() : Port();
    if (const int lit = m_willing.contains(target) ? target.node : m_dropTarget; lit >= 0)
        paintDropRing(painter, diagram.nodes[lit].box);
    else if (target && target.node != m_held.node)
        paintBubble(painter, m_client.objection(m_drag, target), Tone::Bad);
}

void Canvas::beginWire(Port port)
{
    m_drag = {port};
    for (int index = 0; index < std::ssize(diagram.wires); ++index) {
        const DiagramWire& wire = diagram.wires[index];
        const bool endsOnThisRow = wire.to == port && port.row != Port::header;
        if (wire.isMovable && (endsOnThisRow || (wire.isSelected && (wire.to == port || wire.from == port))))
            m_drag = {wire.to == port ? wire.from : wire.to, index};
    }
    m_willing.clear();
    const bool seeksOut = !m_drag.anchor.isOut;
    for (int node = 0; node < std::ssize(diagram.nodes); ++node) {
        for (int row = Port::header; row < std::ssize(diagram.nodes[node].rows); ++row) {
            const Port target{node, row, seeksOut};
            if ((row == Port::header || diagram.nodes[node].rows[row].isOut == seeksOut) &&
                m_client.objection(m_drag, target).isEmpty())
                m_willing.insert(target);
        }
    }
}

Port Canvas::wireTarget() const
{
    const Hit hit = hitAt(pointer());
    const bool seeksOut = !m_drag.anchor.isOut;
    if (hit.node < 0)
        return {};
    if (hit.port && hit.port.isOut == seeksOut)
        return hit.port;
    // Anywhere on an output's row will do. An input's row means the node, as its port alone means "the same again".
    const int row = diagram.rowAt(hit.node, toDiagram(pointer()));
    return {hit.node, seeksOut && row != Port::header && diagram.nodes[hit.node].rows[row].isOut ? row : Port::header,
            seeksOut};
}

Viewport::Gesture Canvas::grab()
{
    m_held = hitAt(pressedAt());
    if (!m_held.port)
        return m_held.node < 0 ? Gesture::Band : Gesture::Move;
    beginWire(m_held.port);
    return Gesture::Join;
}

void Canvas::hover()
{
    const Hit before = std::exchange(m_hovered, hitAt(pointer()));
    setCursor(m_hovered.port ? Qt::CrossCursor : Qt::ArrowCursor);
    if (before.port != m_hovered.port || before.wire != m_hovered.wire)
        update();
}

void Canvas::moveHeld(QPointF inDiagram)
{
    const DiagramNode& held = diagram.nodes[m_held.node];
    for (DiagramNode& node : diagram.nodes)
        node.box.translate(&node == &held || (held.isSelected && node.isSelected) ? inDiagram : QPointF());
    planDetours(diagram);
}

void Canvas::dropHeld(QPointF /*movedInDiagram*/)
{
    m_client.nodesMoved();
}

void Canvas::dropJoin()
{
    if (const bool cameBack = hitAt(pointer()).port == m_held.port; !cameBack)
        m_client.wireDropped(m_drag, wireTarget(), toDiagram(pointer()));
}

void Canvas::offerMenuAt(QPointF point)
{
    const Hit hit = hitAt(point);
    if (!(hit.wire >= 0 ? diagram.wires[hit.wire].isSelected : hit.node >= 0 && diagram.nodes[hit.node].isSelected))
        pickAt(point, false);
    m_client.menuRequested(hit.wire < 0 ? hit.node : -1, hit.wire, toDiagram(point));
}

void Canvas::doubleClickAt(QPointF point)
{
    if (const Hit hit = hitAt(point); hit.wire < 0)
        m_client.doubleClicked(hit.node, toDiagram(point));
}

void Canvas::pickAt(std::optional<QPointF> point, bool adding)
{
    const Hit hit = point ? hitAt(*point) : Hit();
    // Nodes and wires are never selected together.
    for (int node = 0; node < std::ssize(diagram.nodes); ++node)
        diagram.nodes[node].isSelected =
            hit.wire < 0 && (adding && diagram.nodes[node].isSelected) != (node == hit.node);
    for (int wire = 0; wire < std::ssize(diagram.wires); ++wire)
        diagram.wires[wire].isSelected =
            hit.wire >= 0 && (adding && diagram.wires[wire].isSelected) != (wire == hit.wire);
    publishPicked();
}

void Canvas::pickIn(const QRectF& inDiagram, bool adding)
{
    for (DiagramNode& node : diagram.nodes)
        node.isSelected = (adding && node.isSelected) || inDiagram.intersects(node.box);
    const bool hasNodes = std::ranges::any_of(diagram.nodes, &DiagramNode::isSelected);
    QPainterPathStroker stroker;
    for (DiagramWire& wire : diagram.wires)
        wire.isSelected = !hasNodes && ((adding && wire.isSelected) ||
                                        stroker.createStroke(diagram.pathOf(wire)).intersects(inDiagram));
    publishPicked();
}

void Canvas::publishPicked()
{
    const auto selectedOf = [](const auto& items) {
        std::vector<int> indices;
        for (int index = 0; index < std::ssize(items); ++index) {
            if (items[index].isSelected)
                indices.push_back(index);
        }
        return indices;
    };
    update();
    m_client.selectionPicked(selectedOf(diagram.nodes), selectedOf(diagram.wires));
}

} // namespace cuewire::editor

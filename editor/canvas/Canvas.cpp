#include "editor/canvas/Canvas.h"

#include "editor/canvas/DiagramPainter.h"
#include "editor/ui/Controls.h"
#include "editor/ui/Strings.h"

#include <QMouseEvent>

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
        panNearEdges();
        if (m_clock.elapsed() > m_animatesUntil && m_gesture != Gesture::Wire)
            m_animation.stop();
        update();
    });
}

void Canvas::setDiagram(Diagram next)
{
    diagram = std::move(next);
    m_gesture = Gesture::None;
    m_pressed = m_hovered = {};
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

bool Canvas::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return Viewport::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const Hit hit = hitAt(help->pos());
    const QString tip =
        hit.wire >= 0 ? diagram.wires[hit.wire].tip : (hit.node >= 0 ? diagram.nodes[hit.node].tip : QString());
    showTipAt(help->pos(), tip);
    return true;
}

void Canvas::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    paintGround(painter);
    painter.setTransform(camera());
    const bool isWiring = m_gesture == Gesture::Wire;
    paintDiagram(painter, diagram, visibleArea(),
                 {m_clock.elapsed(), isWiring ? wireTarget() : m_hovered.port, isWiring ? -1 : m_hovered.wire,
                  isWiring ? m_drag.wire : -1, isWiring ? &m_willing : nullptr});
    if (isWiring)
        paintDraggedWire(painter);
    painter.resetTransform();
    paintOverlay(painter);
    paintMinimap(painter);
}

void Canvas::paintDraggedWire(QPainter& painter) const
{
    const Port target = wireTarget();
    const bool fits = m_willing.contains(target);
    const QPointF loose = fits ? diagram.placeOf(target) : toDiagram(m_pointer);
    const QPointF anchor = diagram.placeOf(m_drag.anchor);
    painter.strokePath(m_drag.anchor.isOut ? curveBetween(anchor, loose) : curveBetween(loose, anchor),
                       QPen(colorOf(!target ? Tone::Text : (fits ? Tone::Good : Tone::Bad)), 2.5));
}

void Canvas::paintOverlay(QPainter& painter) const
{
    painter.setFont(font());
    const Port target = m_gesture == Gesture::Wire ? wireTarget() : Port();
    if (const int lit = m_willing.contains(target) ? target.node : m_dropTarget; lit >= 0) {
        paintDropRing(painter, diagram.nodes[lit].box);
    } else if (target && target.node != m_pressed.node) {
        paintBubble(painter, m_pointer, m_client.objection(m_drag, target), Tone::Bad);
    }
    if (m_gesture == Gesture::Band)
        paintBand(painter, {m_pressedAt, m_pointer});
    if (diagram.wires.empty())
        paintHint(painter, diagram.nodes.empty() ? rect() : rect().adjusted(0, height() - lineHeight() * 3, 0, 0),
                  m_hint);
}

void Canvas::mousePressEvent(QMouseEvent* event)
{
    if (m_gesture == Gesture::Move) // A second button ends the move.
        m_client.nodesMoved();
    m_pressedAt = m_pointer = event->position();
    m_pressed = hitAt(m_pressedAt);
    m_gesture = pressMinimap(m_pressedAt) ? Gesture::Minimap : Gesture::Press;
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
    m_gesture = Gesture::Wire;
    m_animation.start();
}

Port Canvas::wireTarget() const
{
    const Hit hit = hitAt(m_pointer);
    const bool seeksOut = !m_drag.anchor.isOut;
    if (hit.node < 0)
        return {};
    if (hit.port && hit.port.isOut == seeksOut)
        return hit.port;
    // Anywhere on an output's row will do. An input's row means the node, as its port alone means "the same again".
    const int row = diagram.rowAt(hit.node, toDiagram(m_pointer));
    return {hit.node, seeksOut && row != Port::header && diagram.nodes[hit.node].rows[row].isOut ? row : Port::header,
            seeksOut};
}

void Canvas::beginDrag(const QMouseEvent& event)
{
    holdView();
    if (pansWith(event)) {
        m_gesture = Gesture::Pan;
    } else if (m_pressed.port) {
        beginWire(m_pressed.port);
    } else if (m_pressed.node < 0) {
        m_gesture = Gesture::Band;
    } else {
        m_gesture = Gesture::Move;
    }
}

void Canvas::panNearEdges()
{
    if (m_gesture != Gesture::Wire)
        return;
    const auto push = [](double at, int size) {
        return std::clamp(at < 12 ? 12 - at : std::min(0.0, size - 12 - at), -30.0, 30.0);
    };
    panBy({push(m_pointer.x(), width()), push(m_pointer.y(), height())});
}

void Canvas::mouseMoveEvent(QMouseEvent* event)
{
    if (m_gesture == Gesture::Press) {
        if (!isDrag(m_pressedAt, *event))
            return;
        beginDrag(*event);
    }
    const QPointF moved = event->position() - std::exchange(m_pointer, event->position());
    if (m_gesture == Gesture::None) {
        const Hit before = std::exchange(m_hovered, hitAt(m_pointer));
        setCursor(m_hovered.port ? Qt::CrossCursor : Qt::ArrowCursor);
        if (before.port == m_hovered.port && before.wire == m_hovered.wire)
            return;
    } else if (m_gesture == Gesture::Pan) {
        panBy(moved);
    } else if (m_gesture == Gesture::Minimap) {
        lookAtMinimap(m_pointer);
    } else if (m_gesture == Gesture::Move) {
        DiagramNode& held = diagram.nodes[m_pressed.node];
        for (DiagramNode& node : diagram.nodes)
            node.box.translate(&node == &held || (held.isSelected && node.isSelected) ? moved / zoom() : QPointF());
    }
    update();
}

void Canvas::mouseReleaseEvent(QMouseEvent* event)
{
    const Gesture gesture = std::exchange(m_gesture, Gesture::None);
    const Hit pressed = m_pressed;
    update();
    if (gesture == Gesture::Move) {
        m_client.nodesMoved();
    } else if (gesture == Gesture::Band) {
        pickInBand(extendsSelection(*event));
    } else if (gesture == Gesture::Wire) {
        const bool cameBack = hitAt(m_pointer).port == pressed.port;
        if (!cameBack && rect().contains(m_pointer.toPoint()))
            m_client.wireDropped(m_drag, wireTarget(), toDiagram(m_pointer));
    } else if (gesture == Gesture::Press && event->button() == Qt::LeftButton) {
        pick(pressed, extendsSelection(*event));
    } else if (gesture == Gesture::Press && event->button() == Qt::RightButton) {
        if (!(pressed.wire >= 0 ? diagram.wires[pressed.wire].isSelected
                                : pressed.node >= 0 && diagram.nodes[pressed.node].isSelected))
            pick(pressed, false);
        m_client.menuRequested(pressed.wire < 0 ? pressed.node : -1, pressed.wire, toDiagram(m_pointer));
    }
}

void Canvas::mouseDoubleClickEvent(QMouseEvent* event)
{
    m_gesture = Gesture::None;
    if (const Hit hit = hitAt(event->position());
        event->button() == Qt::LeftButton && hit.wire < 0 && !minimapBox().contains(event->position()))
        m_client.doubleClicked(hit.node, toDiagram(event->position()));
}

void Canvas::pick(const Hit& hit, bool adding)
{
    // Nodes and wires are never selected together.
    for (int node = 0; node < std::ssize(diagram.nodes); ++node)
        diagram.nodes[node].isSelected =
            hit.wire < 0 && (adding && diagram.nodes[node].isSelected) != (node == hit.node);
    for (int wire = 0; wire < std::ssize(diagram.wires); ++wire)
        diagram.wires[wire].isSelected =
            hit.wire >= 0 && (adding && diagram.wires[wire].isSelected) != (wire == hit.wire);
    publishPicked();
}

void Canvas::pickInBand(bool adding)
{
    const QRectF band = QRectF(toDiagram(m_pressedAt), toDiagram(m_pointer)).normalized();
    for (DiagramNode& node : diagram.nodes)
        node.isSelected = (adding && node.isSelected) || band.intersects(node.box);
    const bool hasNodes = std::ranges::any_of(diagram.nodes, &DiagramNode::isSelected);
    QPainterPathStroker stroker;
    for (DiagramWire& wire : diagram.wires)
        wire.isSelected =
            !hasNodes && ((adding && wire.isSelected) || stroker.createStroke(diagram.pathOf(wire)).intersects(band));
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

void Canvas::keyPressEvent(QKeyEvent* event)
{
    if (event->key() != Qt::Key_Escape)
        return Viewport::keyPressEvent(event);
    if (m_gesture == Gesture::None)
        pick({}, false);
    else if (m_gesture != Gesture::Move)
        m_gesture = Gesture::None;
    update();
}

} // namespace cuewire::editor

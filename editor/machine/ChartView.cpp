#include "editor/machine/ChartView.h"

#include "editor/machine/ChartLayout.h"
#include "editor/machine/ChartPainter.h"
#include "editor/ui/Controls.h"

#include <QMouseEvent>
#include <QPainter>

namespace cuewire::editor {
namespace {

constexpr double edgeReach = 9;
constexpr double arrowReach = 6;

} // namespace

ChartView::ChartView(ChartClient& client) : m_client(client) {}

void ChartView::setChart(Statechart next)
{
    chart = std::move(next);
    m_gesture = Gesture::None;
    m_pressed = {};
    m_drag = {};
    m_dropTarget = -1;
    // The viewport fits and maps these.
    diagram = {};
    for (const ChartState& state : chart.states)
        diagram.nodes.push_back(
            {.key = {},
             .title = {},
             .tone = state.children.empty() ? Tone::Muted : Tone::Border,
             .box = state.box.adjusted(state.isInitial && state.parent < 0 ? -lineHeight() : 0, 0, 0, 0)});
    for (const ChartArrow& arrow : chart.arrows)
        diagram.nodes.push_back({.key = {}, .title = {}, .tone = Tone::Border, .box = arrow.labelBox});
    update();
}

QRectF ChartView::markSelected(const std::vector<Id>& ids)
{
    m_selected = ids;
    QRectF area;
    const auto mark = [&](auto& part, const QRectF& box) {
        part.isSelected = std::ranges::count(ids, part.id) > 0;
        area |= part.isSelected ? box : QRectF();
    };
    for (ChartState& state : chart.states) {
        mark(state, state.box);
        for (ChartLine& line : state.lines) {
            if (line.id != state.id)
                mark(line, state.box);
        }
    }
    for (ChartArrow& arrow : chart.arrows)
        mark(arrow, arrow.labelBox);
    update();
    return area;
}

void ChartView::startArrow(int state)
{
    m_drag = {state};
    m_gesture = Gesture::Arrow;
    m_pressedAt = toWidget(chart.states[state].box.center());
    m_pointer = mapFromGlobal(QCursor::pos());
    setFocus();
    update();
}

void ChartView::setDropTarget(int state)
{
    m_dropTarget = state;
    update();
}

ChartHit ChartView::hitAt(QPointF inWidget) const
{
    const QPointF point = toDiagram(inWidget);
    const int inside = chart.stateAt(point);
    const int state = inside >= 0 ? inside : chart.edgeAt(point, edgeReach / zoom());
    return {chart.arrowAt(point, arrowReach / zoom()), chart.lineAt(state, point), state};
}

Id ChartView::idOf(const ChartHit& hit) const
{
    if (hit.arrow >= 0)
        return chart.arrows[hit.arrow].id;
    if (hit.state < 0)
        return {};
    return hit.line >= 0 ? chart.states[hit.state].lines[hit.line].id : chart.states[hit.state].id;
}

ArrowDrag ChartView::arrowDragAt(QPointF inWidget) const
{
    for (int index = 0; index < std::ssize(chart.arrows); ++index) {
        const ChartArrow& arrow = chart.arrows[index];
        if (!arrow.isSelected || arrow.target.empty())
            continue;
        for (const bool start : {false, true}) {
            if (QLineF(toWidget(arrow.path.pointAtPercent(start ? 0 : 1)), inWidget).length() <= edgeReach)
                return {arrow.from, index, start};
        }
    }
    return {chart.edgeAt(toDiagram(inWidget), edgeReach / zoom())};
}

int ChartView::arrowTarget() const
{
    const QPointF point = toDiagram(m_pointer);
    const int edge = chart.edgeAt(point, edgeReach / zoom());
    const int state = edge >= 0 ? edge : chart.stateAt(point);
    // The free room inside a parent is a place for a new state, as the room outside is.
    const bool isOnFloor = edge < 0 && state >= 0 && m_drag.arrow < 0 && chart.isWithin(m_drag.from, state) &&
                           !chart.states[state].children.empty() &&
                           point.y() > chart.states[state].box.top() + headHeightOf(chart.states[state]);
    return isOnFloor ? -1 : state;
}

std::optional<int> ChartView::newParent() const
{
    const QPointF point = toDiagram(m_pointer);
    int held = m_pressed.state;
    while (chart.isInSelection(chart.states[held].parent))
        held = chart.states[held].parent;
    const int before = chart.states[held].parent;
    int parent = chart.stateAt(point, true);
    while (parent >= 0 && !chart.states[parent].holdsStates)
        parent = chart.states[parent].parent;
    // A little way past its parent's rim, it only makes that larger.
    const double slack = lineHeight() * 2.5;
    const bool isNear = before >= 0 && chart.isWithin(before, parent) &&
                        chart.states[before].box.adjusted(-slack, -slack, slack, slack).contains(point);
    return m_keepsParent || isNear || parent == before ? std::nullopt : std::optional(parent);
}

bool ChartView::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return Viewport::event(event);
    const QPoint at = static_cast<QHelpEvent*>(event)->pos();
    const ChartHit hit = hitAt(at);
    QStringList tip;
    if (hit.arrow >= 0)
        tip << chart.arrows[hit.arrow].tip;
    else if (hit.line >= 0)
        tip << chart.states[hit.state].lines[hit.line].lead + ": " + chart.states[hit.state].lines[hit.line].text;
    if (hit.arrow < 0 && hit.state >= 0)
        tip << chart.states[hit.state].tip;
    showTipAt(at, tip.join('\n').trimmed());
    return true;
}

void ChartView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    paintGround(painter);
    painter.setTransform(camera());
    paintChart(painter, chart, visibleArea(), m_gesture == Gesture::Arrow ? m_drag.arrow : -1);
    painter.resetTransform();
    painter.setFont(font());
    paintGesture(painter);
    if (chart.arrows.empty())
        paintHint(painter, chart.states.empty() ? rect() : rect().adjusted(0, height() - lineHeight() * 4, 0, 0), hint);
    paintMinimap(painter);
}

void ChartView::paintGesture(QPainter& painter) const
{
    int lit = m_dropTarget;
    if (m_gesture == Gesture::Arrow) {
        lit = arrowTarget();
        const QPointF fixed = m_drag.arrow < 0
                                  ? m_pressedAt
                                  : toWidget(chart.arrows[m_drag.arrow].path.pointAtPercent(m_drag.movesStart ? 1 : 0));
        QPainterPath path(m_drag.movesStart ? m_pointer : fixed);
        path.lineTo(m_drag.movesStart ? fixed : m_pointer);
        paintArrowLine(painter, path, QPen(colorOf(lit < 0 ? Tone::Text : Tone::Good), 2));
        if (lit < 0 && m_drag.arrow < 0)
            paintBubble(painter, m_pointer, tr("To a new state"), Tone::Muted);
    } else if (const auto parent = m_gesture == Gesture::Move ? newParent() : std::nullopt) {
        lit = *parent;
        paintBubble(painter, m_pointer, lit < 0 ? tr("Out to the top") : tr("Into %1").arg(chart.states[lit].name),
                    Tone::Good);
    } else if (m_gesture == Gesture::Band) {
        paintBand(painter, {m_pressedAt, m_pointer});
    } else if (m_gesture == Gesture::None && m_drag.from >= 0 && m_drag.arrow < 0 && underMouse()) {
        const QRectF box = camera().mapRect(chart.states[m_drag.from].box);
        painter.setPen(QPen(colorOf(Tone::Canvas), 2));
        painter.setBrush(colorOf(Tone::Accent));
        painter.drawEllipse(QPointF(std::clamp(m_pointer.x(), box.left(), box.right()),
                                    std::clamp(m_pointer.y(), box.top(), box.bottom())),
                            6, 6);
    }
    if (lit >= 0)
        paintDropRing(painter, chart.states[lit].box);
}

void ChartView::mousePressEvent(QMouseEvent* event)
{
    m_pointer = event->position();
    if (m_gesture == Gesture::Arrow && event->button() == Qt::LeftButton)
        return;
    if (m_gesture == Gesture::Move) // A second button calls the move off.
        moveSelected(-m_moved);
    m_pressedAt = m_pointer;
    m_pressed = hitAt(m_pressedAt);
    m_gesture = pressMinimap(m_pressedAt) ? Gesture::Minimap : Gesture::Press;
}

void ChartView::beginDrag(const QMouseEvent& event)
{
    holdView();
    m_drag = arrowDragAt(m_pressedAt);
    if (pansWith(event)) {
        m_gesture = Gesture::Pan;
    } else if (m_drag.from >= 0 || m_drag.arrow >= 0) {
        m_gesture = Gesture::Arrow;
    } else if (m_pressed.state < 0) {
        m_gesture = Gesture::Band;
    } else {
        if (!chart.states[m_pressed.state].isSelected)
            pick({.state = m_pressed.state}, false);
        m_moved = {};
        m_gesture = Gesture::Move;
    }
}

void ChartView::moveSelected(QPointF by)
{
    for (int state = 0; state < std::ssize(chart.states); ++state)
        chart.states[state].box.translate(chart.isInSelection(state) ? by : QPointF());
    m_moved += by;
    routeArrows(chart);
}

void ChartView::mouseMoveEvent(QMouseEvent* event)
{
    if (m_gesture == Gesture::Press) {
        if (!isDrag(m_pressedAt, *event))
            return;
        beginDrag(*event);
    }
    const QPointF moved = event->position() - std::exchange(m_pointer, event->position());
    m_keepsParent = event->modifiers().testFlag(Qt::ShiftModifier);
    if (m_gesture == Gesture::None) {
        const ArrowDrag before = std::exchange(m_drag, arrowDragAt(m_pointer));
        setCursor(m_drag.from >= 0 || m_drag.arrow >= 0 ? Qt::CrossCursor : Qt::ArrowCursor);
        if (before.from < 0 && m_drag.from < 0)
            return;
    } else if (m_gesture == Gesture::Pan) {
        panBy(moved);
    } else if (m_gesture == Gesture::Minimap) {
        lookAtMinimap(m_pointer);
    } else if (m_gesture == Gesture::Move) {
        moveSelected(moved / zoom());
    }
    update();
}

void ChartView::mouseReleaseEvent(QMouseEvent* event)
{
    const auto parent = m_gesture == Gesture::Move ? newParent() : std::nullopt;
    const Gesture gesture = std::exchange(m_gesture, Gesture::None);
    const ChartHit pressed = m_pressed;
    const int target = gesture == Gesture::Arrow ? arrowTarget() : -1;
    const ArrowDrag drag = std::exchange(m_drag, {});
    update();
    if (gesture == Gesture::Move) {
        m_client.statesDropped(m_moved, parent);
    } else if (gesture == Gesture::Band) {
        pickInBand(extendsSelection(*event));
    } else if (gesture == Gesture::Arrow) {
        if (QLineF(m_pressedAt, m_pointer).length() > edgeReach * 1.5 && rect().contains(m_pointer.toPoint()))
            m_client.arrowDropped(drag, target, toDiagram(m_pointer));
    } else if (gesture == Gesture::Press && event->button() == Qt::LeftButton) {
        pick(pressed, extendsSelection(*event));
    } else if (gesture == Gesture::Press && event->button() == Qt::RightButton) {
        if (std::ranges::count(m_selected, idOf(pressed)) == 0)
            pick(pressed, false);
        m_client.menuRequested(pressed, toDiagram(m_pointer));
    }
}

void ChartView::mouseDoubleClickEvent(QMouseEvent* event)
{
    m_gesture = Gesture::None;
    if (event->button() == Qt::LeftButton && !minimapBox().contains(event->position()))
        m_client.doubleClicked(hitAt(event->position()), toDiagram(event->position()));
}

void ChartView::pick(const ChartHit& hit, bool adding)
{
    std::vector<Id> ids = adding ? m_selected : std::vector<Id>();
    if (const Id id = idOf(hit); !id.empty() && std::erase(ids, id) == 0)
        ids.push_back(id);
    m_client.picked(ids);
}

void ChartView::pickInBand(bool adding)
{
    const QRectF band = QRectF(toDiagram(m_pressedAt), toDiagram(m_pointer)).normalized();
    std::vector<Id> ids = adding ? m_selected : std::vector<Id>();
    for (const ChartState& state : chart.states) {
        const bool isCaught = state.children.empty() ? band.intersects(state.box) : band.contains(state.box);
        if (isCaught && std::ranges::count(ids, state.id) == 0)
            ids.push_back(state.id);
    }
    m_client.picked(ids);
}

void ChartView::keyPressEvent(QKeyEvent* event)
{
    if (event->key() != Qt::Key_Escape)
        return Viewport::keyPressEvent(event);
    if (m_gesture == Gesture::Move)
        moveSelected(-m_moved);
    if (std::exchange(m_gesture, Gesture::None) == Gesture::None)
        m_client.picked({});
    update();
}

} // namespace cuewire::editor

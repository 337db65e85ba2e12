#include "editor/machine/ChartView.h"

#include "editor/machine/ChartLayout.h"
#include "editor/machine/ChartPainter.h"

#include <QGuiApplication>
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
    endGesture();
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
    beginJoin(chart.states[state].box.center());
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
    const QPointF point = toDiagram(pointer());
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
    const QPointF point = toDiagram(pointer());
    int held = m_held;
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
    const bool keepsParent = QGuiApplication::keyboardModifiers().testFlag(Qt::ShiftModifier);
    return keepsParent || isNear || parent == before ? std::nullopt : std::optional(parent);
}

QString ChartView::tipAt(QPointF point) const
{
    const ChartHit hit = hitAt(point);
    QStringList tip;
    if (hit.arrow >= 0)
        tip << chart.arrows[hit.arrow].tip;
    else if (hit.line >= 0)
        tip << chart.states[hit.state].lines[hit.line].lead + ": " + chart.states[hit.state].lines[hit.line].text;
    if (hit.arrow < 0 && hit.state >= 0)
        tip << chart.states[hit.state].tip;
    return tip.join('\n').trimmed();
}

void ChartView::paintParts(QPainter& painter) const
{
    paintChart(painter, chart, visibleArea(), gesture() == Gesture::Join ? m_drag.arrow : -1);
}

void ChartView::paintOverlay(QPainter& painter) const
{
    int lit = m_dropTarget;
    if (gesture() == Gesture::Join) {
        lit = arrowTarget();
        const QPointF fixed = m_drag.arrow < 0
                                  ? pressedAt()
                                  : toWidget(chart.arrows[m_drag.arrow].path.pointAtPercent(m_drag.movesStart ? 1 : 0));
        QPainterPath path(m_drag.movesStart ? pointer() : fixed);
        path.lineTo(m_drag.movesStart ? fixed : pointer());
        paintArrowLine(painter, path, QPen(colorOf(lit < 0 ? Tone::Text : Tone::Good), 2));
        if (lit < 0 && m_drag.arrow < 0)
            paintBubble(painter, tr("To a new state"), Tone::Muted);
    } else if (const auto parent = gesture() == Gesture::Move ? newParent() : std::nullopt) {
        lit = *parent;
        paintBubble(painter, lit < 0 ? tr("Out to the top") : tr("Into %1").arg(chart.states[lit].name), Tone::Good);
    } else if (gesture() == Gesture::None && m_drag.from >= 0 && m_drag.arrow < 0 && underMouse()) {
        const QRectF box = camera().mapRect(chart.states[m_drag.from].box);
        painter.setPen(QPen(colorOf(Tone::Canvas), 2));
        painter.setBrush(colorOf(Tone::Accent));
        painter.drawEllipse(QPointF(std::clamp(pointer().x(), box.left(), box.right()),
                                    std::clamp(pointer().y(), box.top(), box.bottom())),
                            6, 6);
    }
    if (lit >= 0)
        paintDropRing(painter, chart.states[lit].box);
}

Viewport::Gesture ChartView::grab()
{
    m_drag = arrowDragAt(pressedAt());
    if (m_drag.from >= 0 || m_drag.arrow >= 0)
        return Gesture::Join;
    m_held = hitAt(pressedAt()).state;
    if (m_held >= 0 && !chart.states[m_held].isSelected)
        pick({.state = m_held}, false);
    return m_held < 0 ? Gesture::Band : Gesture::Move;
}

void ChartView::moveHeld(QPointF inDiagram)
{
    for (int state = 0; state < std::ssize(chart.states); ++state)
        chart.states[state].box.translate(chart.isInSelection(state) ? inDiagram : QPointF());
    routeArrows(chart);
}

void ChartView::hover()
{
    const ArrowDrag before = std::exchange(m_drag, arrowDragAt(pointer()));
    setCursor(m_drag.from >= 0 || m_drag.arrow >= 0 ? Qt::CrossCursor : Qt::ArrowCursor);
    if (before.from >= 0 || m_drag.from >= 0)
        update();
}

void ChartView::dropHeld(QPointF movedInDiagram)
{
    m_client.statesDropped(movedInDiagram, newParent());
}

void ChartView::dropJoin()
{
    const int target = arrowTarget();
    const ArrowDrag drag = std::exchange(m_drag, {});
    if (QLineF(pressedAt(), pointer()).length() > edgeReach * 1.5)
        m_client.arrowDropped(drag, target, toDiagram(pointer()));
}

void ChartView::offerMenuAt(QPointF point)
{
    const ChartHit hit = hitAt(point);
    if (std::ranges::count(m_selected, idOf(hit)) == 0)
        pick(hit, false);
    m_client.menuRequested(hit, toDiagram(point));
}

void ChartView::doubleClickAt(QPointF point)
{
    m_client.doubleClicked(hitAt(point), toDiagram(point));
}

void ChartView::pickAt(std::optional<QPointF> point, bool adding)
{
    pick(point ? hitAt(*point) : ChartHit(), adding);
}

void ChartView::pick(const ChartHit& hit, bool adding)
{
    std::vector<Id> ids = adding ? m_selected : std::vector<Id>();
    if (const Id id = idOf(hit); !id.empty() && std::erase(ids, id) == 0)
        ids.push_back(id);
    m_client.picked(ids);
}

void ChartView::pickIn(const QRectF& inDiagram, bool adding)
{
    std::vector<Id> ids = adding ? m_selected : std::vector<Id>();
    for (const ChartState& state : chart.states) {
        const bool isCaught = state.children.empty() ? inDiagram.intersects(state.box) : inDiagram.contains(state.box);
        if (isCaught && std::ranges::count(ids, state.id) == 0)
            ids.push_back(state.id);
    }
    m_client.picked(ids);
}

} // namespace cuewire::editor

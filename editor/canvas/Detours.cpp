#include "editor/canvas/Detours.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace cuewire::editor {
namespace {

constexpr double clearance = 10;

/// Boxes that stand above one another.
struct Stack {
    QRectF extent;
    std::vector<QRectF> boxes;
};

/// `boxes` are in order from the left.
std::vector<Stack> stacksBetween(const std::vector<QRectF>& boxes, double left, double right)
{
    std::vector<Stack> stacks;
    for (const QRectF& box : boxes) {
        if (box.left() < left + 2 * clearance || box.right() > right - 2 * clearance)
            continue;
        if (stacks.empty() || box.left() > stacks.back().extent.right())
            stacks.emplace_back();
        stacks.back().extent |= box;
        stacks.back().boxes.push_back(box);
    }
    return stacks;
}

/// Near enough to that of curveBetween.
double heightOfCurve(QPointF from, QPointF to, double x)
{
    const double share = (x - from.x()) / (to.x() - from.x());
    return std::lerp(from.y(), to.y(), share * share * (3 - 2 * share));
}

bool isBlocked(const Stack& stack, double top, double bottom)
{
    return std::ranges::any_of(stack.boxes, [&](const QRectF& box) {
        return box.top() - clearance / 2 < bottom && box.bottom() + clearance / 2 > top;
    });
}

double nearestGap(const Stack& stack, double wish)
{
    double best = stack.extent.top() - clearance;
    for (const QRectF& box : stack.boxes) {
        for (const double y : {box.top() - clearance, box.bottom() + clearance}) {
            if (std::abs(y - wish) < std::abs(best - wish) && !isBlocked(stack, y, y))
                best = y;
        }
    }
    return best;
}

} // namespace

void planDetours(Diagram& diagram)
{
    constexpr std::size_t mostWork = 20'000;
    std::vector<QRectF> boxes;
    if (diagram.nodes.size() * diagram.wires.size() <= mostWork)
        std::ranges::transform(diagram.nodes, std::back_inserter(boxes), &DiagramNode::box);
    std::ranges::sort(boxes, {}, &QRectF::left);
    std::map<std::pair<int, int>, int> wiresByGap;
    for (DiagramWire& wire : diagram.wires) {
        wire.detours.clear();
        QPointF from = diagram.placeOf(wire.from);
        const QPointF to = diagram.placeOf(wire.to);
        for (const Stack& stack : stacksBetween(boxes, from.x(), to.x())) {
            const double entering = heightOfCurve(from, to, stack.extent.left());
            const double leaving = heightOfCurve(from, to, stack.extent.right());
            if (!isBlocked(stack, std::min(entering, leaving), std::max(entering, leaving)))
                continue;
            const double gap = nearestGap(stack, (entering + leaving) / 2);
            // Up to three pass side by side.
            const int place = (wiresByGap[{qRound(stack.extent.left()), qRound(gap)}]++ + 1) % 3 - 1;
            from = {stack.extent.right(), gap + place * clearance / 2};
            wire.detours.emplace_back(QPointF(stack.extent.left(), from.y()), from);
        }
    }
}

} // namespace cuewire::editor

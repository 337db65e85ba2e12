#include "editor/machine/ChartLayout.h"

#include <QLineF>
#include <limits>

namespace cuewire::editor {
namespace {

/// A way that an arrow could go.
struct Way {
    QPointF start;
    QPointF first;
    QPointF second;
    QPointF end;
    /// How far it is from the plainest.
    double cost = 0;

    QPointF at(double t) const
    {
        const double u = 1 - t;
        return start * u * u * u + first * 3 * u * u * t + second * 3 * u * t * t + end * t * t * t;
    }
    Way reversed() const { return {end, second, first, start, cost}; }
};

QPointF nearestIn(const QRectF& box, QPointF point, double inset)
{
    const double x = std::min(inset * 2.5, box.width() / 2);
    const double y = std::min(inset, box.height() / 2);
    return {std::clamp(point.x(), box.left() + x, std::max(box.left() + x, box.right() - x)),
            std::clamp(point.y(), box.top() + y, std::max(box.top() + y, box.bottom() - y))};
}

/// Where a line from a point in the box leaves it.
QPointF leaving(const QRectF& box, QPointF inside, QPointF towards)
{
    const QPointF along = towards - inside;
    const auto share = [](double from, double by, double low, double high) {
        return by == 0 ? 1e9 : ((by > 0 ? high : low) - from) / by;
    };
    return inside + along * std::min(share(inside.x(), along.x(), box.left(), box.right()),
                                     share(inside.y(), along.y(), box.top(), box.bottom()));
}

std::vector<Way> waysBetween(const QRectF& from, const QRectF& to, bool hasCompany)
{
    const double line = lineHeight();
    const QPointF b = nearestIn(to, nearestIn(from, to.center(), line * 1.2), line * 1.2);
    const QPointF a = nearestIn(from, b, line * 1.2);
    const QPointF side = QPointF(b.y() - a.y(), a.x() - b.x()) / std::max(1.0, QLineF(a, b).length());
    std::vector<Way> ways;
    for (const double bend : {0.0, 1.8, -1.8, 3.6, -3.6, 6.0, -6.0, 9.0, -9.0, 14.0, -14.0, 20.0, -20.0}) {
        const QPointF control = (a + b) / 2 + side * bend * line;
        const QPointF start = leaving(from, a, control);
        const QPointF end = leaving(to, b, control);
        const QPointF pull = (start + end) / 2 + side * bend * line * 0.6;
        // A pair between the same two states looks best bent alike, each to its own left.
        const double cost = std::abs(bend) + (bend < 0 ? 0.5 : 0) + (bend == 0 && hasCompany ? 6 : 0);
        ways.push_back({start, start + (pull - start) * 2 / 3, end + (pull - end) * 2 / 3, end, cost});
    }
    return ways;
}

std::vector<Way> loopsOn(const QRectF& box)
{
    const double line = lineHeight();
    std::vector<Way> ways;
    for (const double reach : {line * 2.4, line * 4.6}) {
        for (const QPointF out : {QPointF(0, -1), QPointF(0, 1), QPointF(1, 0), QPointF(-1, 0)}) {
            const QPointF foot = leaving(box, box.center(), box.center() + out);
            const QPointF side = QPointF(-out.y(), out.x() * 0.5) * line;
            ways.push_back({foot - side, foot - side * 2 + out * reach, foot + side * 2 + out * reach, foot + side,
                            static_cast<double>(ways.size())});
        }
    }
    return ways;
}

/// From the rim of a state to one inside it.
std::vector<Way> waysInwards(const QRectF& outer, const QRectF& inner)
{
    std::vector<Way> ways;
    for (const QPointF out : {QPointF(0, 1), QPointF(1, 0), QPointF(-1, 0), QPointF(0, -1)}) {
        const QPointF side = QPointF(-out.y(), out.x() * 0.4) * lineHeight();
        const QPointF rim = leaving(outer, inner.center(), inner.center() + out);
        const QPointF end = leaving(inner, inner.center(), inner.center() + out) + side;
        const QPointF swing = out * lineHeight() * 2.8;
        const double cost = QLineF(rim, end).length() / lineHeight() + (out.y() < 0 ? 20 : 0);
        ways.push_back({rim - side, rim - side * 2 + swing, rim + side * 2 + swing, end, cost});
    }
    return ways;
}

class Router {
public:
    explicit Router(Statechart& chart) : m_chart(chart) {}

    void run()
    {
        std::map<std::pair<int, int>, int> between;
        for (ChartArrow& arrow : m_chart.arrows) {
            ++between[std::minmax(arrow.from, arrow.to)];
            if (arrow.from < 0)
                stackGlobal(arrow);
        }
        for (ChartArrow& arrow : m_chart.arrows) {
            if (arrow.from >= 0)
                route(arrow, between[std::minmax(arrow.from, arrow.to)] > 1);
        }
    }

private:
    /// It stands above its target; with none, above the whole chart.
    void stackGlobal(ChartArrow& arrow)
    {
        QRectF base = arrow.to < 0 ? QRectF() : m_chart.states[arrow.to].box;
        for (const int top : arrow.to < 0 ? m_chart.tops : std::vector<int>())
            base |= m_chart.states[top].box.adjusted(0, -lineHeight() * 3, 0, 0);
        double& bottom = m_stacks.try_emplace(arrow.to, base.top() - lineHeight()).first->second;
        arrow.labelBox = {QPointF(), labelSizeOf(arrow)};
        arrow.labelBox.moveBottomLeft(
            {arrow.to < 0 ? base.left() : base.center().x() - arrow.labelBox.width() / 2, bottom});
        bottom = arrow.labelBox.top() - 3;
        arrow.path = QPainterPath({base.center().x(), base.top() - lineHeight()});
        if (arrow.to >= 0)
            arrow.path.lineTo(base.center().x(), base.top());
        m_labels.push_back(arrow.labelBox);
    }

    std::vector<Way> waysFor(const ChartArrow& arrow, bool hasCompany) const
    {
        const QRectF& from = m_chart.states[arrow.from].box;
        const QRectF& to = m_chart.states[arrow.to].box;
        if (arrow.from == arrow.to)
            return loopsOn(from);
        if (m_chart.isWithin(arrow.to, arrow.from))
            return waysInwards(from, to);
        if (!m_chart.isWithin(arrow.from, arrow.to))
            return waysBetween(from, to, hasCompany);
        auto ways = waysInwards(to, from);
        std::ranges::transform(ways, ways.begin(), &Way::reversed);
        return ways;
    }

    /// Of a state that holds one of the ends, only the head is in the way.
    std::vector<QRectF> obstaclesTo(const ChartArrow& arrow) const
    {
        const double reach = lineHeight() * 14;
        const QRectF near =
            (m_chart.states[arrow.from].box | m_chart.states[arrow.to].box).adjusted(-reach, -reach, reach, reach);
        std::vector<QRectF> obstacles;
        for (int index = 0; index < std::ssize(m_chart.states); ++index) {
            const ChartState& state = m_chart.states[index];
            if (!state.box.intersects(near))
                continue;
            QRectF box = state.box;
            if (m_chart.isWithin(m_chart.states[arrow.from].parent, index) ||
                m_chart.isWithin(m_chart.states[arrow.to].parent, index))
                box.setHeight(headHeightOf(state));
            obstacles.push_back(box);
            if (state.isInitial)
                obstacles.emplace_back(box.left() - lineHeight() * 1.6, box.top() + titleHeight() / 2 - 5,
                                       lineHeight() * 1.6, 10);
        }
        std::ranges::copy_if(m_labels, std::back_inserter(obstacles),
                             [&](const QRectF& label) { return label.intersects(near); });
        return obstacles;
    }

    void route(ChartArrow& arrow, bool hasCompany)
    {
        constexpr int samples = 14;
        const std::vector<QRectF> obstacles = obstaclesTo(arrow);
        QRectF label({}, labelSizeOf(arrow));
        double least = std::numeric_limits<double>::infinity();
        for (const Way& way : waysFor(arrow, hasCompany)) {
            double wayCost = way.cost;
            for (int i = 1; i < samples && wayCost < least; ++i) {
                const QPointF point = way.at(static_cast<double>(i) / samples);
                wayCost +=
                    std::ranges::any_of(obstacles, [&](const QRectF& box) { return box.contains(point); }) ? 9 : 0;
            }
            for (const double t : {0.5, 0.38, 0.62, 0.26, 0.74}) {
                label.moveCenter(way.at(t));
                double cost =
                    wayCost + std::abs(t - 0.5) * 6 + (label.adjusted(-9, -9, 9, 9).contains(way.end) ? 12 : 0);
                for (auto box = obstacles.begin(); box != obstacles.end() && cost < least; ++box) {
                    const QRectF shared = *box & label.adjusted(-2, -2, 2, 2);
                    cost += shared.isEmpty()
                                ? 0
                                : 8 + 60 * shared.width() * shared.height() / (label.width() * label.height());
                }
                if (cost < least) {
                    least = cost;
                    arrow.labelBox = label;
                    arrow.path = QPainterPath(way.start);
                    arrow.path.cubicTo(way.first, way.second, way.end);
                }
            }
        }
        m_labels.push_back(arrow.labelBox);
    }

    Statechart& m_chart;
    std::vector<QRectF> m_labels;
    /// By target: where the next global transition's label ends.
    std::map<int, double> m_stacks;
};

} // namespace

void routeArrows(Statechart& chart)
{
    Router(chart).run();
}

} // namespace cuewire::editor

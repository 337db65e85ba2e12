#include "editor/machine/ChartLayout.h"

#include "editor/canvas/Arranging.h"
#include "editor/ui/TextWidths.h"

#include <QFont>

namespace cuewire::editor {
namespace {

QMarginsF paddingOf(const ChartState& parent)
{
    return {lineHeight() * 1.9, headHeightOf(parent) + lineHeight(), lineHeight() * 1.2, lineHeight() * 1.1};
}

QSizeF headSizeOf(const ChartState& state)
{
    const double line = lineHeight();
    double width = textWidth(chartTitleFont(), state.name) + line * (state.kind == StateKind::Parallel ? 7 : 3.4);
    for (const ChartLine& each : state.lines)
        width = std::max(width, textWidth(chartSmallFont(), each.lead + "  " + each.text) + line * 1.5);
    return {std::ceil(std::clamp(width, line * 6, line * 14)), headHeightOf(state)};
}

/// Until the last step, each box is counted from its state's own origin.
class StateLayout {
public:
    explicit StateLayout(Statechart& chart) : m_chart(chart), m_globals(chart.states.size())
    {
        for (const ChartArrow& arrow : chart.arrows) {
            if (arrow.from >= 0 || arrow.to < 0)
                continue;
            QSizeF& room = m_globals[arrow.to];
            const QSizeF label = labelSizeOf(arrow);
            room = {std::max(room.width(), label.width()),
                    std::max(room.height(), 1.0 * lineHeight()) + label.height() + 3};
        }
    }

    void run()
    {
        for (ChartState& state : m_chart.states | std::views::reverse) {
            state.box = {QPointF(), headSizeOf(state)};
            if (state.children.empty())
                continue;
            QRectF around = placeSiblings(state.children, firstChildPosition(state)) + paddingOf(state);
            around.setWidth(std::max(around.width(), state.box.width()));
            state.box = around;
        }
        placeSiblings(m_chart.tops, {});
        for (ChartState& state : m_chart.states) {
            state.origin = m_chart.originOf(state.parent) + state.position.value_or(QPointF());
            state.box.translate(state.origin);
        }
    }

private:
    /// With the global transitions that stand above it.
    QRectF footprintOf(int index) const
    {
        const ChartState& state = m_chart.states[index];
        const QSizeF room = m_globals[index].expandedTo({0, 0});
        const double wider = std::max(0.0, room.width() - state.box.width()) / 2;
        return state.box.adjusted(-wider, -room.height(), wider, 0).translated(state.position.value_or(QPointF()));
    }

    /// The one of the siblings that a state is in.
    int placeAmong(const std::vector<int>& siblings, int state) const
    {
        const auto found = std::ranges::find_if(siblings, [&](int each) { return m_chart.isWithin(state, each); });
        return found == siblings.end() ? -1 : static_cast<int>(found - siblings.begin());
    }

    void arrangeStates(std::vector<int> states, QPointF corner)
    {
        std::ranges::stable_partition(states, [this](int state) { return m_chart.states[state].isInitial; });
        Diagram diagram;
        for (const int state : states)
            diagram.nodes.push_back(
                {.key = {}, .title = {}, .box = footprintOf(state).adjusted(0, 0, 0, lineHeight() * 2)});
        for (const ChartArrow& arrow : m_chart.arrows) {
            const int from = placeAmong(states, arrow.from);
            const int to = placeAmong(states, arrow.to);
            if (from < 0 || to < 0 || from == to)
                continue;
            diagram.wires.push_back({{}, {from, Port::header, true}, {to}});
            QRectF& earlier = diagram.nodes[std::min(from, to)].box;
            const double forLabel = labelSizeOf(arrow).width() - lineHeight() * 4;
            earlier.setWidth(std::max(earlier.width(), footprintOf(states[std::min(from, to)]).width() + forLabel));
        }
        arrange(diagram);
        const QPointF shift = corner - diagram.bounds().topLeft();
        for (std::size_t i = 0; i < states.size(); ++i)
            m_chart.states[states[i]].position =
                diagram.nodes[i].box.topLeft() + shift - footprintOf(states[i]).topLeft();
    }

    void separate(std::vector<int> siblings)
    {
        std::ranges::stable_sort(siblings, {}, [this](int state) {
            const QPointF corner = footprintOf(state).topLeft();
            return corner.x() + corner.y();
        });
        const double gap = lineHeight() * 0.5;
        for (auto next = siblings.begin(); next != siblings.end(); ++next) {
            const auto isInTheWay = [&](int other) {
                return footprintOf(other).adjusted(-gap, -gap, gap, gap).intersects(footprintOf(*next));
            };
            // It only ever moves right or down, so it passes each of the others once at most.
            for (auto other = std::find_if(siblings.begin(), next, isInTheWay); other != next;
                 other = std::find_if(siblings.begin(), next, isInTheWay)) {
                const QPointF push =
                    footprintOf(*other).bottomRight() - footprintOf(*next).topLeft() + QPointF(1, 1) * lineHeight() * 2;
                std::optional<QPointF>& position = m_chart.states[*next].position;
                position =
                    position.value_or(QPointF()) + (push.x() < push.y() ? QPointF(push.x(), 0) : QPointF(0, push.y()));
            }
        }
    }

    QRectF boundsOf(const std::vector<int>& states) const
    {
        QRectF all;
        for (const int state : states)
            all |= m_chart.states[state].position ? footprintOf(state) : QRectF();
        return all;
    }

    QRectF placeSiblings(const std::vector<int>& siblings, QPointF corner)
    {
        std::vector<int> unplaced = siblings;
        std::erase_if(unplaced, [this](int state) { return m_chart.states[state].position.has_value(); });
        if (const QRectF placed = boundsOf(siblings); !unplaced.empty())
            arrangeStates(unplaced, placed.isNull() ? corner : placed.bottomLeft() + QPointF(0, lineHeight() * 3));
        separate(siblings);
        return boundsOf(siblings);
    }

    Statechart& m_chart;
    /// By state: the room that its global transitions take.
    std::vector<QSizeF> m_globals;
};

} // namespace

void layOutStates(Statechart& chart)
{
    StateLayout(chart).run();
}

QPointF firstChildPosition(const ChartState& parent)
{
    return {paddingOf(parent).left(), paddingOf(parent).top()};
}

QSizeF labelSizeOf(const ChartArrow& arrow)
{
    const double line = lineHeight();
    return {std::min(textWidth(chartSmallFont(), arrow.label) + (arrow.glyph ? line : 0) + line * 0.9, line * 13),
            line + 4};
}

QFont chartTitleFont()
{
    QFont font = scaledFont(1, QFont::DemiBold);
    font.setHintingPreference(QFont::PreferNoHinting);
    return font;
}

QFont chartSmallFont()
{
    QFont font = scaledFont(0.88);
    font.setHintingPreference(QFont::PreferNoHinting);
    return font;
}

} // namespace cuewire::editor

#include "Charting.h"

#include "cuewire/wiring/Words.h"
#include "editor/ui/Strings.h"

namespace cuewire::test {
namespace {

QPoint fromChart(QPointF point)
{
    return Charting::view().mapToGlobal(Charting::view().toWidget(point).toPoint());
}

} // namespace

Charting::Charting(const Files& files) : Studio(files)
{
    clickTab("Guard");
    steps = 0;
}

const editor::ChartState& Charting::state(const QString& name)
{
    const auto& states = view().chart.states;
    const auto found = std::ranges::find(states, name, &editor::ChartState::name);
    require(found != states.end(), "The chart has no " + name);
    return *found;
}

QPoint Charting::titleOf(const QString& name)
{
    return fromChart({state(name).box.center().x(), state(name).box.top() + editor::titleHeight() / 2});
}

QPoint Charting::edgeOf(const QString& name)
{
    return fromChart(state(name).box.bottomRight() - QPointF(12, 0));
}

QPoint Charting::labelFrom(const QString& name)
{
    const editor::Statechart& chart = view().chart;
    const auto found = std::ranges::find(chart.arrows, chart.indexOf(state(name).id), &editor::ChartArrow::from);
    require(found != chart.arrows.end(), "No arrow leaves " + name);
    return fromChart(found->labelBox.center());
}

QPoint Charting::spot(double x, double y)
{
    return view().mapToGlobal(QPointF(view().width() * x, view().height() * y).toPoint());
}

QString Charting::activeStates()
{
    QStringList names;
    for (const editor::ChartState& each : view().chart.states) {
        if (each.isActive)
            names << each.name;
    }
    return names.join(' ');
}

void Charting::doubleClick(QPoint onScreen)
{
    ++steps;
    QTest::mouseDClick(window().windowHandle(), Qt::LeftButton, {}, window().mapFromGlobal(onScreen));
    settle();
}

QStringList Charting::transitions(const Id& machine) const
{
    const WiringPtr wiring = document().project().wiring(machine);
    QStringList all;
    for (std::uint32_t row = 0; row < wiring->chart.transitions.size(); ++row)
        all << editor::qs(nodeText(*wiring, {Kind::Listener, row}));
    return all;
}

} // namespace cuewire::test

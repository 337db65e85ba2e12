#include "cuewire/wiring/ChartSteps.h"
#include "cuewire/wiring/Compilation.h"
#include "cuewire/wiring/Words.h"

#include <fmt/format.h>

namespace cuewire {
namespace {

/// Follows every transition as if its condition could hold, also those that are off or broken, which are told of
/// elsewhere.
class Reach {
public:
    explicit Reach(const Chart& chart) : m_chart(chart), m_active(chart.states.size()), m_aimedAt(chart.states.size())
    {
        aimAt(rootState);
        while (!m_pending.empty()) {
            const std::uint32_t state = m_pending.back();
            m_pending.pop_back();
            aimAt(chart.states[state].initial);
            for (std::uint32_t outer = state; outer != noRow && !m_active[outer]; outer = chart.states[outer].parent)
                activate(outer);
        }
    }

    bool canBeActive(std::uint32_t state) const { return m_active[state]; }

private:
    void aimAt(std::uint32_t state)
    {
        if (!m_aimedAt[state])
            m_pending.push_back(state);
        m_aimedAt[state] = true;
    }
    void aimAt(Rows targets)
    {
        for (const std::uint32_t target : targets.of(m_chart.targets))
            aimAt(target);
    }
    void activate(std::uint32_t state)
    {
        m_active[state] = true;
        const StateRow& row = m_chart.states[state];
        if (row.kind == StateKind::Parallel)
            m_chart.forEachRegion(state, [this](std::uint32_t region) { aimAt(region); });
        for (const Rows rows : {row.transitions, row.globals}) {
            for (const TransitionRow& transition : rows.of(m_chart.transitions))
                aimAt(transition.targets);
        }
    }

    const Chart& m_chart;
    std::vector<bool> m_active;
    std::vector<bool> m_aimedAt;
    std::vector<std::uint32_t> m_pending;
};

void reportUnreachable(Compilation& compilation)
{
    const Chart& chart = compilation.wiring.chart;
    const Reach reach(chart);
    for (std::uint32_t row = rootState + 1; row < chart.states.size(); ++row) {
        const StateRow& state = chart.states[row];
        if (reach.canBeActive(row) || !reach.canBeActive(state.parent) || state.scope != rootState)
            continue;
        compilation.node = {Kind::State, row};
        compilation.report(code::unreachableState,
                           "Nothing leads to this state. Draw a transition to it, or delete it.");
    }
}

bool isAlwaysTakenFirst(const Wiring& wiring, std::uint32_t first, std::uint32_t second)
{
    const TransitionRow& a = wiring.chart.transitions[first];
    const TransitionRow& b = wiring.chart.transitions[second];
    const Entry& aEntry = *wiring.listeners[first].entry;
    const Entry& bEntry = *wiring.listeners[second].entry;
    if (a.cue == noRow || first == second || (aEntry.has(Key::If) && aEntry.data(Key::If) != bEntry.data(Key::If)))
        return false;
    if (a.trigger != Trigger::After || b.trigger != Trigger::After)
        return a.cue == b.cue && first < second;
    const auto aTime = aEntry.data(Key::After).number();
    const auto bTime = bEntry.data(Key::After).number();
    return !a.global && a.targets.count > 0 && !aEntry.has(Key::If) && aTime && bTime &&
           std::pair(*aTime, first) < std::pair(*bTime, second);
}

void reportShadowed(Compilation& compilation)
{
    constexpr std::size_t mostCompared = 200;
    const Wiring& wiring = compilation.wiring;
    const Chart& chart = wiring.chart;
    for (std::uint32_t row = 0; row < chart.transitions.size(); ++row) {
        const TransitionRow& transition = chart.transitions[row];
        if (transition.cue == noRow || chart.scopeOf(transition) != rootState)
            continue;
        const StateRow& source = chart.states[transition.source];
        const auto rivals =
            (transition.global ? source.globals : source.transitions).indices() | std::views::take(mostCompared);
        const auto winner =
            std::ranges::find_if(rivals, [&](std::uint32_t rival) { return isAlwaysTakenFirst(wiring, rival, row); });
        if (winner == rivals.end())
            continue;
        compilation.node = {Kind::Listener, row};
        compilation.report(code::shadowedTransition,
                           fmt::format("This transition is never taken, because {} always is first. Give that one a "
                                       "condition, or put this one before it.",
                                       nodeText(wiring, {Kind::Listener, *winner})));
    }
}

/// Plays the eventless transitions from each state that has one, for as long as no condition has a say.
class LoopSearch {
public:
    explicit LoopSearch(Compilation& compilation) : m_compilation(compilation), m_wiring(compilation.wiring) {}

    void startAt(std::uint32_t state)
    {
        std::vector<std::pair<const ActiveStates*, std::uint32_t>> path;
        ActiveStates active =
            firstStep(m_wiring.chart, state == rootState ? ActiveStates() : ActiveStates{state}).after;
        while (m_seen.size() < mostConfigurations) {
            const auto [known, isNew] = m_seen.insert(active);
            if (!isNew)
                return report({std::ranges::find(path, &*known, &Visit::first), path.end()});
            bool isCertain = true;
            std::vector<Candidate> selected;
            const auto passes = [&](std::uint32_t row) {
                isCertain = isCertain && m_wiring.listeners[row].condition == noRow;
                return true;
            };
            selectTransitions(m_wiring.chart, candidatesFor(m_wiring.chart, active, eventlessCue), passes, selected);
            if (!isCertain || selected.empty())
                return;
            path.emplace_back(&*known, selected.front().transition);
            active = stepFor(m_wiring.chart, active, selected, [](std::uint32_t) { return nullptr; }).after;
        }
    }

private:
    using Visit = std::pair<const ActiveStates*, std::uint32_t>;
    static constexpr std::size_t mostConfigurations = 20'000;

    void report(std::span<const Visit> loop)
    {
        if (loop.empty() || !m_reported.insert(std::ranges::min(std::views::values(loop))).second)
            return;
        const auto rows = std::views::values(loop);
        m_compilation.node = {Kind::Listener, loop.back().second};
        m_compilation.report(code::eventlessLoop,
                             fmt::format("This closes a loop that never waits, {}, so it runs away. Give one of its "
                                         "transitions an event, a time or a condition.",
                                         loopText(m_wiring, std::vector(rows.begin(), rows.end()))));
    }

    Compilation& m_compilation;
    const Wiring& m_wiring;
    std::set<ActiveStates> m_seen;
    std::set<std::uint32_t> m_reported;
};

} // namespace

void checkChart(Compilation& compilation)
{
    compilation.key = Key::Unknown;
    reportUnreachable(compilation);
    reportShadowed(compilation);
    LoopSearch search(compilation);
    const Wiring& wiring = compilation.wiring;
    for (std::uint32_t row = 0; row < wiring.chart.transitions.size(); ++row) {
        if (wiring.chart.transitions[row].cue == eventlessCue && wiring.listeners[row].condition == noRow)
            search.startAt(wiring.chart.transitions[row].source);
    }
}

} // namespace cuewire

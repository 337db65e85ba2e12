#include "cuewire/wiring/ChartSteps.h"

#include <algorithm>
#include <map>

namespace cuewire {
namespace {

bool isActive(const ActiveStates& active, std::uint32_t state)
{
    return std::ranges::binary_search(active, state);
}

bool isLeafAmong(const Chart& chart, const ActiveStates& active, std::size_t place)
{
    return place + 1 == active.size() || !chart.isInside(active[place + 1], active[place]);
}

bool isAlreadyThere(const Chart& chart, const ActiveStates& active, const TransitionRow& transition)
{
    return std::ranges::all_of(transition.targets.of(chart.targets), [&](std::uint32_t target) {
        const StateRow& state = chart.states[target];
        return state.isHistory() ? state.parent == rootState || isActive(active, state.parent)
                                 : isActive(active, target);
    });
}

bool hasFinished(const Chart& chart, const ActiveStates& active, std::uint32_t state)
{
    const bool isParallel = chart.states[state].kind == StateKind::Parallel;
    bool finished = isParallel;
    chart.forEachRegion(state, [&](std::uint32_t child) {
        if (isParallel)
            finished = finished && hasFinished(chart, active, child);
        else
            finished = finished || (chart.states[child].kind == StateKind::Final && isActive(active, child));
    });
    return finished;
}

/// Works out the states that transitions enter.
class Entering {
public:
    Entering(const Chart& chart, Recall recall) : m_chart(chart), m_recall(std::move(recall)) {}

    /// With each history state replaced by what it stands for.
    std::vector<std::uint32_t> resolved(Rows targets)
    {
        std::vector<std::uint32_t> states;
        for (const std::uint32_t target : targets.of(m_chart.targets)) {
            const auto meant = m_chart.states[target].isHistory() ? remembered(target) : std::vector{target};
            states.insert(states.end(), meant.begin(), meant.end());
        }
        return states;
    }

    /// Adds the states, their ancestors inside the domain, and whatever those need to be whole.
    void add(std::span<const std::uint32_t> states, std::uint32_t domain, std::uint32_t by)
    {
        std::vector<std::uint32_t> added;
        for (const std::uint32_t target : states) {
            for (std::uint32_t state = target; m_chart.isInside(state, domain) && m_entries.emplace(state, by).second;
                 state = m_chart.states[state].parent)
                added.push_back(state);
        }
        for (const std::uint32_t state : added)
            complete(state, by);
    }

    void complete(std::uint32_t state, std::uint32_t by)
    {
        if (m_chart.states[state].kind == StateKind::Parallel) {
            m_chart.forEachRegion(state, [&](std::uint32_t region) { add({&region, 1}, state, by); });
            return;
        }
        const auto next = m_entries.upper_bound(state);
        if (next == m_entries.end() || !m_chart.isInside(next->first, state))
            add(resolved(m_chart.states[state].initial), state, by);
    }

    void finish(ChartStep& step) const
    {
        for (const auto& [state, by] : m_entries) {
            step.entries.push_back({state, by});
            step.after.push_back(state);
        }
        std::ranges::sort(step.after);
        step.dependsOnHistory = step.dependsOnHistory || m_recalled;
    }
    bool hasRecalled() const { return m_recalled; }

private:
    std::vector<std::uint32_t> remembered(std::uint32_t history)
    {
        m_recalled = true;
        const StateRow& row = m_chart.states[history];
        const ActiveStates* before = m_recall ? m_recall(history) : nullptr;
        std::vector<std::uint32_t> states;
        for (std::size_t place = 0; before && place < before->size(); ++place) {
            const std::uint32_t state = (*before)[place];
            if (row.kind == StateKind::History
                    ? m_chart.states[state].parent == row.parent
                    : m_chart.isInside(state, row.parent) && isLeafAmong(m_chart, *before, place))
                states.push_back(state);
        }
        return states.empty() ? resolved(row.initial) : states;
    }

    const Chart& m_chart;
    Recall m_recall;
    std::map<std::uint32_t, std::uint32_t> m_entries;
    bool m_recalled = false;
};

/// The innermost state that the transition does not leave.
std::uint32_t domainOf(const Chart& chart, const TransitionRow& transition, std::span<const std::uint32_t> targets)
{
    if (transition.global)
        return transition.source;
    std::uint32_t domain = chart.states[transition.source].parent;
    const auto isInsideDomain = [&](std::uint32_t target) { return chart.isInside(target, domain); };
    while (chart.states[domain].kind == StateKind::Parallel || !std::ranges::all_of(targets, isInsideDomain))
        domain = chart.states[domain].parent;
    return domain;
}

struct Contender {
    Candidate candidate;
    /// noRow for one that stays.
    std::uint32_t domain = noRow;
};

/// Of two that would leave the same state, the one from further inside wins, and otherwise the earlier.
void admit(const Chart& chart, std::vector<Contender>& winners, const Contender& next)
{
    const auto conflicts = [&](const Contender& other) {
        return next.domain != noRow && other.domain != noRow &&
               (chart.isWithin(next.domain, other.domain) || chart.isWithin(other.domain, next.domain));
    };
    const auto sourceOf = [&](const Contender& each) { return chart.transitions[each.candidate.transition].source; };
    const auto preempts = [&](const Contender& other) {
        return conflicts(other) && !chart.isInside(sourceOf(next), sourceOf(other));
    };
    if (std::ranges::any_of(winners, preempts))
        return;
    std::erase_if(winners, conflicts);
    winners.push_back(next);
}

} // namespace

std::vector<Candidate> candidatesFor(const Chart& chart, const ActiveStates& active, std::uint32_t cue)
{
    std::vector<Candidate> candidates;
    const auto addAmong = [&](Rows rows, std::uint32_t asked) {
        for (const std::uint32_t row : rows.indices()) {
            const TransitionRow& transition = chart.transitions[row];
            const bool wouldRepeat =
                transition.global && cue == eventlessCue && isAlreadyThere(chart, active, transition);
            if (transition.cue == cue && !wouldRepeat)
                candidates.push_back({row, asked});
        }
    };
    for (std::size_t place = 0; place < active.size(); ++place) {
        if (!isLeafAmong(chart, active, place))
            continue;
        for (std::uint32_t state = active[place]; state != noRow; state = chart.states[state].parent) {
            addAmong(chart.states[state].globals, active[place]);
            addAmong(chart.states[state].transitions, active[place]);
        }
    }
    return candidates;
}

void selectTransitions(const Chart& chart, std::span<const Candidate> candidates,
                       const std::function<bool(std::uint32_t transition)>& passes, std::vector<Candidate>& selected)
{
    selected.clear();
    std::vector<std::uint32_t> failed;
    const auto isSelected = [&](std::uint32_t row) {
        return std::ranges::count(selected, row, &Candidate::transition) > 0;
    };
    for (auto first = candidates.begin(); first != candidates.end();) {
        const auto end =
            std::find_if(first, candidates.end(), [&](Candidate each) { return each.asked != first->asked; });
        for (const Candidate& candidate : std::span(first, end)) {
            // A global one is left to its machine's last region, and is tried only if none has consumed the cue.
            const TransitionRow& row = chart.transitions[candidate.transition];
            const auto isConsumedInside = [&](const Candidate& other) {
                return chart.isWithin(chart.transitions[other.transition].source, row.source);
            };
            if (row.global && ((end != candidates.end() && chart.isInside(end->asked, row.source)) ||
                               std::ranges::any_of(selected, isConsumedInside)))
                break;
            if (isSelected(candidate.transition))
                break;
            if (std::ranges::count(failed, candidate.transition) > 0)
                continue;
            if (passes(candidate.transition)) {
                selected.push_back(candidate);
                break;
            }
            if (end != candidates.end())
                failed.push_back(candidate.transition);
        }
        first = end;
    }
}

ChartStep stepFor(const Chart& chart, const ActiveStates& active, std::span<const Candidate> selected,
                  const Recall& recall)
{
    Entering earlier(chart, recall);
    std::vector<Contender> winners;
    for (const Candidate& candidate : selected) {
        const TransitionRow& row = chart.transitions[candidate.transition];
        admit(chart, winners,
              {candidate, row.targets.count == 0 ? noRow : domainOf(chart, row, earlier.resolved(row.targets))});
    }

    ChartStep step;
    step.dependsOnHistory = earlier.hasRecalled();
    for (const std::uint32_t state : active | std::views::reverse) {
        const auto leaver = std::ranges::find_if(
            winners, [&](const Contender& each) { return each.domain != noRow && chart.isInside(state, each.domain); });
        if (leaver == winners.end())
            step.after.push_back(state);
        else
            step.exits.push_back({state, static_cast<std::uint32_t>(leaver - winners.begin())});
    }

    Entering entering(chart, [&](std::uint32_t history) {
        const bool isLeftNow =
            std::ranges::count(step.exits, chart.states[history].parent, &ChartStep::Change::state) > 0;
        return isLeftNow ? &active : recall(history);
    });
    for (const Contender& winner : winners) {
        entering.add(entering.resolved(chart.transitions[winner.candidate.transition].targets),
                     winner.domain == noRow ? rootState : winner.domain, nextRow(step.taken));
        step.taken.push_back(winner.candidate);
    }
    entering.finish(step);
    return step;
}

ChartStep firstStep(const Chart& chart, const ActiveStates& kept)
{
    std::vector<std::uint32_t> fitting;
    for (const std::uint32_t state : kept) {
        std::uint32_t shared = fitting.empty() ? rootState : fitting.back();
        while (!chart.isInside(state, shared))
            shared = chart.states[shared].parent;
        const bool fits =
            fitting.empty() || shared == fitting.back() || chart.states[shared].kind == StateKind::Parallel;
        if (fits && !chart.states[state].isHistory())
            fitting.push_back(state);
    }
    Entering entering(chart, {});
    entering.add(fitting, rootState, 0);
    entering.complete(rootState, 0);
    ChartStep step;
    entering.finish(step);
    // Nothing is remembered at a start.
    step.dependsOnHistory = false;
    return step;
}

std::vector<std::uint32_t> finishedBy(const Chart& chart, const ActiveStates& active, std::uint32_t finalState)
{
    std::vector<std::uint32_t> finished{chart.states[finalState].parent};
    for (std::uint32_t outer = chart.states[finished.back()].parent;
         outer != noRow && chart.states[outer].kind == StateKind::Parallel && hasFinished(chart, active, outer);
         outer = chart.states[outer].parent)
        finished.push_back(outer);
    return finished;
}

} // namespace cuewire

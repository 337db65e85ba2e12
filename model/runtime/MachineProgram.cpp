#include "cuewire/runtime/MachineProgram.h"

#include "cuewire/runtime/DirectCalls.h"
#include "cuewire/runtime/Registry.h"

namespace cuewire {
namespace {

template <class Visit>
void forEachTimerOf(const Chart& chart, std::uint32_t state, const Visit& visit)
{
    for (const Rows rows : {chart.states[state].globals, chart.states[state].transitions}) {
        for (const TransitionRow& transition : rows.of(chart.transitions)) {
            if (transition.timer != noRow)
                visit(transition.timer);
        }
    }
}

class MoveWriter {
public:
    MoveWriter(const Wiring& wiring, const ChartStep& step) : m_wiring(wiring), m_chart(wiring.chart), m_step(step) {}

    std::vector<Act> write()
    {
        for (const Candidate& taken : m_step.taken)
            m_acts.push_back({Act::Kind::Take, taken.transition, taken.asked});
        for (const auto& [state, by] : m_step.exits)
            addExit(state, by);
        for (std::uint32_t place = 0; place < m_step.taken.size(); ++place) {
            m_acts.push_back({Act::Kind::Respond, noRow, place});
            addLinks(m_wiring.listeners[m_step.taken[place].transition].responses);
        }
        m_acts.push_back({Act::Kind::Arrive});
        for (const auto& [state, by] : m_step.entries)
            addEntry(state, by);
        return std::move(m_acts);
    }

private:
    void addLinks(Rows links)
    {
        for (const std::uint32_t row : links.indices()) {
            if (m_wiring.links[row].enabled && !m_wiring.links[row].broken)
                m_acts.push_back({Act::Kind::Link, row});
        }
    }

    void addExit(std::uint32_t state, std::uint32_t by)
    {
        for (std::uint32_t child = state + 1; child < m_chart.states[state].end; child = m_chart.states[child].end) {
            if (m_chart.states[child].isHistory())
                m_acts.push_back({Act::Kind::Remember, m_chart.states[child].memory});
        }
        m_acts.push_back({Act::Kind::Exit, state, by});
        addLinks(m_chart.states[state].onExit);
    }

    void addEntry(std::uint32_t state, std::uint32_t by)
    {
        m_acts.push_back({Act::Kind::Enter, state, by});
        addLinks(m_chart.states[state].onEnter);
        forEachTimerOf(m_chart, state, [this](std::uint32_t timer) { m_acts.push_back({Act::Kind::Arm, timer}); });
        if (m_chart.states[state].kind != StateKind::Final)
            return;
        // A parallel state has finished only with the last of its regions.
        ActiveStates soFar = m_step.after;
        std::erase_if(soFar, [&](std::uint32_t each) {
            return each > state && std::ranges::count(m_step.entries, each, &ChartStep::Change::state) > 0;
        });
        for (const std::uint32_t finished : finishedBy(m_chart, soFar, state)) {
            if (finished == rootState || m_chart.states[finished].finishedCue != noRow)
                m_acts.push_back({Act::Kind::Finish, finished});
        }
    }

    const Wiring& m_wiring;
    const Chart& m_chart;
    const ChartStep& m_step;
    std::vector<Act> m_acts;
};

} // namespace

MachineProgram::MachineProgram(WiringPtr wiring, std::vector<Channel*> channels, const Registry& registry)
    : wiring(std::move(wiring)), channels(std::move(channels)), m_registry(registry)
{
}

Configuration& MachineProgram::configurationOf(const ActiveStates& states)
{
    const auto [place, isNew] = m_configurations.try_emplace(states);
    Configuration& configuration = place->second;
    if (!isNew)
        return configuration;
    const Chart& chart = wiring->chart;
    configuration.states = &place->first;
    configuration.reactions.resize(chart.cues);
    const auto addTimer = [&](std::uint32_t timer) { configuration.timers.push_back(timer); };
    for (const std::uint32_t state : states | std::views::reverse)
        forEachTimerOf(chart, state, addTimer);
    forEachTimerOf(chart, rootState, addTimer);
    configuration.hasEventless = !reactionOf(configuration, eventlessCue).candidates.empty();
    return configuration;
}

Reaction& MachineProgram::addReaction(Configuration& from, std::uint32_t cue) const
{
    from.reactions[cue] = std::make_unique<Reaction>(Reaction{candidatesFor(wiring->chart, *from.states, cue)});
    return *from.reactions[cue];
}

Move MachineProgram::moveFor(const ChartStep& step)
{
    Move move{MoveWriter(*wiring, step).write(), {}, &configurationOf(step.after)};
    std::ranges::copy_if(move.acts, std::back_inserter(move.untracedActs),
                         [](const Act& act) { return act.kind < Act::Kind::Take; });
    for (Act& act : move.untracedActs) {
        const LinkRow* link = act.kind == Act::Kind::Link ? &wiring->links[act.row] : nullptr;
        if (link && link->isDirectCall())
            act = {Act::Kind::Call, act.row, link->aim.row,
                   boundMethod(m_registry.bindingOf(*link->aim.type), *link).call,
                   directArgumentOf(*wiring, *link, nullptr)};
    }
    move.transition = step.taken.empty() ? noRow : step.taken.front().transition;
    return move;
}

const Move& MachineProgram::firstMove()
{
    if (!m_firstMove)
        m_firstMove = moveFor(firstStep(wiring->chart));
    return *m_firstMove;
}

void MachineProgram::keepOnly(const std::set<const Configuration*>& used)
{
    m_firstMove.reset();
    std::erase_if(m_configurations, [&](const auto& each) { return !used.contains(&each.second); });
    for (Configuration& configuration : std::views::values(m_configurations))
        std::ranges::fill(configuration.reactions, nullptr);
    m_room = std::max(leastRoom, 2 * m_configurations.size());
}

} // namespace cuewire

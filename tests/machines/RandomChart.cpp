#include "machines/RandomChart.h"

#include "support/MachineText.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace cuewire::test {
namespace {

/// Only transitions with a target hear it. SCXML lets an outer transition go beside one that stays; a global one of
/// ours does not.
constexpr int globalEvent = 0;

std::string stateId(int state)
{
    return state == 0 ? "" : 's' + std::to_string(state);
}

} // namespace

RandomChart::RandomChart(Dice& dice)
{
    addChildren(dice, 0, 0);
    for (int state = 0; state < std::ssize(m_states); ++state) {
        const auto inside = statesInside(isHistory(state) ? m_states[state].parent : state);
        const bool needsInitial =
            isHistory(state) || (m_states[state].kind == "state" && !inside.empty() && dice.oneIn(3));
        if (needsInitial)
            m_states[state].initial = dice.pick(inside);
        if (!isHistory(state) && m_states[state].kind != "final")
            addTransitions(dice, state);
    }
}

void RandomChart::addChildren(Dice& dice, int parent, int depth)
{
    const bool ofParallel = m_states[parent].kind == "parallel";
    const int count = (ofParallel || parent == 0 ? 2 : 1) + dice.below(2);
    for (int i = 0; i < count; ++i) {
        const bool hasChildren = depth < 3 && m_states.size() < 24 && dice.below(4) >= (ofParallel ? 1 : 2);
        const char* leaf = !ofParallel && i > 0 && dice.oneIn(4) ? "final" : "state";
        m_states.push_back({parent, hasChildren ? (dice.oneIn(3) ? "parallel" : "state") : leaf});
        if (hasChildren)
            addChildren(dice, static_cast<int>(m_states.size()) - 1, depth + 1);
    }
    if (parent != 0 && dice.oneIn(2))
        m_states.push_back({parent, dice.oneIn(2) ? "deepHistory" : "history"});
}

void RandomChart::addTransitions(Dice& dice, int source)
{
    const auto anyState = [&] { return 1 + dice.below(m_states.size() - 1); };
    for (int count = dice.below(source == 0 ? 2 : 4); count > 0; --count) {
        Transition transition{source == 0 ? globalEvent : dice.below(events), {anyState()}};
        if (source != 0 && dice.oneIn(8))
            transition.cue = statesInside(source).empty() ? Eventless : Finished;
        for (int tries = dice.oneIn(2) ? 4 : 0; tries > 0 && transition.targets.size() == 1; --tries) {
            if (const int second = anyState(); fitTogether(transition.targets[0], second))
                transition.targets.push_back(second);
        }
        if (transition.cue > globalEvent && dice.oneIn(6))
            transition.targets.clear();
        if (!mayMeetQtsTieBreak(source, transition))
            m_states[source].transitions.push_back(std::move(transition));
    }
}

bool RandomChart::mayMeetQtsTieBreak(int source, const Transition& transition) const
{
    const auto staysInParent = [this](int from, const Transition& each) {
        const int parent = m_states[from].parent;
        return each.targets.empty() ||
               (m_states[parent].kind == "state" &&
                std::ranges::all_of(each.targets, [&](int target) { return isInside(target, parent); }));
    };
    for (int other = 1; source != 0 && other < source; ++other) {
        const auto conflicts = [&](const Transition& rival) {
            return rival.cue == transition.cue && !(staysInParent(other, rival) && staysInParent(source, transition));
        };
        if (fitTogether(other, source) && depthOf(other) < depthOf(source) &&
            std::ranges::any_of(m_states[other].transitions, conflicts))
            return true;
    }
    return false;
}

int RandomChart::depthOf(int state) const
{
    return state == 0 ? 0 : 1 + depthOf(m_states[state].parent);
}

bool RandomChart::isInside(int state, int outer) const
{
    return state > 0 && (m_states[state].parent == outer || isInside(m_states[state].parent, outer));
}

bool RandomChart::isHistory(int state) const
{
    return m_states[state].kind.ends_with("istory");
}

bool RandomChart::fitTogether(int a, int b) const
{
    if (a == b || isHistory(a) || isHistory(b) || isInside(a, b) || isInside(b, a))
        return false;
    int shared = m_states[a].parent;
    while (!isInside(b, shared))
        shared = m_states[shared].parent;
    return m_states[shared].kind == "parallel";
}

std::vector<int> RandomChart::statesInside(int outer) const
{
    std::vector<int> inside;
    for (int state = 1; state < std::ssize(m_states); ++state) {
        if (isInside(state, outer) && !isHistory(state))
            inside.push_back(state);
    }
    return inside;
}

std::string RandomChart::asMachine() const
{
    int ids = 0;
    const auto transitionsOf = [&](const State& source) {
        std::string text;
        for (const auto& [cue, targets] : source.transitions) {
            std::string keys = cue == Finished ? "'finished': true, " : "";
            if (cue >= 0)
                keys = fmt::format("'event': 'hit', 'if': [{{'left': {}, 'op': '==', 'right': {}}}], ", payload, cue);
            std::string names;
            for (const int target : targets)
                names += '\'' + stateId(target) + "', ";
            text += transition('t' + std::to_string(++ids), "", "", keys + listOf("target", names));
        }
        return text;
    };
    const auto initialOf = [](const State& each) {
        return each.initial < 0 ? "" : "'initial': '" + stateId(each.initial) + "', ";
    };
    std::string states;
    for (int row = 1; row < std::ssize(m_states); ++row) {
        const State& each = m_states[row];
        states += state(stateId(row), stateId(each.parent), transitionsOf(each),
                        initialOf(each) + "'kind': '" + each.kind + "'");
    }
    return machine("brain", states, initialOf(m_states[0]) + listOf("globalTransitions", transitionsOf(m_states[0])));
}

std::string RandomChart::scxmlOf(int state) const
{
    const State& own = m_states[state];
    const std::string id = state == 0 ? "top" : stateId(state);
    if (isHistory(state))
        return fmt::format("<history id='{}' type='{}'><transition target='{}'/></history>\n", id,
                           own.kind == "history" ? "shallow" : "deep", stateId(own.initial));
    std::string text =
        fmt::format("<{} id='{}'{}>\n", own.kind, id, own.initial < 0 ? "" : " initial='" + stateId(own.initial) + "'");
    if (state != 0)
        text += fmt::format("<onentry><log label='+{0}'/></onentry><onexit><log label='-{0}'/></onexit>\n", id);
    for (const auto& [cue, targets] : own.transitions) {
        text += "<transition";
        if (cue != Eventless)
            text += cue == Finished ? " event='done.state." + id + "'" : fmt::format(" event='e{}'", cue);
        if (!targets.empty())
            text += fmt::format(" target='s{}'", fmt::join(targets, " s"));
        text += state == 0 ? " type='internal'/>\n" : "/>\n";
    }
    for (int child = 1; child < std::ssize(m_states); ++child)
        text += m_states[child].parent == state ? scxmlOf(child) : "";
    return text + fmt::format("</{}>\n", own.kind);
}

std::string RandomChart::asScxml() const
{
    return "<scxml xmlns='http://www.w3.org/2005/07/scxml' version='1.0'>\n" + scxmlOf(0) + "</scxml>";
}

} // namespace cuewire::test

#include "cuewire/project/Echoes.h"

#include "cuewire/project/Digraph.h"
#include "cuewire/wiring/ChartSteps.h"

#include <unordered_map>

namespace cuewire {
namespace {

/// Setting or clamping a variable settles once nothing changes, and a raise to another object moves on.
bool canLoop(const Wiring& wiring, const LinkRow& link)
{
    if (link.aim.at != Aim::At::Asset || link.listener == noRow || !link.enabled || wiring.isBroken(link))
        return false;
    const ListenerRow& listener = wiring.listeners[link.listener];
    if (listener.once || listener.hearsEveryEvent)
        return false;
    if (link.action != Action::Raise)
        return link.action == Action::Add || link.action == Action::Subtract || link.action == Action::Multiply ||
               link.action == Action::Toggle;
    const Sending& sending = wiring.sendings[link.sending];
    if (sending.when != Sending::When::Now)
        return false;
    if (sending.to == Sending::To::OwnMachine || sending.to == Sending::To::Host)
        return std::ranges::count(wiring.chart.events, link.aim.row, &Chart::HeardEvent::asset) > 0;
    return sending.toSelf || (sending.to == Sending::To::Everyone && listener.on == noRow);
}

/// What a machine does for one transition, and for those that follow it without an event.
struct Aftermath {
    std::vector<std::uint32_t> transitions;
    std::set<std::uint32_t> left;
    std::set<std::uint32_t> entered;
};

ChartStep stepOf(const Chart& chart, std::uint32_t row)
{
    const TransitionRow& transition = chart.transitions[row];
    const Candidate candidate{row, transition.source};
    const auto takenFrom = [&](const ActiveStates& active) {
        return stepFor(chart, active, {&candidate, 1}, [](std::uint32_t) { return nullptr; });
    };
    ChartStep step =
        takenFrom(firstStep(chart, ActiveStates(transition.source == rootState ? 0 : 1, transition.source)).after);
    // In a loop, what a global one leaves is what it entered.
    return transition.global ? takenFrom(step.after) : step;
}

Aftermath aftermathOf(const Chart& chart, std::uint32_t first)
{
    Aftermath aftermath{{first}, {}, {}};
    const auto follow = [&](std::uint32_t state, Trigger trigger) {
        for (const std::uint32_t row : chart.states[state].transitions.indices()) {
            if (chart.transitions[row].trigger == trigger && chart.transitions[row].cue != noRow)
                aftermath.transitions.push_back(row);
        }
    };
    for (std::size_t next = 0; next < aftermath.transitions.size(); ++next) {
        const ChartStep step = stepOf(chart, aftermath.transitions[next]);
        for (const ChartStep::Change& exit : step.exits)
            aftermath.left.insert(exit.state);
        for (const ChartStep::Change& entry : step.entries) {
            if (!aftermath.entered.insert(entry.state).second)
                continue;
            follow(entry.state, Trigger::Eventless);
            if (chart.states[entry.state].kind == StateKind::Final)
                follow(chart.states[entry.state].parent, Trigger::Finished);
        }
    }
    return aftermath;
}

void addEchoesOf(const Wiring& wiring, std::uint32_t transition, std::vector<Echo>& echoes)
{
    const auto add = [&](Rows links) {
        for (const std::uint32_t row : links.indices()) {
            if (canLoop(wiring, wiring.links[row]))
                echoes.push_back({wiring.listeners[transition].event, wiring.links[row].aim.row, row, transition});
        }
    };
    const Aftermath aftermath = aftermathOf(wiring.chart, transition);
    for (const std::uint32_t state : aftermath.left)
        add(wiring.chart.states[state].onExit);
    for (const std::uint32_t taken : aftermath.transitions)
        add(wiring.listeners[taken].responses);
    for (const std::uint32_t state : aftermath.entered)
        add(wiring.chart.states[state].onEnter);
}

} // namespace

std::vector<Echo> echoesIn(const Wiring& wiring)
{
    std::vector<Echo> echoes;
    for (const Use& use : wiring.uses) {
        if (use.node.kind != Kind::Link || (use.role != Use::Role::Raises && use.role != Use::Role::Changes))
            continue;
        if (const LinkRow& link = wiring.links[use.node.row]; canLoop(wiring, link))
            echoes.push_back({wiring.listeners[link.listener].event, use.asset, use.node.row});
    }
    if (!wiring.isMachine() || echoes.empty())
        return echoes;
    echoes.clear();
    for (std::uint32_t row = 0; row < wiring.chart.transitions.size(); ++row) {
        if (const TransitionRow& each = wiring.chart.transitions[row];
            each.trigger == Trigger::Event && each.cue != noRow)
            addEchoesOf(wiring, row, echoes);
    }
    return echoes;
}

std::set<std::uint32_t> recurringAmong(const Chart& chart, const std::set<std::uint32_t>& transitions)
{
    // The transitions are the first nodes. Each leads to the states that it enters, and a state to its parent and to
    // its own transitions.
    std::vector<Arc> arcs;
    std::unordered_map<std::uint32_t, std::uint32_t> nodes;
    const auto nodeOf = [&](std::uint32_t state) {
        for (std::uint32_t at = state; at != noRow && !nodes.contains(at); at = chart.states[at].parent)
            nodes.emplace(at, nextRow(transitions) + nextRow(nodes));
        return nodes.at(state);
    };
    std::uint32_t node = 0;
    for (const std::uint32_t row : transitions) {
        const TransitionRow& transition = chart.transitions[row];
        arcs.emplace_back(nodeOf(transition.source), node);
        if (transition.targets.count == 0)
            arcs.emplace_back(node, node);
        for (const std::uint32_t state : aftermathOf(chart, row).entered)
            arcs.emplace_back(node, nodeOf(state));
        ++node;
    }
    for (const auto& [state, own] : nodes) {
        if (state != rootState)
            arcs.emplace_back(own, nodes.at(chart.states[state].parent));
    }
    const auto leaders = Digraph(arcs, transitions.size() + nodes.size()).groupLeaders();
    const std::vector<std::uint32_t> rows(transitions.begin(), transitions.end());
    std::set<std::uint32_t> recurring;
    for (const auto& [from, to] : arcs) {
        if (from < rows.size() && leaders[from] == leaders[to])
            recurring.insert(rows[from]);
    }
    return recurring;
}

} // namespace cuewire

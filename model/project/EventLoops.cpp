#include "cuewire/project/EventLoops.h"

#include "cuewire/core/Text.h"
#include "cuewire/wiring/Words.h"

#include <fmt/format.h>

#include <numeric>

namespace cuewire {
namespace {

/// Hearing one event raises another at once.
struct Edge {
    std::uint32_t from;
    std::uint32_t to;
    const Wiring* wiring;
    std::uint32_t link;
};

struct Graph {
    std::vector<const Asset*> events;
    std::vector<std::vector<Edge>> outgoing;
    std::vector<std::vector<std::uint32_t>> incoming;
};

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
    return sending.when == Sending::When::Now &&
           (sending.toSelf || (sending.to == Sending::To::Everyone && listener.on == noRow));
}

bool canLoop(const Wiring& wiring, const Use& use)
{
    return use.node.kind == Kind::Link && (use.role == Use::Role::Raises || use.role == Use::Role::Changes) &&
           canLoop(wiring, wiring.links[use.node.row]);
}

Graph graphOf(std::span<const WiringPtr> wirings)
{
    Graph graph;
    std::unordered_map<const Asset*, std::uint32_t> numbers;
    const auto numberOf = [&](const AssetPtr& event) {
        const auto [place, isNew] = numbers.emplace(event.get(), nextRow(graph.events));
        if (isNew) {
            graph.events.push_back(event.get());
            graph.outgoing.emplace_back();
            graph.incoming.emplace_back();
        }
        return place->second;
    };
    for (const WiringPtr& wiring : wirings) {
        for (const Use& use : wiring->uses) {
            if (!canLoop(*wiring, use))
                continue;
            const ListenerRow& listener = wiring->listeners[wiring->links[use.node.row].listener];
            const Edge edge{numberOf(wiring->assets[listener.event].asset), numberOf(wiring->assets[use.asset].asset),
                            wiring.get(), use.node.row};
            graph.outgoing[edge.from].push_back(edge);
            graph.incoming[edge.to].push_back(edge.from);
        }
    }
    return graph;
}

/// The first half of Kosaraju's algorithm, without recursion because chains can be long.
std::vector<std::uint32_t> finishingOrder(const Graph& graph)
{
    std::vector<std::uint32_t> order;
    std::vector<bool> seen(graph.events.size());
    std::vector<std::pair<std::uint32_t, std::size_t>> path;
    const auto enter = [&](std::uint32_t event) {
        if (!seen[event])
            path.emplace_back(event, 0);
        seen[event] = true;
    };
    for (std::uint32_t start = 0; start < seen.size(); ++start) {
        for (enter(start); !path.empty();) {
            auto& [event, next] = path.back();
            if (next < graph.outgoing[event].size()) {
                enter(graph.outgoing[event][next++].to);
            } else {
                order.push_back(event);
                path.pop_back();
            }
        }
    }
    return order;
}

/// For each event, one event of the group that can all reach each other.
std::vector<std::uint32_t> groupLeaders(const Graph& graph)
{
    std::vector<std::uint32_t> leaders(graph.events.size(), noRow);
    const auto order = finishingOrder(graph);
    for (const std::uint32_t leader : order | std::views::reverse) {
        for (std::vector pending{leader}; !pending.empty();) {
            const std::uint32_t event = pending.back();
            pending.pop_back();
            if (leaders[event] != noRow)
                continue;
            leaders[event] = leader;
            pending.insert(pending.end(), graph.incoming[event].begin(), graph.incoming[event].end());
        }
    }
    return leaders;
}

/// The edges of a shortest way from a leader back to itself, last first. Empty if there is none.
std::vector<const Edge*> shortestLoop(const Graph& graph, std::span<const std::uint32_t> leaders, std::uint32_t leader)
{
    std::unordered_map<std::uint32_t, const Edge*> reachedBy;
    std::vector<std::uint32_t> frontier{leader};
    for (std::size_t next = 0; next < frontier.size() && !reachedBy.contains(leader); ++next) {
        for (const Edge& edge : graph.outgoing[frontier[next]]) {
            if (leaders[edge.to] == leader && reachedBy.emplace(edge.to, &edge).second)
                frontier.push_back(edge.to);
        }
    }
    std::vector<const Edge*> loop;
    for (std::uint32_t at = leader; reachedBy.contains(at) && (loop.empty() || at != leader); at = loop.back()->from)
        loop.push_back(reachedBy[at]);
    return loop;
}

Problem problemFor(const Graph& graph, std::span<const Edge* const> loop)
{
    constexpr std::size_t mostNamed = 12;
    std::vector<std::string> names;
    for (const Edge* edge : loop | std::views::reverse | std::views::take(mostNamed))
        names.emplace_back(graph.events[edge->from]->name());
    names.push_back(loop.size() > mostNamed ? "…" : names.front());

    const Wiring& wiring = *loop.front()->wiring;
    const Node closing{Kind::Link, loop.front()->link};
    const Entry& entry = wiring.entryOf(closing);
    return {
        code::eventCycle,
        fmt::format("{}: This closes a loop, {}, that runs away unless something stops it. Delay one raise to the next "
                    "frame, or make one listener fire only once.",
                    placeText(wiring, closing), joined(names, " → ")),
        wiring.origins[entry.origin]->path, std::max(entry.line, 1U), wiring.addressOf(closing)};
}

/// Whether each event comes after a loop, or is in one. Kahn's algorithm takes away all the others.
std::vector<bool> reachedFromLoops(std::span<const std::pair<std::uint32_t, std::uint32_t>> steps, std::size_t events)
{
    std::vector<std::uint32_t> starts(events + 1);
    std::vector<std::uint32_t> waiting(events);
    for (const auto& [from, to] : steps) {
        ++starts[from];
        ++waiting[to];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<std::uint32_t> targets(steps.size());
    for (const auto& [from, to] : steps)
        targets[--starts[from]] = to;

    std::vector<std::uint32_t> free;
    for (std::uint32_t event = 0; event < events; ++event) {
        if (waiting[event] == 0)
            free.push_back(event);
    }
    while (!free.empty()) {
        const std::uint32_t event = free.back();
        free.pop_back();
        for (std::uint32_t i = starts[event]; i < starts[event + 1]; ++i) {
            if (--waiting[targets[i]] == 0)
                free.push_back(targets[i]);
        }
    }
    return {waiting.begin(), waiting.end()};
}

} // namespace

std::vector<Problem> findEventLoops(std::span<const WiringPtr> wirings)
{
    const Graph graph = graphOf(wirings);
    const auto leaders = groupLeaders(graph);
    std::vector<Problem> problems;
    for (std::uint32_t event = 0; event < leaders.size(); ++event) {
        if (leaders[event] != event)
            continue;
        if (const auto loop = shortestLoop(graph, leaders, event); !loop.empty())
            problems.push_back(problemFor(graph, loop));
    }
    return problems;
}

const std::vector<LoopFinder::Step>& LoopFinder::stepsIn(const WiringPtr& wiring)
{
    const auto [known, isNew] = m_steps.try_emplace(wiring);
    const auto numberOf = [&](std::uint32_t asset) {
        return m_numbers.try_emplace(wiring->assets[asset].id, nextRow(m_numbers)).first->second;
    };
    for (const Use& use : isNew ? wiring->uses : std::span<const Use>()) {
        if (canLoop(*wiring, use))
            known->second.emplace_back(numberOf(wiring->listeners[wiring->links[use.node.row].listener].event),
                                       numberOf(use.asset));
    }
    return known->second;
}

std::vector<Problem> LoopFinder::find(std::span<const WiringPtr> wirings)
{
    std::erase_if(m_steps, [](const auto& each) { return each.first.expired(); });
    std::vector<Step> steps;
    for (const WiringPtr& wiring : wirings) {
        const auto& own = stepsIn(wiring);
        steps.insert(steps.end(), own.begin(), own.end());
    }
    const auto after = reachedFromLoops(steps, m_numbers.size());
    if (std::find(after.begin(), after.end(), true) == after.end())
        return {};
    for (auto& [from, to] : steps)
        std::swap(from, to);
    const auto before = reachedFromLoops(steps, m_numbers.size());
    std::vector<WiringPtr> involved;
    std::ranges::copy_if(wirings, std::back_inserter(involved), [&](const WiringPtr& wiring) {
        return std::ranges::any_of(stepsIn(wiring),
                                   [&](const Step& step) { return after[step.first] && before[step.second]; });
    });
    return findEventLoops(involved);
}

} // namespace cuewire

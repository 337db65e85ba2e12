#include "cuewire/project/Digraph.h"

#include <numeric>
#include <ranges>
#include <unordered_map>

namespace cuewire {

Digraph::Digraph(std::span<const Arc> arcs, std::size_t nodes)
    : m_arcs(arcs), m_starts(nodes + 1), m_places(arcs.size())
{
    for (const Arc& arc : arcs)
        ++m_starts[arc.first];
    std::partial_sum(m_starts.begin(), m_starts.end(), m_starts.begin());
    for (auto place = static_cast<std::uint32_t>(arcs.size()); place-- > 0;)
        m_places[--m_starts[arcs[place].first]] = place;
}

std::span<const std::uint32_t> Digraph::arcsFrom(std::uint32_t node) const
{
    return std::span(m_places).subspan(m_starts[node], m_starts[node + 1] - m_starts[node]);
}

std::vector<std::uint32_t> Digraph::finishingOrder() const
{
    std::vector<std::uint32_t> order;
    std::vector<bool> seen(size());
    std::vector<std::pair<std::uint32_t, std::size_t>> path;
    const auto enter = [&](std::uint32_t node) {
        if (!seen[node])
            path.emplace_back(node, 0);
        seen[node] = true;
    };
    for (std::uint32_t start = 0; start < size(); ++start) {
        for (enter(start); !path.empty();) {
            auto& [node, next] = path.back();
            if (const auto arcs = arcsFrom(node); next < arcs.size()) {
                enter(m_arcs[arcs[next++]].second);
            } else {
                order.push_back(node);
                path.pop_back();
            }
        }
    }
    return order;
}

/// Kosaraju's algorithm.
std::vector<std::uint32_t> Digraph::groupLeaders() const
{
    constexpr std::uint32_t none = UINT32_MAX;
    std::vector<Arc> turned(m_arcs.begin(), m_arcs.end());
    for (auto& [from, to] : turned)
        std::swap(from, to);
    const Digraph backwards(turned, size());
    std::vector<std::uint32_t> leaders(size(), none);
    std::vector<std::uint32_t> pending;
    const auto order = finishingOrder();
    for (const std::uint32_t leader : order | std::views::reverse) {
        for (pending.push_back(leader); !pending.empty();) {
            const std::uint32_t node = pending.back();
            pending.pop_back();
            if (leaders[node] != none)
                continue;
            leaders[node] = leader;
            for (const std::uint32_t place : backwards.arcsFrom(node))
                pending.push_back(turned[place].second);
        }
    }
    return leaders;
}

std::vector<std::uint32_t> Digraph::shortestLoop(std::span<const std::uint32_t> leaders, std::uint32_t leader) const
{
    std::unordered_map<std::uint32_t, std::uint32_t> reachedBy;
    std::vector<std::uint32_t> frontier{leader};
    for (std::size_t next = 0; next < frontier.size() && !reachedBy.contains(leader); ++next) {
        for (const std::uint32_t place : arcsFrom(frontier[next])) {
            if (const std::uint32_t to = m_arcs[place].second;
                leaders[to] == leader && reachedBy.emplace(to, place).second)
                frontier.push_back(to);
        }
    }
    std::vector<std::uint32_t> loop;
    for (std::uint32_t at = leader; reachedBy.contains(at) && (loop.empty() || at != leader);
         at = m_arcs[loop.back()].first)
        loop.push_back(reachedBy[at]);
    return loop;
}

} // namespace cuewire

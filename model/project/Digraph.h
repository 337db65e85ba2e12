#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

// Finding loops among numbered nodes. Nothing here recurses, as chains can be long.

namespace cuewire {

/// From one node to another.
using Arc = std::pair<std::uint32_t, std::uint32_t>;

class Digraph {
public:
    /// The arcs must outlive it.
    Digraph(std::span<const Arc> arcs, std::size_t nodes);

    /// For each node, one node of the group that can all reach each other.
    std::vector<std::uint32_t> groupLeaders() const;
    /// The places among the arcs of a shortest way from a leader back to itself, last first. Empty if there is none.
    std::vector<std::uint32_t> shortestLoop(std::span<const std::uint32_t> leaders, std::uint32_t leader) const;

private:
    std::size_t size() const { return m_starts.size() - 1; }
    /// Their places among the arcs, in order.
    std::span<const std::uint32_t> arcsFrom(std::uint32_t node) const;
    std::vector<std::uint32_t> finishingOrder() const;

    std::span<const Arc> m_arcs;
    std::vector<std::uint32_t> m_starts;
    std::vector<std::uint32_t> m_places;
};

} // namespace cuewire

#pragma once

#include "cuewire/project/Digraph.h"
#include "cuewire/project/Echoes.h"

#include <unordered_map>

namespace cuewire {

/// Keeps what it has read of each wiring, so that asking again after an edit reads only the new ones.
class LoopFinder {
public:
    /// One warning for each group of events that can raise each other without end, in any mix of these scenes, prefabs
    /// and machines.
    std::vector<Problem> find(std::span<const WiringPtr> wirings);

private:
    struct Known {
        std::vector<Echo> echoes;
        /// For each echo, the numbers of its events.
        std::vector<Arc> arcs;
    };
    const Known& read(const WiringPtr& wiring);

    std::map<std::weak_ptr<const Wiring>, Known, std::owner_less<>> m_known;
    std::unordered_map<Id, std::uint32_t> m_numbers;
    /// As last asked. Most edits leave them alone.
    std::vector<Arc> m_arcs;
    std::vector<std::uint32_t> m_leaders;
};

} // namespace cuewire

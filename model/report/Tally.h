#pragma once

#include "cuewire/report/Legend.h"

namespace cuewire {

struct LinkCount {
    std::uint64_t invoked = 0;
    std::uint64_t skipped = 0;
    std::uint32_t lastFrame = 0;
};

/// How often each link of a run was invoked, and each event raised. A spawned prefab's instances count together.
class Tally {
public:
    struct Table {
        WiringPtr wiring;
        /// By link.
        std::vector<LinkCount> counts;
    };

    void add(const TraceBatch& batch);

    /// The scenes and prefabs that have been in the run, in the order that they came.
    const std::deque<Table>& tables() const { return m_tables; }
    /// Nothing for a link that has not been in the run.
    std::optional<LinkCount> countOf(const Address& link) const;
    std::uint64_t timesRaised(std::string_view assetId) const;

private:
    std::deque<Table> m_tables;
    std::map<const Wiring*, Table*> m_byWiring;
    std::vector<Table*> m_byInstance;
    std::map<Id, std::uint64_t, std::less<>> m_raises;
    std::vector<std::uint64_t*> m_byChannel;
};

} // namespace cuewire

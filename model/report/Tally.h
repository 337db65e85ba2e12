#pragma once

#include "cuewire/report/Legend.h"

#include <array>

namespace cuewire {

struct LinkCount {
    std::uint64_t invoked = 0;
    std::uint64_t skipped = 0;
    std::uint32_t lastFrame = 0;
    Seq lastInvoke = 0;
    /// Errors, whether it was running or its values were still being worked out.
    std::uint64_t failed = 0;
};

/// A record that outlasts its batch. Its `seq` is 0 while there has been none.
struct KeptRecord {
    Seq seq = 0;
    Record record;
    std::vector<Value> values;
};

struct EventCount {
    std::uint64_t raised = 0;
    KeptRecord lastRaise;
    /// The last time that a bus stopped it, or the queue dropped it.
    KeptRecord lastStop;
};

/// How often each link of a run was invoked, each transition taken and each event raised. A spawned prefab's instances
/// count together, and counts carry on by address through a rewiring.
class Tally {
public:
    struct Table {
        WiringPtr wiring;
        /// By link.
        std::vector<LinkCount> counts;
        /// By link: its last skip or error.
        std::unordered_map<std::uint32_t, KeptRecord> setbacks = {};
        /// By link: where an inherited one also counts for its prefab.
        std::vector<LinkCount*> inPrefabs = {};
        /// By transition: where it counts, and where one of a template also counts for that.
        std::vector<std::array<LinkCount*, 2>> transitions = {};
        /// How many instances of it are in the run now.
        std::size_t present = 0;
    };

    /// Before the first batch, in place of those that were missed.
    void join(const Census& census);
    void add(const TraceBatch& batch);
    /// The record that the run stands at, or 0. If that invokes a link, countOf leaves it out, as it has yet to run.
    void setStop(Seq seq) { m_stop = seq; }
    /// The frame in which counting began, if the run had done anything by then.
    std::optional<std::uint32_t> joinedAt() const { return m_joinedAt; }

    /// The scenes and prefabs that have been in the run, in the order that they came, each as last wired.
    const std::deque<Table>& tables() const { return m_tables; }
    /// Nothing for a link or transition that has not been in the run.
    std::optional<LinkCount> countOf(const Address& link) const;
    const KeptRecord& lastSetbackOf(const Address& link) const;
    std::uint64_t timesRaised(std::string_view assetId) const { return eventCountOf(assetId).raised; }
    const EventCount& eventCountOf(std::string_view assetId) const;
    const std::map<Id, EventCount, std::less<>>& events() const { return m_events; }
    std::size_t instanceCount() const { return m_byInstance.size(); }

private:
    std::pair<const Table*, std::uint32_t> find(const Address& link) const;
    /// Null once a rewiring has replaced it.
    Table* tableOf(std::uint32_t instance);
    Table newTable(const WiringPtr& wiring);
    void count(const TraceBatch& batch);
    void settle(Table&& table);

    std::deque<Table> m_tables;
    /// By the address in a prefab: what its placed instances have done. Likewise for a machine's transitions.
    std::map<Address, LinkCount> m_ofInstances;
    std::unordered_map<Id, Table*> m_byAsset;
    std::unordered_map<const Wiring*, Table*> m_byWiring;
    std::unordered_map<std::uint32_t, const Wiring*> m_byInstance;
    std::uint32_t m_serials = 0;
    Seq m_stop = 0;
    std::optional<std::uint32_t> m_joinedAt;
    std::map<Id, EventCount, std::less<>> m_events;
    std::vector<EventCount*> m_byChannel;
};

} // namespace cuewire

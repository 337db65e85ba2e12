#pragma once

#include "cuewire/report/StateHistory.h"
#include "cuewire/report/TraceTree.h"

namespace cuewire {

/// The latest records of a run, by their numbers. The oldest go once there are too many.
class TraceLog {
public:
    static constexpr std::size_t mostRecords = 200'000;

    /// A record where it stands. It holds until the next `add`.
    struct Entry {
        const TraceTree* tree = nullptr;
        std::uint32_t index = 0;

        const Record& record() const { return tree->batch().records[index]; }
        std::span<const Value> values() const { return tree->batch().valuesOf(record()); }
        bool hasChildren() const { return !tree->childrenOf(index).empty(); }
        int depth() const;
    };

    /// Before the first batch, in place of those that were missed.
    void join(const Census& census)
    {
        m_legend.join(census);
        m_first = m_end = census.nextSeq;
    }
    void add(TraceBatch batch);

    Seq first() const { return m_first; }
    /// One past the last.
    Seq end() const { return m_end; }
    /// The number must be from first() up to end().
    Entry at(Seq seq) const;
    /// One past the record's last descendant. They all follow it without a gap.
    Seq endOfBranch(Seq seq) const;
    /// The first record of that frame or a later one; end() if there is none.
    Seq firstOfFrame(std::uint32_t frame) const;
    const Legend& legend() const { return m_legend; }
    /// It reaches further back than the records do.
    const StateHistory& states() const { return m_states; }
    std::string asJsonLines() const;

private:
    void trim();

    std::deque<TraceTree> m_trees;
    Legend m_legend;
    StateHistory m_states;
    /// The instances that have gone, each after the number that no record of it reaches.
    std::deque<std::pair<Seq, std::uint32_t>> m_gone;
    Seq m_first = 1;
    Seq m_end = 1;
};

} // namespace cuewire

#include "cuewire/report/TraceLog.h"

#include "cuewire/report/TraceJson.h"

namespace cuewire {

int TraceLog::Entry::depth() const
{
    int levels = 0;
    for (std::uint32_t above = tree->parentOf(index); above != noRow; above = tree->parentOf(above))
        ++levels;
    return levels;
}

void TraceLog::add(TraceBatch batch)
{
    m_legend.learn(batch);
    m_states.add(batch, m_legend);
    m_end = batch.records.empty() ? m_end : batch.firstSeq + batch.records.size();
    for (const std::uint32_t instance : std::exchange(batch.goneInstances, {}))
        m_gone.emplace_back(m_end, instance);
    batch.newInstances.clear();
    if (!batch.records.empty()) {
        // What follows a stop in the middle of a delivery belongs under what came before it.
        const Record& first = batch.records.front();
        const TraceBatch* last = m_trees.empty() ? nullptr : &m_trees.back().batch();
        if (last && first.cause >= last->firstSeq && first.frame == last->records.back().frame &&
            last->records.size() < mostRecords) {
            TraceBatch whole = *last;
            appendBatch(whole, batch);
            batch = std::move(whole);
            m_trees.pop_back();
        }
        m_trees.emplace_back(std::move(batch));
    }
    trim();
}

void TraceLog::trim()
{
    for (;; m_trees.pop_front()) {
        m_first = m_trees.empty() ? m_end : m_trees.front().batch().firstSeq;
        for (; !m_gone.empty() && m_gone.front().first <= m_first; m_gone.pop_front())
            m_legend.forget(m_gone.front().second);
        const bool hasEnough = m_trees.size() > 1 && m_end - m_trees[1].batch().firstSeq >= mostRecords;
        if (!hasEnough && m_gone.size() <= mostRecords)
            return;
    }
}

Seq TraceLog::firstOfFrame(std::uint32_t frame) const
{
    const auto all = std::views::iota(m_first, m_end);
    const auto found = std::ranges::partition_point(all, [&](Seq seq) { return at(seq).record().frame < frame; });
    return found == all.end() ? m_end : *found;
}

TraceLog::Entry TraceLog::at(Seq seq) const
{
    const TraceTree& tree = *std::prev(
        std::ranges::upper_bound(m_trees, seq, {}, [](const TraceTree& each) { return each.batch().firstSeq; }));
    return {&tree, static_cast<std::uint32_t>(seq - tree.batch().firstSeq)};
}

Seq TraceLog::endOfBranch(Seq seq) const
{
    auto [tree, last] = at(seq);
    while (!tree->childrenOf(last).empty())
        last = tree->childrenOf(last).back();
    return tree->batch().firstSeq + last + 1;
}

std::string TraceLog::asJsonLines() const
{
    std::string lines;
    for (const TraceTree& tree : m_trees)
        lines += toJsonLines(tree.batch(), m_legend, true);
    return lines;
}

} // namespace cuewire

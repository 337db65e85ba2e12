#include "editor/run/TraceLog.h"

#include "cuewire/report/TraceJson.h"

namespace cuewire::editor {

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
    if (batch.records.empty())
        return;
    m_end = batch.firstSeq + batch.records.size();
    m_trees.emplace_back(std::move(batch));
    while (m_trees.size() > 1 && m_end - m_trees[1].batch().firstSeq >= mostRecords)
        m_trees.pop_front();
    m_first = m_trees.front().batch().firstSeq;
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
        lines += toJsonLines(tree.batch(), m_legend);
    return lines;
}

} // namespace cuewire::editor

#include "cuewire/report/TraceTree.h"

namespace cuewire {

void appendBatch(TraceBatch& gathered, TraceBatch& later)
{
    if (gathered.records.empty())
        gathered.firstSeq = later.firstSeq;
    for (Record record : later.records) {
        record.firstValue += nextRow(gathered.values);
        gathered.records.push_back(record);
    }
    std::ranges::move(later.values, std::back_inserter(gathered.values));
    std::ranges::move(later.newChannels, std::back_inserter(gathered.newChannels));
    std::ranges::move(later.newInstances, std::back_inserter(gathered.newInstances));
    std::ranges::move(later.goneInstances, std::back_inserter(gathered.goneInstances));
}

TraceTree::TraceTree(TraceBatch batch)
    : m_batch(std::move(batch)), m_nodes(m_batch.records.size() + 1), m_children(m_batch.records.size())
{
    const std::uint32_t count = nextRow(m_batch.records);
    for (std::uint32_t i = 0; i < count; ++i) {
        if (const std::uint32_t parent = findParent(i); parent != noRow && m_nodes[parent].depth < deepest)
            m_nodes[i] = {.parent = parent, .depth = m_nodes[parent].depth + 1};
        m_nodes[i].place = m_nodes[std::min(m_nodes[i].parent, count)].children.count++;
    }
    std::uint32_t next = 0;
    for (TreeNode& node : m_nodes)
        node.children.first = std::exchange(next, next + node.children.count);
    for (std::uint32_t i = 0; i < count; ++i)
        m_children[m_nodes[std::min(m_nodes[i].parent, count)].children.first + m_nodes[i].place] = i;
}

std::uint32_t TraceTree::findParent(std::uint32_t record) const
{
    const auto& records = m_batch.records;
    const Record& own = records[record];
    if (own.cause < m_batch.firstSeq || records[own.cause - m_batch.firstSeq].frame != own.frame)
        return noRow;
    std::uint32_t parent = noRow;
    // Only the branch that ends in the record before can take a child without upsetting the order.
    for (std::uint32_t above = record - 1; above != noRow; above = m_nodes[above].parent) {
        if (own.kind == Record::Kind::Raise && records[above].kind == own.kind && records[above].row == own.row)
            return m_nodes[above].parent;
        if (above == own.cause - m_batch.firstSeq)
            parent = above;
    }
    return parent;
}

RecordWords TraceTree::wordsFor(std::uint32_t record, const Legend& legend) const
{
    const Record& own = m_batch.records[record];
    RecordWords words = legend.wordsFor(own, m_batch.valuesOf(own));
    const bool underCause = parentOf(record) != noRow && parentOf(record) + m_batch.firstSeq == own.cause;
    if (own.kind == Record::Kind::Raise && own.cause != 0 && !underCause) {
        const bool sameFrame =
            own.cause >= m_batch.firstSeq && m_batch.records[own.cause - m_batch.firstSeq].frame == own.frame;
        words.remark += sameFrame ? ", after waiting its turn" : ", earlier";
    }
    return words;
}

std::span<const std::uint32_t> TraceTree::childrenOf(std::uint32_t record) const
{
    return m_nodes[std::min<std::size_t>(record, m_nodes.size() - 1)].children.of(m_children);
}

} // namespace cuewire

#pragma once

#include "cuewire/report/Legend.h"

namespace cuewire {

/// Adds a later batch of the same run to the end of another.
void appendBatch(TraceBatch& gathered, TraceBatch& later);

/// A batch's records, each under its cause, and reading from top to bottom in the order that they happened. So a raise
/// that waited stands after the delivery that it waited for, and one from an earlier frame or batch is a root. So is
/// one that would be nested too deep to read.
class TraceTree {
public:
    static constexpr std::uint32_t deepest = 32;

    explicit TraceTree(TraceBatch batch);

    const TraceBatch& batch() const { return m_batch; }
    /// Records go by their place in the batch; noRow stands for the top.
    std::span<const std::uint32_t> childrenOf(std::uint32_t record) const;
    std::uint32_t parentOf(std::uint32_t record) const { return m_nodes[record].parent; }
    /// Its place among its parent's children.
    std::uint32_t placeOf(std::uint32_t record) const { return m_nodes[record].place; }

    /// The legend's words, which also say so if a raise does not stand under its cause.
    RecordWords wordsFor(std::uint32_t record, const Legend& legend) const;

private:
    std::uint32_t findParent(std::uint32_t record) const;

    struct TreeNode {
        std::uint32_t parent = noRow;
        std::uint32_t place = 0;
        std::uint32_t depth = 0;
        Rows children = {};
    };

    TraceBatch m_batch;
    /// One for each record, and a last one for the top.
    std::vector<TreeNode> m_nodes;
    std::vector<std::uint32_t> m_children;
};

} // namespace cuewire

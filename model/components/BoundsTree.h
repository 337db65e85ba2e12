#pragma once

#include "cuewire/components/Hull.h"

#include <vector>

namespace cuewire::components {

/// Finds the few rectangles near a place among many of any size. It is cheap enough to build anew in each step.
class BoundsTree {
public:
    struct Item {
        Bounds bounds;
        std::size_t number = 0;
    };

    /// Leaves out what is not finite.
    void build(std::vector<Item> items);
    /// Their numbers, rising, so that results do not depend on the tree's shape. They hold until the next call.
    const std::vector<std::size_t>& overlapping(const Bounds& area);

private:
    void split(std::size_t first, std::size_t last);
    void collect(std::size_t first, std::size_t last, const Bounds& area);

    /// The middle item of a range is its node, and the halves on either side are its branches.
    std::vector<Item> m_items;
    /// For each node, the bounds of its whole range.
    std::vector<Bounds> m_reach;
    std::vector<std::size_t> m_found;
};

} // namespace cuewire::components

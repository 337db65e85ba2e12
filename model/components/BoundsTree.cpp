#include "cuewire/components/BoundsTree.h"

namespace cuewire::components {

void BoundsTree::build(std::vector<Item> items)
{
    m_items = std::move(items);
    std::erase_if(m_items, [](const Item& item) { return !item.bounds.isFinite(); });
    m_reach.resize(m_items.size());
    split(0, m_items.size());
}

void BoundsTree::split(std::size_t first, std::size_t last)
{
    if (first == last)
        return;
    Bounds reach = m_items[first].bounds;
    // The longer side is judged by corners alone, or one long wall would decide it for every range that it is in.
    Bounds corners{reach.low, reach.low};
    for (std::size_t i = first + 1; i < last; ++i) {
        const Bounds& bounds = m_items[i].bounds;
        reach = reach.united(bounds);
        corners = corners.united({bounds.low, bounds.low});
    }
    const Vector2 spread = corners.high - corners.low;
    const auto axis = spread.x > spread.y ? &Vector2::x : &Vector2::y;
    const std::size_t middle = first + (last - first) / 2;
    std::nth_element(&m_items[first], &m_items[middle], m_items.data() + last,
                     [axis](const Item& a, const Item& b) { return a.bounds.low.*axis < b.bounds.low.*axis; });
    m_reach[middle] = reach;
    split(first, middle);
    split(middle + 1, last);
}

const std::vector<std::size_t>& BoundsTree::overlapping(const Bounds& area)
{
    m_found.clear();
    collect(0, m_items.size(), area);
    std::ranges::sort(m_found);
    return m_found;
}

void BoundsTree::collect(std::size_t first, std::size_t last, const Bounds& area)
{
    const std::size_t middle = first + (last - first) / 2;
    if (first == last || !m_reach[middle].overlaps(area))
        return;
    if (m_items[middle].bounds.overlaps(area))
        m_found.push_back(m_items[middle].number);
    collect(first, middle, area);
    collect(middle + 1, last, area);
}

} // namespace cuewire::components

#include "editor/stage/Sketch.h"

#include "editor/document/Placement.h"

namespace cuewire::editor {

const std::vector<Sketch::Item>& Sketch::items()
{
    if (!std::exchange(m_isStale, false))
        return m_items;
    const WiringPtr scene = m_document.scene();
    m_items.clear();
    if (!scene)
        return m_items;
    if (m_sketched.lock() != scene)
        m_picture = sketchOf(m_document);
    m_sketched = scene;

    std::vector<bool> selected(scene->objects.size());
    for (const Address& object : m_document.selectedObjects())
        selected[scene->find(object.entry).row] = true;
    std::vector<bool> moves = selected;
    for (std::uint32_t row = 0; row < moves.size(); ++row)
        moves[row] = moves[row] || (scene->objects[row].parent != noRow && moves[scene->objects[row].parent]);

    for (const Figure& figure : m_picture) {
        const std::uint32_t row = figure.object.index;
        const bool isBareGroup = figure.marks.empty() && scene->objects[row].end > row + 1;
        if (selected[row] || (!isBareGroup && (figure.active || moves[row])))
            m_items.push_back({&figure, selected[row], moves[row]});
    }
    return m_items;
}

const Sketch::Item* Sketch::itemAt(Vector2 point, double reach, bool selectedOnly)
{
    // Markers are painted over everything, so they are hit first.
    for (const bool markers : {true, false}) {
        for (const Item& item : items() | std::views::reverse) {
            const Figure& figure = *item.figure;
            if (figure.marks.empty() != markers || (selectedOnly && !item.movesWithSelection))
                continue;
            if (markers ? (figure.pose.position - point).length() <= reach : figure.contains(point))
                return &item;
        }
    }
    return nullptr;
}

Address Sketch::pickedBy(const Item& item) const
{
    const Address own = addressOf(*item.figure);
    return item.movesWithSelection ? own : instanceOf(own);
}

} // namespace cuewire::editor

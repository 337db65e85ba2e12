#pragma once

#include "editor/document/Document.h"
#include "editor/views/FigurePainter.h"

namespace cuewire::editor {

/// The open scene as it is edited: which figures show, which are selected, and what lies under a point.
class Sketch {
public:
    explicit Sketch(const Document& document) : m_document(document) {}

    /// After the scene or the selection has changed.
    void invalidate() { m_isStale = true; }

    struct Item {
        const Figure* figure;
        bool isSelected;
        /// It is selected, or inside what is.
        bool movesWithSelection;
    };
    /// From back to front. Inactive objects and bare groups show only when they are selected.
    const std::vector<Item>& items();
    /// The frontmost. `reach` is how near a point must be to an object that draws nothing.
    const Item* itemAt(Vector2 point, double reach, bool selectedOnly = false);
    Address addressOf(const Figure& figure) const { return {m_document.sceneId(), figure.id}; }
    /// What a click on it selects: a prefab instance as a whole first, and its part once that is selected.
    Address pickedBy(const Item& item) const;

private:
    const Document& m_document;
    std::weak_ptr<const Wiring> m_sketched;
    Picture m_picture;
    std::vector<Item> m_items;
    bool m_isStale = true;
};

} // namespace cuewire::editor

#pragma once

#include "editor/document/Document.h"
#include "editor/ui/Box.h"

namespace cuewire::editor {

/// The scenes and prefabs that are open, of which the Hierarchy and the stage show one. They are remembered for this
/// user.
class SceneTabs : public Box {
public:
    explicit SceneTabs(Document& document);

private:
    void refresh();
    void declareTab(Box& bar, const Asset& scene);
    void closeScene(const Id& id);

    Document& m_document;
    std::vector<Id> m_open;
};

} // namespace cuewire::editor

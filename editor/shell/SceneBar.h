#pragma once

#include "editor/document/Document.h"
#include "editor/run/Session.h"
#include "editor/ui/Box.h"

namespace cuewire::editor {

/// Above the stage: which scene is open, and whether the run is behind the edits.
class SceneBar : public Box {
public:
    SceneBar(Document& document, Session& session, std::function<void()> fitStage);

private:
    void refresh();

    Document& m_document;
    Session& m_session;
    std::function<void()> m_fitStage;
    bool m_editedInPlay = false;
    /// Where to go back to from a prefab.
    Id m_lastScene;
};

} // namespace cuewire::editor

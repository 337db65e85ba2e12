#pragma once

#include "editor/document/Document.h"
#include "editor/run/Session.h"
#include "editor/ui/Rows.h"

namespace cuewire::editor {

/// During play, under the scene's own objects: each prefab that has been spawned, with how many of it there are now.
class SpawnedList : public RowTable {
public:
    SpawnedList(Document& document, const Session& session);

private:
    void refresh();

    const Session& m_session;
    LookModel* m_model;
    std::vector<std::pair<AssetPtr, std::size_t>> m_prefabs;
};

} // namespace cuewire::editor

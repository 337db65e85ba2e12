#include "editor/links/LinksPanel.h"
#include "editor/problems/ProblemsPanel.h"
#include "editor/shell/Workspace.h"

namespace cuewire::editor {

void addFindingTools(Workspace& workspace)
{
    Document& document = workspace.document();
    const auto allWirings = [&document] {
        std::vector<WiringPtr> wirings;
        for (const AssetPtr& asset : document.assets().ofKind({Kind::Scene, Kind::Prefab}))
            wirings.push_back(document.project().wiring(asset));
        return wirings;
    };
    auto* links = new LinksPanel(workspace.session(), allWirings,
                                 [&workspace](const Address& address) { workspace.reveal(address); });
    QObject::connect(&document, &Document::changed, links, &LinksPanel::invalidate);
    workspace.addBottomPanel("links", QObject::tr("Links"), links);
    workspace.addBottomPanel("problems", QObject::tr("Problems"), new ProblemsPanel(document));
}

} // namespace cuewire::editor

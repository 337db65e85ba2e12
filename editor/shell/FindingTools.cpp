#include "editor/document/DiskWatcher.h"
#include "editor/links/LinksPanel.h"
#include "editor/palette/Palette.h"
#include "editor/playing/DebugActions.h"
#include "editor/problems/ProblemsPanel.h"
#include "editor/shell/Workspace.h"
#include "editor/ui/TextFields.h"

#include <QApplication>
#include <QMenuBar>

namespace cuewire::editor {
namespace {

void addLinksPanel(Workspace& workspace)
{
    const auto reveal = [&workspace](const Address& address) {
        workspace.reveal(address);
        workspace.showPanel("inspector");
    };
    const auto addDebugging = [&workspace](QMenu& menu, const Address& link) {
        addDebugActions(menu, workspace.session(), workspace.document().project(), link);
    };
    auto* links =
        new LinksPanel(workspace.document(), workspace.session(), workspace.editActions(), reveal, addDebugging);
    workspace.addBottomPanel("links", QObject::tr("Links"), links);
    QObject::connect(&workspace.editActions(), &EditActions::changeValueRequested, links,
                     [&workspace] { workspace.showPanel("inspector"); });
}

void addPalette(Workspace& workspace)
{
    QMenu& menu = workspace.menu("edit");
    menu.addSeparator();
    QAction* search =
        menu.addAction(QObject::tr("&Search Anything…"), QKeySequence("Ctrl+K"), &workspace, [&workspace] {
            commitTyping();
            Palette::open(workspace, everythingIn(workspace.document(), *workspace.findChild<QMenuBar*>()));
        });
    search->setObjectName("palette");
    workspace.addToTopBar(makeSearchButton(*search));
}

void watchTheDisk(Workspace& workspace)
{
    const auto isBusy = [] {
        return QApplication::activeModalWidget() || QApplication::activePopupWidget() ||
               QApplication::mouseButtons() != Qt::NoButton;
    };
    new DiskWatcher(workspace.document(), isBusy, &workspace);
    QObject::connect(&workspace.document(), &Document::conflicted, &workspace,
                     [&workspace] { workspace.showPanel("problems"); });
}

} // namespace

void addFindingTools(Workspace& workspace)
{
    addLinksPanel(workspace);
    workspace.addBottomPanel("problems", QObject::tr("Problems"),
                             new ProblemsPanel(workspace.document(), workspace.session()));
    addPalette(workspace);
    watchTheDisk(workspace);
}

} // namespace cuewire::editor

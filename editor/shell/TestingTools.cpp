#include "editor/shell/TestingTools.h"

#include "editor/scenarios/ScenariosPanel.h"
#include "editor/shell/Workspace.h"

#include <QMenu>

namespace cuewire::editor {

void addTestingTools(Workspace& workspace)
{
    auto* panel = new ScenariosPanel(workspace.document(), workspace.session(), [&workspace](const Address& address) {
        workspace.reveal(address);
        workspace.showPanel("inspector");
    });
    workspace.addBottomPanel("scenarios", QObject::tr("Scenarios"), panel);
    QMenu& play = workspace.menu("play");
    play.addSeparator();
    play.addAction(QObject::tr("Save Play as Sce&nario…"), QKeySequence("Ctrl+Shift+T"), panel, [&workspace, panel] {
        workspace.showPanel("scenarios");
        panel->savePlay();
    });
    play.addAction(QObject::tr("Run &All Scenarios"), QKeySequence("Ctrl+T"), panel, [&workspace, panel] {
        workspace.showPanel("scenarios");
        panel->runAll();
    });
}

} // namespace cuewire::editor

#include "editor/shell/Workspace.h"
#include "editor/trace/TracePanel.h"

namespace cuewire::editor {

void addDebuggingTools(Workspace& workspace)
{
    const auto reveal = [&workspace](const Address& address) { workspace.reveal(address); };
    workspace.addBottomPanel("trace", QObject::tr("Trace"), new TracePanel(workspace.session(), reveal));
}

} // namespace cuewire::editor

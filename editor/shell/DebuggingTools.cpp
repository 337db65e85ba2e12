#include "cuewire/edit/StateEdits.h"
#include "editor/document/Personal.h"
#include "editor/playing/BreakpointEditor.h"
#include "editor/playing/KeptBreakpoints.h"
#include "editor/shell/Workspace.h"
#include "editor/trace/TracePanel.h"
#include "editor/ui/Notices.h"
#include "editor/ui/Strings.h"
#include "editor/watch/WatchPanel.h"

#include <QMenu>

namespace cuewire::editor {
namespace {

void toggleBreakpointOnSelection(Workspace& workspace)
{
    bool found = false;
    for (const Address& address : workspace.document().selection()) {
        const Entry* entry = workspace.document().project().entry(address);
        if (entry && (entry->kind == Kind::Link || entry->kind == Kind::State || entry->kind == Kind::Transition ||
                      payloadOf(*entry))) {
            workspace.session().toggleBreakpoint(address);
            found = true;
        }
    }
    if (!found)
        workspace.toast().tell(QObject::tr("Select an event, a variable, a link, a state or a transition first."));
}

void listBreakpoints(QMenu& menu, Workspace& workspace)
{
    const Project& project = workspace.document().project();
    menu.clear();
    for (const auto& [address, condition] : workspace.session().breakpoints()) {
        const QString title = breakpointTitle(project, address);
        const QString when = breakConditionText(condition, project.assets());
        if (!title.isEmpty())
            menu.addAction(Glyph{when.isEmpty() ? "breakpoint" : "breakpoint-if", Tone::Bad}.icon(),
                           withoutMnemonics(when.isEmpty() ? title : QObject::tr("%1, when %2").arg(title, when)),
                           &menu, [&workspace, place = address] { workspace.reveal(place); });
    }
    const bool hasAny = !menu.isEmpty();
    menu.addSeparator();
    menu.addAction(QObject::tr("Remove All"), &menu, [&workspace] { workspace.session().setBreakpoints({}); })
        ->setEnabled(hasAny);
}

void addBreakpointCommands(Workspace& workspace)
{
    QMenu& play = workspace.menu("play");
    play.addSeparator();
    play.addAction(QObject::tr("Toggle &Breakpoint"), QKeySequence(Qt::Key_F9), &workspace,
                   [&workspace] { toggleBreakpointOnSelection(workspace); });
    QMenu* list = play.addMenu(QObject::tr("Breakpoints"));
    QObject::connect(list, &QMenu::aboutToShow, list, [list, &workspace] { listBreakpoints(*list, workspace); });
}

/// Reaching a breakpoint shows the place. The steps after it leave the designer with the panel that they chose.
void followStops(Workspace& workspace, QWidget& trace)
{
    Session& session = workspace.session();
    QObject::connect(
        &session, &Session::stateChanged, &trace, [&workspace, &session, shown = Seq(), wasPaused = false]() mutable {
            const auto stop = session.stoppedAt();
            const bool isNew = std::exchange(shown, session.stoppedSeq()) != session.stoppedSeq();
            if (!std::exchange(wasPaused, session.isPaused()) && stop)
                workspace.showPanel("trace");
            // Selecting in another file would open it, and Restart would then play that.
            Document& document = workspace.document();
            if (stop && isNew &&
                (stop->isAsset() || stop->asset == document.sceneId() || machineAt(document.project(), *stop)) &&
                document.project().entry(*stop))
                workspace.reveal(*stop);
        });
}

} // namespace

void addDebuggingTools(Workspace& workspace)
{
    Document& document = workspace.document();
    Session& session = workspace.session();
    const auto reveal = [&workspace](const Address& address) { workspace.reveal(address); };
    auto* trace = new TracePanel(session, reveal, &document.project());
    workspace.addBottomPanel("trace", QObject::tr("Trace"), trace);
    workspace.addBottomPanel("watch", QObject::tr("Watch"), new WatchPanel(document, session));
    addBreakpointCommands(workspace);
    followStops(workspace, *trace);
    keepBreakpoints(session,
                    [&document] { return document.isCopy() ? QString() : personalKey(document, "breakpoints"); });
    // Saving may have given the project its first folder, or another.
    QObject::connect(&document, &Document::saved, &session, &Session::breakpointsChanged);

    QObject::connect(&document, &Document::changed, &session,
                     [&document, &session] { session.rewire(document.assets()); });
    QObject::connect(&session, &Session::whyAsked, trace, [&workspace] { workspace.showPanel("trace"); });
}

} // namespace cuewire::editor

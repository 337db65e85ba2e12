#include "editor/playing/DebugActions.h"

#include <QMenu>

namespace cuewire::editor {

void addDebugActions(QMenu& menu, Session& session, const Project& /*project*/, const Address& linkOrEvent)
{
    menu.addAction(session.hasBreakpoint(linkOrEvent) ? QObject::tr("Remove Breakpoint")
                                                      : QObject::tr("Add Breakpoint"),
                   &session, [&session, linkOrEvent] { session.toggleBreakpoint(linkOrEvent); });
}

void askWhy(Session& session, const Address& link)
{
    Q_EMIT session.whyAsked(link);
}

} // namespace cuewire::editor

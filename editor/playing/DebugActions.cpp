#include "editor/playing/DebugActions.h"

#include "cuewire/report/Silence.h"
#include "editor/playing/BreakpointEditor.h"
#include "editor/ui/Glyph.h"

#include <QApplication>
#include <QMenu>

namespace cuewire::editor {
namespace {

/// A menu goes when it closes, so what it opens must belong to the window behind it.
QWidget* windowBehind(QWidget& menu)
{
    QWidget* widget = &menu;
    while (qobject_cast<QMenu*>(widget))
        widget = widget->parentWidget();
    return widget ? widget->window() : QApplication::activeWindow();
}

} // namespace

void addDebugActions(QMenu& menu, Session& session, const Project& project, const Address& linkOrEvent)
{
    const WiringPtr wiring = project.wiring(linkOrEvent.asset);
    if (const Node node = wiring && !linkOrEvent.isAsset() ? wiring->find(linkOrEvent.entry) : Node();
        node.kind == Kind::Link)
        menu.addAction(Glyph{"why"}.icon(), whyLabel(session, *wiring, node.row), &session,
                       [&session, linkOrEvent] { askWhy(session, linkOrEvent); });

    const auto known = session.breakpoints().find(linkOrEvent);
    const bool isSet = known != session.breakpoints().end();
    menu.addAction(Glyph{isSet ? "breakpoint-off" : "breakpoint", Tone::Bad}.icon(),
                   isSet ? QObject::tr("Remove Breakpoint") : QObject::tr("Add Breakpoint"), &session,
                   [&session, linkOrEvent] { session.toggleBreakpoint(linkOrEvent); });
    const bool hasCondition = isSet && known->second.subject != BreakCondition::Subject::Always;
    menu.addAction(hasCondition ? QObject::tr("Change Breakpoint's Condition…")
                                : QObject::tr("Breakpoint with a Condition…"),
                   &session, [&menu, &session, &project, linkOrEvent] {
                       if (QWidget* window = windowBehind(menu))
                           editBreakpoint(*window, menu.pos(), session, project, linkOrEvent);
                   });
}

QString whyLabel(const Session& session, const Wiring& wiring, std::uint32_t link)
{
    return firedAtLastChance(wiring, link, session.tally()) ? QObject::tr("Why Did This Fire?")
                                                            : QObject::tr("Why Didn't It Fire?");
}

void askWhy(Session& session, const Address& link)
{
    Q_EMIT session.whyAsked(link);
}

} // namespace cuewire::editor

#include "editor/playing/CodeListenerList.h"

#include "editor/ui/Strings.h"

namespace cuewire::editor {

QString codeListenerTitle(const CodeListenerState& listener)
{
    return (listener.name.empty() ? QObject::tr("Listener") : onOneLine(qs(listener.name))) +
           (listener.count > 1 ? QString(" ×%1").arg(listener.count) : QString());
}

QString codeListenerNote(const CodeListenerState& listener)
{
    QStringList parts;
    if (listener.priority != 0)
        parts << QObject::tr("priority %1").arg(listener.priority);
    if (listener.live < listener.count)
        parts << (listener.live == 0 ? QObject::tr("off") : QObject::tr("%1 off").arg(listener.count - listener.live));
    return parts.join(", ");
}

void declareCodeListeners(Box& box, const Session& session, const Id& event, const std::function<void()>& refresh)
{
    constexpr int mostShown = 30;
    Box& list = box.column("code-listeners");
    if (!list.property("followsGame").isValid()) {
        list.setProperty("followsGame", true);
        QObject::connect(&session, &Session::codeListenersChanged, &list, refresh);
    }
    int count = 0;
    for (const CodeListenerState& listener : session.codeListeners()) {
        if (listener.event != event || ++count > mostShown)
            continue;
        if (count == 1)
            list.text("heading", QObject::tr("Heard in the game's code"), Tone::Muted, TextLabel::Style::Heading)
                .setContentsMargins(2, 10, 0, 0);
        const QString note = codeListenerNote(listener);
        Box& row = list.row(QString("code-row %1").arg(count));
        row.boxLayout().setContentsMargins(2, 0, 6, 0);
        row.text(QString("code-listener %1").arg(count),
                 codeListenerTitle(listener) + (note.isEmpty() ? note : ", " + note),
                 listener.live > 0 ? Tone::Text : Tone::Muted, TextLabel::Style::Elided);
        row.weigh(1);
        if (listener.calls > 0)
            row.text("calls", QString("%1×").arg(listener.calls), Tone::Good);
    }
    if (count > mostShown)
        list.text("more", QObject::tr("and %1 more").arg(count - mostShown), Tone::Muted);
}

} // namespace cuewire::editor

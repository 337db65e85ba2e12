#include "editor/playing/Raising.h"

#include "cuewire/schema/Literals.h"
#include "editor/ui/LiteralFields.h"
#include "editor/ui/TextFields.h"

namespace cuewire::editor {

void Raising::declare(Box& row, const Asset& event, const WiringPtr& objects)
{
    const auto payload = payloadOf(event.root);
    if (!payload)
        return;
    const Id id = event.id();
    // What was typed for an earlier type of the event no longer shows, so it is not sent either.
    if (!toValue(m_values[id], *payload, [](std::string_view) { return ObjectRef(); }))
        m_values[id] = {};
    const auto raise = [this, id] {
        commitTyping();
        m_session.raise(id, m_values[id]);
    };
    const auto remember = [this, id](Data value) {
        m_values[id] = std::move(value);
        m_refresh();
    };
    declareLiteral(row, {*payload, m_values[id], remember, {}, objects, raise});
    FlatButton& button = row.button("raise", FlatButton::Style::Strong,
                                    m_session.isPlaying() ? QObject::tr("Raise") : QObject::tr("Play and Raise"), {},
                                    toneOf(payload->type()));
    button.setFocusPolicy(Qt::TabFocus);
    button.setMinimumWidth(button.sizeHint().width());
    button.onClick(raise);
    row.boxLayout().setAlignment(&button, Qt::AlignBottom);
}

QString timesText(std::uint64_t count)
{
    return count == 0 ? QString() : QLocale().toString(static_cast<qulonglong>(count)) + "×";
}

} // namespace cuewire::editor

#include "editor/playing/Raising.h"

#include "cuewire/schema/Literals.h"
#include "editor/ui/LiteralFields.h"
#include "editor/ui/TextFields.h"

namespace cuewire::editor {

void Raising::declare(Box& row, const Asset& event, const WiringPtr& objects)
{
    if (const auto payload = payloadOf(event.root))
        declareSender(row, event.id(), *payload, objects, QObject::tr("Raise"),
                      [this, id = event.id()](const Data& value) { m_session.raise(id, value); });
}

void Raising::declare(Box& row, const Address& component, const OutputInfo& output, const WiringPtr& objects)
{
    declareSender(row, component.entry + ' ' + output.name, output.payload, objects, QObject::tr("Fire"),
                  [this, component, name = output.name, type = output.payload](const Data& value) {
                      m_session.fire({component, name, type, value});
                  });
}

void Raising::declareSender(Box& row, const std::string& key, const ValueType& payload, const WiringPtr& objects,
                            const QString& verb, const std::function<void(const Data&)>& send)
{
    // What was typed for an earlier type of the payload no longer shows, so it is not sent either.
    if (!toValue(m_values[key], payload, [](std::string_view) { return ObjectRef(); }))
        m_values[key] = {};
    const auto raise = [this, key, send] {
        commitTyping();
        send(m_values[key]);
    };
    const auto remember = [this, key](Data value) {
        m_values[key] = std::move(value);
        m_refresh();
    };
    declareLiteral(row, {payload, m_values[key], remember, {}, objects, raise});
    FlatButton& button =
        row.button("raise", FlatButton::Style::Strong,
                   m_session.isPlaying() ? verb : QObject::tr("Play and %1").arg(verb), {}, toneOf(payload.type()));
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

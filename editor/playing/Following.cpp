#include "editor/playing/Following.h"

#include "cuewire/schema/Literals.h"
#include "editor/playing/BreakpointEditor.h"
#include "editor/ui/LiteralFields.h"

namespace cuewire::editor {
namespace {

bool isFirstTime(QObject& object, const char* mark)
{
    const bool first = !object.property(mark).isValid();
    object.setProperty(mark, true);
    return first;
}

} // namespace

void followValues(QWidget& widget, const Session& session, const std::function<void()>& refresh)
{
    if (isFirstTime(widget, "followsValues"))
        QObject::connect(&session, &Session::valuesChanged, &widget, refresh);
}

QString momentCaption(const Session& session)
{
    return session.isLookingBack() ? QObject::tr("Frame %1").arg(session.frame()) : QObject::tr("Now");
}

Value shownValueOf(const Session& session, const Asset& variable)
{
    const ValueType type = payloadOf(variable.root).value_or(Type::None);
    const Value* live = session.isPlaying() ? session.shown().variable(variable.id()) : nullptr;
    return live && live->type() == type.type() ? *live
                                               : toValue(variable.root.data(Key::Initial), type).value_or(type.zero());
}

void declareVariableNow(Box& row, Session& session, const Asset& variable)
{
    const Value value = shownValueOf(session, variable);
    if (value.type() == Type::Object || value.type() == Type::None)
        row.text("value", session.textOf(value), Tone::Good, TextLabel::Style::Elided);
    else
        declareLiteral(row, {value.type(), toLiteral(value),
                             [&session, id = variable.id()](const Data& edited) { session.setVariable(id, edited); }});
}

void declareBreakpoint(Box& row, const QString& key, Session& session, const Project& project, const Address& address,
                       const std::function<void()>& refresh)
{
    const auto found = session.breakpoints().find(address);
    const bool isSet = found != session.breakpoints().end();
    const QString condition = isSet ? breakConditionText(found->second, project.assets()) : QString();
    Glyph glyph{"breakpoint-off"};
    QString tip = QObject::tr("Add a breakpoint. Right-click for one with a condition.");
    if (isSet) {
        glyph = {condition.isEmpty() ? "breakpoint" : "breakpoint-if", Tone::Bad};
        tip = condition.isEmpty()
                  ? QObject::tr("Play stops here. Click to remove the breakpoint.")
                  : QObject::tr("Play stops here when %1. Click to remove the breakpoint.").arg(condition);
    }
    FlatButton& button = row.button(key, FlatButton::Style::Quiet, {}, glyph);
    button.setTip(tip).onClick([&session, address] { session.toggleBreakpoint(address); });
    button.setFocusPolicy(Qt::NoFocus);
    if (!isFirstTime(button, "followsBreakpoints"))
        return;
    button.setContextMenuPolicy(Qt::CustomContextMenu);
    QObject::connect(&button, &QWidget::customContextMenuRequested, &button, [&button, &session, &project, address] {
        editBreakpoint(*button.window(), button.mapToGlobal(button.rect().bottomLeft()), session, project, address);
    });
    QObject::connect(&session, &Session::breakpointsChanged, &button, refresh);
}

} // namespace cuewire::editor

#include "editor/playing/BreakpointEditor.h"

#include "cuewire/schema/Literals.h"
#include "cuewire/wiring/Words.h"
#include "editor/ui/LiteralFields.h"
#include "editor/ui/Strings.h"
#include "editor/ui/TextFields.h"

namespace cuewire::editor {
namespace {

using Subject = BreakCondition::Subject;

struct SubjectChoice {
    Subject subject;
    std::string name;
    Type type;
};

QString subjectText(Subject subject, const std::string& name, const Assets& assets)
{
    if (subject == Subject::Variable)
        return assets.find(name) ? qs(assets.find(name)->name()) : QObject::tr("a missing variable");
    if (subject == Subject::Hits)
        return QObject::tr("times reached");
    return subject == Subject::Field ? QObject::tr("payload · %1").arg(qs(name)) : QObject::tr("payload");
}

ValueType payloadAt(const Project& project, const Address& address)
{
    const WiringPtr wiring = project.wiring(address.asset);
    if (!wiring)
        return {};
    if (address.isAsset())
        return payloadOf(wiring->asset->root).value_or(Type::None);
    const Node node = wiring->find(address.entry);
    if (node.kind == Kind::Listener)
        return wiring->payloadFor(wiring->listeners[node.row]).value_or(Type::None);
    return node.kind == Kind::Link ? wiring->payloadFor(wiring->links[node.row]).value_or(Type::None) : Type::None;
}

std::vector<SubjectChoice> subjectsAt(const Project& project, const Address& address)
{
    std::vector<SubjectChoice> subjects;
    const ValueType payload = payloadAt(project, address);
    for (const StructField& field : payload.fields())
        subjects.push_back({Subject::Field, field.name, field.type});
    if (payload.type() != Type::None && payload.type() != Type::Struct)
        subjects.push_back({Subject::Payload, {}, payload.type()});
    subjects.push_back({Subject::Hits, {}, Type::Int});
    for (const AssetPtr& variable : project.assets().ofKind({Kind::Variable})) {
        if (const auto type = payloadOf(variable->root))
            subjects.push_back({Subject::Variable, variable->id(), type->type()});
    }
    return subjects;
}

bool hasOrder(Type type)
{
    return type == Type::Int || type == Type::Float;
}

class ConditionPopup : public Box {
public:
    ConditionPopup(QWidget& owner, Session& session, const Project& project, const Address& address)
        : Box(QBoxLayout::TopToBottom, &owner), m_session(session), m_project(project), m_address(address),
          m_subjects(subjectsAt(project, address))
    {
        setObjectName("break-condition");
        setWindowFlags(Qt::Popup);
        setAttribute(Qt::WA_DeleteOnClose);
        setGround(Tone::Card, Tone::Border, 0);
        boxLayout().setContentsMargins(10, 8, 10, 10);
        setFixedWidth(lineHeight() * 23);
        m_soon.setSingleShot(true);
        connect(&m_soon, &QTimer::timeout, this, &ConditionPopup::refresh);

        choose(m_subjects.front());
        const auto known = session.breakpoints().find(address);
        for (const SubjectChoice& each : m_subjects) {
            if (known != session.breakpoints().end() && each.subject == known->second.subject &&
                each.name == known->second.name) {
                m_condition = known->second;
                m_type = each.type;
            }
        }
        refresh();
    }

    void focusValue()
    {
        if (auto* field = findChild<QLineEdit*>()) {
            field->setFocus();
            field->selectAll();
        }
    }

private:
    void choose(const SubjectChoice& choice)
    {
        m_type = choice.type;
        m_condition = {choice.subject, choice.name,
                       hasOrder(m_type) ? Condition::Test::Greater : Condition::Test::Equal,
                       toLiteral(Value::zero(m_type == Type::Any ? Type::Int : m_type))};
    }

    std::vector<PickerItem> subjectItems()
    {
        std::vector<PickerItem> items;
        items.reserve(m_subjects.size());
        for (const SubjectChoice& each : m_subjects)
            items.push_back(
                {.label = subjectText(each.subject, each.name, m_project.assets()),
                 .glyph = glyphFor(each.subject == Subject::Variable ? Kind::Variable : Kind::Event, each.type),
                 .choose = [this, each] {
                     choose(each);
                     m_soon.start();
                 }});
        return items;
    }

    std::vector<PickerItem> testItems()
    {
        std::vector<PickerItem> items;
        for (std::size_t i = 0; i < (hasOrder(m_type) || m_type == Type::Any ? comparisonSigns.size() : 2); ++i)
            items.push_back({.label = qs(comparisonSigns.at(i)), .choose = [this, i] {
                                 m_condition.test = static_cast<Condition::Test>(i);
                                 m_soon.start();
                             }});
        return items;
    }

    void accept()
    {
        commitTyping();
        Breakpoints all = m_session.breakpoints();
        all[m_address] = m_condition;
        m_session.setBreakpoints(std::move(all));
        close();
    }

    void refresh()
    {
        declare([this](Box& box) {
            box.text("title", tr("Stop only when"), Tone::Text, TextLabel::Style::Title);
            box.text("place", breakpointTitle(m_project, m_address), Tone::Muted, TextLabel::Style::Elided);
            Box& row = box.row("comparison");
            declareChoice(row, "subject", subjectText(m_condition.subject, m_condition.name, m_project.assets()), {},
                          tr("What to compare"), [this] { return subjectItems(); });
            row.weigh(3);
            declareChoice(row, "test", qs(comparisonSigns.at(static_cast<std::size_t>(m_condition.test))), {},
                          tr("How to compare"), [this] { return testItems(); })
                .setFixedWidth(lineHeight() * 7 / 2);
            const auto edit = [this](Data value) {
                m_condition.value = std::move(value);
                m_soon.start();
            };
            declareLiteral(row.row("value"), {m_type,
                                              m_condition.value,
                                              edit,
                                              {},
                                              m_project.wiring(m_address.isAsset() && m_session.staging().scene
                                                                   ? m_session.staging().scene->id()
                                                                   : m_address.asset),
                                              [this] { accept(); }});
            row.weigh(3);
            box.button("set-breakpoint", FlatButton::Style::Strong, tr("Set Breakpoint"), {}, Tone::Accent)
                .onClick([this] { accept(); });
        });
    }

    Session& m_session;
    const Project& m_project;
    Address m_address;
    std::vector<SubjectChoice> m_subjects;
    BreakCondition m_condition;
    Type m_type = Type::Int;
    QTimer m_soon;
};

} // namespace

void editBreakpoint(QWidget& owner, QPoint at, Session& session, const Project& project, const Address& linkOrEvent)
{
    auto* popup = new ConditionPopup(owner, session, project, linkOrEvent);
    showPopup(*popup, owner, at);
    popup->focusValue();
}

QString breakConditionText(const BreakCondition& condition, const Assets& assets)
{
    if (condition.subject == Subject::Always)
        return {};
    const auto value = toValue(condition.value, Type::Any);
    return QString("%1 %2 %3")
        .arg(subjectText(condition.subject, condition.name, assets),
             qs(comparisonSigns.at(static_cast<std::size_t>(condition.test))),
             value && value->type() != Type::Object ? qs(toQuotedText(*value)) : QObject::tr("the chosen object"));
}

QString breakpointTitle(const Project& project, const Address& linkOrEvent)
{
    const WiringPtr wiring = project.wiring(linkOrEvent.asset);
    if (wiring && linkOrEvent.isAsset())
        return qs(wiring->asset->name());
    const Node node = wiring ? wiring->find(linkOrEvent.entry) : Node();
    if (node.kind == Kind::Listener)
        return qs(wiring->asset->name()) + ": " + qs(nodeText(*wiring, node));
    if (node.kind == Kind::State)
        return QObject::tr("%1 enters %2").arg(qs(wiring->asset->name()), qs(stateName(*wiring, node.row)));
    return node.kind == Kind::Link ? qs(placeText(*wiring, node) + " → " + actionText(*wiring, wiring->entryOf(node)))
                                   : QString();
}

} // namespace cuewire::editor

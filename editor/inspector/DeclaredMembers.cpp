#include "cuewire/core/Text.h"
#include "cuewire/edit/DeclarationEdits.h"
#include "editor/inspector/TypePages.h"
#include "editor/ui/TextFields.h"

namespace cuewire::editor {
namespace {

/// One member as it is now, and the ways to change it.
struct MemberPlace {
    Page& page;
    Address declaration;
    Key list;
    std::size_t place;
    Data member;

    QString key(const char* role) const
    {
        return QString("%1 %2 %3:%4").arg(qs(infoOf(list).name), role, QString::number(place), qs(declaration.entry));
    }
    void replace(const QString& label, const Data& now) const
    {
        page.document.change(label, [&](Draft& draft) { replaceMember(draft, declaration, list, place, now); });
    }
};

Type declaredType(const Data& name)
{
    const auto found = std::ranges::find(allTypes(), name.text(), &TypeInfo::name);
    return found == allTypes().end() ? Type::None : found->type;
}

bool isEventField(const Data& member)
{
    return member["type"].text() == eventFieldType;
}

QString payloadLabel(Type type)
{
    return type == Type::None ? QObject::tr("No value") : typeLabel(type);
}

QString propertyLabel(const Data& property)
{
    if (!isEventField(property))
        return typeLabel(declaredType(property["type"]));
    if (property["role"].isNull())
        return QObject::tr("Names an event");
    return property["role"].text() == "hears" ? QObject::tr("Hears an event") : QObject::tr("Raises an event");
}

Glyph memberGlyph(Key list, const Data& member)
{
    if (list == Key::DeclaredMethods)
        return {"link"};
    return glyphFor(declaredType(member[list == Key::DeclaredOutputs || isEventField(member) ? "payload" : "type"]));
}

std::vector<PickerItem> valueTypeItems(bool withNone, const std::function<void(const Data& name)>& choose)
{
    std::vector<PickerItem> items;
    for (const TypeInfo& info : allTypes()) {
        if (typeNamed(info.name) || (withNone && info.type == Type::None))
            items.push_back(
                {payloadLabel(info.type), glyphFor(info.type), {}, {}, [choose, &info] { choose(info.name); }});
    }
    return items;
}

std::vector<PickerItem> propertyKindItems(const MemberPlace& at)
{
    const QString label = QObject::tr("Change Property Type");
    const Data bare = Data::map({{"name", at.member["name"]}}).with("note", at.member["note"]);
    auto items = valueTypeItems(false, [=](const Data& type) {
        if (type != at.member["type"])
            at.replace(label, bare.with("type", type));
    });
    for (const auto& [role, help] :
         {std::pair("raises", QObject::tr("The designer picks an event, which the component raises.")),
          {"hears", QObject::tr("The designer picks an event, which the component listens to.")}}) {
        const Data field =
            bare.with("type", eventFieldType).with("role", role).with("payload", infoOf(Type::None).name);
        items.push_back({propertyLabel(field), glyphFor(Type::None), {}, help, [=] {
                             if (field["role"] != at.member["role"])
                                 at.replace(label, field);
                         }});
    }
    return items;
}

void declarePayloadChoice(Box& row, const MemberPlace& at)
{
    const Type type = declaredType(at.member["payload"]);
    const bool isOpen = isEventField(at.member) && at.member["payload"].isNull();
    declareChoice(row, at.key("payload"), isOpen ? QObject::tr("Not known") : payloadLabel(type), glyphFor(type),
                  QObject::tr("What it carries"), [at] {
                      return valueTypeItems(true, [at](const Data& chosen) {
                          at.replace(QObject::tr("Change Payload"), at.member.with("payload", chosen));
                      });
                  });
}

/// A row that belongs to the one above it.
Box& detailRow(Box& box, const QString& key, const QString& caption)
{
    Box& row = box.captioned(key, caption);
    row.boxLayout().setContentsMargins(lineHeight() / 2, 0, 0, 0);
    return row;
}

void declarePropertyDetails(Box& box, const MemberPlace& at)
{
    const Type type = declaredType(at.member["type"]);
    if (isEventField(at.member)) {
        declarePayloadChoice(detailRow(box, "payload", QObject::tr("Carrying")), at);
    } else if (type != Type::None && type != Type::Object && type != Type::Struct && at.member["refers"].isNull()) {
        declareLiteral(detailRow(box, at.key("initial"), QObject::tr("Starts as")),
                       {type, at.member["initial"], [at](const Data& value) {
                            at.replace(QObject::tr("Change Initial Value"), at.member.with("initial", value));
                        }});
    }
}

void declareMethodParameters(Box& box, const MemberPlace& at)
{
    const Data& parameters = at.member["parameters"];
    for (std::size_t i = 0; i < parameters.items().size(); ++i) {
        const Data& parameter = parameters.items()[i];
        const auto set = [at, i](std::string_view key, const Data& value) {
            const Data& all = at.member["parameters"];
            at.replace(QObject::tr("Change Parameter"),
                       at.member.with("parameters", all.withItem(i, all.items()[i].with(key, value))));
        };
        const QString number = QString(" %1").arg(i);
        Box& row = box.row("parameter" + number);
        row.boxLayout().setContentsMargins(lineHeight(), 0, 0, 0);
        row.item<LineField>(at.key("parameter") + number).set(qs(parameter["name"].text()), [set](const QString& name) {
            set("name", name.trimmed().toStdString());
        });
        row.weigh(2);
        const Type type = declaredType(parameter["type"]);
        declareChoice(row, at.key("parameter-type") + number, typeLabel(type), glyphFor(type),
                      QObject::tr("The parameter's type"),
                      [set] { return valueTypeItems(false, [set](const Data& chosen) { set("type", chosen); }); });
        row.weigh(3);
        row.button("remove", FlatButton::Style::Quiet, {}, {"close"})
            .setTip(QObject::tr("Remove this parameter"))
            .onClick([at, i] {
                at.replace(QObject::tr("Remove Parameter"),
                           at.member.with("parameters", at.member["parameters"].withoutItem(i)));
            });
    }
}

void declareAddParameter(Box& row, const MemberPlace& at)
{
    row.button(at.key("add-parameter"), FlatButton::Style::Link, QObject::tr("Parameter"), {"plus", Tone::Accent})
        .setTip(QObject::tr("A value that each call passes"))
        .onClick([at] {
            const Data& all = at.member["parameters"];
            const std::size_t count = all.items().size();
            at.page.focusNext = at.key("parameter") + QString(" %1").arg(count);
            const Data added = Data::map({{"name", "value"}, {"type", infoOf(Type::Int).name}});
            at.replace(QObject::tr("Add Parameter"), at.member.with("parameters", all.withItem(count, added)));
        });
}

void declareEditableMember(Box& card, const MemberPlace& at)
{
    Box& box = card.column(at.key("member"));
    box.setCaptionWidth(4.2);
    Box& row = box.row("title");
    row.item<LineField>(at.key("name")).set(qs(spacedWords(at.member["name"].text())), [at](const QString& name) {
        at.page.document.change(QObject::tr("Rename"), [&](Draft& draft) {
            renameMember(draft, at.declaration, at.list, at.place, name.toStdString());
        });
        at.page.refresh();
    });
    row.weigh(1);
    if (at.list == Key::DeclaredMethods) {
        declareAddParameter(row, at);
    } else {
        if (at.list == Key::DeclaredOutputs)
            declarePayloadChoice(row, at);
        else
            declareChoice(row, at.key("type"), propertyLabel(at.member), memberGlyph(at.list, at.member),
                          QObject::tr("What it holds"), [at] { return propertyKindItems(at); });
        row.weigh(1);
    }
    row.button(at.key("remove"), FlatButton::Style::Quiet, {}, {"close"})
        .setTip(QObject::tr("Remove it. Links that use it are kept, and show in Problems."))
        .onClick([at] { at.replace(QObject::tr("Remove"), {}); });
    if (at.list == Key::DeclaredProperties)
        declarePropertyDetails(box, at);
    else if (at.list == Key::DeclaredMethods)
        declareMethodParameters(box, at);
}

} // namespace

QString memberListHeading(Key list)
{
    if (list == Key::DeclaredProperties)
        return QObject::tr("Properties");
    return list == Key::DeclaredMethods ? QObject::tr("Methods") : QObject::tr("Outputs");
}

void declareFixedMember(Box& card, Key list, const Data& member)
{
    QStringList details;
    for (const Data& parameter : member["parameters"].items())
        details << qs(parameter["name"].text());
    if (list != Key::DeclaredMethods)
        details << (list == Key::DeclaredOutputs ? payloadLabel(declaredType(member["payload"]))
                                                 : propertyLabel(member));
    Box& row = card.row("fixed " + qs(infoOf(list).name) + ' ' + qs(member["name"].text()));
    FlatButton& name =
        row.button("name", FlatButton::Style::Quiet, qs(spacedWords(member["name"].text())), memberGlyph(list, member));
    name.setTip(qs(member["note"].text())).setFocusPolicy(Qt::NoFocus);
    row.text("detail", details.join(", "), Tone::Muted, TextLabel::Style::Elided);
    row.weigh(1);
}

void declareMembers(Page& page, Box& card, const Address& declaration, const Entry& entry, Key list)
{
    const auto members = entry.data(list).items();
    const MemberPlace next{page, declaration, list, members.size(), {}};
    Box& title = card.row(qs(infoOf(list).name));
    title.boxLayout().setContentsMargins(0, 6, 0, 0);
    title.text("heading", memberListHeading(list), Tone::Muted, TextLabel::Style::Heading);
    title.weigh(1);
    title
        .button("add-" + qs(infoOf(list).name) + ':' + qs(declaration.entry), FlatButton::Style::Link,
                QObject::tr("Add"), {"plus", Tone::Accent})
        .onClick([next] {
            next.page.focusNext = next.key("name");
            next.page.document.change(QObject::tr("Add to Declaration"),
                                      [&](Draft& draft) { addMember(draft, next.declaration, next.list); });
        });
    for (std::size_t place = 0; place < members.size(); ++place) {
        if (members[place]["inCode"] == Data(true))
            declareFixedMember(card, list, members[place]);
        else
            declareEditableMember(card, {page, declaration, list, place, members[place]});
    }
}

} // namespace cuewire::editor

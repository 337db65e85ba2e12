#include "editor/inspector/TypePages.h"

#include "cuewire/core/Text.h"
#include "cuewire/edit/DeclarationEdits.h"
#include "cuewire/edit/SceneEdits.h"
#include "editor/commands/Scripts.h"
#include "editor/inspector/Cards.h"
#include "editor/ui/TextFields.h"

namespace cuewire::editor {
namespace {

bool isWrittenInCode(const Entry& declaration)
{
    return std::ranges::any_of(declaredLists, [&](Key list) {
        return std::ranges::any_of(declaration.data(list).items(),
                                   [](const Data& member) { return member["inCode"] == Data(true); });
    });
}

void showDeclaration(Page& page, const Address& declaration)
{
    page.folded[declaration] = false;
    page.focusNext = "add-properties:" + qs(declaration.entry);
    page.document.select({{declaration.asset}});
}

using MakeType = std::function<Address(Draft&, const std::string& name)>;

void askForType(Page& page, QWidget& owner, const QString& title, const MakeType& make)
{
    askName(
        owner, owner.mapToGlobal(QPoint(0, owner.height())), title, "NewComponent",
        [&page, make](const QString& name) {
            return page.document.objectionTo([&](Draft& draft) { make(draft, name.toStdString()); });
        },
        [&page, make, title](const QString& name) {
            Address made;
            if (page.document.change(title, [&](Draft& draft) { made = make(draft, name.toStdString()); }))
                showDeclaration(page, made);
        });
}

void declareTypeUsers(Page& page, Box& box, const ComponentType& type)
{
    const AssetPtr file = page.document.assets().at(type.file);
    auto users = file ? usagesOf(page.project(), file->id()) : std::vector<Usage>();
    std::erase_if(users, [&](const Usage& usage) {
        return usage.node.kind != Kind::Component || usage.wiring->components[usage.node.row].type != &type;
    });
    declareUsages(page, box, "type-users", QObject::tr("Used by"), std::move(users),
                  QObject::tr("Nothing yet. Select an object and choose Add Component."));
}

void declareTypeTitle(Page& page, Box& card, const Address& address, const Entry& entry)
{
    const QString id = qs(entry.id);
    Box& row = card.row("title");
    row.button("fold:" + id, FlatButton::Style::Quiet, {}, {page.folded[address] ? "right" : "down"})
        .onClick([&page, address] {
            page.folded[address] = !page.folded[address];
            page.refresh();
        });
    auto& name = row.item<LineField>("type-name:" + id);
    name.setFont(scaledFont(1, QFont::DemiBold));
    name.setReadOnly(isWrittenInCode(entry));
    name.set(qs(spacedWords(entry.text(Key::Name))), [&page, address](const QString& text) {
        page.document.change(QObject::tr("Rename Component"),
                             [&](Draft& draft) { renameType(draft, address, text.toStdString()); });
        page.refresh();
    });
    row.button("remove-type:" + id, FlatButton::Style::Quiet, {}, {"close"})
        .setTip(QObject::tr("Remove this declaration. Its components and links are kept, and show in Problems."))
        .onClick([&page, address] {
            page.document.change(QObject::tr("Remove Declaration"), [&](Draft& draft) { removeType(draft, address); });
        });
}

void declareDeclaration(Page& page, Box& box, const Address& address, const Entry& entry)
{
    Box& card = box.card("card:" + qs(entry.id));
    declareTypeTitle(page, card, address, entry);
    if (page.folded[address])
        return;
    auto& note = card.item<TextField>("type-note:" + qs(entry.id));
    note.setPlaceholderText(QObject::tr("What it does, for designers and the programmer"));
    note.set(qs(entry.text(Key::Note)),
             [set = page.setter(address, Key::Note)](const QString& text) { set(text.toStdString()); });
    if (isWrittenInCode(entry))
        card.text(
            "in-code",
            QObject::tr("The game's code describes what you cannot edit here. What you add waits for the programmer."),
            Tone::Muted);
    else
        declareLiteral(
            card.captioned("category", QObject::tr("Category"), QObject::tr("Its heading under Add Component.")),
            {Type::String, entry.data(Key::Category), page.setter(address, Key::Category)});
    if (entry.flag(Key::Partial))
        card.check("partial", QObject::tr("Only partly known"), true, page.setter(address, Key::Partial))
            .setTip(QObject::tr("While this is on, a call to a method that is not listed is a warning, not an error."));
    for (const Key list : declaredLists)
        declareMembers(page, card, address, entry, list);
    const ComponentType* type = page.project().catalog().find(entry.text(Key::Name));
    if (type)
        declareTypeUsers(page, card, *type);
}

void declareScriptProblem(Box& box, const Problem& problem, const QStringList& lines)
{
    const Tone tone = problem.isError() ? Tone::Bad : Tone::Warning;
    Box& card = box.card("script-problem", Tone::Card, tone);
    card.text("cause", QObject::tr("Line %1: %2").arg(QString::number(problem.line), qs(problem.message)), tone);
    if (const QString line = lines.value(problem.line - 1).trimmed(); !line.isEmpty())
        card.text("line", line, Tone::Muted, TextLabel::Style::Elided).setFont(QFont("monospace"));
}

} // namespace

void declareComponentList(Page& page, Box& box, const Asset& list)
{
    box.text("about",
             QObject::tr("The game's own components, written or still to be. Here they play as stand-ins: they keep "
                         "their properties, and the trace shows each call."),
             Tone::Muted);
    const bool areMany = std::ranges::distance(list.root.childrenIn(Key::Types)) > 1;
    for (const Entry& entry : list.root.childrenIn(Key::Types)) {
        const Address address = list.address().sibling(entry.id);
        page.folded.try_emplace(address, areMany);
        declareDeclaration(page, box, address, entry);
    }
    FlatButton& add =
        box.button("declare", FlatButton::Style::Framed, QObject::tr("Declare Component"), {"plus", Tone::Text});
    add.onClick([&page, &add, id = list.id()] {
        askForType(page, add, QObject::tr("Declare Component"),
                   [id](Draft& draft, const std::string& name) { return declareType(draft, name, id); });
    });
    box.boxLayout().setAlignment(&add, Qt::AlignHCenter);
}

void declareScriptPage(Page& page, Box& box, const AssetPtr& script)
{
    const bool needsSaving =
        page.document.hasUnsavedWork() && !page.document.isCopy() && !isOnDisk(page.document, *script);
    box.button("open-script", FlatButton::Style::Framed,
               needsSaving ? QObject::tr("Save and Open in Text Editor") : QObject::tr("Open in Text Editor"),
               {"script", Tone::Text})
        .setTip(QObject::tr("Whenever you save the file there, Cuewire takes it in, also while playing."))
        .onClick([&page, script] {
            openScript(page.document, *script);
            page.refresh();
        });
    const auto problems = page.project().catalog().problemsIn(script->path);
    const QStringList lines = problems.empty() ? QStringList() : qs(script->root.text(Key::Source)).split('\n');
    for (const Problem& problem : problems)
        declareScriptProblem(box, problem, lines);
    for (const ComponentType& type : page.project().catalog().types()) {
        if (type.file != script->path)
            continue;
        Box& card = box.card("declared");
        card.text("type", qs(spacedWords(type.name))).setFont(scaledFont(1, QFont::DemiBold));
        if (!type.help.empty())
            card.text("help", qs(type.help), Tone::Muted);
        const Entry declaration = declarationOf(type);
        for (const Key list : declaredLists) {
            if (declaration.has(list))
                declareHeading(card, qs(infoOf(list).name), memberListHeading(list));
            for (const Data& member : declaration.data(list).items())
                declareFixedMember(card, list, member);
        }
        declareTypeUsers(page, box, type);
    }
}

void declareOrigin(Page& page, Box& card, const Shown& shown, const ComponentType& type)
{
    if (!type.isOfProject())
        return;
    const Address declaration = declarationAddress(page.project(), type);
    const bool isScript = declaration.isAsset();
    const bool isBroken = isScript && hasErrors(page.project().catalog().problemsIn(type.file));
    Box& row = card.row("origin");
    QString says = isScript ? QObject::tr("A Lua script") : QObject::tr("Plays as a stand-in");
    if (isBroken)
        says = QObject::tr("Its script has an error");
    row.text("says", says, isBroken ? Tone::Bad : Tone::Muted, TextLabel::Style::Elided)
        .setToolTip(
            isScript
                ? QString()
                : QObject::tr("Its code is the game's. Here it keeps its properties, and the trace shows each call."));
    row.weigh(1);
    row.button(shown.key("origin"), FlatButton::Style::Link,
               isScript ? QObject::tr("Show Script") : QObject::tr("Edit Declaration"))
        .onClick([&page, declaration] { showDeclaration(page, declaration); });
}

std::vector<PickerItem> newTypeItems(Page& page, QWidget& owner, const std::vector<Address>& objects)
{
    const auto item = [&](const QString& title, const char* glyph, const QString& help, const MakeType& make) {
        const MakeType makeAndAdd = [objects, make](Draft& draft, const std::string& name) {
            for (const Address& object : objects)
                addComponent(draft, object, typeNameFor(name));
            return make(draft, name);
        };
        return PickerItem{title + QObject::tr("…"),
                          {glyph, Tone::Accent},
                          QObject::tr("New"),
                          help,
                          [&page, &owner, title, makeAndAdd] { askForType(page, owner, title, makeAndAdd); }};
    };
    return {item(QObject::tr("Declare Component"), "plus",
                 QObject::tr("Say what a component will have, and wire to it before the programmer has written it."),
                 [](Draft& draft, const std::string& name) { return declareType(draft, name); }),
            item(QObject::tr("New Lua Script"), "script",
                 QObject::tr("A component that you write in Lua, with no compiler."),
                 [](Draft& draft, const std::string& name) { return createScript(draft, {}, name); })};
}

} // namespace cuewire::editor

#include "editor/inspector/Page.h"

#include "cuewire/core/Text.h"
#include "cuewire/edit/Applying.h"
#include "cuewire/edit/PrefabEdits.h"
#include "cuewire/wiring/Words.h"
#include "editor/commands/EditActions.h"
#include "editor/ui/TextFields.h"

#include <QMenu>

namespace cuewire::editor {
namespace {

void offerCopyTo(Page& page, QWidget& owner, const Address& address)
{
    const WiringPtr wiring = page.project().wiring(address.asset);
    // A response to an output can only go where there is such an output.
    const Node node = wiring->find(address.entry);
    const std::uint32_t output = node.kind == Kind::Link ? wiring->links[node.row].output : noRow;
    const std::string_view needed =
        output == noRow ? "" : wiring->components[wiring->outputs[output].component].entry->text(Key::Type);
    std::vector<PickerItem> items;
    for (std::uint32_t row = 0; row < wiring->objects.size(); ++row) {
        const Address object = wiring->addressOf({Kind::Object, row});
        if (isInherited(object) || (!needed.empty() && wiring->componentOn(row, needed) == noRow))
            continue;
        items.push_back(pickerItem(objectTarget(*wiring, row), [&page, address, object] {
            page.document.change(QObject::tr("Copy to Object"), [&](Draft& draft) {
                paste(draft, copyEntries(page.project(), {&address, 1}), object);
            });
        }));
    }
    Picker::open(owner,
                 needed.empty() ? QObject::tr("Copy to")
                                : QObject::tr("Copy to an object with a %1").arg(qs(spacedWords(needed))),
                 std::move(items));
}

} // namespace

DataEdited Page::setter(const Address& address, Key key, const QString& label)
{
    const QString text = label.isEmpty() ? QObject::tr("Change %1").arg(qs(spacedWords(infoOf(key).name))) : label;
    return [this, address, key, text](const Data& value) {
        document.change(text, [&](Draft& draft) { draft.set(address, key, value); });
    };
}

void declareHeading(Box& box, const QString& key, const QString& text)
{
    box.text(key, text, Tone::Muted, TextLabel::Style::Heading).setContentsMargins(2, 10, 0, 0);
}

void declareProblems(Box& box, const Wiring& wiring, const Address& address)
{
    const Node node = wiring.find(address.entry);
    // The card already says where it is.
    const std::string place = node ? placeText(wiring, node) + ": " : "";
    int number = 0;
    for (const LocatedProblem& located : wiring.problems) {
        const Problem& problem = located.problem;
        if (problem.address != address)
            continue;
        const std::string_view message =
            std::string_view(problem.message).substr(problem.message.starts_with(place) ? place.size() : 0);
        box.text(QString("problem %1").arg(++number), qs(message), problem.isError() ? Tone::Bad : Tone::Warning);
    }
}

void declareNote(Page& page, Box& box, const Address& address, const Entry& entry)
{
    if (!address.isAsset() && entry.kind != Kind::Object && !entry.has(Key::Note) && !page.noted.contains(address))
        return;
    auto& field = box.item<TextField>("note:" + qs(entry.id));
    field.setPlaceholderText(QObject::tr("A note for your team"));
    field.set(qs(entry.text(Key::Note)),
              [set = page.setter(address, Key::Note)](const QString& text) { set(text.toStdString()); });
}

void declareApply(Page& page, Box& row, const Shown& shown, const QString& text)
{
    row.button(shown.key("apply"), FlatButton::Style::Link, text)
        .setTip(QObject::tr("Change the prefab to match, for all its instances"))
        .onClick([&page, address = shown.address()] {
            page.document.change(QObject::tr("Apply to Prefab"), [&](Draft& draft) { applyToPrefab(draft, address); });
        });
}

void declareOverride(Page& page, Box& box, const Shown& shown)
{
    if (!isOverridden(page.project(), shown.address()))
        return;
    Box& row = box.row("override");
    row.text("says", QObject::tr("Changed on this instance"), Tone::Accent, TextLabel::Style::Elided);
    row.weigh(1);
    declareApply(page, row, shown, QObject::tr("Apply"));
    row.button(shown.key("revert"), FlatButton::Style::Link, QObject::tr("Revert"))
        .onClick([&page, address = shown.address()] {
            page.document.change(QObject::tr("Revert"), [&](Draft& draft) { revert(draft, address); });
        });
}

void declareMenu(Page& page, Box& row, const Shown& shown, const std::function<void(QMenu&)>& more)
{
    FlatButton& button = row.button(shown.key("menu"), FlatButton::Style::Quiet, {}, {"more"});
    button.setTip(QObject::tr("More for this %1").arg(qs(nounFor(shown.entry().kind))));
    button.onClick([&page, &button, address = shown.address(), more] {
        page.document.select({address});
        auto* menu = new QMenu(&button);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        if (more) {
            more(*menu);
            menu->addSeparator();
        }
        EditActions& actions = page.actions;
        if (!isInherited(address))
            menu->addActions({&actions.moveUp, &actions.moveDown, &actions.duplicate});
        if (page.project().entry({address.asset})->kind != Kind::Machine)
            menu->addAction(QObject::tr("Copy to &Object…"), &button,
                            [&page, &button, address] { offerCopyTo(page, button, address); });
        menu->addActions({&actions.copy, &actions.paste});
        menu->addAction(QObject::tr("Add &Note"), &button, [&page, address] {
            page.noted.insert(address);
            page.focusNext = "note:" + qs(address.entry);
            page.refresh();
        });
        if (!isInherited(address)) {
            menu->addSeparator();
            menu->addAction(&actions.remove);
        }
        menu->popup(button.mapToGlobal(QPoint(button.width() - menu->sizeHint().width(), button.height())));
    });
}

void addExposeAction(Page& page, QMenu& menu, const Address& address, Key key, const std::string& property,
                     const QString& what)
{
    if (page.project().entry({address.asset})->kind != Kind::Prefab)
        return;
    QWidget* owner = menu.parentWidget();
    menu.addAction(
        QObject::tr("Expose %1 as a Parameter…").arg(what), owner, [&page, owner, address, key, property, what] {
            const auto command = [=](const QString& name) -> Document::Command {
                return [=](Draft& draft) { exposeParameter(draft, address, key, property, name.toStdString()); };
            };
            askName(
                *owner, owner->mapToGlobal(QPoint(0, owner->height())), QObject::tr("Name the parameter"), what,
                [&page, command](const QString& name) { return page.document.objectionTo(command(name)); },
                [&page, command](const QString& name) {
                    page.document.change(QObject::tr("Expose Parameter"), command(name));
                });
        });
}

} // namespace cuewire::editor

#include "cuewire/core/Text.h"
#include "cuewire/edit/PrefabEdits.h"
#include "cuewire/schema/Literals.h"
#include "cuewire/wiring/Prefabs.h"
#include "cuewire/wiring/Words.h"
#include "editor/inspector/Cards.h"
#include "editor/inspector/LinkCard.h"
#include "editor/inspector/MachineCards.h"
#include "editor/inspector/TypePages.h"
#include "editor/playing/Following.h"

#include <QMenu>

namespace cuewire::editor {
namespace {

/// A line between the parts of a card.
void declareRule(Box& box, const QString& key)
{
    Box& rule = box.row("rule " + key);
    rule.setFixedHeight(1);
    rule.setGround(Tone::Border, {}, 0);
}

void declareTitle(Page& page, Box& card, const Shown& shown)
{
    const ComponentRow& component = shown.wiring->components[shown.node.row];
    const Address address = shown.address();
    Box& row = card.row("title");
    row.check(shown.key("enabled"), {}, component.entry->flag(Key::Enabled),
              page.setter(address, Key::Enabled, QObject::tr("Switch Component")))
        .setTip(QObject::tr("Whether this component starts switched on"));
    FlatButton& title =
        row.button(shown.key("fold"), FlatButton::Style::Quiet, qs(componentName(*shown.wiring, shown.node.row)),
                   {page.folded[address] ? "right" : "down"});
    title.setFont(scaledFont(1, QFont::DemiBold));
    title.setFocusPolicy(Qt::NoFocus);
    title.setTip(component.type ? qs(component.type->help) : QString()).onClick([&page, address] {
        page.folded[address] = !page.folded[address];
        page.refresh();
    });
    row.stretch();
    declareMenu(page, row, shown,
                [&page, address, keepsType = shown.wiring, type = component.type,
                 unscaled = component.entry->flag(Key::Unscaled)](QMenu& menu) {
                    if (type && !type->methods.empty())
                        menu.addAction(QObject::tr("Show What Calls It"), &menu, [&page] {
                            page.focusNext = "callers";
                            page.refresh();
                        });
                    if (type && page.document.registry().bindingOf(*type).onUpdate) {
                        QAction* action =
                            menu.addAction(QObject::tr("Runs While the Game Is Paused"), &menu,
                                           [set = page.setter(address, Key::Unscaled), unscaled] { set(!unscaled); });
                        action->setCheckable(true);
                        action->setChecked(unscaled);
                    }
                    for (const PropertyInfo& property : type ? type->properties : std::span<const PropertyInfo>())
                        addExposeAction(page, menu, address, Key::Properties, property.name, qs(labelOf(property)));
                });
}

/// The field above it keeps what the scene starts with, so that editing it is always an edit of the project.
void declareLiveValue(Page& page, Box& card, const Shown& shown, const PropertyInfo& property)
{
    const Value* live =
        page.session.isPlaying() ? page.session.shown().property(shown.address(), property.name) : nullptr;
    if (!live || property.options.refers != Refers::Nothing)
        return;
    const Data& written = shown.entry().data(Key::Properties)[property.name];
    const QString key = shown.key("live") + ' ' + qs(property.name);
    const auto* object = live->as<ObjectRef>();
    const bool differs =
        object ? page.session.log().legend().addressOf(*object).value_or(Address()).entry != written["object"].text()
               : *live != toValue(written, property.type).value_or(property.initial);
    // Once there it stays, or a value that comes and goes would shake the page.
    if (differs || card.findChild<QWidget*>(key))
        card.captioned("row " + key, {})
            .text(key, momentCaption(page.session) + ": " + page.session.textOf(*live),
                  page.session.isLookingBack() ? Tone::Warning : Tone::Good, TextLabel::Style::Elided);
}

void declareProperties(Page& page, Box& card, const Shown& shown, const ComponentType& type)
{
    const Address address = shown.address();
    const auto parameters = parametersOf(shown.wiring->asset->root);
    followValues(card, page.session, page.refresh);
    for (const PropertyInfo& property : type.properties) {
        if (property.options.refers == Refers::Machine)
            continue;
        const QString caption = qs(labelOf(property));
        const bool overridden = isOverridden(page.project(), address, property.name);
        Box& row = card.captioned(shown.key("property") + ' ' + qs(property.name), caption, qs(property.options.help),
                                  overridden ? Tone::Accent : Tone::Muted);
        declareProperty(page, row, shown.wiring, property, shown.entry().data(Key::Properties)[property.name],
                        [&page, address, name = property.name, caption](const Data& value) {
                            page.document.change(QObject::tr("Change %1").arg(caption),
                                                 [&](Draft& draft) { draft.setProperty(address, name, value); });
                        });
        if (overridden) {
            row.button("revert", FlatButton::Style::Quiet, {}, {"restart", Tone::Accent})
                .setTip(QObject::tr("Revert to the prefab's value"))
                .onClick([&page, address, name = property.name] {
                    page.document.change(QObject::tr("Revert"), [&](Draft& draft) { revert(draft, address, name); });
                });
        }
        for (const PrefabParameter& parameter : parameters) {
            if (parameter.entry == address.entry && parameter.property == property.name)
                card.captioned("exposed " + qs(property.name), {})
                    .text("parameter", QObject::tr("Parameter: %1").arg(qs(parameter.name)), Tone::Accent,
                          TextLabel::Style::Elided);
        }
        declareLiveValue(page, card, shown, property);
    }
}

void declareOutputs(Page& page, Box& card, const Shown& shown)
{
    const ComponentRow& component = shown.wiring->components[shown.node.row];
    const auto wired = component.outputs.of(shown.wiring->outputs);
    const auto declareOutput = [&](std::string_view name, const OutputInfo* info) {
        const auto row = std::ranges::find(wired, name, &OutputRow::name);
        if (row == wired.end() && isInherited(shown.address()))
            return;
        Box& box = card.column("output " + qs(name));
        Box& title = box.row("title");
        const bool hasPayload = info && info->payload != Type::None;
        FlatButton& label = title.button(
            "name", FlatButton::Style::Quiet, QObject::tr("On %1").arg(qs(info ? labelOf(*info) : spacedWords(name))),
            hasPayload ? glyphFor(info->payload) : Glyph{"output"}, info ? Tone::Text : Tone::Bad);
        label.setTip(info ? qs(info->help) : QString()).setFocusPolicy(Qt::NoFocus);
        title.stretch();
        if (info)
            declareAddResponse(page, title, shown, {shown.address(), Key::Outputs, std::string(name)},
                               QObject::tr("Response"));
        if (row == wired.end())
            return;
        // A stand-in has no code to signal with.
        if (info && component.type->origin == Origin::Declared) {
            Box& firing = box.row("firing");
            if (info->payload == Type::None)
                firing.stretch();
            page.raising.declare(firing, shown.address(), *info, shown.wiring);
        }
        declareLinks(page, box, shown.wiring, row->links);
    };
    for (const OutputInfo& output : component.type ? component.type->outputs : std::span<const OutputInfo>())
        declareOutput(output.name, &output);
    for (const OutputRow& row : wired) {
        if (row.output == noRow)
            declareOutput(row.name, nullptr);
    }
}

void declareListeners(Page& page, Box& card, const Shown& shown)
{
    const ComponentRow& component = shown.wiring->components[shown.node.row];
    for (const std::uint32_t row : component.listeners.indices()) {
        if (shown.wiring->listeners[row].inCode)
            continue;
        const Shown listener = shown.other(Kind::Listener, row);
        declareListener(page, card, listener);
        declareRule(card, listener.key("after"));
    }
    if (!component.type || component.type->name != listenerComponentName || isInherited(shown.address()))
        return;
    FlatButton& add = card.button(shown.key("add-listener"), FlatButton::Style::Link,
                                  component.listeners.count == 0 ? QObject::tr("Listen to an event")
                                                                 : QObject::tr("Listen to another event"),
                                  {"plus", Tone::Accent});
    add.onClick([&page, &add, address = shown.address()] {
        Picker::open(add, QObject::tr("Listen to"), subjectItems(page, [&page, address](const Id& event) {
                         page.document.change(QObject::tr("Add Listener"), [&](Draft& draft) {
                             const Address listener = draft.insert(address, newListener(draft, event));
                             page.focusNext = "add-response:" + qs(listener.entry);
                         });
                     }));
    });
}

} // namespace

void declareComponent(Page& page, Box& box, const Shown& shown)
{
    const ComponentRow& component = shown.wiring->components[shown.node.row];
    Box& card = box.card(shown.key("card"), Tone::Card,
                         page.isSelected(shown.address()) ? std::optional(Tone::Accent) : std::nullopt);
    declareTitle(page, card, shown);
    declareProblems(card, *shown.wiring, shown.address());
    if (page.folded[shown.address()])
        return;
    if (shown.wiring->objects[component.object].entry->has(Key::Prefab) && !isInherited(shown.address()))
        card.text("added", QObject::tr("Added on this instance"), Tone::Accent);
    if (component.type)
        declareOrigin(page, card, shown, *component.type);
    declareNote(page, card, shown.address(), *component.entry);
    if (component.entry->text(Key::Type) == machineComponentName)
        declareMachineRunner(page, card, shown);
    if (component.type)
        declareProperties(page, card, shown, *component.type);
    if (component.entry->flag(Key::Unscaled))
        card.text("unscaled", QObject::tr("Runs while the game is paused."), Tone::Muted);
    declareOutputs(page, card, shown);
    declareListeners(page, card, shown);
}

} // namespace cuewire::editor

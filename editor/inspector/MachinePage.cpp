#include "editor/commands/MachineOffers.h"
#include "editor/commands/Offers.h"
#include "editor/inspector/MachineCards.h"
#include "editor/playing/Following.h"
#include "editor/playing/MachineWatch.h"
#include "editor/ui/TextFields.h"

#include "cuewire/core/Text.h"
#include "cuewire/edit/MachineParts.h"
#include "cuewire/edit/SceneEdits.h"
#include "cuewire/wiring/Words.h"

namespace cuewire::editor {
namespace {

using PartTypeChosen = std::function<void(const std::string& type, const std::string& suggestedName)>;

std::vector<PickerItem> partTypeItems(const Page& page, Key list, const PartTypeChosen& choose)
{
    std::vector<PickerItem> items;
    const auto add = [&](PickerItem item, std::string_view type, const std::string& name) {
        item.choose = [choose, type = std::string(type), name] { choose(type, name); };
        items.push_back(std::move(item));
    };
    if (list == Key::Slots) {
        for (const ComponentType& type : page.project().catalog().types())
            add({qs(spacedWords(type.name)), {"component"}, qs(type.category), qs(type.help)}, type.name,
                spacedWords(type.name));
        add({QObject::tr("Object"),
             {"object"},
             {},
             QObject::tr("A whole object, to switch on and off or to send events to.")},
            objectSlotType, "Object");
        std::ranges::stable_sort(items, {}, &PickerItem::group);
        return items;
    }
    if (list == Key::Ports)
        add({QObject::tr("No payload"), glyphFor(Type::None)}, {}, "Output");
    for (const TypeInfo& info : allTypes()) {
        if (typeNamed(info.name))
            add({typeLabel(info.type), glyphFor(info.type)}, info.name, list == Key::Ports ? "Output" : "Variable");
    }
    return items;
}

void declarePart(Page& page, Box& card, const Wiring& wiring, const Entry& part)
{
    const Address address{wiring.asset->id(), part.id};
    const Type type = typeNamed(part.text(Key::Type)).value_or(Type::None);
    Box& box = card.column("card:" + qs(part.id));
    Box& row = box.row("part");
    row.item<LineField>("part-name:" + qs(part.id)).set(qs(objectName(part)), [&page, address](const QString& name) {
        page.document.change(QObject::tr("Rename"),
                             [&](Draft& draft) { renameMachinePart(draft, address, name.trimmed().toStdString()); });
    });
    row.weigh(1);
    const bool isSlot = part.kind == Kind::Slot;
    const QString typeText = type == Type::None ? QObject::tr("No payload") : typeLabel(type);
    declareChoice(row, "part-type:" + qs(part.id), isSlot ? slotTypeLabel(part) : typeText,
                  isSlot && type != Type::Object ? Glyph{"component"} : glyphFor(type), QObject::tr("Its type"),
                  [&page, address, list = part.list] {
                      return partTypeItems(page, list, [&page, address](const std::string& chosen, const std::string&) {
                          page.document.change(QObject::tr("Change Type"),
                                               [&](Draft& draft) { retypeMachinePart(draft, address, chosen); });
                      });
                  });
    row.weigh(1);
    row.button("remove:" + qs(part.id), FlatButton::Style::Quiet, {}, {"close"})
        .setTip(QObject::tr("Remove this %1").arg(qs(nounFor(part.kind))))
        .onClick([&page, address] {
            page.document.change(QObject::tr("Delete"), [&](Draft& draft) { removeEntries(draft, {&address, 1}); });
        });
    if (part.kind == Kind::Local && type != Type::None && type != Type::Object)
        declareLiteral(box.captioned("initial:" + qs(part.id), QObject::tr("Starts as")),
                       {type, part.data(Key::Initial), page.setter(address, Key::Initial)});
    declareProblems(box, wiring, address);
}

void declareParts(Page& page, Box& box, const Wiring& wiring, Key list, const QString& noun, const QString& about)
{
    const QString key = qs(infoOf(list).name);
    declareHeading(box, key + "-heading", QObject::tr("%1s").arg(noun));
    Box& card = box.card(key);
    auto parts = wiring.asset->root.childrenIn(list);
    if (parts.empty())
        card.text("about", about, Tone::Muted);
    for (const Entry& part : parts)
        declarePart(page, card, wiring, part);
    FlatButton& add = card.button("add-" + key, FlatButton::Style::Link, noun, {"plus", Tone::Accent});
    add.onClick([&page, &add, list, machine = wiring.asset] {
        Picker::open(
            add, QObject::tr("Its type"),
            partTypeItems(page, list, [&page, list, machine](const std::string& type, const std::string& name) {
                page.document.change(
                    QObject::tr("Add %1").arg(qs(spacedWords(nounFor(infoOf(list).holds)))), [&](Draft& draft) {
                        page.focusNext = "part-name:" + qs(addMachinePart(draft, *machine, list, name, type).entry);
                    });
            }));
    });
}

void declareBinding(Page& page, Box& card, const Shown& component, const Entry& slot)
{
    const Address address = component.address();
    const std::string_view bound = component.entry().data(Key::Bindings)[slot.id].text();
    const std::uint32_t object = component.wiring->objectOf(component.node);
    const Node node = bound == selfId ? Node{Kind::Object, object} : component.wiring->find(bound);
    const QString text = bound.empty() ? QObject::tr("Choose a %1…").arg(slotTypeLabel(slot)) : QObject::tr("Missing");
    const auto items = [&page, wiring = component.wiring, object, address, slot] {
        std::vector<PickerItem> found;
        for (const Node each : candidatesFor(*wiring, object, slot)) {
            found.push_back({.label = qs(nodeText(*wiring, each)),
                             .glyph = glyphFor(each.kind),
                             .choose =
                                 [&page, address, slot = slot.id, id = wiring->entryOf(each).id] {
                                     page.document.change(QObject::tr("Bind Slot"),
                                                          [&](Draft& draft) { bindSlot(draft, address, slot, id); });
                                 },
                             .subject = wiring->objects[wiring->objectOf(each)].entry->id});
        }
        const Address owner = wiring->addressOf({Kind::Object, object});
        if (page.project().catalog().find(slot.text(Key::Type)) && !isInherited(owner)) {
            found.push_back({QObject::tr("Add a %1 to this object").arg(slotTypeLabel(slot)),
                             {"plus", Tone::Accent},
                             {},
                             {},
                             [&page, address, owner, slot] {
                                 page.document.change(QObject::tr("Bind Slot"), [&](Draft& draft) {
                                     bindSlot(draft, address, slot.id,
                                              addComponent(draft, owner, slot.text(Key::Type)).entry);
                                 });
                             }});
        }
        return found;
    };
    declareChoice(
        card.captioned("slot " + qs(slot.id), qs(objectName(slot)), qs(slot.text(Key::Note))), "bind:" + qs(slot.id),
        node ? qs(nodeText(*component.wiring, node)) : text, node ? glyphFor(node.kind) : Glyph(),
        QObject::tr("What the machine's %1 is here").arg(qs(objectName(slot))), items, node ? Tone::Text : Tone::Bad);
}

} // namespace

QString slotTypeLabel(const Entry& slot)
{
    return qs(spacedWords(slot.text(Key::Type)));
}

void declareMachineSettings(Page& page, Box& box, const Asset& machine)
{
    const WiringPtr wiring = page.project().wiring(machine.id());
    Box& card = box.card("settings");
    declareInitial(page, card, wiring->asset, machine.root);
    card.button("open", FlatButton::Style::Link, QObject::tr("Show Its Chart"), glyphFor(machine))
        .onClick([&page, id = machine.id()] { page.document.openScene(id); });
    declareParts(
        page, box, *wiring, Key::Slots, QObject::tr("Slot"),
        QObject::tr(
            "What its responses can reach, such as a Sprite. Each object that runs it fills them with its own."));
    declareParts(page, box, *wiring, Key::Locals, QObject::tr("Variable"),
                 QObject::tr("Each object that runs it has its own values."));
    declareParts(page, box, *wiring, Key::Ports, QObject::tr("Output"),
                 QObject::tr("What it can tell its own object, which adds responses as it would to a button's click."));
    declareTransitionList(page, box, wiring, machine.root);
}

void declareMachineRunner(Page& page, Box& card, const Shown& component)
{
    const Address address = component.address();
    const AssetPtr machine = machineRunBy(page.project(), component.entry());
    const bool isMissing = !machine && !component.entry().data(Key::Properties)["machine"].text().empty();
    const QString name =
        qs(nodeText(*component.wiring, {Kind::Object, component.wiring->objectOf(component.node)})) + "Brain";
    Box& row = card.captioned("runs", QObject::tr("Machine"));
    const auto items = [&page, &row, address, name] {
        auto machines = assetItems(page.document, {Kind::Machine}, [&page, address](const Id& id) {
            page.document.change(QObject::tr("Change Machine"),
                                 [&](Draft& draft) { setMachineOf(draft, address, id); });
        });
        machines.push_back(
            {QObject::tr("New state machine…"), {"plus", Tone::Accent}, {}, {}, [&page, &row, address, name] {
                 offerNewMachine(page.document, row, row.mapToGlobal(row.rect().bottomLeft()), name,
                                 [address](Draft& draft, const Id& id) { setMachineOf(draft, address, id); });
             }});
        return machines;
    };
    declareChoice(row, component.key("machine"),
                  machine ? qs(machine->name()) : (isMissing ? QObject::tr("Missing") : QObject::tr("Choose…")),
                  machine ? glyphFor(*machine) : Glyph(), QObject::tr("The machine that it runs"), items,
                  isMissing ? Tone::Bad : Tone::Text);
    if (!machine)
        return;
    row.button(component.key("open"), FlatButton::Style::Link, QObject::tr("Open"))
        .setTip(QObject::tr("Show its chart"))
        .onClick([&page, id = machine->id()] { page.document.openScene(id); });
    followValues(card, page.session, page.refresh);
    if (const QString states = activeStatesOf(page.session, address); !states.isEmpty())
        card.captioned("now", momentCaption(page.session), {}, Tone::Good)
            .text(component.key("states"), states, Tone::Good, TextLabel::Style::Elided);
    for (const Entry& slot : machine->root.childrenIn(Key::Slots))
        declareBinding(page, card, component, slot);
}

} // namespace cuewire::editor

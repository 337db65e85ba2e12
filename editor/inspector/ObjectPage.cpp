#include "cuewire/core/Text.h"
#include "cuewire/edit/SceneEdits.h"
#include "cuewire/wiring/Words.h"
#include "editor/commands/UsageList.h"
#include "editor/inspector/Cards.h"
#include "editor/inspector/TypePages.h"
#include "editor/ui/TextFields.h"

namespace cuewire::editor {
namespace {

void addToObjects(Page& page, const std::vector<Address>& objects, const ComponentType& type)
{
    page.document.change(QObject::tr("Add Component"), [&](Draft& draft) {
        if (objects.size() == 1) {
            const Address added = addComponent(draft, objects[0], type.name);
            // A listener is no use without its event, so that question comes next.
            page.clickNext = type.name == listenerComponentName;
            page.focusNext = (page.clickNext ? "add-listener:" : "enabled:") + qs(added.entry);
            return draft.show(added);
        }
        const WiringPtr wiring = draft.project.wiring(objects[0].asset);
        const auto lacksIt = [&](const Address& object) {
            return wiring->componentOn(wiring->find(object.entry).row, type.name) == noRow;
        };
        // Those that lack one come to share it with the rest.
        const bool someLackIt = std::ranges::any_of(objects, lacksIt);
        for (const Address& object : objects) {
            if (!someLackIt || lacksIt(object))
                addComponent(draft, object, type.name);
        }
        page.focusNext = "shared:" + qs(type.name);
    });
}

std::vector<PickerItem> componentItems(Page& page, QWidget& owner, const std::vector<Address>& objects)
{
    std::vector<PickerItem> items;
    for (const ComponentType& type : page.project().catalog().types()) {
        items.push_back({qs(spacedWords(type.name)),
                         {type.name == listenerComponentName ? "listener" : "component"},
                         qs(type.category),
                         qs(type.help),
                         [&page, objects, &type] { addToObjects(page, objects, type); }});
    }
    std::ranges::stable_sort(items, {}, &PickerItem::group);
    std::ranges::move(newTypeItems(page, owner, objects), std::back_inserter(items));
    return items;
}

/// The list itself stands under the components, often out of sight.
void declareCallersInBrief(Page& page, Box& box, std::span<const Usage> callers)
{
    constexpr qsizetype mostNamed = 6;
    QStringList triggers;
    for (const Usage& usage : callers) {
        const QString trigger =
            usage.wiring->isMachine()
                ? QObject::tr("by %1").arg(qs(usage.wiring->asset->name()))
                : QObject::tr("on %1").arg(qs(triggerText(*usage.wiring, usage.wiring->links[usage.node.row])));
        if (!triggers.contains(trigger))
            triggers << trigger;
        if (triggers.size() > mostNamed) {
            triggers.back() = "…";
            break;
        }
    }
    if (triggers.isEmpty())
        return;
    Box& row = box.row("called");
    row.text("called-on", QObject::tr("Called %1").arg(triggers.join(", ")), Tone::Muted, TextLabel::Style::Elided)
        .setContentsMargins(2, 0, 0, 0);
    row.weigh(1);
    row.button("show-callers", FlatButton::Style::Link, QObject::tr("Show"))
        .setTip(QObject::tr("Show what can call this object"))
        .onClick([&page] {
            page.focusNext = "callers";
            page.refresh();
        })
        .setFocusPolicy(Qt::NoFocus);
}

void declareObjectTitle(Page& page, Box& box, const Shown& object)
{
    const Address address = object.address();
    Box& row = box.row("title");
    auto& name = row.item<LineField>("name");
    name.setFont(scaledFont(1.08, QFont::DemiBold));
    name.set(qs(objectName(object.entry())),
             [set = page.setter(address, Key::Name, QObject::tr("Rename"))](const QString& text) {
                 if (!text.trimmed().isEmpty())
                     set(text.trimmed().toStdString());
             });
    row.check("active", QObject::tr("Active"), object.entry().flag(Key::Active),
              [&page, address](bool active) {
                  page.document.change(QObject::tr("Change Active"),
                                       [&](Draft& draft) { setActive(draft, address, active); });
              })
        .setTip(QObject::tr("An inactive object is hidden, and hears nothing unless a listener says so."));
}

/// Narrowed to one component while that, or a link's method on it, is what is selected.
void declareCallers(Page& page, Box& box, const Shown& object, std::vector<Usage> callers)
{
    const Address selected = page.document.selection().at(0);
    const Node node = object.wiring->find(selected.entry);
    const bool ofComponent = node.kind == Kind::Component;
    if (ofComponent)
        callers = callersOf(page.project(), selected);
    // By method, so that all the ways to one stand together.
    std::multimap<std::string, Usage> byAction;
    for (const Usage& usage : callers)
        byAction.emplace(actionText(*usage.wiring, usage.wiring->entryOf(usage.node)), usage);
    std::ranges::copy(std::views::values(byAction), callers.begin());
    const QString what =
        ofComponent ? qs(spacedWords(object.wiring->entryOf(node).text(Key::Type))) : QObject::tr("object");
    declareUsages(page, box, "callers", QObject::tr("What can call this %1").arg(what), std::move(callers),
                  QObject::tr("Nothing yet. Drag an event from Assets onto the object."));
}

std::uint64_t timesInvoked(const Tally& tally, const Usage& usage)
{
    const Wiring& wiring = *usage.wiring;
    Rows links{usage.node.row, usage.node.kind == Kind::Link ? 1U : 0U};
    if (usage.node.kind == Kind::Listener)
        links = wiring.listeners[usage.node.row].responses;
    // A transition has a count of its own.
    std::uint64_t most = wiring.isMachine() ? tally.countOf(usage.address()).value_or(LinkCount()).invoked : 0;
    for (const std::uint32_t link : links.indices())
        most = std::max(most, tally.countOf(wiring.addressOf({Kind::Link, link})).value_or(LinkCount()).invoked);
    return most;
}

} // namespace

void declareUsages(Page& page, Box& box, const QString& key, const QString& heading, std::vector<Usage> usages,
                   const QString& ifNone)
{
    if (usages.empty() && ifNone.isEmpty())
        return;
    declareHeading(box, key + "-heading",
                   usages.size() > 1 ? QString("%1 (%L2)").arg(heading).arg(usages.size()) : heading);
    if (usages.empty())
        return box.text(key + "-none", ifNone, Tone::Muted).setContentsMargins(2, 0, 0, 0);
    auto& list = box.item<UsageList>(key);
    list.onReveal = [&page](const Address& address) { page.document.select({address}); };
    const bool numbered = usages.size() > 1 && usages[0].role == Use::Role::Hears;
    list.setUsages(std::move(usages), numbered, [&page](const Usage& usage, RowLook& look) {
        if (const std::uint64_t times = timesInvoked(page.session.tally(), usage); times > 0) {
            look.glyph = {"check", Tone::Good};
            look.detail = timesText(times);
            look.detailTone = Tone::Good;
        }
    });
}

void declareAddComponent(Page& page, Box& box, const std::vector<Address>& objects)
{
    if (std::ranges::any_of(objects, isInherited))
        return;
    FlatButton& add =
        box.button("add-component", FlatButton::Style::Framed, QObject::tr("Add Component"), {"plus", Tone::Text});
    add.setTip(QObject::tr("Add Component (Ctrl+Shift+A)"));
    add.onClick([&page, &add, objects] {
        Picker::open(add, QObject::tr("Add Component"), componentItems(page, add, objects));
    });
    box.boxLayout().setAlignment(&add, Qt::AlignHCenter);
}

void declareObjectPage(Page& page, Box& box, const Shown& object)
{
    const Address address = object.address();
    declareObjectTitle(page, box, object);
    declareNote(page, box, address, object.entry());
    declareProblems(box, *object.wiring, address);
    auto callers = callersOf(page.project(), address);
    declareCallersInBrief(page, box, callers);
    declareInstance(page, box, object);
    for (const std::uint32_t row : object.wiring->objects[object.node.row].components.indices())
        declareComponent(page, box, object.other(Kind::Component, row));

    declareAddComponent(page, box, {address});
    declareCallers(page, box, object, std::move(callers));
}

} // namespace cuewire::editor

#include "cuewire/core/Text.h"
#include "cuewire/wiring/Words.h"
#include "editor/commands/Offers.h"
#include "editor/inspector/Cards.h"
#include "editor/inspector/LinkCard.h"
#include "editor/inspector/Values.h"

#include <QMenu>

namespace cuewire::editor {
namespace {

void declareSubject(Page& page, Box& box, const Shown& shown)
{
    const ListenerRow& listener = shown.wiring->listeners[shown.node.row];
    const Address address = shown.address();
    const AssetPtr heard = listener.event == noRow ? nullptr : shown.wiring->assets[listener.event].asset;
    Box& row = box.row("subject");
    row.check(shown.key("enabled"), QObject::tr("When"), listener.entry->flag(Key::Enabled),
              page.setter(address, Key::Enabled, QObject::tr("Switch Listener")))
        .setTip(QObject::tr("Whether this listener starts switched on"));
    const bool isMissing = !heard && !listener.hearsEveryEvent;
    declareChoice(
        row, shown.key("event"), heard ? qs(heard->name()) : qs(capitalized(heardText(*shown.wiring, *listener.entry))),
        heard ? glyphFor(*heard) : Glyph{"listener"}, QObject::tr("Listen to"),
        [&page, set = page.setter(address, Key::Event)] {
            return subjectItems(page, [set](const Id& id) { set(id); });
        },
        isMissing ? Tone::Bad : Tone::Text);
    declareMenu(page, row, shown, [&page, address, heard](QMenu& menu) {
        if (heard)
            menu.addAction(QObject::tr("&Go to %1").arg(withoutMnemonics(qs(heard->name()))), &menu,
                           [&page, heard] { page.document.select({heard->address()}); });
        addExposeAction(page, menu, address, Key::Event, {}, QObject::tr("Event"));
    });
    if (heard && heard->kind() == Kind::Set) {
        declareLiteral(box.captioned("change", QObject::tr("A member is")), {Type::String,
                                                                             listener.entry->data(Key::Change),
                                                                             page.setter(address, Key::Change),
                                                                             {.choices = {"added", "removed"}}});
    }
}

QString hearsCaption(const Shown& shown)
{
    const std::string_view on = shown.entry().text(Key::On);
    if (on.empty())
        return QObject::tr("Broadcasts, and raises to it");
    const Node node = shown.wiring->find(on);
    return QObject::tr("Only raises to %1")
        .arg(on == selfId ? QObject::tr("this object")
                          : (node ? qs(nodeText(*shown.wiring, node)) : QObject::tr("a missing object")));
}

std::vector<PickerItem> hearsItems(const Wiring& wiring, const DataEdited& setOn)
{
    std::vector<PickerItem> items{
        {.label = QObject::tr("Broadcasts, and raises to it"),
         .help = QObject::tr("The usual way to listen."),
         .choose = [setOn] { setOn({}); }},
        {.label = QObject::tr("Only raises to this object"),
         .help = QObject::tr("Broadcasts pass it by."),
         .choose = [setOn] { setOn(selfId); }},
    };
    for (std::uint32_t row = 0; row < wiring.objects.size(); ++row) {
        items.push_back(
            pickerItem(objectTarget(wiring, row), [setOn, id = wiring.objects[row].entry->id] { setOn(id); }));
        items.back().group = QObject::tr("Only raises to");
    }
    return items;
}

/// Each shows while it is not at its default, so nothing that matters is ever folded away.
void declareOptions(Page& page, Box& box, const Shown& shown)
{
    const Entry& entry = shown.entry();
    const Address address = shown.address();
    const auto shows = [&](Key key) { return page.opened.contains(address) || entry.has(key); };
    const auto declareFlag = [&](Key key, const char* role, const QString& text, const QString& tip) {
        if (shows(key))
            box.check(shown.key(role), text, entry.flag(key),
                      [&page, address, set = page.setter(address, key)](bool on) {
                          page.opened.insert(address);
                          set(on);
                      })
                .setTip(tip);
    };
    declareFlag(Key::Once, "once", QObject::tr("Only once"),
                QObject::tr("It is spent after its first turn, until its component is rearmed."));
    declareFlag(Key::WhileInactive, "while-inactive", QObject::tr("While inactive"),
                QObject::tr("It also hears while its object is hidden, so that it can show it."));
    if (const AssetRow* heard = shown.wiring->mention(entry.text(Key::Event));
        heard && heard->asset && heard->asset->kind() == Kind::Variable)
        declareFlag(Key::Sync, "sync", QObject::tr("Sync: also get the value at the start"),
                    QObject::tr("It gets the variable's value whenever it goes live, not only when that changes."));
    if (shows(Key::Priority)) {
        declareLiteral(
            box.captioned(shown.key("priority"), QObject::tr("Priority"), QObject::tr("Higher hears first.")),
            {Type::Int, entry.data(Key::Priority), page.setter(address, Key::Priority)});
    }
    if (shows(Key::On)) {
        declareChoice(box.captioned("hears", QObject::tr("Hears")), shown.key("hears"), hearsCaption(shown), {},
                      QObject::tr("Which raises it hears"),
                      [wiring = shown.wiring, set = page.setter(address, Key::On, QObject::tr("Change Listener"))] {
                          return hearsItems(*wiring, set);
                      });
    }
}

} // namespace

std::vector<PickerItem> subjectItems(const Page& page, const std::function<void(const Id&)>& choose)
{
    auto items = assetItems(page.document, {Kind::Event, Kind::Variable, Kind::Set}, choose,
                            [](const Asset& asset) { return payloadOf(asset.root).has_value(); });
    const QString help = items.empty()
                             ? QObject::tr("The project has no events yet. Right-click in Assets to create one.")
                             : QObject::tr("Hears every event, so that it can pass them on or log them.");
    items.push_back(
        {QObject::tr("Any event"), {"listener"}, QObject::tr("More"), help, [choose] { choose(Id(everyEvent)); }});
    return items;
}

void declareListener(Page& page, Box& box, const Shown& shown)
{
    const ListenerRow& listener = shown.wiring->listeners[shown.node.row];
    const Address address = shown.address();
    Box& body = box.column(shown.key("card"));
    body.setCaptionWidth(4.4);
    declareSubject(page, body, shown);
    declareProblems(body, *shown.wiring, address);
    declareNote(page, body, address, *listener.entry);
    declareOptions(page, body, shown);
    declareConditions(page, body, shown);
    declareOverride(page, body, shown);
    declareLinks(page, body, shown.wiring, listener.responses);

    Box& tools = body.row("tools");
    declareAddResponse(page, tools, shown, {address}, QObject::tr("Response"));
    FlatButton& condition = tools.button(shown.key("add-condition"), FlatButton::Style::Link, QObject::tr("Condition"),
                                         {"plus", Tone::Accent});
    condition.onClick([&page, &condition, address] { offerCondition(page, condition, address); });
    tools.stretch();
    tools
        .button(shown.key("options"), FlatButton::Style::Quiet, QObject::tr("Options"),
                {page.opened.contains(address) ? "down" : "right"}, Tone::Muted)
        .setTip(QObject::tr("Only once, while inactive, priority, and which raises it hears"))
        .onClick([&page, address] {
            if (page.opened.erase(address) == 0)
                page.opened.insert(address);
            page.refresh();
        });

    if (listener.otherwise.count > 0)
        body.text("else", QObject::tr("Else"), Tone::Muted, TextLabel::Style::Elided);
    declareLinks(page, body, shown.wiring, listener.otherwise);
    if (listener.entry->has(Key::If))
        declareAddResponse(page, body, shown, {address, Key::Else}, QObject::tr("Response for else"));
}

} // namespace cuewire::editor

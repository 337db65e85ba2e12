#include "cuewire/edit/AssetEdits.h"
#include "cuewire/edit/IdRepair.h"
#include "cuewire/edit/StructEdits.h"
#include "editor/commands/Offers.h"
#include "editor/inspector/Cards.h"
#include "editor/inspector/MachineCards.h"
#include "editor/inspector/StepFields.h"
#include "editor/inspector/TypePages.h"
#include "editor/playing/CodeListenerList.h"
#include "editor/playing/Following.h"
#include "editor/ui/TextFields.h"

#include <QDesktopServices>

namespace cuewire::editor {
namespace {

void declareAssetTitle(Page& page, Box& box, const AssetPtr& asset)
{
    Box& row = box.row("title");
    FlatButton& icon = row.button("icon", FlatButton::Style::Quiet, {}, glyphFor(*asset));
    icon.setAttribute(Qt::WA_TransparentForMouseEvents);
    icon.setFocusPolicy(Qt::NoFocus);
    auto& name = row.item<LineField>("name");
    name.setFont(scaledFont(1.08, QFont::DemiBold));
    name.setReadOnly(asset->fault.has_value());
    name.set(asset->kind() == Kind::Project ? page.document.name() : qs(asset->name()),
             [&page, path = asset->path](const QString& text) {
                 page.document.change(QObject::tr("Rename"), [&](Draft& draft) {
                     const AssetPtr now = page.document.assets().at(path);
                     if (now && now->kind() == Kind::Project)
                         draft.set(now->address(), Key::Name, text.trimmed().toStdString());
                     else if (now)
                         moveAsset(draft, *now, folderOf(path), text.trimmed().toStdString());
                 });
             });
    if (!asset->fault && payloadOf(asset->root))
        declareBreakpoint(row, "breakpoint", page.session, page.project(), asset->address(), page.refresh);
}

void declareFault(Page& page, Box& box, const Asset& asset)
{
    Box& card = box.card("fault", Tone::Card, Tone::Bad);
    card.text("place", QObject::tr("%1, line %2").arg(qs(asset.path), QString::number(asset.fault->line)), Tone::Bad);
    card.text("cause", qs(asset.fault->message));
    card.text("advice",
              QObject::tr("Cuewire leaves this file as it is. Mend it in a text editor or with your version control, "
                          "and it will open here by itself."),
              Tone::Muted);
    card.button("show-folder", FlatButton::Style::Link, QObject::tr("Show its folder"), {"folder", Tone::Accent})
        .onClick([folder = page.document.root() / pathFromUtf8(folderOf(asset.path))] {
            QDesktopServices::openUrl(QUrl::fromLocalFile(qs(toUtf8(folder))));
        });
}

void declareIdRepair(Page& page, Box& box, const Asset& asset)
{
    Box& card = box.card("ids", Tone::Card, Tone::Bad);
    const bool isTwin = !asset.id().empty() && !page.document.assets().find(asset.id());
    card.text("cause",
              isTwin ? QObject::tr("This file and another are the same asset to Cuewire, as happens when one is copied "
                                   "outside the editor. Repair the copy: links then keep the original.")
                     : QObject::tr("Some things in this file cannot be told apart, as can happen after a merge."));
    card.button("repair", FlatButton::Style::Strong,
                isTwin ? QObject::tr("Make This One a New Asset") : QObject::tr("Repair"), {}, Tone::Accent)
        .onClick([&page, path = asset.path] {
            page.document.change(QObject::tr("Repair"),
                                 [&](Draft& draft) { repairIds(draft, *page.document.assets().at(path)); });
        });
}

std::vector<PickerItem> typeItems(bool ofEvent, const std::function<void(const TypeInfo&)>& choose)
{
    std::vector<PickerItem> items;
    for (const TypeInfo& info : allTypes()) {
        if (ofEvent || typeNamed(info.name))
            items.push_back({.label = ofEvent ? qs(info.eventName) : typeLabel(info.type),
                             .glyph = glyphFor(info.type),
                             .choose = [choose, &info] { choose(info); },
                             .detail = ofEvent ? qs(info.phrase) : QString()});
    }
    return items;
}

void declareStructFields(Page& page, Box& card, const Asset& event)
{
    const Address address = event.address();
    const auto fields = event.root.data(Key::Fields).items();
    for (std::size_t i = 0; i < fields.size(); ++i) {
        Box& row = card.row(QString("field %1").arg(i));
        row.item<LineField>(QString("field-name %1").arg(i))
            .set(qs(fields[i]["name"].text()), [&page, address, i](const QString& name) {
                page.document.change(QObject::tr("Rename Field"), [&](Draft& draft) {
                    renameStructField(draft, address, i, name.trimmed().toStdString());
                });
            });
        row.weigh(2);
        const Type type = typeNamed(fields[i]["type"].text()).value_or(Type::None);
        declareChoice(row, QString("field-type %1").arg(i), typeLabel(type), glyphFor(type),
                      QObject::tr("The field's type"), [&page, address, i] {
                          return typeItems(false, [&page, address, i](const TypeInfo& info) {
                              page.document.change(QObject::tr("Change Field Type"), [&](Draft& draft) {
                                  retypeStructField(draft, address, i, info.type);
                              });
                          });
                      });
        row.weigh(3);
        row.button("remove", FlatButton::Style::Quiet, {}, {"close"})
            .setTip(QObject::tr("Remove this field"))
            .onClick([&page, address, i] {
                page.document.change(QObject::tr("Remove Field"),
                                     [&](Draft& draft) { removeStructField(draft, address, i); });
            });
    }
    card.button("add-field", FlatButton::Style::Link, QObject::tr("Field"), {"plus", Tone::Accent})
        .onClick([&page, address, count = fields.size()] {
            page.focusNext = QString("field-name %1").arg(count);
            page.document.change(QObject::tr("Add Field"), [&](Draft& draft) { addStructField(draft, address); });
        });
}

void declareEventSettings(Page& page, Box& box, const Asset& event, Type type)
{
    const Address address = event.address();
    const Entry& entry = event.root;
    Box& card = box.card("settings");
    declareChoice(card.captioned("type", QObject::tr("Type")), "event-type", kindLabel(event), glyphFor(type),
                  QObject::tr("What it carries"), [set = page.setter(address, Key::Type)] {
                      return typeItems(true, [set](const TypeInfo& info) { set(info.eventName); });
                  });
    if (type == Type::Struct)
        declareStructFields(page, card, event);
    declareLiteral(card.captioned("order", QObject::tr("Order"), QObject::tr("Among listeners of the same priority.")),
                   {Type::String,
                    entry.data(Key::Order),
                    page.setter(address, Key::Order),
                    {.choices = {"oldestFirst", "newestFirst"}}});
    Box& busRow = card.captioned("bus", QObject::tr("Bus"),
                                 QObject::tr("Events with the same bus name can be muted, held and cleared together."));
    auto& bus = busRow.item<LineField>("bus-name");
    bus.setPlaceholderText(QObject::tr("None"));
    bus.set(qs(entry.text(Key::Bus)),
            [set = page.setter(address, Key::Bus)](const QString& name) { set(name.trimmed().toStdString()); });
    FlatButton& buses = busRow.button("buses", FlatButton::Style::Quiet, {}, {"down"});
    buses.setTip(QObject::tr("Choose one of the project's buses"))
        .onClick([&page, &buses, set = page.setter(address, Key::Bus)] {
            std::vector<PickerItem> items{{.label = QObject::tr("None"), .choose = [set] { set({}); }}};
            for (const std::string_view name : page.document.assets().busNames())
                items.push_back({.label = qs(name), .choose = std::bind_front(set, Data(std::string(name)))});
            Picker::open(buses, QObject::tr("Its bus"), std::move(items));
        });
    declareLiteral(
        card.captioned("replay", QObject::tr("Replay"),
                       QObject::tr("How many of its latest raises a listener gets if it goes live after them.")),
        {Type::Int,
         entry.data(Key::Replay) == Data(true) ? Data(1) : entry.data(Key::Replay),
         page.setter(address, Key::Replay),
         {.minimum = 0, .maximum = 1000}});
}

void declareRaiser(Page& page, Box& box, const Asset& event)
{
    const std::uint64_t times = page.session.tally().timesRaised(event.id());
    Box& card = box.card("raiser", Tone::Card,
                         times > 0 && page.session.isPlaying() ? std::optional(Tone::Good) : std::nullopt);
    Box& row = card.row("raising");
    page.raising.declare(row, event, page.document.scene());
    if (payloadOf(event.root).value_or(Type::None).type() == Type::None)
        row.stretch();
    const QString last = page.session.lastValueOf(event.id());
    if (times > 0)
        card.text(
            "raised",
            (last.isEmpty() ? QObject::tr("Raised %1") : QObject::tr("Raised %1, last with ")).arg(timesText(times)) +
                last,
            Tone::Good, TextLabel::Style::Elided);
}

void declareVariableSettings(Page& page, Box& box, const Asset& variable, Type type)
{
    const Address address = variable.address();
    Box& card = box.card("settings");
    declareChoice(card.captioned("type", QObject::tr("Type")), "variable-type", typeLabel(type), glyphFor(type),
                  QObject::tr("What it holds"), [&page, address] {
                      return typeItems(false, [&page, address](const TypeInfo& info) {
                          page.document.change(QObject::tr("Change Type"), [&](Draft& draft) {
                              if (draft.valueOf(address, Key::Type).text() != info.name)
                                  draft.set(address, Key::Initial, {});
                              draft.set(address, Key::Type, info.name);
                          });
                      });
                  });
    if (type != Type::Object)
        declareLiteral(card.captioned("initial", QObject::tr("Starts as")),
                       {type, variable.root.data(Key::Initial), page.setter(address, Key::Initial)});
    if (page.session.isPlaying()) {
        followValues(card, page.session, page.refresh);
        declareVariableNow(card.captioned("now", momentCaption(page.session), {}, Tone::Good), page.session, variable);
    }
}

void declareProjectSettings(Page& page, Box& box, const Entry& settings)
{
    const Address address{Id(projectId)};
    Box& card = box.card("settings");
    card.setCaptionWidth(7.5);
    const auto start = page.document.assets().startScene();
    declareChoice(card.captioned("start", QObject::tr("Start scene")), "start-scene",
                  start ? qs((*start)->name()) : QObject::tr("None"), glyphFor(Kind::Scene),
                  QObject::tr("The player starts with"), [&page, set = page.setter(address, Key::StartScene)] {
                      return assetItems(page.document, {Kind::Scene}, [set](const Id& id) { set(id); });
                  });
    const auto declareNumber = [&](Key key, const QString& caption, const QString& tip, const PropertyOptions& limits) {
        declareLiteral(card.captioned(qs(infoOf(key).name), caption, tip),
                       {Type::Int, settings.data(key), page.setter(address, key), limits});
    };
    declareNumber(Key::StepsPerSecond, QObject::tr("Frames a second"), {}, {.minimum = 1, .maximum = 1000});
    declareNumber(Key::Seed, QObject::tr("Random seed"),
                  QObject::tr("The same seed gives the same random values in every run."), {});
    declareNumber(Key::FrameBudget, QObject::tr("Frame budget"),
                  QObject::tr("The most queued raises that one frame delivers; 0 for no limit."),
                  {.minimum = 0, .maximum = 1e6});
}

void declareUses(Page& page, Box& box, const Asset& asset)
{
    const auto all = usagesOf(page.project(), asset.id());
    const auto section = [&](Use::Role role, const char* key, const QString& heading, const QString& ifNone = {}) {
        const auto some = std::ranges::equal_range(all, role, {}, &Usage::role);
        declareUsages(page, box, key, heading, {some.begin(), some.end()}, ifNone);
    };
    const bool isEvent = asset.kind() == Kind::Event;
    if (isEvent)
        section(Use::Role::Raises, "raisers", QObject::tr("Raised by"),
                QObject::tr("Nothing yet. Give a Button or a Key Publisher a response that raises it."));
    section(Use::Role::Changes, "changers",
            isEvent ? QObject::tr("Cancelled by")
                    : (asset.kind() == Kind::Prefab ? QObject::tr("Spawned by") : QObject::tr("Changed by")));
    if (!asset.hasObjects() && asset.kind() != Kind::Machine)
        section(Use::Role::Hears, "listeners", QObject::tr("Heard by, in order"),
                QObject::tr("Nobody yet. Drag it from Assets onto an object."));
    if (payloadOf(asset.root))
        declareCodeListeners(box, page.session, asset.id(), page.refresh);
    section(Use::Role::Reads, "readers", QObject::tr("Read by"));
    section(Use::Role::Names, "users", QObject::tr("Used by"),
            asset.kind() == Kind::Machine ? QObject::tr("Nothing yet. Drag it from Assets onto an object.")
                                          : QString());
}

} // namespace

void declareAssetPage(Page& page, Box& box, const AssetPtr& asset)
{
    declareAssetTitle(page, box, asset);
    if (asset->fault)
        return declareFault(page, box, *asset);
    if (hasIdTrouble(page.project(), *asset))
        declareIdRepair(page, box, *asset);
    if (!page.document.assets().find(asset->id()))
        return;
    if (asset->kind() == Kind::Script)
        return declareScriptPage(page, box, asset);
    declareNote(page, box, asset->address(), asset->root);
    declareProblems(box, *page.project().wiring(asset), asset->address());

    const Type type = (asset->kind() == Kind::Event ? typeOfEventNamed(asset->root.text(Key::Type))
                                                    : typeNamed(asset->root.text(Key::Type)))
                          .value_or(Type::None);
    switch (asset->kind()) {
    case Kind::Project: return declareProjectSettings(page, box, asset->root);
    case Kind::Scenario: return declareScenarioPage(page, box, asset);
    case Kind::Declarations: return declareComponentList(page, box, *asset);
    case Kind::Event:
        declareRaiser(page, box, *asset);
        declareEventSettings(page, box, *asset, type);
        break;
    case Kind::Variable: declareVariableSettings(page, box, *asset, type); break;
    case Kind::Machine: declareMachineSettings(page, box, *asset); break;
    case Kind::Set:
        box.text("about",
                 QObject::tr("Objects join a runtime set through a Set Member component or a response. A response can "
                             "then call each member."),
                 Tone::Muted);
        break;
    default:
        if (asset->id() != page.document.sceneId())
            box.button("open", FlatButton::Style::Framed, QObject::tr("Open %1").arg(kindLabel(*asset)))
                .onClick([&page, id = asset->id()] { page.document.openScene(id); });
        if (asset->kind() == Kind::Prefab)
            declareParameters(page, box, *asset);
    }
    declareUses(page, box, *asset);
}

} // namespace cuewire::editor

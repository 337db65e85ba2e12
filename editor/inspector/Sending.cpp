#include "cuewire/wiring/Words.h"
#include "editor/inspector/LinkCard.h"
#include "editor/inspector/Values.h"
#include "editor/inspector/Ways.h"
#include "editor/ui/TextFields.h"

namespace cuewire::editor {
namespace {

struct Option {
    QString label;
    QString help;
    Data value;
    QString group = {};
};

PickerItem itemFor(const Option& option, const DataEdited& onEdit)
{
    return {option.label, {}, option.group, option.help, [onEdit, value = option.value] { onEdit(value); }};
}

bool isInSeconds(const Data& delay)
{
    return !delay.isNull() && !delay.is<std::string>();
}

std::vector<Option> delayOptions(const Data& delay)
{
    return {
        {QObject::tr("At once"), QObject::tr("Before the next response runs."), {}},
        {QObject::tr("Next frame"), QObject::tr("Queued, and delivered at the start of the next frame."), "nextFrame"},
        {QObject::tr("After a delay"), QObject::tr("Rounded up to whole frames."),
         isInSeconds(delay) ? delay : Data(1)},
    };
}

void declareDelay(Page& page, Box& box, const Shown& link)
{
    const Data& delay = link.entry().data(Key::Delay);
    const DataEdited setDelay = page.setter(link.address(), Key::Delay);
    const auto options = delayOptions(delay);
    declareChoice(box.captioned("when", QObject::tr("When")), link.key("when"),
                  options[delay.isNull() ? 0 : (isInSeconds(delay) ? 2 : 1)].label, {}, QObject::tr("When to raise it"),
                  [options, setDelay] {
                      std::vector<PickerItem> items;
                      items.reserve(options.size());
                      for (const Option& option : options)
                          items.push_back(itemFor(option, setDelay));
                      return items;
                  });
    if (!isInSeconds(delay))
        return;
    declareValue(page, box.captioned(link.key("seconds"), QObject::tr("Seconds")),
                 {link, Type::Float, delay, setDelay, {.minimum = 0}});
    box.check("unscaled", QObject::tr("Also while the game is paused"), link.entry().flag(Key::Unscaled),
              page.setter(link.address(), Key::Unscaled));
}

/// The components that an address can name: those that listen, and machines.
std::vector<PickerItem> addresseeItems(const Wiring& wiring, bool onlyMachines, const Data& ids,
                                       const DataEdited& onEdit)
{
    std::vector<PickerItem> items;
    for (std::uint32_t row = 0; row < wiring.components.size(); ++row) {
        const Entry& component = *wiring.components[row].entry;
        const bool isMachine = component.text(Key::Type) == machineComponentName;
        const bool listens =
            wiring.components[row].listeners.count > 0 || component.text(Key::Type) == listenerComponentName;
        if ((isMachine || (listens && !onlyMachines)) && std::ranges::count(ids.items(), Data(component.id)) == 0)
            items.push_back(
                {.label = qs(nodeText(wiring, {Kind::Component, row})),
                 .glyph = isMachine ? glyphFor(Kind::Machine) : Glyph{"listener"},
                 .choose = [ids, onEdit, id = component.id] { onEdit(ids.withItem(ids.items().size(), id)); }});
    }
    return items;
}

void declareComponentList(Box& box, const Shown& link, const Data& ids, const DataEdited& onEdit)
{
    const Wiring& wiring = *link.wiring;
    for (std::size_t i = 0; i < ids.items().size(); ++i) {
        Box& row = box.captioned(QString("addressee %1").arg(i), {});
        const Node node = wiring.find(ids.items()[i].text());
        row.text("name", node ? qs(nodeText(wiring, node)) : QObject::tr("Missing"), node ? Tone::Text : Tone::Bad,
                 TextLabel::Style::Elided);
        row.weigh(1);
        row.button("remove", FlatButton::Style::Quiet, {}, {"close"})
            .setTip(QObject::tr("Remove"))
            .onClick([ids, i, onEdit] { onEdit(ids.withoutItem(i)); });
    }
    Box& last = box.captioned("add-addressee", {});
    FlatButton& add = last.button("add", FlatButton::Style::Link, QObject::tr("Component"), {"plus", Tone::Accent});
    last.stretch();
    add.onClick([&add, wiring = link.wiring, ids, onEdit] {
        Picker::open(add, QObject::tr("Machines and components that listen"),
                     addresseeItems(*wiring, false, ids, onEdit));
    });
}

/// A line of the send menu that goes on to a list of responses, if there are any.
void addOtherResponses(Page& page, std::vector<PickerItem>& menu, QWidget& anchor, const Address& link, PickerItem line,
                       const std::vector<ResponseChoice>& responses)
{
    std::vector<PickerItem> items;
    items.reserve(responses.size());
    for (const ResponseChoice& response : responses)
        items.push_back(pickerItem(response, [&page, link, response] {
            page.document.change(QObject::tr("Change Response"),
                                 [&](Draft& draft) { setResponse(draft, link, response); });
        }));
    line.group = QObject::tr("Instead of this event");
    line.choose = [&page, &anchor, items, title = line.label, ifNone = line.help] {
        if (items.empty())
            Q_EMIT page.document.refused(QObject::tr("There is none here yet. %1").arg(ifNone));
        else
            Picker::open(anchor, title, items);
    };
    menu.push_back(std::move(line));
}

std::vector<PickerItem> sendMenu(Page& page, QWidget& anchor, const Shown& link)
{
    const DataEdited setTo = page.setter(link.address(), Key::To, QObject::tr("Change Addressee"));
    std::vector<PickerItem> menu;
    for (int index = 0; index <= static_cast<int>(Way::Path); ++index) {
        const auto way = static_cast<Way>(index);
        if (!link.wiring->isMachine() && (way == Way::OwnMachine || way == Way::Host))
            continue;
        const auto [label, help, group] = wordsFor(way, *link.wiring);
        menu.push_back(itemFor({label, help, addressFor(way, page.project(), link), group}, setTo));
        if (way == Way::OneMachine)
            menu.back().choose = [&anchor, wiring = link.wiring, setTo] {
                Picker::open(anchor, QObject::tr("Which machine"),
                             addresseeItems(*wiring, true, Data::list({}),
                                            [setTo](const Data& ids) { setTo(Data().with("components", ids)); }));
            };
    }
    for (Option option : delayOptions(link.entry().data(Key::Delay))) {
        option.group = QObject::tr("When");
        menu.push_back(itemFor(option, page.setter(link.address(), Key::Delay)));
    }
    const LinkSite site = siteOf(link.wiring, link.node);
    auto named = responseChoices(page.project(), site, {{}, Key::Raise});
    std::erase_if(named, [](const ResponseChoice& raise) {
        return raise.settings[0].value.is<std::string>() || raise.settings[0].value["from"].text() == "event";
    });
    addOtherResponses(page, menu, anchor, link.address(),
                      {.label = QObject::tr("The event named by a text"),
                       .help = QObject::tr("The name comes from a text variable or a text payload.")},
                      named);
    addOtherResponses(
        page, menu, anchor, link.address(),
        {.label = QObject::tr("Fire an output directly"),
         .help = QObject::tr("The responses on an output of this machine or object run, with no event between.")},
        responseChoices(page.project(), site, {{}, Key::Fire}));
    return menu;
}

void declareMachineName(Page& page, Box& box, const Shown& link, const DataEdited& onEdit)
{
    const Data& to = link.entry().data(Key::To);
    const auto shownName = [&page](std::string_view name) {
        const AssetPtr asset = page.document.assets().find(name);
        return qs(asset && asset->kind() == Kind::Machine ? asset->name() : name);
    };
    Box& row = box.captioned("machine-name", QObject::tr("Machine"));
    if (to["machine"].is<std::string>())
        row.item<LineField>(link.key("machine-name"))
            .set(shownName(to["machine"].text()),
                 [onEdit](const QString& name) { onEdit(name.trimmed().toStdString()); });
    else
        declareValue(page, row, {link, Type::String, to["machine"], onEdit});
    FlatButton& list = row.button(link.key("machine-names"), FlatButton::Style::Quiet, {}, {"down"});
    list.setTip(QObject::tr("Choose a machine"))
        .onClick([&page, &list, link, object = to["object"], shownName, onEdit] {
            std::vector<PickerItem> items;
            for (const std::string& name : machineNamesOn(page.project(), link, object))
                items.push_back({.label = shownName(name), .glyph = glyphFor(Kind::Machine), .choose = [onEdit, name] {
                                     onEdit(name);
                                 }});
            Picker::open(list, QObject::tr("Which machine"), std::move(items));
        });
}

void declareAddress(Page& page, Box& box, const Shown& link)
{
    const Data& to = link.entry().data(Key::To);
    const Way way = wayOf(*link.wiring, to);
    FlatButton& button = box.captioned("to", QObject::tr("To"))
                             .button(link.key("to"), FlatButton::Style::Choice, wordsFor(way, *link.wiring).label);
    button.onClick(
        [&page, &button, link] { Picker::open(button, QObject::tr("How to send it"), sendMenu(page, button, link)); });

    const auto setterOf = [to, setTo = page.setter(link.address(), Key::To, QObject::tr("Change Addressee"))](
                              std::string_view form) -> DataEdited {
        return [to, setTo, form](Data value) { setTo(to.with(form, std::move(value))); };
    };
    if (const std::string_view form = objectFormOf(to); !form.empty()) {
        // An address names an object by its bare id, and a value wraps it.
        const Data& addressee = to[form];
        const Data asValue = !addressee.is<std::string>()
                                 ? addressee
                                 : (addressee.text() == selfId ? valueFrom(selfId) : Data().with("object", addressee));
        declareValue(page, box.captioned(link.key("addressee"), QObject::tr("Object")),
                     {link, Type::Object, asValue, [set = setterOf(form)](const Data& value) {
                          set(value["object"].is<std::string>()
                                  ? value["object"]
                                  : (value["from"].text() == selfId ? Data(selfId) : value));
                      }});
    }
    if (way == Way::NamedMachine)
        declareMachineName(page, box, link, setterOf("machine"));
    else if (way == Way::Path)
        declareValue(page, box.captioned(link.key("path"), QObject::tr("Path")),
                     {link, Type::String, to["path"], setterOf("path")});
    else if (way == Way::Components || way == Way::OneMachine)
        declareComponentList(box, link, to["components"], setterOf("components"));
}

} // namespace

void declareSending(Page& page, Box& box, const Shown& link)
{
    declareDelay(page, box, link);
    declareAddress(page, box, link);
}

} // namespace cuewire::editor

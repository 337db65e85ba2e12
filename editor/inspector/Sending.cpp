#include "cuewire/wiring/Words.h"
#include "editor/inspector/LinkCard.h"
#include "editor/inspector/Values.h"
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

/// In the order of the send menu.
enum class Way : std::uint8_t {
    Everyone,
    OwnMachine,
    Host,
    OneMachine,
    AllMachines,
    NamedMachine,
    Components,
    Object,
    Children,
    Path
};

Way wayOf(const Wiring& wiring, const Data& to)
{
    if (!to["machine"].isNull() && to["object"].isNull())
        return to["machine"].text() == selfId ? Way::OwnMachine : Way::Host;
    if (const auto ids = to["components"].items();
        ids.size() == 1 && wiring.entryOf(wiring.find(ids[0].text())).text(Key::Type) == machineComponentName)
        return Way::OneMachine;
    for (const auto& [form, way] : {std::pair("machine", Way::NamedMachine),
                                    {"machines", Way::AllMachines},
                                    {"components", Way::Components},
                                    {"object", Way::Object},
                                    {"children", Way::Children},
                                    {"path", Way::Path}}) {
        if (!to[form].isNull())
            return way;
    }
    return Way::Everyone;
}

/// The member of an address that names an object, if it has one.
std::string_view objectFormOf(const Data& to)
{
    for (const char* form : {"object", "children", "machines"}) {
        if (!to[form].isNull())
            return form;
    }
    return {};
}

/// The machines that could be on the object: those that are, where that is known.
std::vector<std::string> machineNamesOn(const Project& project, const Shown& link, const Data& object)
{
    const Wiring& wiring = *link.wiring;
    const std::uint32_t row =
        object.text() == selfId ? wiring.objectOf(link.node) : wiring.objectOf(wiring.find(object.text()));
    std::vector<std::string> names;
    for (const MachineRow& machine : wiring.machines) {
        const std::string_view given = wiring.components[machine.component].entry->data(Key::Properties)["name"].text();
        // An id outlasts a rename of the file.
        if (wiring.components[machine.component].object == row)
            names.emplace_back(given.empty() ? wiring.assets[machine.machine].id : given);
    }
    for (const AssetPtr& machine : names.empty() ? project.assets().ofKind({Kind::Machine}) : std::vector<AssetPtr>())
        names.push_back(machine->id());
    return names;
}

/// Each keeps what it can of the address before. Without the project, which takes a search, a machine's name is blank.
std::vector<Option> addressOptions(const Project* project, const Shown& link)
{
    const Wiring& wiring = *link.wiring;
    const Data& to = link.entry().data(Key::To);
    const Data object = objectFormOf(to).empty() ? Data(selfId) : to[objectFormOf(to)];
    const auto runsOn = [&](const MachineRow& machine) {
        return wiring.components[machine.component].object == wiring.objectOf(link.node);
    };
    const bool needsAnother =
        objectFormOf(to).empty() && !wiring.machines.empty() && std::ranges::none_of(wiring.machines, runsOn);
    const Data runner =
        needsAnother ? Data(wiring.objects[wiring.components[wiring.machines[0].component].object].entry->id) : object;
    const auto names = project ? machineNamesOn(*project, link, runner) : std::vector<std::string>();
    const QString machines = QObject::tr("To machines");
    const QString objects = QObject::tr("To objects");
    return {
        {QObject::tr("Everyone"), QObject::tr("A broadcast, to all its listeners and machines in every scene."), {}},
        {QObject::tr("This machine"), QObject::tr("Only this one, and not the same machine on other objects."),
         Data().with("machine", selfId), machines},
        {QObject::tr("The host machine"), QObject::tr("The machine that runs this one as a template."),
         Data().with("machine", "host"), machines},
        {QObject::tr("One machine"),
         wiring.isMachine() ? QObject::tr("The one in a slot of the type State Machine.")
                            : QObject::tr("One State Machine component."),
         {},
         machines},
        {QObject::tr("All machines on an object"), QObject::tr("Its machines, but not its listeners."),
         Data().with("machines", runner), machines},
        {QObject::tr("A named machine on an object"),
         QObject::tr("By the name that its component gives it, or else its own."),
         Data().with("object", runner).with("machine", names.empty() ? "" : names[0]), machines},
        {QObject::tr("Chosen components"), QObject::tr("Several machines, or listener components, and no others."),
         Data().with("components", to["components"].isNull() ? Data::list({}) : to["components"]), machines},
        {QObject::tr("One object"), QObject::tr("That object's listeners and machines, and those that watch it."),
         Data().with("object", object), objects},
        {QObject::tr("An object and its children"), QObject::tr("That object and everything inside it."),
         Data().with("children", object), objects},
        {QObject::tr("Objects on a path"),
         QObject::tr("By names, as in /Arena/**/Guard*. A * is any text, and ** any number of levels."),
         Data().with("path", to["path"].isNull() ? "/**" : to["path"]), objects},
    };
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
    int index = 0;
    for (const Option& option : addressOptions(&page.project(), link)) {
        const auto way = static_cast<Way>(index++);
        if (!link.wiring->isMachine() && (way == Way::OwnMachine || way == Way::Host))
            continue;
        menu.push_back(itemFor(option, setTo));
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
                             .button(link.key("to"), FlatButton::Style::Choice,
                                     addressOptions(nullptr, link).at(static_cast<std::size_t>(way)).label);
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

#include "editor/inspector/Ways.h"

namespace cuewire::editor {
namespace {

/// The link's own object, unless only others run machines.
Data likelyRunner(const Shown& link)
{
    const Wiring& wiring = *link.wiring;
    const auto objectOf = [&](const MachineRow& machine) { return wiring.components[machine.component].object; };
    if (wiring.machines.empty() || std::ranges::count(wiring.machines, wiring.objectOf(link.node), objectOf) > 0)
        return selfId;
    return wiring.objects[objectOf(wiring.machines[0])].entry->id;
}

} // namespace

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

std::string_view objectFormOf(const Data& to)
{
    for (const char* form : {"object", "children", "machines"}) {
        if (!to[form].isNull())
            return form;
    }
    return {};
}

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

WayWords wordsFor(Way way, const Wiring& wiring)
{
    const QString machines = QObject::tr("To machines");
    const QString objects = QObject::tr("To objects");
    switch (way) {
    case Way::Everyone: break;
    case Way::OwnMachine:
        return {QObject::tr("This machine"), QObject::tr("Only this one, and not the same machine on other objects."),
                machines};
    case Way::Host:
        return {QObject::tr("The host machine"), QObject::tr("The machine that runs this one as a template."),
                machines};
    case Way::OneMachine:
        return {QObject::tr("One machine"),
                wiring.isMachine() ? QObject::tr("The one in a slot of the type State Machine.")
                                   : QObject::tr("One State Machine component."),
                machines};
    case Way::AllMachines:
        return {QObject::tr("All machines on an object"), QObject::tr("Its machines, but not its listeners."),
                machines};
    case Way::NamedMachine:
        return {QObject::tr("A named machine on an object"),
                QObject::tr("By the name that its component gives it, or else its own."), machines};
    case Way::Components:
        return {QObject::tr("Chosen components"),
                QObject::tr("Several machines, or listener components, and no others."), machines};
    case Way::Object:
        return {QObject::tr("One object"),
                QObject::tr("That object's listeners and machines, and those that watch it."), objects};
    case Way::Children:
        return {QObject::tr("An object and its children"), QObject::tr("That object and everything inside it."),
                objects};
    case Way::Path:
        return {QObject::tr("Objects on a path"),
                QObject::tr("By names, as in /Arena/**/Guard*. A * is any text, and ** any number of levels."),
                objects};
    }
    return {QObject::tr("Everyone"), QObject::tr("A broadcast, to all its listeners and machines in every scene.")};
}

Data addressFor(Way way, const Project& project, const Shown& link)
{
    const Data& to = link.entry().data(Key::To);
    const std::string_view form = objectFormOf(to);
    const Data object = form.empty() ? Data(selfId) : to[form];
    const Data runner = form.empty() ? likelyRunner(link) : object;
    switch (way) {
    case Way::Everyone:
    case Way::OneMachine: break;
    case Way::OwnMachine: return Data().with("machine", selfId);
    case Way::Host: return Data().with("machine", "host");
    case Way::AllMachines: return Data().with("machines", runner);
    case Way::NamedMachine: {
        const auto names = machineNamesOn(project, link, runner);
        return Data().with("object", runner).with("machine", names.empty() ? "" : names[0]);
    }
    case Way::Components:
        return Data().with("components", to["components"].isNull() ? Data::list({}) : to["components"]);
    case Way::Object: return Data().with("object", object);
    case Way::Children: return Data().with("children", object);
    case Way::Path: return Data().with("path", to["path"].isNull() ? "/**" : to["path"]);
    }
    return {};
}

} // namespace cuewire::editor

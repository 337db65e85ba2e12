#include "cuewire/runtime/Succession.h"

#include "cuewire/runtime/Engine.h"
#include "cuewire/runtime/MachineMemento.h"

namespace cuewire {
namespace {

bool isEditedVersion(const ComponentType* one, const ComponentType* other)
{
    return one && other && one->isOfProject() && one->origin == other->origin && one->name == other->name;
}

std::uint32_t counterpartRow(const Wiring& wiring, const Wiring& other, std::uint32_t row)
{
    const ComponentRow& wanted = other.components[row];
    const Node node = wiring.find(wanted.entry->id);
    if (node.kind != Kind::Component || wiring.isAmbiguous(wanted.entry->id) || other.isAmbiguous(wanted.entry->id))
        return noRow;
    const ComponentRow& found = wiring.components[node.row];
    const bool sameType = found.type == wanted.type || isEditedVersion(found.type, wanted.type) ||
                          (wiring.machineAt(node.row) && other.machineAt(row));
    const bool same = sameType && wiring.objects[found.object].entry->id == other.objects[wanted.object].entry->id;
    return same ? node.row : noRow;
}

/// An edit wins over what the run has made of a switch.
bool carried(bool inRun, const Entry& before, const Entry& now, Key key)
{
    return before.flag(key) == now.flag(key) ? inRun : now.flag(key);
}

std::map<Id, Data> writtenLocalsOf(const Machine& machine)
{
    const Data& own =
        machine.component->instance->wiring->components[machine.component->row].entry->data(Key::Properties);
    std::map<Id, Data> written;
    for (const ComponentRow& local : machine.wiring().components | std::views::drop(machine.chart().firstLocal))
        written[local.entry->id] =
            own[local.entry->id].isNull() ? local.entry->data(Key::Initial) : own[local.entry->id];
    return written;
}

void inheritTies(ObjectState& heir, ObjectState& earlier)
{
    heir.ties = std::move(earlier.ties);
    if (!heir.ties)
        return;
    std::erase_if(heir.ties->watchers, [](const Listener* watcher) { return watcher->instance != nullptr; });
    for (const auto& [set, key] : heir.ties->sets)
        set->setMembers[key] = &heir;
}

std::uint32_t earlierListener(const Instance& heir, const Instance& earlier, std::uint32_t row)
{
    const ListenerRow& info = heir.wiring->listeners[row];
    const Node node = earlier.wiring->find(info.entry->id);
    if (node.kind != Kind::Component)
        return node.kind == Kind::Listener ? node.row : noRow;
    // Those that stand for a component's event properties all have that component's id.
    for (const std::uint32_t each : earlier.wiring->components[node.row].listeners.indices()) {
        if (earlier.listeners[each].channel == heir.listeners[row].channel)
            return each;
    }
    return noRow;
}

} // namespace

Value settingOf(const ComponentState& component, std::uint32_t property)
{
    const Instance& instance = *component.instance;
    const ComponentRow& row = instance.wiring->components[component.row];
    for (const SettingRow& setting : row.settings.of(instance.wiring->settings)) {
        if (setting.property == property)
            return instance.localized(setting.value);
    }
    return row.type->properties[property].initial;
}

ComponentState* counterpartIn(Instance& instance, const Wiring& other, std::uint32_t row)
{
    const std::uint32_t found = counterpartRow(*instance.wiring, other, row);
    return found == noRow ? nullptr : &instance.components[found];
}

bool hasCounterpartIn(const Wiring& wiring, const ComponentState& component)
{
    return counterpartRow(wiring, *component.instance->wiring, component.row) != noRow;
}

void inheritObjects(Instance& heir, Instance& earlier)
{
    heir.cameAt = earlier.cameAt;
    for (ObjectState& object : heir.objects) {
        const Entry& entry = *object.info().entry;
        const ObjectState* parent = object.parent();
        const Node node = heir.wiring->isAmbiguous(entry.id) || earlier.wiring->isAmbiguous(entry.id)
                              ? Node()
                              : earlier.wiring->find(entry.id);
        ObjectState* before = node.kind == Kind::Object ? &earlier.objects[node.row] : nullptr;
        if (before) {
            object.identity = before->identity;
            object.activeSelf = carried(before->activeSelf, *before->info().entry, entry, Key::Active);
            inheritTies(object, *before);
        }
        object.destroying = object.destroyed = before ? before->destroyed : parent && parent->destroyed;
        object.active = object.activeSelf && !object.destroyed && (!parent || parent->active);
        if (before)
            object.life = before->life + (object.active && !before->active ? 1 : 0);
        heir.livingObjects -= object.destroyed ? 1 : 0;
    }
}

void inheritComponent(ComponentState& heir, ComponentState& earlier)
{
    heir.enabled = carried(earlier.enabled, *earlier.instance->wiring->components[earlier.row].entry,
                           *heir.instance->wiring->components[heir.row].entry, Key::Enabled);
    heir.running = earlier.running;
    heir.started = earlier.started;
    heir.inherited = true;
    heir.binding = earlier.binding;
    heir.data = std::exchange(earlier.data, nullptr);
    heir.borrowed = std::exchange(earlier.borrowed, false);
    if (!heir.data)
        return;
    Engine& engine = heir.instance->engine;
    if (heir.borrowed)
        engine.bonds.follow(heir);
    const ComponentType& type = *heir.instance->wiring->components[heir.row].type;
    const ComponentType& typeBefore = *earlier.instance->wiring->components[earlier.row].type;
    if (&type != &typeBefore) {
        heir.binding = &engine.registry.bindingOf(type);
        heir.binding->become(heir.data, type);
    }
    for (std::uint32_t property = 0; property < type.properties.size(); ++property) {
        const PropertyInfo* before = &type == &typeBefore
                                         ? &type.properties[property]
                                         : findNamed(typeBefore.properties, type.properties[property].name);
        const Value edited = settingOf(heir, property);
        if (!before || edited != settingOf(earlier, static_cast<std::uint32_t>(before - typeBefore.properties.data())))
            heir.setProperty(property, edited);
    }
}

void inheritMachines(Instance& heir, Instance& earlier)
{
    for (Machine& machine : heir.machines) {
        machine.component->running = false;
        const ComponentState* component = counterpartIn(earlier, *heir.wiring, machine.component->row);
        const Machine* before = component ? component->machine : nullptr;
        if (!before || before->wiring().asset->id() != machine.wiring().asset->id())
            continue;
        MachineMemento memento = mementoOf(*before);
        // A variable whose start value was edited takes that, as a property does.
        const auto written = writtenLocalsOf(*before);
        for (const auto& [id, value] : writtenLocalsOf(machine)) {
            if (const auto was = written.find(id); was == written.end() || was->second != value)
                memento.locals.erase(id);
        }
        restore(machine, memento);
        machine.identity = before->identity;
        for (Ear& ear : machine.ears) {
            if (const auto same = std::ranges::find(before->ears, ear.channel, &Ear::channel);
                same != before->ears.end())
                ear.heardUpTo = same->heardUpTo;
        }
    }
}

void inheritListeners(Instance& heir, const Instance& earlier, const std::vector<bool>& wereLive)
{
    Listeners& all = heir.engine.listeners;
    heir.hushes.resize(earlier.hushes.empty() ? 0 : heir.listeners.size());
    for (Listener& listener : heir.listeners) {
        const ListenerRow& info = heir.wiring->listeners[listener.row];
        if (heir.objects[info.object].destroyed)
            all.remove(listener);
        const std::uint32_t row = earlierListener(heir, earlier, listener.row);
        if (row == noRow)
            continue;
        const Listener& before = earlier.listeners[row];
        listener.enabled = carried(before.enabled, *earlier.wiring->listeners[row].entry, *info.entry, Key::Enabled);
        if (before.channel != listener.channel)
            continue;
        listener.spent = before.spent && info.once;
        listener.heardUpTo = before.heardUpTo;
        // It has its variable's value already.
        listener.sync = info.sync && !(wereLive[row] && before.sync);
        if (!heir.hushes.empty())
            heir.hushes[listener.row] = earlier.hushes[row];
    }
}

void bury(Instance& heir, std::unique_ptr<Instance> earlier)
{
    std::set<std::uint32_t> births;
    for (const ObjectState& object : heir.objects)
        births.insert(object.identity.instance);
    earlier->birthSerials.push_back(earlier->serial);
    for (const std::uint32_t serial : earlier->birthSerials) {
        if (births.contains(serial))
            heir.birthSerials.push_back(serial);
        else
            heir.engine.recorder.announceGone(serial);
    }

    for (const Machine& machine : std::exchange(earlier->machines, {}))
        heir.engine.recorder.announceGone(machine.serial);

    heir.forebears = std::move(earlier->forebears);
    // Other components may still point at a removed one, which needs its tables.
    if (std::ranges::none_of(earlier->components, &ComponentState::data)) {
        if (!earlier->holdsComponents)
            return;
        earlier->dropTables();
    }
    heir.forebears.push_back(std::move(earlier));
}

} // namespace cuewire

#include "cuewire/save/SavedInstances.h"

#include "cuewire/runtime/Keeper.h"
#include "cuewire/runtime/MachineMemento.h"
#include "cuewire/runtime/Succession.h"

namespace cuewire {
namespace {

template <class T>
Data unless(const T& usual, const T& value)
{
    if constexpr (std::same_as<T, bool>)
        return value == usual ? Data() : Data(value);
    else
        return value == usual ? Data() : Data(static_cast<std::int64_t>(value));
}

bool flagOr(const Data& saved, bool usual)
{
    return saved.is<bool>() ? *saved.as<bool>() : usual;
}

/// Null if it has no members but null ones.
Data mapOrNull(Data::Map members)
{
    std::erase_if(members, [](const Data::Member& member) { return member.value.isNull(); });
    // Entries whose ids are missing or repeated cannot be told apart.
    std::ranges::stable_sort(members, {}, &Data::Member::key);
    members.erase(std::ranges::unique(members, {}, &Data::Member::key).begin(), members.end());
    return members.empty() ? Data() : Data::map(std::move(members));
}

Data savedIds(const std::vector<Id>& ids)
{
    return Data::list({ids.begin(), ids.end()});
}

std::vector<Id> restoredIds(const Data& saved)
{
    std::vector<Id> ids;
    for (const Data& id : saved.items())
        ids.emplace_back(id.text());
    return ids;
}

/// What the project starts one of its variables with.
Value writtenValueOf(const Machine& machine, const Id& local)
{
    const ComponentState& component = *machine.component;
    const auto& properties = component.instance->wiring->components[component.row].type->properties;
    if (const PropertyInfo* own = findNamed(properties, local))
        return settingOf(component, static_cast<std::uint32_t>(own - properties.data()));
    const Node node = machine.wiring().find(local);
    const bool isLocal = node.kind == Kind::Component && node.row >= machine.chart().firstLocal;
    return isLocal ? machine.chart().locals[node.row - machine.chart().firstLocal] : Value();
}

/// Whether it matters that it has started. One that a saved game does not say so of has been added since.
bool hasStart(const ComponentState& component)
{
    return component.machine || (component.binding && component.binding->onStart);
}

bool hasYetToStart(const ComponentState& component)
{
    const Machine* machine = component.machine;
    if (!machine)
        return hasStart(component) && !component.started;
    return machine->start == Machine::Start::Afresh ||
           firstStep(machine->chart(), *machine->at->states).after != *machine->at->states;
}

Data savedMachine(const Machine& machine, const ValueSaver& saver)
{
    const MachineMemento memento = mementoOf(machine);
    Data::Map memories;
    for (const auto& [id, states] : memento.memories)
        memories.push_back({id, savedIds(states)});
    Data::Map timers;
    for (const auto& [id, steps] : memento.timers)
        timers.push_back({id, savedReal(steps)});
    Data::Map locals;
    for (const auto& [id, values] : memento.locals) {
        const auto& [now, initial] = values;
        locals.push_back(
            {id, mapOrNull({{"now", now == initial ? Data() : saver.value(now)},
                            {"initial", initial == writtenValueOf(machine, id) ? Data() : saver.value(initial)}})});
    }
    Data::Map heard;
    for (const Ear& ear : machine.ears | std::views::filter(&Ear::channel))
        heard.push_back({ear.channel->info.id, unless<std::uint64_t>(0, ear.heardUpTo)});
    return mapOrNull({{"asset", machine.wiring().asset->id()},
                      {"states", savedIds(memento.states)},
                      {"history", mapOrNull(std::move(memories))},
                      {"timers", mapOrNull(std::move(timers))},
                      {"variables", mapOrNull(std::move(locals))},
                      {"heard", mapOrNull(std::move(heard))},
                      {"lastTransition", memento.lastTransition}});
}

void restoreMachine(Machine& machine, const Data& saved, const ValueRestorer& restorer)
{
    if (saved["asset"].text() != machine.wiring().asset->id())
        return;
    MachineMemento memento = mementoOf(machine);
    memento.states = restoredIds(saved["states"]);
    memento.lastTransition = saved["lastTransition"].text();
    for (const auto& [id, states] : saved["history"].members())
        memento.memories[id] = restoredIds(states);
    for (const auto& [id, steps] : saved["timers"].members())
        memento.timers[id] = restoredReal(steps);
    for (auto& [id, values] : memento.locals) {
        const Data& own = saved["variables"][id];
        values.second = own["initial"].isNull() ? values.second : restorer.value(own["initial"]);
        values.first = own["now"].isNull() ? values.second : restorer.value(own["now"]);
    }
    restore(machine, memento);
    for (Ear& ear : machine.ears | std::views::filter(&Ear::channel))
        ear.heardUpTo = restoredCount(saved["heard"][ear.channel->info.id], ear.channel->broadcasts);
}

Data savedComponent(ComponentState& component, const ValueSaver& saver)
{
    const ComponentRow& row = component.instance->wiring->components[component.row];
    Data::Map properties;
    for (std::uint32_t i = 0; component.data && i < component.binding->properties.size(); ++i) {
        if (const Value now = component.binding->properties[i].get(component.data); now != settingOf(component, i))
            properties.push_back({row.type->properties[i].name, saver.value(now)});
    }
    Keeper keeper;
    component.instance->engine.population.callHook(component, &Binding::keep, std::ref(keeper));
    const Struct kept = keeper.take();
    return mapOrNull(
        {{"enabled", unless(row.entry->flag(Key::Enabled), component.enabled)},
         {"started", unless(component.binding && !hasStart(component) && component.shouldRun(), component.started)},
         {"properties", mapOrNull(std::move(properties))},
         {"kept", kept.fields.empty() ? Data() : saver.value(kept)},
         {"machine", component.machine ? savedMachine(*component.machine, saver) : Data()}});
}

void restoreProperties(const ComponentState& component, const Data& saved, const ValueRestorer& restorer)
{
    for (std::uint32_t i = 0; component.data && i < component.binding->properties.size(); ++i) {
        const PropertyInfo& property = component.instance->wiring->components[component.row].type->properties[i];
        auto value = restorer.valueOfType(saved["properties"][property.name], property.type);
        if (!value || whyNotAllowed(property, *value))
            value = settingOf(component, i);
        if (*value != component.binding->properties[i].get(component.data))
            component.setProperty(i, *value);
    }
}

std::uint64_t firstOrderIn(const Instance& instance)
{
    std::uint64_t first = INT64_MAX;
    for (const Listener& listener : instance.listeners)
        first = listener.order == 0 ? first : std::min(first, listener.order);
    for (const Machine& machine : instance.machines)
        first = std::min(first, machine.ears.front().order);
    return first == INT64_MAX ? 0 : first;
}

} // namespace

Data savedInstance(Instance& instance, const ValueSaver& saver)
{
    const Wiring& wiring = *instance.wiring;
    Data::Map objects;
    for (const ObjectState& object : instance.objects) {
        const Entry& entry = *object.info().entry;
        objects.push_back({entry.id, mapOrNull({{"active", unless(entry.flag(Key::Active), object.activeSelf)},
                                                {"destroyed", unless(false, object.destroyed)},
                                                {"life", unless(0U, object.life)}})});
    }
    Data::Map components;
    for (ComponentState& component : instance.components) {
        if (!component.object().destroyed)
            components.push_back({wiring.components[component.row].entry->id, savedComponent(component, saver)});
    }
    Data::Map listeners;
    for (const Listener& listener : instance.listeners) {
        const ListenerRow& row = wiring.listeners[listener.row];
        listeners.push_back({savedKeyOf(wiring, row),
                             mapOrNull({{"enabled", unless(row.entry->flag(Key::Enabled), listener.enabled)},
                                        {"spent", unless(false, listener.spent)},
                                        {"removed", unless(false, listener.removed && !row.broken &&
                                                                      !instance.objects[row.object].destroyed)},
                                        {"heard", unless<std::uint64_t>(0, listener.heardUpTo)}})});
    }
    return mapOrNull({{"asset", wiring.asset->id()},
                      {"scene", instance.scene->id()},
                      {"order", static_cast<std::int64_t>(firstOrderIn(instance))},
                      {"objects", mapOrNull(std::move(objects))},
                      {"components", mapOrNull(std::move(components))},
                      {"listeners", mapOrNull(std::move(listeners))}});
}

void startAsSaved(Instance& instance, const Data& saved, const ValueRestorer& restorer,
                  std::vector<ComponentState*>& late)
{
    const Wiring& wiring = *instance.wiring;
    std::vector<ObjectState*> destroyed;
    for (ObjectState& object : instance.objects) {
        const Data& own = saved["objects"][object.info().entry->id];
        if (flagOr(own["destroyed"], false))
            destroyed.push_back(&object);
        object.activeSelf = flagOr(own["active"], object.activeSelf) && !flagOr(own["destroyed"], false);
        object.active = object.activeSelf && (!object.parent() || object.parent()->active);
        object.life = static_cast<std::uint32_t>(restoredCount(own["life"]));
    }
    for (ComponentState& component : instance.components) {
        const Data& own = saved["components"][wiring.components[component.row].entry->id];
        component.enabled = flagOr(own["enabled"], component.enabled);
        component.started = (component.binding || component.machine) &&
                            flagOr(own["started"], !hasStart(component) && component.shouldRun());
        restoreProperties(component, own, restorer);
        if (component.machine)
            restoreMachine(*component.machine, own["machine"], restorer);
        // Taken for running, it is left alone until its start can be heard.
        component.running = component.shouldRun() && hasYetToStart(component);
        if (component.running)
            late.push_back(&component);
    }

    Engine& engine = instance.engine;
    engine.listeners.continueFrom(restoredCount(saved["order"], INT64_MAX / 2));
    engine.population.start(instance);
    for (ObjectState* object : destroyed)
        engine.population.destroy(*object);
    for (Listener& listener : instance.listeners) {
        const Data& own = saved["listeners"][savedKeyOf(wiring, wiring.listeners[listener.row])];
        listener.enabled = flagOr(own["enabled"], listener.enabled);
        listener.spent = flagOr(own["spent"], false) && wiring.listeners[listener.row].once;
        listener.heardUpTo = restoredCount(own["heard"], listener.channel ? listener.channel->broadcasts : 0);
        if (flagOr(own["removed"], false))
            engine.listeners.remove(listener);
    }
    engine.listeners.refresh(instance.listeners);
    engine.listeners.catchUp();
}

void finishAsSaved(Instance& instance, const Data& saved, const ValueRestorer& restorer)
{
    for (ComponentState& component : instance.components) {
        if (component.object().destroyed)
            continue;
        const Data& own = saved["components"][instance.wiring->components[component.row].entry->id];
        restoreProperties(component, own, restorer);
        if (const Value kept = restorer.value(own["kept"]); kept.type() == Type::Struct) {
            Keeper keeper(kept.get<Struct>());
            instance.engine.population.callHook(component, &Binding::keep, std::ref(keeper));
        }
    }
}

} // namespace cuewire

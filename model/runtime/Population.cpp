#include "cuewire/runtime/Population.h"

#include "cuewire/core/Text.h"
#include "cuewire/runtime/Engine.h"
#include "cuewire/wiring/Compiler.h"
#include "cuewire/wiring/Prefabs.h"
#include "cuewire/wiring/Words.h"

#include <fmt/format.h>

namespace cuewire {
namespace {

struct InitialValue {
    std::uint32_t component;
    std::size_t property;
    Value value;
};

/// Checks every value before anything is spawned.
std::vector<InitialValue> initialValues(const Wiring& wiring, std::span<const Population::ParameterValue> given)
{
    std::vector<InitialValue> values;
    for (const auto& [name, value] : given) {
        const std::size_t before = values.size();
        for (const PrefabParameter& parameter : parametersOf(wiring.asset->root)) {
            const Node node = parameter.name == name ? wiring.find(parameter.entry) : Node();
            const ComponentType* type = node.kind == Kind::Component ? wiring.components[node.row].type : nullptr;
            const PropertyInfo* property = type ? findNamed(type->properties, parameter.property) : nullptr;
            if (!property || !property->heardBy.empty())
                continue;
            values.push_back({node.row, static_cast<std::size_t>(property - type->properties.data()), *value});
            if (!ValueType(property->type).conform(values.back().value))
                throw Failure(code::typeMismatch, fmt::format("The parameter {} must be {}.", inQuotes(name),
                                                              infoOf(property->type).phrase));
            if (const auto refusal = whyNotAllowed(*property, *value))
                throw Failure(code::invalidValue, *refusal);
        }
        if (values.size() == before)
            throw Failure(code::missingTarget, fmt::format("{} has no parameter {} that sets a property.",
                                                           wiring.asset->name(), inQuotes(name)));
    }
    return values;
}

} // namespace

WiringPtr Population::compileAndReport(const AssetPtr& asset)
{
    WiringPtr wiring = compile(asset, m_engine.assets, m_engine.registry.catalog());
    for (const LocatedProblem& located : wiring->problems) {
        if (located.problem.isError())
            m_engine.recorder.error(located.problem);
    }
    return wiring;
}

WiringPtr Population::wiringOf(const AssetPtr& asset)
{
    WiringPtr& wiring = m_wirings[asset];
    if (!wiring)
        wiring = compileAndReport(asset);
    return wiring;
}

void Population::makeRoomFor(const Wiring& wiring)
{
    const auto partsOf = [](const Wiring& each) { return each.components.size() + each.listeners.size(); };
    if (m_parts + partsOf(wiring) > mostParts && std::exchange(m_partsCountedAt, m_changes) != m_changes) {
        m_parts = 0;
        for (const auto& instance : m_instances)
            m_parts += instance->livingObjects > 0 ? partsOf(*instance->wiring) : 0;
    }
    const auto refuse = [&](std::string_view limit) {
        throw WorldIsFull(code::tooLarge,
                          fmt::format("With {}, the world would hold more than {}.", wiring.asset->name(), limit));
    };
    if (m_livingObjects + wiring.objects.size() > mostObjects || m_parts + partsOf(wiring) > mostParts)
        refuse("2,000,000 objects, or 8,000,000 components and listeners");
    if (m_instances.size() - m_emptied.size() >= mostInstances)
        refuse("500,000 spawned prefabs");
    m_livingObjects += wiring.objects.size();
    m_parts += partsOf(wiring);
}

Instance& Population::create(const WiringPtr& wiring, AssetPtr scene)
{
    makeRoomFor(*wiring);
    ++m_changes;
    m_engine.recorder.announce(wiring);
    auto instance = std::make_unique<Instance>(m_engine, wiring, ++m_serials, std::move(scene));
    m_engine.machines.setUp(*instance, m_serials);
    if (wiring->objects.empty())
        m_emptied.push_back(instance.get());
    return *m_instances.emplace_back(std::move(instance));
}

void Population::start(Instance& instance)
{
    m_engine.listeners.enlist(instance);
    for (ComponentState& component : instance.components)
        callHook(component, &Binding::onCreate);
    instance.created = true;
    m_engine.listeners.refresh(instance.listeners);
    m_engine.machines.refresh(instance.components);
    m_engine.listeners.catchUp();
    wake(instance.components);
}

void Population::loadScene(const AssetPtr& scene)
{
    if (std::ranges::count(m_scenes, scene) > 0 || m_restoring)
        return;
    Instance& instance = create(wiringOf(scene), scene);
    m_scenes.push_back(scene);
    if (!m_firstScene)
        m_firstScene = scene;
    start(instance);
}

bool Population::isUnloaded(const Asset& scene) const
{
    return scene.kind() == Kind::Scene && std::ranges::count(m_scenes, &scene, &AssetPtr::get) == 0;
}

void Population::destroyInstances(const std::function<bool(const Asset& scene)>& belongs)
{
    // What the objects load as they go is new, and stays.
    const std::uint32_t lastSerial = m_serials;
    for (std::size_t i = 0; i < m_instances.size() && m_instances[i]->serial <= lastSerial; ++i) {
        Instance& instance = *m_instances[i];
        if (!belongs(*instance.scene))
            continue;
        for (std::uint32_t root = 0; root < instance.objects.size(); root = instance.objects[root].info().end)
            destroy(instance.objects[root]);
    }
}

void Population::unloadScene(const Asset& scene)
{
    if (std::erase_if(m_scenes, [&](const AssetPtr& loaded) { return loaded.get() == &scene; }) == 0)
        return;
    m_engine.queue.dropIf([&](const QueuedRaise& queued) { return queued.scene == &scene; });
    destroyInstances([&](const Asset& own) { return &own == &scene; });
}

void Population::restart()
{
    for (const AssetPtr& scene : std::vector(m_scenes.rbegin(), m_scenes.rend()))
        unloadScene(*scene);
    destroyInstances([](const Asset& own) { return own.kind() != Kind::Scene; });
    m_engine.queue.dropIf([](const QueuedRaise&) { return true; });
    m_engine.queue.timeScale = 1;
    m_engine.channels.reset();
    if (m_firstScene)
        loadScene(m_firstScene);
}

void Population::beginRestoring(std::vector<AssetPtr> scenes, AssetPtr firstScene)
{
    m_restoring = true;
    destroyInstances([](const Asset&) { return true; });
    m_engine.queue.dropIf([](const QueuedRaise&) { return true; });
    sweep();
    m_scenes = std::move(scenes);
    m_firstScene = std::move(firstScene);
}

ObjectRef Population::spawn(const AssetPtr& prefab, Vector2 position, std::span<const ParameterValue> values,
                            const AssetPtr& scene)
{
    if ((scene && isUnloaded(*scene)) || m_restoring)
        return {};
    const WiringPtr wiring = wiringOf(prefab);
    if (wiring->objects.empty())
        throw Failure(code::invalidValue, fmt::format("The prefab {} is empty.", prefab->name()));
    if (m_spawnsUnderWay >= Dispatcher::mostOpenDeliveries)
        throw Failure(code::runaway,
                      fmt::format("{} spawns more of itself as it starts, without end.", prefab->name()));
    const auto initial = initialValues(*wiring, values);
    Instance& instance = create(wiring, scene ? scene : prefab);
    for (const auto& [row, property, value] : initial) {
        if (Machine* machine = instance.components[row].machine)
            machine->setProperty(property, value);
        else
            instance.components[row].setProperty(property, value);
    }
    if (Pose* pose = instance.objects[0].pose)
        pose->position = position;
    ++m_spawnsUnderWay;
    start(instance);
    --m_spawnsUnderWay;
    return instance.objects[0].ref();
}

void Population::wake(std::span<ComponentState> components)
{
    for (ComponentState& component : components) {
        if ((!component.binding && !component.machine) || component.running || !component.shouldRun() ||
            component.object().destroying || !component.instance->created)
            continue;
        component.running = true;
        if (component.machine)
            component.machine->wake();
        callHook(component, &Binding::onEnable);
        if (component.running && !std::exchange(component.started, true))
            callHook(component, &Binding::onStart);
    }
}

void Population::stop(std::span<ComponentState> components)
{
    for (ComponentState& component : components) {
        if (std::exchange(component.running, false))
            callHook(component, &Binding::onDisable);
    }
}

void Population::refreshActivity(ObjectState& object)
{
    for (ObjectState& each : object.subtree()) {
        const bool active = each.activeSelf && !each.destroyed && (!each.parent() || each.parent()->active);
        each.life += active && !each.active ? 1 : 0;
        each.active = active;
    }
    // A hook may have restarted a component after it was told to stop.
    for (ComponentState& component : object.instance->componentsUnder(object))
        component.running = component.running && component.shouldRun();
    m_engine.listeners.refresh(object.instance->listenersUnder(object));
    m_engine.machines.refresh(object.instance->componentsUnder(object));
}

void Population::setActive(ObjectState& object, bool active)
{
    if (object.destroyed || object.activeSelf == active)
        return;
    const auto components = object.instance->componentsUnder(object);
    if (!active)
        stop(components);
    object.activeSelf = active;
    refreshActivity(object);
    m_engine.listeners.catchUp();
    wake(components);
}

void Population::setEnabled(ComponentState& component, bool enabled)
{
    if (component.enabled == enabled)
        return;
    if (!enabled)
        stop({&component, 1});
    component.enabled = enabled;
    component.running = component.running && enabled;
    Instance& instance = *component.instance;
    m_engine.listeners.refresh(instance.wiring->components[component.row].listeners.of(instance.listeners));
    m_engine.machines.refresh({&component, 1});
    m_engine.listeners.catchUp();
    wake({&component, 1});
}

void Population::destroy(ObjectState& object)
{
    if (object.destroying)
        return;
    Instance& instance = *object.instance;
    for (ObjectState& each : object.subtree())
        each.destroying = true;
    stop(instance.componentsUnder(object));
    for (ComponentState& component : instance.componentsUnder(object)) {
        if (std::exchange(component.started, false))
            callHook(component, &Binding::onDestroy);
    }

    for (ObjectState& each : object.subtree()) {
        if (!std::exchange(each.destroyed, true)) {
            --m_livingObjects;
            if (--instance.livingObjects == 0)
                m_emptied.push_back(&instance);
        }
    }
    ++m_changes;
    for (Listener& listener : instance.listenersUnder(object))
        m_engine.listeners.remove(listener);
    refreshActivity(object);
    for (ObjectState& each : object.subtree()) {
        while (each.ties && !each.ties->sets.empty())
            m_engine.channels.removeFromSet(*each.ties->sets.back().first, each, each.ref());
    }
}

std::size_t Population::placeOf(std::uint32_t serial) const
{
    return static_cast<std::size_t>(std::ranges::lower_bound(m_instances, serial, {}, &Instance::serial) -
                                    m_instances.begin());
}

Instance* Population::instance(std::uint32_t serial) const
{
    const std::size_t place = placeOf(serial);
    return place < m_instances.size() && m_instances[place]->serial == serial ? m_instances[place].get() : nullptr;
}

ObjectState* Population::object(ObjectRef ref) const
{
    Instance* holder = instance(ref.instance);
    if (const auto moved = holder ? m_moved.end() : m_moved.find(ref); moved != m_moved.end()) {
        ref = moved->second;
        holder = instance(ref.instance);
    }
    return holder && ref.index < holder->objects.size() ? &holder->objects[ref.index] : nullptr;
}

void Population::sweep()
{
    m_engine.machines.tidy();
    std::vector<std::size_t> places;
    for (Instance* instance : std::exchange(m_emptied, {})) {
        if (m_engine.codeListeners.awaitLastWords(*instance))
            m_emptied.push_back(instance);
        else
            places.push_back(placeOf(instance->serial));
    }
    // Components are destructed only once the list is whole again, as they may use the world.
    std::vector<std::unique_ptr<Instance>> gone;
    gone.reserve(places.size());
    for (const std::size_t place : places)
        gone.push_back(std::move(m_instances[place]));
    if (!gone.empty())
        std::erase(m_instances, nullptr);
    for (const auto& instance : gone) {
        m_engine.recorder.announceGone(instance->serial);
        for (const Machine& machine : instance->machines)
            m_engine.recorder.announceGone(machine.serial);
        for (const std::uint32_t serial : instance->birthSerials)
            m_engine.recorder.announceGone(serial);
    }
}

void Population::clear()
{
    for (const auto& instance : m_instances)
        m_engine.listeners.remove(*instance);
    ++m_changes;
    m_emptied.clear();
    const auto gone = std::exchange(m_instances, {});
}

void Population::reportFailedHook(const ComponentState& component)
{
    m_engine.recorder.caught(nodeText(*component.instance->wiring, {Kind::Component, component.row}));
}

} // namespace cuewire

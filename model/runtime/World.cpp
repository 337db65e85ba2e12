#include "cuewire/runtime/World.h"

#include "cuewire/core/Text.h"
#include "cuewire/runtime/Engine.h"
#include "cuewire/runtime/Turns.h"
#include "cuewire/wiring/Compiler.h"
#include "cuewire/wiring/Words.h"

#include <fmt/format.h>

namespace cuewire {
namespace {

AssetPtr orFail(Result<AssetPtr> asset)
{
    if (!asset)
        throw Failure(code::missingTarget, asset.error().reason);
    return std::move(*asset);
}

ObjectState* living(const Engine& engine, ObjectRef ref)
{
    ObjectState* object = engine.population.object(ref);
    return object && !object->destroyed ? object : nullptr;
}

} // namespace

/// Marks a call that runs the game's code. A step inside one could sweep away what that call is working on.
class World::Busy {
public:
    explicit Busy(World& world) : m_world(world) { ++world.m_busy; }
    Busy(const Busy&) = delete;
    Busy& operator=(const Busy&) = delete;
    ~Busy() { --m_world.m_busy; }

private:
    World& m_world;
};

World::World(Assets assets, const Registry& registry, WorldOptions options)
    : m_onSound(std::move(options.onSound)), m_registry(registry),
      m_engine(std::make_shared<Engine>(*this, std::move(assets), m_registry,
                                        Recorder(std::move(options.onTrace), options.tracing)))
{
    m_registry.takeIn(m_engine->assets);
    for (const AssetPtr& asset : m_engine->assets.all()) {
        const bool isCompiledOnUse = asset->hasObjects() || asset->kind() == Kind::Machine;
        if (declaresTypes(*asset) || (isCompiledOnUse && asset->fault))
            m_engine->population.wiringOf(asset);
        else if (!isCompiledOnUse && asset->kind() != Kind::Scenario)
            m_engine->population.compileAndReport(asset);
    }
    for (const Problem& problem : duplicateAssetIds(m_engine->assets))
        m_engine->recorder.error(problem);
}

World::~World()
{
    m_engine->population.clear();
}

Engine& World::engineAtRest(std::string_view what)
{
    if (m_busy > 0 || m_engine->dispatcher.current())
        throw Failure(code::exception, fmt::format("{} cannot start from inside a listener or a component.", what));
    return *m_engine;
}

void World::loadScene(std::string_view scene)
{
    const Busy busy(*this);
    const Assets& assets = m_engine->assets;
    m_engine->population.loadScene(orFail(scene.empty() ? assets.startScene() : assets.lookUp(scene, {Kind::Scene})));
}

void World::unloadScene(std::string_view scene)
{
    const Busy busy(*this);
    m_engine->population.unloadScene(*orFail(m_engine->assets.lookUp(scene, {Kind::Scene})));
}

std::vector<Id> World::loadedScenes() const
{
    std::vector<Id> ids;
    for (const AssetPtr& scene : m_engine->population.scenes())
        ids.push_back(scene->id());
    return ids;
}

void World::restart()
{
    const Busy busy(*this);
    m_engine->population.restart();
}

void World::rewire(Assets assets)
{
    engineAtRest("Rewiring");
    const Busy busy(*this);
    m_prefabsByName.clear();
    m_registry.takeIn(assets);
    m_engine->population.rewire(std::move(assets));
}

const Assets& World::assets() const
{
    return m_engine->assets;
}

Channel& World::typedChannel(std::string_view name, Kind kind, Type type)
{
    Channel& channel = m_engine->channels.named(name, kind);
    if (channel.info.payload.type() != type) {
        throw Failure(code::typeMismatch, fmt::format("{} carries {}, but the code asks for {}.", channel.info.name,
                                                      channel.info.payload.phrase(), infoOf(type).phrase));
    }
    return channel;
}

Channel& World::channelForType(std::type_index type, std::string_view name)
{
    return m_engine->channels.forType(type, name);
}

void World::raise(std::string_view event, Value payload, const RaiseOptions& options)
{
    EventBase(*m_engine, m_engine->channels.named(event, Kind::Event)).raiseValue(std::move(payload), options);
}

Value World::valueOf(std::string_view variable)
{
    return m_engine->channels.named(variable, Kind::Variable).value;
}

void World::setValue(std::string_view variable, Value value)
{
    assignVariable(*m_engine, m_engine->channels.named(variable, Kind::Variable), std::move(value));
}

void World::commandBus(std::string_view bus, BusCommand command)
{
    m_engine->channels.command(bus, command);
}

void World::addToSet(std::string_view set, ObjectRef object)
{
    if (ObjectState* member = living(*m_engine, object))
        m_engine->channels.addToSet(m_engine->channels.named(set, Kind::Set), *member, object);
}

void World::removeFromSet(std::string_view set, ObjectRef object)
{
    if (ObjectState* member = living(*m_engine, object))
        m_engine->channels.removeFromSet(m_engine->channels.named(set, Kind::Set), *member, object);
}

std::vector<ObjectRef> World::membersOf(std::string_view set)
{
    std::vector<ObjectRef> members;
    for (const ObjectState* member : Channels::membersOf(m_engine->channels.named(set, Kind::Set)))
        members.push_back(member->ref());
    return members;
}

void World::step()
{
    Engine& engine = engineAtRest("A step");
    const Busy busy(*this);
    ++engine.recorder.frame;
    engine.queue.deliverDue();
    engine.stage.update();
    engine.population.sweep();
    engine.codeListeners.reclaim();
    engine.recorder.flush();
}

int World::advance(double seconds)
{
    const double longestCatchUp = std::max(0.25, stepSeconds());
    constexpr double rounding = 1e-9;
    m_unspentSeconds += seconds > 0 ? std::min(seconds, longestCatchUp) : 0;
    int steps = 0;
    for (; m_unspentSeconds + rounding >= stepSeconds(); ++steps) {
        m_unspentSeconds -= stepSeconds();
        step();
    }
    return steps;
}

std::uint32_t World::frame() const
{
    return m_engine->recorder.frame;
}

double World::stepSeconds() const
{
    return m_engine->queue.stepSeconds();
}

void World::setTimeScale(double scale)
{
    if (!std::isfinite(scale) || scale < 0)
        throw Failure(code::invalidValue, fmt::format("The time scale is {}, but must be zero or more.", scale));
    m_engine->queue.timeScale = scale;
}

double World::timeScale() const
{
    return m_engine->queue.timeScale;
}

void World::setFrameBudget(std::size_t raises)
{
    m_engine->queue.frameBudget = raises;
}

ObjectRef World::find(std::string_view idOrPath)
{
    if (idOrPath.starts_with('/')) {
        const auto matches = findAll(idOrPath);
        return matches.empty() ? ObjectRef() : matches[0];
    }
    for (const auto& instance : m_engine->population.instances()) {
        const Node node = instance->wiring->find(idOrPath);
        if (node.kind == Kind::Object && !instance->objects[node.row].destroyed)
            return instance->objects[node.row].ref();
    }
    return {};
}

std::vector<ObjectRef> World::findAll(std::string_view pathPattern)
{
    std::vector<ObjectRef> found;
    for (const auto& match : m_engine->addresses.matching(m_engine->addresses.toPath(pathPattern)))
        found.push_back(match.ref);
    return found;
}

ObjectRef World::spawn(std::string_view prefab, Vector2 position, const Struct& values, ObjectRef beside)
{
    const Busy busy(*this);
    Population& population = m_engine->population;
    std::vector<Population::ParameterValue> given;
    given.reserve(values.fields.size());
    for (const auto& [name, value] : values.fields)
        given.push_back({name, &value});
    AssetPtr scene = population.scenes().empty() ? nullptr : population.scenes().front();
    if (const ObjectState* neighbour = population.object(beside))
        scene = neighbour->instance->scene;
    // Looking a name up reads every asset.
    auto known = m_prefabsByName.find(prefab);
    if (known == m_prefabsByName.end())
        known = m_prefabsByName.emplace(prefab, orFail(m_engine->assets.lookUp(prefab, {Kind::Prefab}))).first;
    return population.spawn(known->second, position, given, scene);
}

void World::destroy(ObjectRef object)
{
    const Busy busy(*this);
    if (ObjectState* state = living(*m_engine, object))
        m_engine->population.destroy(*state);
}

void World::setActive(ObjectRef object, bool active)
{
    const Busy busy(*this);
    if (ObjectState* state = living(*m_engine, object))
        m_engine->population.setActive(*state, active);
}

bool World::exists(ObjectRef object) const
{
    return living(*m_engine, object) != nullptr;
}

bool World::isActive(ObjectRef object) const
{
    const ObjectState* state = living(*m_engine, object);
    return state && state->active;
}

std::string World::nameOf(ObjectRef object) const
{
    const ObjectState* state = m_engine->population.object(object);
    return state ? objectName(*state->info().entry) : "a destroyed object";
}

ObjectRef World::parentOf(ObjectRef object) const
{
    const ObjectState* state = living(*m_engine, object);
    return state && state->parent() ? state->parent()->ref() : ObjectRef();
}

void* World::componentOfType(ObjectRef object, std::type_index type) const
{
    const ObjectState* state = living(*m_engine, object);
    if (!state)
        return nullptr;
    for (const ComponentState& component : state->info().components.of(state->instance->components)) {
        if (component.binding && component.binding->cppType == type)
            return component.data;
    }
    return nullptr;
}

std::vector<std::string> World::activeStates(ObjectRef object) const
{
    std::vector<std::string> names;
    for (const MachineState& machine : inspector().machinesOn(object)) {
        for (const std::uint32_t state : machine.running ? std::span(machine.states) : std::span<const std::uint32_t>())
            names.push_back(stateName(*machine.wiring, state));
    }
    return names;
}

BoundObject World::bindErased(std::variant<std::string_view, ObjectRef> object, const BoundObject::Key& key)
{
    const Busy busy(*this);
    return std::visit([&](auto place) { return m_engine->bonds.bind(key, place); }, object);
}

Pose World::poseOnStage(ObjectRef object) const
{
    const ObjectState* state = m_engine->population.object(object);
    return state ? state->poseOnStage() : Pose();
}

void* World::findService(std::type_index type) const
{
    const auto& services = m_engine->stage.services;
    const auto found = std::ranges::find(services, type, &Stage::Service::type);
    return found == services.end() ? nullptr : found->object.get();
}

void World::addService(std::type_index type, std::shared_ptr<void> object, void (*update)(void*))
{
    m_engine->stage.services.push_back({type, std::move(object), update});
}

double World::random(double lowest, double highest)
{
    return m_engine->randomBetween(lowest, highest);
}

std::string World::textOf(const Value& value) const
{
    return toText(value, [this](ObjectRef object) { return nameOf(object); });
}

void World::playSound(const SoundCue& cue) const
{
    if (m_onSound)
        m_onSound(cue);
}

void World::key(const KeyInput& input)
{
    const Busy busy(*this);
    m_engine->stage.key(input);
}

void World::pointer(const PointerInput& input)
{
    const Busy busy(*this);
    m_engine->stage.pointer(input);
}

void World::fire(const Address& component, std::string_view output, Value payload)
{
    const Busy busy(*this);
    for (const auto& instance : m_engine->population.instances()) {
        const Wiring& wiring = *instance->wiring;
        const Node node = wiring.asset->id() == component.asset ? wiring.find(component.entry) : Node();
        if (node.kind != Kind::Component || instance->components[node.row].object().destroyed)
            continue;
        const ComponentType* type = wiring.components[node.row].type;
        const OutputInfo* info = type ? findNamed(type->outputs, output) : nullptr;
        if (!info)
            throw Failure(code::missingTarget,
                          fmt::format("{} has no output {}.", nodeText(wiring, node), inQuotes(output)));
        conformPayload(spacedWords(output), info->payload, payload);
        return fireOutput(instance->components[node.row], output, payload);
    }
    throw Failure(code::missingTarget, "That component is not in the run.");
}

bool World::isKeyDown(std::string_view key) const
{
    return m_engine->stage.isKeyDown(key);
}

Picture World::picture()
{
    return m_engine->stage.picture(false);
}

void World::setTracing(bool tracing)
{
    m_engine->recorder.setTracing(tracing);
    m_engine->channels.replanAll();
    m_engine->machines.announceStates();
}

void World::setWatcher(TraceSink watcher)
{
    m_engine->recorder.setWatcher(std::move(watcher));
    m_engine->channels.replanAll();
    m_engine->machines.announceStates();
}

void World::setHook(MomentHook hook)
{
    m_engine->dispatcher.hook = std::move(hook);
}

void World::flushTrace()
{
    m_engine->recorder.flush();
}

std::size_t World::errorCount() const
{
    return m_engine->recorder.errorCount();
}

Picture World::sketch(const WiringPtr& wiring, const Registry& registry)
{
    World world({}, registry, {.onTrace = [](TraceBatch&) {}});
    world.m_engine->population.create(wiring, wiring->asset);
    return world.m_engine->stage.picture(true);
}

} // namespace cuewire

#pragma once

#include "cuewire/runtime/BoundObject.h"
#include "cuewire/runtime/Event.h"
#include "cuewire/runtime/Inspector.h"
#include "cuewire/runtime/Registry.h"
#include "cuewire/schema/Assets.h"

namespace cuewire {

struct WorldOptions {
    /// Gets the records in batches: after each step, on flushTrace, and whenever many have gathered. Without it, logs
    /// and errors go to standard error.
    TraceSink onTrace = {};
    /// Records every raise and link. Otherwise only logs and errors are recorded, and they are handed over at once.
    bool tracing = false;
    std::function<void(const SoundCue&)> onSound = {};
};

/// One run of a project. It shares nothing with other worlds, never touches files, and belongs to one thread.
///
/// Assets are asked for by name or id. A name that is unknown, or a value of the wrong type, throws a Failure, which
/// inside a response is recorded like any other. What goes wrong in the designers' wiring never throws.
class World {
public:
    /// Records the errors of the project's own file, its events and variables, and any file that cannot be read.
    World(Assets assets, const Registry& registry, WorldOptions options = {});
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    ~World();

    // Scenes

    /// Beside those already loaded; loading one twice does nothing. With no name, the project's start scene.
    void loadScene(std::string_view scene = {});
    /// Destroys its objects and what they spawned, and drops the raises that they delayed by seconds.
    void unloadScene(std::string_view scene);
    std::vector<Id> loadedScenes() const;
    /// Unloads everything, resets variables, queue, buses and time scale, and loads the first scene again.
    void restart();
    /// Goes on with an edited project, between steps. Values, components, spawned objects, the queue and every
    /// ObjectRef carry on; a switch or a property that was itself edited takes its new value.
    void rewire(Assets assets);
    const Assets& assets() const;

    // Events and variables

    template <Wirable T = void>
    Event<T> event(std::string_view name)
    {
        return {*m_engine, typedChannel(name, Kind::Event, typeFor<T>())};
    }
    /// The event that a plain C++ struct is by its type alone. The first call's `name` is what the trace shows.
    template <class T>
        requires(!Wirable<T>)
    Event<T> event(std::string_view name = typeid(T).name())
    {
        return {*m_engine, channelForType(typeid(T), name)};
    }
    template <Wirable T>
    Variable<T> variable(std::string_view name)
    {
        return {*m_engine, typedChannel(name, Kind::Variable, typeFor<T>())};
    }
    /// For when the type is known only at run time.
    void raise(std::string_view event, Value payload = {}, const RaiseOptions& options = {});
    Value valueOf(std::string_view variable);
    void setValue(std::string_view variable, Value value);
    void commandBus(std::string_view bus, BusCommand command);

    void addToSet(std::string_view set, ObjectRef object);
    void removeFromSet(std::string_view set, ObjectRef object);
    /// In the order that they joined.
    std::vector<ObjectRef> membersOf(std::string_view set);

    // Time. A step cannot start from inside the world's own calls.

    void step();
    /// Runs the whole steps that fit, up to a quarter of a second's worth so that a stall does not snowball. Gives
    /// their number, and keeps the remainder.
    int advance(double seconds);
    std::uint32_t frame() const;
    double stepSeconds() const;
    /// 0 pauses delays and components, but for those that are unscaled.
    void setTimeScale(double scale);
    double timeScale() const;
    /// The most queued raises that one frame delivers, the rest following in order; 0 for no limit.
    void setFrameBudget(std::size_t raises);

    // Objects. A destroyed one is ignored.

    /// By id in any loaded scene, or by a path of names such as "/HUD/Score". Empty if there is none.
    ObjectRef find(std::string_view idOrPath);
    std::vector<ObjectRef> findAll(std::string_view pathPattern);
    /// `values` are for the prefab's parameters. It belongs to the scene of `beside`, or else to the first loaded.
    ObjectRef spawn(std::string_view prefab, Vector2 position = {}, const Struct& values = {}, ObjectRef beside = {});
    void destroy(ObjectRef object);
    void setActive(ObjectRef object, bool active);
    bool exists(ObjectRef object) const;
    /// It and all its ancestors.
    bool isActive(ObjectRef object) const;
    std::string nameOf(ObjectRef object) const;
    ObjectRef parentOf(ObjectRef object) const;
    /// Null if it has none. The pointer holds until the end of the step in which the object is destroyed.
    template <class T>
    T* component(ObjectRef object) const
    {
        return static_cast<T*>(componentOfType(object, typeid(T)));
    }
    /// Makes an object of the game's own the T of a scene's object, in place of one that the world would make. It gets
    /// the properties that the designer has set, and its hooks. By id, the scene need not be loaded yet, and the bond
    /// holds each time that it is.
    template <class T>
    BoundObject bind(std::string_view objectId, T& existing)
    {
        return bindErased(objectId, {&existing, typeid(T)});
    }
    template <class T>
    BoundObject bind(ObjectRef object, T& existing)
    {
        return bindErased(object, {&existing, typeid(T)});
    }
    Pose poseOnStage(ObjectRef object) const;
    /// The names of the states that its running machines are in, outermost first.
    std::vector<std::string> activeStates(ObjectRef object) const;

    // For components

    /// The world's one T, made on first use from a World& if it takes one. If it has `update()`, that runs after the
    /// components in each frame.
    template <class T>
    T& service();
    double random(double lowest, double highest);
    std::string textOf(const Value& value) const;
    void playSound(const SoundCue& cue) const;

    // The outside

    void key(const KeyInput& input);
    void pointer(const PointerInput& input);
    /// Runs the links on an output as if its component had signalled: the one in a loaded scene, or in a prefab's
    /// oldest instance. Throws a Failure if there is none, or if the payload does not fit.
    void fire(const Address& component, std::string_view output, Value payload = {});
    bool isKeyDown(std::string_view key) const;
    Picture picture();

    void setTracing(bool tracing);
    /// For a debugger: traces to this sink too, and leaves what `onTrace` gets as it was. An empty one ends that.
    void setWatcher(TraceSink watcher);
    void flushTrace();
    /// While tracing, it is called before each event is heard and before each link runs.
    void setHook(MomentHook hook);
    Inspector inspector() const { return Inspector(*m_engine); }
    std::size_t errorCount() const;

    /// What a scene or prefab looks like before anything in it starts, with its inactive and invisible objects.
    static Picture sketch(const WiringPtr& wiring, const Registry& registry);

private:
    class Busy;
    friend std::string saveGame(World& world);
    friend Result<> restoreGame(World& world, std::string_view saved);

    /// Throws a Failure, which starts with `what`, inside a listener or a component.
    Engine& engineAtRest(std::string_view what);

    Channel& typedChannel(std::string_view name, Kind kind, Type type);
    Channel& channelForType(std::type_index type, std::string_view name);
    void* componentOfType(ObjectRef object, std::type_index type) const;
    BoundObject bindErased(std::variant<std::string_view, ObjectRef> object, const BoundObject::Key& key);
    void* findService(std::type_index type) const;
    void addService(std::type_index type, std::shared_ptr<void> object, void (*update)(void*));

    std::function<void(const SoundCue&)> m_onSound;
    std::map<std::string, AssetPtr, std::less<>> m_prefabsByName;
    double m_unspentSeconds = 0;
    int m_busy = 0;
    /// The game's types, and the project's own.
    Registry m_registry;
    /// Shared only so that a Connection can tell when it has gone.
    std::shared_ptr<Engine> m_engine;
};

template <class T>
T& World::service()
{
    if (void* known = findService(typeid(T)))
        return *static_cast<T*>(known);
    std::shared_ptr<T> made;
    if constexpr (std::constructible_from<T, World&>)
        made = std::make_shared<T>(*this);
    else
        made = std::make_shared<T>();
    void (*update)(void*) = nullptr;
    if constexpr (requires { made->update(); })
        update = [](void* object) { static_cast<T*>(object)->update(); };
    addService(typeid(T), made, update);
    return *made;
}

} // namespace cuewire

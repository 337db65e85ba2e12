#pragma once

#include "cuewire/runtime/Failure.h"
#include "cuewire/runtime/Instance.h"
#include "cuewire/schema/Assets.h"

namespace cuewire {

/// Ends the raise whose link meets it, as half a million more listeners could each be refused in turn.
struct WorldIsFull : Failure {
    using Failure::Failure;
};

/// The scenes and spawned prefabs of a run, and their objects' coming, going and switching.
class Population {
public:
    /// Scenes and spawned prefabs, each of which has tables of its own.
    static constexpr std::size_t mostInstances = 500'000;
    static constexpr std::size_t mostObjects = 2'000'000;
    /// Components and listeners.
    static constexpr std::size_t mostParts = 8'000'000;

    explicit Population(Engine& engine) : m_engine(engine) {}

    /// Compiles on first use, and records the errors then.
    WiringPtr wiringOf(const AssetPtr& asset);
    /// The same, without keeping it.
    WiringPtr compileAndReport(const AssetPtr& asset);
    /// Makes an instance's objects and components, and no more. Throws a Failure past either limit.
    Instance& create(const WiringPtr& wiring, AssetPtr scene);
    /// Puts all its listeners in place, then starts its components.
    void start(Instance& instance);

    /// A scene that is already loaded stays as it is.
    void loadScene(const AssetPtr& scene);
    void unloadScene(const Asset& scene);
    /// A turn runs to its end even after its scene has gone, but can then add nothing to that scene.
    bool isUnloaded(const Asset& scene) const;
    /// In the order loaded.
    const std::vector<AssetPtr>& scenes() const { return m_scenes; }
    /// Unloads everything, resets the variables, the queue and the time scale, and loads the run's first scene.
    void restart();
    /// Goes on with an edited project. No delivery or hook may be under way.
    void rewire(Assets assets);

    const AssetPtr& firstScene() const { return m_firstScene; }
    /// Removes every instance. Until the end, components cannot spawn or load: the saved game has what they made.
    void beginRestoring(std::vector<AssetPtr> scenes, AssetPtr firstScene);
    void endRestoring() { m_restoring = false; }

    struct ParameterValue {
        std::string_view name;
        const Value* value;
    };
    /// Gives no object if the scene is unloaded.
    ObjectRef spawn(const AssetPtr& prefab, Vector2 position, std::span<const ParameterValue> values,
                    const AssetPtr& scene);

    void setActive(ObjectState& object, bool active);
    void setEnabled(ComponentState& component, bool enabled);
    void destroy(ObjectState& object);
    /// Runs the hooks of those that should be running and are not, or of all that are.
    void wake(std::span<ComponentState> components);
    void stop(std::span<ComponentState> components);

    /// Null once it has been swept away.
    Instance* instance(std::uint32_t serial) const;
    /// A destroyed object is still found until its instance is swept away.
    ObjectState* object(ObjectRef ref) const;
    /// By serial. More may be added while a caller walks them.
    const std::vector<std::unique_ptr<Instance>>& instances() const { return m_instances; }
    /// Among those, of the first with at least this serial.
    std::size_t placeOf(std::uint32_t serial) const;
    std::uint32_t lastSerial() const { return m_serials; }
    const std::map<ObjectRef, ObjectRef>& moved() const { return m_moved; }
    /// Goes up whenever objects come or go.
    std::uint64_t changes() const { return m_changes; }
    /// Frees the instances that have nothing left. No delivery or hook may be under way.
    void sweep();
    /// Frees every instance without a word to anything, while the components' destructors can still use the world.
    void clear();

    /// Calls one of a component's hooks, and records what it throws.
    template <class Hook, class... Arguments>
    void callHook(ComponentState& component, Hook Binding::*hook, const Arguments&... arguments)
    {
        try {
            if (const Hook call = component.binding ? component.binding->*hook : nullptr)
                call(component.data, arguments...);
        } catch (...) {
            reportFailedHook(component);
        }
    }

private:
    void makeRoomFor(const Wiring& wiring);
    void destroyInstances(const std::function<bool(const Asset& scene)>& belongs);
    void refreshActivity(ObjectState& object);
    void reportFailedHook(const ComponentState& component);

    using Wirings = std::map<AssetPtr, WiringPtr>;
    Wirings recompile(const Assets& assets);
    void dismissRemoved(Instance& instance, const Wiring& edited);
    std::unique_ptr<Instance> makeHeir(Instance& earlier);
    void replaceInstances();
    void resume();

    Engine& m_engine;
    Wirings m_wirings;
    std::vector<AssetPtr> m_scenes;
    AssetPtr m_firstScene;
    bool m_restoring = false;
    std::uint32_t m_serials = 0;
    std::uint32_t m_spawnsUnderWay = 0;
    std::uint64_t m_changes = 1;

    std::size_t m_livingObjects = 0;
    /// Those that have gone are taken off only when it reaches the limit.
    std::size_t m_parts = 0;
    std::uint64_t m_partsCountedAt = 0;
    std::vector<std::unique_ptr<Instance>> m_instances;
    /// Those with no object left, for the next sweep.
    std::vector<Instance*> m_emptied;
    /// Where the objects that were there at the last rewiring now are, by identity.
    std::map<ObjectRef, ObjectRef> m_moved;
};

} // namespace cuewire

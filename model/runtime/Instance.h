#pragma once

#include "cuewire/runtime/Channel.h"
#include "cuewire/runtime/Inspection.h"

#include <memory_resource>

namespace cuewire {

struct Engine;
struct Machine;

struct ObjectState {
    Instance* instance = nullptr;
    /// Its instance's serial and its row when it was made. Rewiring changes those, and keeps this.
    ObjectRef identity;
    std::uint32_t row = 0;
    /// Counts its activations, so that a raise delayed in one life is not heard in the next.
    std::uint32_t life = 0;
    bool activeSelf = true;
    /// It and all its ancestors are active, and it is not destroyed.
    bool active = true;
    bool destroying = false;
    bool destroyed = false;
    Pose* pose = nullptr;

    /// What few objects have.
    struct Ties {
        /// The listeners whose `on` names it.
        std::vector<Listener*> watchers;
        /// Each set that it is in, with its key there.
        std::vector<std::pair<Channel*, std::uint64_t>> sets;
    };
    std::unique_ptr<Ties> ties;

    Ties& tiesForWriting();
    ObjectRef ref() const { return identity; }
    const ObjectRow& info() const;
    ObjectState* parent() const;
    /// It, then its descendants.
    std::span<ObjectState> subtree() const;
    Pose poseOnStage() const;
};

struct ComponentState {
    Instance* instance = nullptr;
    /// Null for an unknown type.
    const Binding* binding = nullptr;
    void* data = nullptr;
    /// A StateMachine has this instead of those two.
    Machine* machine = nullptr;
    std::uint32_t row = 0;
    std::uint32_t objectRow = 0;
    bool enabled = true;
    bool unscaled = false;
    /// It has had onEnable, and no onDisable since.
    bool running = false;
    bool started = false;
    /// It came through a rewiring, and so has had onCreate.
    bool inherited = false;
    /// `data` is an object of the game's own, which the world neither made nor destroys.
    bool borrowed = false;

    ObjectState& object() const;
    bool shouldRun() const { return enabled && object().active; }
    /// Records the failure if its member cannot hold the value.
    void setProperty(std::size_t property, const Value& value) const;
    /// Gives it the properties that its entry sets.
    void applySettings() const;
    /// Gives its hosts, outputs and pose their places in the world.
    void connect();
    /// Takes its outputs and pose out again.
    void disconnect() const;
};

/// A loaded scene or a spawned prefab: what changes during a run, in tables parallel to its wiring's. They never grow,
/// so pointers into them hold until the instance is swept away between steps.
struct Instance {
    /// With `earlier`, it takes over that one's objects and components.
    Instance(Engine& engine, WiringPtr wiring, std::uint32_t serial, AssetPtr scene, Instance* earlier = nullptr);
    Instance(const Instance&) = delete;
    Instance& operator=(const Instance&) = delete;
    ~Instance();

    Engine& engine;
    WiringPtr wiring;
    std::uint32_t serial;
    /// The scene that it is, or was spawned into.
    AssetPtr scene;
    std::size_t livingObjects = 0;
    /// All its components have had onCreate. Until then nothing in it is live or runs.
    bool created = false;
    /// Some component was made in its memory.
    bool holdsComponents = false;
    /// The first record that could be of it.
    Seq cameAt = 0;

    std::pmr::monotonic_buffer_resource componentMemory;
    std::vector<ObjectState> objects;
    std::vector<ComponentState> components;
    std::vector<Listener> listeners;
    std::vector<Machine> machines;
    /// By the wiring's assets; null for those that cannot be heard.
    std::vector<Channel*> channels;
    /// The components that want each frame, keys or the pointer.
    std::vector<ComponentState*> updated;
    std::vector<ComponentState*> takingInput;
    /// What was made for components that the game has since bound its own objects to.
    std::vector<ComponentState> replaced;
    /// By listener, once one has been silent while tracing.
    std::vector<Hush> hushes;
    /// The instances that it replaced: those whose memory is still in use, and the serials in its objects' identities.
    std::vector<std::unique_ptr<Instance>> forebears;
    std::vector<std::uint32_t> birthSerials;

    /// Leaves only the components' memory.
    void dropTables();

    /// All the components, or listeners, of an object and its descendants.
    std::span<ComponentState> componentsUnder(const ObjectState& object);
    std::span<Listener> listenersUnder(const ObjectState& object);
    /// Makes the objects in a setting this instance's.
    Value localized(const Value& setting) const;
};

inline const ObjectRow& ObjectState::info() const
{
    return instance->wiring->objects[row];
}

inline ObjectState& ComponentState::object() const
{
    return instance->objects[objectRow];
}

} // namespace cuewire

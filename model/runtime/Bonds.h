#pragma once

#include "cuewire/runtime/BoundObject.h"
#include "cuewire/runtime/Instance.h"

#include <map>

namespace cuewire {

/// The game's own objects that stand in for components which the world would otherwise make.
class Bonds {
public:
    using Key = BoundObject::Key;

    explicit Bonds(Engine& engine) : m_engine(engine) {}

    /// Each throws a Failure if there is no such object or component, or either side is bound already.
    BoundObject bind(const Key& key, std::string_view sceneObject);
    BoundObject bind(const Key& key, ObjectRef object);
    void unbind(const Key& key);

    /// For a component that is being made: the object that waits for it, or null.
    void* claim(ComponentState& component, const Binding& binding);
    /// A rewiring has given a bound component a new place.
    void follow(ComponentState& heir);
    /// Leaves a bound component empty, and its object with no way into the world.
    void letGo(ComponentState& component);

private:
    struct Bond {
        /// Empty unless it is bound again whenever its scene is loaded.
        Id sceneObject;
        ComponentState* component = nullptr;
    };

    BoundObject add(const Key& key, Id sceneObject, ComponentState* component);
    void takePlaceOf(ComponentState& component, const Key& key);
    /// Its listeners' plans hold the address of what the component was.
    static void replan(const ComponentState& component, bool skipNow);

    Engine& m_engine;
    std::map<Key, Bond> m_bonds;
    std::map<std::pair<Id, std::type_index>, void*> m_bySceneObject;
};

} // namespace cuewire

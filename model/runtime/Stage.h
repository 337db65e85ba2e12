#pragma once

#include "cuewire/runtime/Instance.h"

#include <set>

namespace cuewire {

/// Drives the components: each frame's update, the keys and the pointer, and drawing.
class Stage {
public:
    explicit Stage(Engine& engine) : m_engine(engine) {}

    void update();
    void key(const KeyInput& input);
    void pointer(const PointerInput& input);
    bool isKeyDown(std::string_view key) const { return m_keysDown.contains(key); }

    /// With `everything`, also the objects that are inactive or draw nothing, as an editor shows them.
    Picture picture(bool everything);

    /// One object of a type for the whole world, which components of a kind share.
    struct Service {
        std::type_index type;
        std::shared_ptr<void> object;
        /// Null, or called after the components in each frame.
        void (*update)(void*) = nullptr;
    };
    std::vector<Service> services;

private:
    /// The running components in one of the instances' lists. Those that appear meanwhile are left for next time.
    template <class Visit>
    void forEachRunning(std::vector<ComponentState*> Instance::*list, const Visit& visit);
    Figure figureOf(const ObjectState& object, const Pose& parentPose);

    Engine& m_engine;
    std::set<std::string, std::less<>> m_keysDown;
};

} // namespace cuewire

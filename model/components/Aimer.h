#pragma once

#include "cuewire/components/Transform.h"

namespace cuewire::components {

struct Aimer {
    ObjectRef target;
    Host host;

    void takePointer(const PointerInput& input, bool /*isOver*/) { m_pointer = input.position; }

    void update(double /*seconds*/) const
    {
        const World& world = host.world();
        auto* transform = world.component<Transform>(host.object());
        if (!transform || (target ? !world.isActive(target) : !m_pointer))
            return;
        const Pose pose = world.poseOnStage(host.object());
        const Vector2 way = (target ? world.poseOnStage(target).position : *m_pointer) - pose.position;
        if (way != Vector2())
            transform->rotate(std::atan2(way.y, way.x) * 180 / std::numbers::pi - pose.rotation);
    }

    void keep(Keeper& keeper) { keeper("pointer", m_pointer); }

    static void describe(Registry& registry)
    {
        registry
            .add<Aimer>("Aimer", "Movement",
                        "Turns its object's right-hand side towards another object or the pointer.")
            .property<&Aimer::target>("target", {.help = "What it points at. With none, the pointer."})
            .host<&Aimer::host>()
            .onPointer<&Aimer::takePointer>()
            .onUpdate<&Aimer::update>()
            .saves<&Aimer::keep>();
    }

private:
    std::optional<Vector2> m_pointer;
};

} // namespace cuewire::components

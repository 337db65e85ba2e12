#pragma once

#include "cuewire/components/KeyboardMover.h"

namespace cuewire::components {

struct PointerMover {
    double speed = 600;
    std::string axes = "both";
    Host host;

    void takePointer(const PointerInput& input, bool /*isOver*/) { m_goal = input.position; }

    void update(double seconds)
    {
        const auto* keys = host.world().component<KeyboardMover>(host.object());
        if (keys && keys->steering.isDriving()) {
            // Without stopping the object, which the keys now drive.
            m_steering = {};
            m_goal.reset();
        }
        if (m_goal && !m_steering.approach(host, Steering::Axes::named(axes), *m_goal, 0, speed, seconds))
            m_goal.reset();
    }
    void letGo()
    {
        m_steering.release(host);
        m_goal.reset();
    }

    void keep(Keeper& keeper)
    {
        keeper("goal", m_goal);
        m_steering.keep(keeper);
    }

    static void describe(Registry& registry)
    {
        using M = PointerMover;
        registry
            .add<M>("PointerMover", "Movement",
                    "Moves its object to the pointer. It gives way to a Keyboard Mover on the same object.")
            .property<&M::speed>("speed", {.help = "The furthest that it goes in a second.", .minimum = 0})
            .property<&M::axes>("axes", {.help = "The ways that it can go.", .choices = Steering::Axes::choices()})
            .host<&M::host>()
            .onPointer<&M::takePointer>()
            .onUpdate<&M::update>()
            .onDisable<&M::letGo>()
            .saves<&M::keep>();
    }

private:
    Steering m_steering;
    std::optional<Vector2> m_goal;
};

} // namespace cuewire::components

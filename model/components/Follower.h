#pragma once

#include "cuewire/components/Steering.h"
#include "cuewire/runtime/World.h"

namespace cuewire::components {

struct Follower {
    ObjectRef target;
    double speed = 120;
    double distance = 0;
    std::string axes = "both";
    Host host;

    void update(double seconds)
    {
        const World& world = host.world();
        if (!world.isActive(target))
            return letGo();
        m_steering.approach(host, Steering::Axes::named(axes), world.poseOnStage(target).position, distance, speed,
                            seconds);
    }
    void letGo() { m_steering.release(host); }

    void keep(Keeper& keeper) { m_steering.keep(keeper); }

    static void describe(Registry& registry)
    {
        using F = Follower;
        registry
            .add<F>("Follower", "Movement", "Moves its object straight towards another. With a Body, walls stop it.")
            .property<&F::target>("target", {.help = "What it follows, for as long as that is active."})
            .property<&F::speed>("speed", {.help = "The furthest that it goes in a second.", .minimum = 0})
            .property<&F::distance>("distance", {.help = "It stops this far short.", .minimum = 0})
            .property<&F::axes>("axes", {.help = "The ways that it can go.", .choices = Steering::Axes::choices()})
            .host<&F::host>()
            .onUpdate<&F::update>()
            .onDisable<&F::letGo>()
            .saves<&F::keep>();
    }

private:
    Steering m_steering;
};

} // namespace cuewire::components

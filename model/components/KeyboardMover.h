#pragma once

#include "cuewire/components/Steering.h"
#include "cuewire/runtime/World.h"

namespace cuewire::components {

struct KeyboardMover {
    double speed = 240;
    std::string upKey = "W";
    std::string downKey = "S";
    std::string leftKey = "A";
    std::string rightKey = "D";
    bool arrowKeys = true;
    Host host;
    Steering steering;

    void update(double seconds)
    {
        const Vector2 way{held(rightKey, "Right") - held(leftKey, "Left"), held(downKey, "Down") - held(upKey, "Up")};
        if (way == Vector2())
            return letGo();
        const Steering::Axes axes{!leftKey.empty() || !rightKey.empty(), !upKey.empty() || !downKey.empty()};
        steering.drive(host, axes, way * (speed / way.length()), seconds);
    }
    void letGo() { steering.release(host); }

    void keep(Keeper& keeper) { steering.keep(keeper); }

    static void describe(Registry& registry)
    {
        using M = KeyboardMover;
        const PropertyOptions key{.help = "Empty if it cannot go that way.", .refers = Refers::KeyboardKey};
        registry
            .add<M>("KeyboardMover", "Movement", "Moves its object while keys are held. With a Body, walls stop it.")
            .property<&M::speed>("speed", {.help = "How far it goes in a second.", .minimum = 0})
            .property<&M::upKey>("upKey", key)
            .property<&M::downKey>("downKey", key)
            .property<&M::leftKey>("leftKey", key)
            .property<&M::rightKey>("rightKey", key)
            .property<&M::arrowKeys>("arrowKeys", {.help = "The arrow keys work too, for each way that has a key."})
            .host<&M::host>()
            .onUpdate<&M::update>()
            .onDisable<&M::letGo>()
            .saves<&M::keep>();
    }

private:
    double held(std::string_view key, std::string_view arrow) const
    {
        const World& world = host.world();
        return !key.empty() && (world.isKeyDown(key) || (arrowKeys && world.isKeyDown(arrow))) ? 1 : 0;
    }
};

} // namespace cuewire::components

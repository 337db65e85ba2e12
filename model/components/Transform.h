#pragma once

#include "cuewire/runtime/World.h"

namespace cuewire::components {

struct Transform : Pose {
    void move(Vector2 by) { position = position + by; }
    void rotate(double degrees) { rotation += degrees; }

    static void describe(Registry& registry)
    {
        registry.add<Transform>("Transform", "Stage", "Where the object stands, relative to its parent.")
            .property<&Transform::position>("position", {.help = "From the stage's centre; y points down."})
            .property<&Transform::rotation>("rotation", {.help = "In degrees, clockwise."})
            .property<&Transform::scale>("scale", {.help = "1 is full size."})
            .method<&Transform::move>("move", {"by"}, "Shifts the object.")
            .method<&Transform::rotate>("rotate", {"degrees"}, "Turns the object clockwise.")
            .places();
    }
};

} // namespace cuewire::components

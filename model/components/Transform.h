#pragma once

#include "cuewire/runtime/World.h"

namespace cuewire::components {

struct Transform : Pose {
    double opacity = 1;
    std::int64_t layer = 0;

    void move(Vector2 by) { position = position + by; }
    void rotate(double degrees) { rotation += degrees; }

    void draw(Figure& figure) const
    {
        figure.layer = layer;
        figure.opacity = std::clamp(opacity, 0.0, 1.0);
    }

    static void describe(Registry& registry)
    {
        registry.add<Transform>("Transform", "Stage", "Where the object stands, relative to its parent.")
            .property<&Transform::position>("position", {.help = "From the stage's centre; y points down."})
            .property<&Transform::rotation>("rotation", {.help = "In degrees, clockwise."})
            .property<&Transform::scale>("scale", {.help = "1 is full size."})
            .property<&Transform::opacity>(
                "opacity", {.help = "0 is invisible. Children fade with their parent.", .minimum = 0, .maximum = 1})
            .property<&Transform::layer>("layer",
                                         {.help = "A higher layer is drawn in front. Children add their parent's.",
                                          .minimum = -1e6,
                                          .maximum = 1e6})
            .method<&Transform::move>("move", {"by"}, "Shifts the object.")
            .method<&Transform::rotate>("rotate", {"degrees"}, "Turns the object clockwise.")
            .draws<&Transform::draw>()
            .places();
    }
};

} // namespace cuewire::components

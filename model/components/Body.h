#pragma once

#include "cuewire/runtime/World.h"

namespace cuewire::components {

/// The Physics service moves it, after every component has had its update.
struct Body {
    std::string shape = "box";
    Vector2 size{80, 80};
    Vector2 velocity;
    bool solid = true;
    bool ghost = false;
    std::string blockedBy;
    double bounce = 0;
    double curve = 0;
    Vector2 gravity;
    double drag = 0;
    double maxSpeed = 0;
    Output<ObjectRef> hit;
    Host host;

    /// The time that Physics has yet to move it for.
    double dueSeconds = 0;
    bool enlisted = false;
    /// Its place in the order of Physics.
    std::int64_t turn = 0;
    /// How far it went in the last step.
    Vector2 moved;
    /// What it ran into in its last step, so that leaning on a wall is one hit.
    std::vector<ObjectRef> touching;

    void launch(double degrees, double speed) { velocity = Vector2{speed, 0}.rotated(degrees); }
    void launchAt(Vector2 place, double speed);
    void push(Vector2 by) { velocity = velocity + by; }
    void multiplySpeed(double factor) { velocity = velocity * factor; }
    void stop() { velocity = {}; }

    void enlist();
    void keep(Keeper& keeper);
    void update(double seconds) { dueSeconds = seconds; }
    /// Applies gravity, drag and the speed limit.
    void accelerate(double seconds);

    static void describe(Registry& registry);
};

} // namespace cuewire::components

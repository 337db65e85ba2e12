#pragma once

#include <cuewire/runtime/World.h>

namespace fireflies {

/// A light. The game finds it on each object that it draws.
struct Glow {
    cuewire::Color color;
    double radius = 100;
    double level = 1;
    double flicker = 0;

    /// An empty mark, since a picture holds only the objects that have one.
    static void draw(const Glow&, cuewire::Figure& figure) { figure.marks.emplace_back(); }
};

/// Wanders about the stage.
struct Flutter {
    double speed = 45;
    double heading = 0;
    double fright = 0;
    cuewire::EventField<> startledBy;
    cuewire::Host host;

    void start();
    void update(double seconds);
    void startle() { fright = 1; }
};

/// The built-in components, Lua's, and this game's own.
cuewire::Registry gameComponents();

} // namespace fireflies

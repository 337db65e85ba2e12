#pragma once

#include "cuewire/core/Address.h"
#include "cuewire/core/Value.h"

namespace cuewire {

/// What the player shows of the stage, around its origin.
inline constexpr Vector2 stageSize{960, 540};

/// One thing to draw, in its object's own coordinates. `size` is also what a click can hit.
struct Mark {
    enum class Form : std::uint8_t { Rectangle, Ellipse, Triangle, Text, Image };
    enum class Align : std::uint8_t { Center, Left, Right };

    Form form = Form::Rectangle;
    Vector2 size;
    Color color = {};
    Vector2 center = {};
    double cornerRadius = 0;
    /// The words, or an image's path in the project.
    std::string text = {};
    double textSize = 0;
    Align align = Align::Center;

    bool contains(Vector2 local) const;
};

/// An object as it shows.
struct Figure {
    /// As the trace's records name it now. After a rewiring that differs from what components hold, but finds the same.
    ObjectRef object;
    Id id;
    std::string name;
    Pose pose;
    Pose parentPose;
    bool active = true;
    /// A higher layer is drawn later.
    std::int64_t layer = 0;
    std::vector<Mark> marks = {};
    /// Fades the object and those inside it. In a Picture, the marks' alpha already includes it.
    double opacity = 1;

    bool contains(Vector2 onStage) const;
};

/// From back to front.
using Picture = std::vector<Figure>;

struct KeyInput {
    /// "A", "Space", "Left".
    std::string key;
    bool pressed = true;
};

struct PointerInput {
    enum class Phase : std::uint8_t { Move, Press, Release };
    Phase phase = Phase::Move;
    Vector2 position;
};

struct SoundCue {
    /// In the project.
    std::string file;
    double volume = 1;
};

} // namespace cuewire

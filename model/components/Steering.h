#pragma once

#include "cuewire/runtime/Host.h"
#include "cuewire/runtime/Keeper.h"

#include <optional>

namespace cuewire::components {

/// Moves a component's object by a distance on the stage, however its parents are turned and scaled.
void shiftOnStage(const Host& host, Vector2 by);

/// How a component drives its object: through the Body if there is one, so that walls stop it.
class Steering {
public:
    struct Axes {
        bool horizontal = true;
        bool vertical = true;

        /// From one of `choices`.
        static Axes named(std::string_view name) { return {name != "vertical", name != "horizontal"}; }
        static std::vector<std::string> choices() { return {"both", "horizontal", "vertical"}; }
        Vector2 keep(Vector2 vector) const { return {horizontal ? vector.x : 0, vertical ? vector.y : 0}; }
    };

    /// The other axis is left to gravity, or to another component.
    void drive(const Host& host, Axes axes, Vector2 velocity, double seconds);
    /// Heads for a place on the stage, to stop `distance` short of it. Gives false once it is there.
    bool approach(const Host& host, Axes axes, Vector2 place, double distance, double speed, double seconds);
    /// Stops the object, if this was driving it.
    void release(const Host& host);
    void keep(Keeper& keeper);
    bool isDriving() const { return m_driven.has_value(); }

private:
    std::optional<Axes> m_driven;
};

} // namespace cuewire::components

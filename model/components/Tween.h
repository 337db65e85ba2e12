#pragma once

#include "cuewire/runtime/World.h"

namespace cuewire::components {

/// It adds to the Transform and never overwrites it, so that several tweens and a Body can share one object.
struct Tween {
    Vector2 moveBy;
    double turnBy = 0;
    double scaleBy = 0;
    double opacityBy = 0;
    double seconds = 1;
    std::string easing = "smooth";
    bool returns = false;
    bool repeats = false;
    bool playing = true;
    double from = 0;
    double to = 1;
    Output<double> changed;
    Output<> complete;
    Host host;

    void play();
    void playBack();
    void stop() { playing = false; }
    void reset();
    void update(double step);

    void keep(Keeper& keeper)
    {
        keeper("time", m_time);
        keeper("backwards", m_backwards);
        keeper("moved", m_added.position);
        keeper("turned", m_added.rotation);
        keeper("scaled", m_added.scale);
        keeper("faded", m_added.opacity);
    }

    static void describe(Registry& registry);

private:
    /// What it has added to the Transform so far.
    struct Offset {
        Vector2 position;
        double rotation = 0;
        double scale = 0;
        double opacity = 0;
    };

    double length() const { return returns ? 2 * seconds : seconds; }
    double eased(double part) const;
    void show();

    double m_time = 0;
    bool m_backwards = false;
    Offset m_added;
};

} // namespace cuewire::components

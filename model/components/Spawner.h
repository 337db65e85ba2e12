#pragma once

#include "cuewire/runtime/World.h"

namespace cuewire::components {

struct Spawner {
    Id prefab;
    std::int64_t count = 1;
    Vector2 area;
    double speed = 0;
    double spread = 0;
    double interval = 1;
    bool running = false;
    Output<ObjectRef> spawned;
    Host host;

    void spawn() const;
    void spawnAt(Vector2 place) const;
    void start();
    void stop() { running = false; }
    void update(double seconds);

    void keep(Keeper& keeper)
    {
        keeper("wait", m_wait);
        keeper("owed", m_owed);
    }

    static void describe(Registry& registry);

private:
    void spawnFrom(const Pose& pose) const;
    double angleOf(std::int64_t number) const;

    /// Until it may spawn again. It runs down while stopped too, so that tapping is no faster than holding.
    double m_wait = 0;
    /// A tap can start and stop it between two steps.
    bool m_owed = false;
};

} // namespace cuewire::components

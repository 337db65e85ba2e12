#pragma once

#include "cuewire/runtime/World.h"

namespace cuewire::components {

struct TriggerZone {
    std::string shape = "box";
    Vector2 size{120, 120};
    std::string tags;
    Output<ObjectRef> entered;
    Output<ObjectRef> exited;
    Host host;

    /// Not 0 if time has passed for it in this step.
    double dueSeconds = 0;
    bool enlisted = false;
    /// Its place in the order of Physics.
    std::int64_t turn = 0;

    /// A body that was in the zone at some point of a step.
    struct Visit {
        ObjectRef object;
        bool stayed = false;
    };
    /// Takes all of a step's visits, and signals what has changed.
    void receive(std::span<const Visit> visits);

    void enlist();
    void keep(Keeper& keeper);
    void update(double seconds) { dueSeconds = seconds; }
    void draw(Figure& figure) const;

    static void describe(Registry& registry);

private:
    /// Sorted.
    std::vector<ObjectRef> m_inside;
};

} // namespace cuewire::components

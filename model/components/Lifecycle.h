#pragma once

#include "cuewire/runtime/World.h"

namespace cuewire::components {

struct Lifecycle {
    Output<> started;
    Output<double> updated;
    Output<> enabled;
    Output<> disabled;
    Output<> destroyed;

    template <auto Signal, class... Payload>
    void tell(Payload... payload) const
    {
        (this->*Signal)(payload...);
    }

    static void describe(Registry& registry)
    {
        using L = Lifecycle;
        registry.add<L>("Lifecycle", "Events", "Runs responses as its object starts, is switched, updates and ends.")
            .output<&L::started>("started", "Once, when the object is first active, with all listeners in place.")
            .output<&L::updated>("updated", "Each frame. The payload is the seconds that passed.")
            .output<&L::enabled>("enabled", "Whenever the object becomes active.")
            .output<&L::disabled>("disabled", "Just before it stops being active.")
            .output<&L::destroyed>("destroyed", "Just before it is destroyed.")
            .onStart<&L::tell<&L::started>>()
            .onUpdate<&L::tell<&L::updated, double>>()
            .onEnable<&L::tell<&L::enabled>>()
            .onDisable<&L::tell<&L::disabled>>()
            .onDestroy<&L::tell<&L::destroyed>>();
    }
};

} // namespace cuewire::components

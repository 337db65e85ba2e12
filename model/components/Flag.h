#pragma once

#include "cuewire/components/Kept.h"

namespace cuewire::components {

struct Flag : Kept<bool> {
    void toggle() { set(!value); }

    static void describe(Registry& registry)
    {
        describeKept<Flag>(registry, "Flag", "Keeps true or false, such as whether one door is locked.")
            .method<&Flag::toggle>("toggle", {}, "Turns true to false, and false to true.");
    }
};

} // namespace cuewire::components

#pragma once

#include "cuewire/runtime/World.h"

namespace cuewire::components {

/// A component of its own, so that each marker has its own fields in the inspector and its own responses.
struct TimelineMarker {
    std::string name = "marker";
    double time = 0;
    Output<> reached;
    Host host;

    void joinTimeline();

    static void describe(Registry& registry);
};

} // namespace cuewire::components

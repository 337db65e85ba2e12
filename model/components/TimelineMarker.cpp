#include "cuewire/components/TimelineMarker.h"

#include "cuewire/components/Timeline.h"

namespace cuewire::components {

void TimelineMarker::joinTimeline()
{
    const World& world = host.world();
    for (ObjectRef object = host.object(); object; object = world.parentOf(object)) {
        if (auto* timeline = world.component<Timeline>(object))
            return timeline->add(*this);
    }
    throw Failure(code::missingTarget, "A marker needs a Timeline on its object, or on one above it. Add one.");
}

void TimelineMarker::describe(Registry& registry)
{
    using M = TimelineMarker;
    registry
        .add<M>("TimelineMarker", "Time",
                "A named moment of the Timeline on this object or above it. Add one for each moment.")
        .property<&M::name>("name", {.help = "What the timeline's Marker output gives."})
        .property<&M::time>("time", {.help = "In seconds from the timeline's start.", .minimum = 0})
        .output<&M::reached>("reached", "The timeline has come to this moment.")
        .host<&M::host>()
        .onCreate<&M::joinTimeline>();
}

} // namespace cuewire::components

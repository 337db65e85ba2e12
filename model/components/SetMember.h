#pragma once

#include "cuewire/runtime/World.h"

namespace cuewire::components {

struct SetMember {
    Id set;
    Host host;

    void join() const
    {
        if (!set.empty())
            host.world().addToSet(set, host.object());
    }
    void leave() const
    {
        if (!set.empty())
            host.world().removeFromSet(set, host.object());
    }
    void moveTo(const Id& next)
    {
        if (next == set)
            return;
        if (host.isRunning())
            leave();
        set = next;
        if (host.isRunning())
            join();
    }

    static void describe(Registry& registry)
    {
        registry
            .add<SetMember>("SetMember", "Objects", "Keeps its object in a runtime set for as long as it is active.")
            .property<&SetMember::set>("set", {.help = "The set to be in.", .refers = Refers::Set, .setter = "moveTo"})
            .method<&SetMember::moveTo>("moveTo", {"set"}, "Leaves its set, and joins another.")
            .host<&SetMember::host>()
            .onEnable<&SetMember::join>()
            .onDisable<&SetMember::leave>();
    }
};

} // namespace cuewire::components

#pragma once

#include "cuewire/runtime/World.h"

namespace cuewire::components {

struct Logger {
    std::string prefix;
    Host host;

    void log(const Value& value) const { host.log(prefix + host.world().textOf(value)); }

    static void describe(Registry& registry)
    {
        registry.add<Logger>("Logger", "Events", "Writes values to the trace.")
            .property<&Logger::prefix>("prefix", {.help = "Starts each line."})
            .method<&Logger::log>("log", {"value"}, "Writes any value to the trace.")
            .host<&Logger::host>();
    }
};

} // namespace cuewire::components

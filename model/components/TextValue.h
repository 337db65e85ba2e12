#pragma once

#include "cuewire/components/Kept.h"

namespace cuewire::components {

struct TextValue : Kept<std::string> {
    Host host;

    void append(const Value& more) { set(value + host.world().textOf(more)); }

    static void describe(Registry& registry)
    {
        describeKept<TextValue>(registry, "TextValue", "Keeps a text, such as a name or the code typed so far.")
            .method<&TextValue::append>("append", {"value"}, "Adds any value to the end, as a label would show it.")
            .host<&TextValue::host>();
    }
};

} // namespace cuewire::components

#pragma once

#include "cuewire/core/Trimmed.h"
#include "cuewire/runtime/World.h"

namespace cuewire::components {

struct Tag {
    std::string tag;
    Host host;

    /// Whether an object passes a filter: tags with commas between them, or empty for every object.
    static bool passes(const Tag* ofObject, std::string_view filter)
    {
        if (trimmed(filter).empty())
            return true;
        const std::string_view own = ofObject && ofObject->host.isEnabled() ? trimmed(ofObject->tag) : "";
        while (!own.empty() && !filter.empty()) {
            const std::size_t end = std::min(filter.find(','), filter.size());
            if (trimmed(filter.substr(0, end)) == own)
                return true;
            filter.remove_prefix(std::min(end + 1, filter.size()));
        }
        return false;
    }

    static void describe(Registry& registry)
    {
        registry.add<Tag>("Tag", "Physics", "Says what kind of thing the object is, for trigger zones and bodies.")
            .property<&Tag::tag>("tag", {.help = "One word, such as player or wall."})
            .host<&Tag::host>();
    }
};

} // namespace cuewire::components

#pragma once

#include "cuewire/unity/Hooks.h"
#include "cuewire/unity/Sheet.h"

namespace cuewire::unity {

/// Where a persistent call hangs.
struct CallSite {
    Library& library;
    HookFinder& hooks;
    /// The file whose ids the call uses.
    Hierarchy& hierarchy;
    /// What its UnityEvent passes, if that is known.
    const std::optional<Signature>& passes;
    /// What a link there can read. Unknown for an output whose calls decide it.
    std::optional<ValueType> payload;
};

/// The link for a call, without its id. It takes two to switch a script that both listens and does more,
/// and to change a variable that has an event for that.
std::vector<Row> linksFor(const Yaml& call, const CallSite& site);

bool usesPayload(const Entry& link);

/// The ids of what one part of Unity's becomes, beside the entry with its own id.
Id listenerComponentOf(const Id& component);
Id componentOfObject(const Id& object);
Id standInFor(const Id& asset);

} // namespace cuewire::unity

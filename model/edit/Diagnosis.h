#pragma once

#include "cuewire/edit/LinkEdits.h"

namespace cuewire {

/// What lies behind a problem, told from the entry and not from the message.
struct Diagnosis {
    enum class Cause : std::uint8_t {
        Unknown,
        Ids,
        MissingEvent,
        MissingAsset,
        MissingBus,
        MissingTarget,
        MissingComponent,
        MissingMethod,
        Values,
        Property,
        ComponentType,
        CannotWake,
        Loop,
    };
    Cause cause = Cause::Unknown;
    /// What is missing or wrong, as it is written.
    std::string written = {};
    /// What else must be the same for one fix to suit two problems.
    std::string context = {};
    WiringPtr wiring = {};
    Node node = {};

    Address address() const { return wiring->addressOf(node); }
    const Entry& entry() const { return wiring->entryOf(node); }
    PlacedLink link() const { return {wiring, node.row}; }
    bool isLike(const Diagnosis& other) const
    {
        return cause == other.cause && written == other.written && context == other.context;
    }
};

Diagnosis diagnose(const Project& project, const Problem& problem);

} // namespace cuewire

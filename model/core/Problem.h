#pragma once

#include "cuewire/core/Address.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace cuewire {

enum class Severity : std::uint8_t { Error, Warning };

/// Users' scripts match on the names, so they never change.
struct Code {
    std::string_view name;
    Severity severity = Severity::Error;
    bool operator==(const Code&) const = default;
};

namespace code {
inline constexpr Code unreadable{"unreadable"};
inline constexpr Code syntax{"syntax"};
inline constexpr Code invalidValue{"invalid-value"};
inline constexpr Code newerFormat{"newer-format"};
inline constexpr Code tooLarge{"too-large"};
inline constexpr Code duplicateId{"duplicate-id"};
inline constexpr Code missingEvent{"missing-event"};
inline constexpr Code missingTarget{"missing-target"};
inline constexpr Code missingMethod{"missing-method"};
inline constexpr Code typeMismatch{"type-mismatch"};
inline constexpr Code parentCycle{"parent-cycle"};
inline constexpr Code unknownKey{"unknown-key", Severity::Warning};
inline constexpr Code unknownComponent{"unknown-component", Severity::Warning};
inline constexpr Code eventCycle{"event-cycle", Severity::Warning};
inline constexpr Code cannotWake{"cannot-wake", Severity::Warning};
inline constexpr Code unboundSlot{"unbound-slot"};
inline constexpr Code unreachableState{"unreachable-state", Severity::Warning};
inline constexpr Code shadowedTransition{"shadowed-transition", Severity::Warning};
inline constexpr Code eventlessLoop{"eventless-loop", Severity::Warning};
inline constexpr Code formerName{"former-name", Severity::Warning};
inline constexpr Code unknownMethod{"unknown-method", Severity::Warning};
inline constexpr Code script{"script"};
inline constexpr Code mergeConflict{"merge-conflict"};
inline constexpr Code neverRaised{"never-raised", Severity::Warning};
inline constexpr Code declarationDiffers{"declaration-differs", Severity::Warning};
inline constexpr Code missingFile{"missing-file", Severity::Warning};
// Only a run gives these.
inline constexpr Code overflow{"overflow"};
inline constexpr Code runaway{"runaway"};
inline constexpr Code queueFull{"queue-full"};
inline constexpr Code exception{"exception"};
} // namespace code

struct Problem {
    Code code;
    /// Whole sentences that a designer can act on.
    std::string message;
    /// Relative to the project, with forward slashes.
    std::string file = {};
    std::uint32_t line = 1;
    Address address = {};

    bool isError() const { return code.severity == Severity::Error; }
};

inline bool hasErrors(std::span<const Problem> problems)
{
    return std::ranges::any_of(problems, &Problem::isError);
}

} // namespace cuewire

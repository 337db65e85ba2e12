#pragma once

#include "cuewire/core/Problem.h"
#include "cuewire/schema/Entry.h"

#include <array>

namespace cuewire {

/// Every code that an entry's `ignore` can silence.
inline constexpr std::array warningCodes{code::unknownKey,    code::unknownComponent,   code::eventCycle,
                                         code::cannotWake,    code::unreachableState,   code::shadowedTransition,
                                         code::eventlessLoop, code::formerName,         code::unknownMethod,
                                         code::neverRaised,   code::declarationDiffers, code::missingFile};

/// An error is never silenced.
inline bool silences(const Entry& entry, const Code& code)
{
    return code.severity == Severity::Warning &&
           std::ranges::count(entry.data(Key::Ignore).items(), code.name, &Data::text) > 0;
}

} // namespace cuewire

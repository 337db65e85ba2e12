#include "cuewire/runtime/Handles.h"

#include <fmt/format.h>

namespace cuewire {

void requireFields(const ChannelInfo& event, const ValueType& wanted)
{
    const auto nameAndType = [](const StructField& field) { return std::tie(field.name, field.type); };
    if (!std::ranges::equal(event.payload.fields(), wanted.fields(), {}, nameAndType, nameAndType)) {
        throw Failure(code::typeMismatch, fmt::format("{} carries {}, but the game was built for {}. Build it again.",
                                                      event.name, event.payload.phrase(), wanted.phrase()));
    }
}

} // namespace cuewire

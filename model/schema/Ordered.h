#pragma once

#include "cuewire/core/Value.h"

namespace cuewire {

/// Whether a condition may compare it with < or >.
inline bool canBeOrdered(Type type)
{
    return type == Type::Int || type == Type::Float || type == Type::String || type == Type::Any;
}

} // namespace cuewire

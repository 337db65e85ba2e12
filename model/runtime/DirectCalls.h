#pragma once

#include "cuewire/runtime/Instance.h"

// Most links only call a method of one component, with a constant or the payload. Whatever runs links makes these calls
// without evaluating anything.

namespace cuewire {

inline const Binding::Method& boundMethod(const Binding& binding, const LinkRow& link)
{
    return binding.methods[static_cast<std::size_t>(link.method - link.aim.type->methods.data())];
}

/// What a direct link calls its method with, which is null if that takes nothing.
inline const Value* directArgumentOf(const Wiring& wiring, const LinkRow& link, const Value* payload)
{
    if (link.direct == LinkRow::Direct::WithPayload)
        return payload;
    return link.direct == LinkRow::Direct::WithConstant ? &wiring.operands[link.args.first].constant : nullptr;
}

inline bool canBeCalled(const ComponentState* component)
{
    return component && component->data && !component->object().destroyed;
}

} // namespace cuewire

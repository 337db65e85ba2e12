#pragma once

#include "cuewire/runtime/Instance.h"

// A listener's turn and each link in it (rules 4 and 9), for the current delivery. What fails is recorded, not thrown.

namespace cuewire {

void takeTurn(Engine& engine, Listener& listener);
void runLinks(Instance& instance, Rows links);

/// Records the exception being handled, for a listener whose one call a plan made directly.
void reportFailedTurn(Engine& engine, const Listener& listener);

inline const Binding::Method& boundMethod(const ComponentState& component, const LinkRow& link)
{
    return component.binding->methods[static_cast<std::size_t>(link.method - link.aim.type->methods.data())];
}

/// The property that the link sets, if that takes only some values.
const PropertyInfo* limitsToCheck(const LinkRow& link);

} // namespace cuewire

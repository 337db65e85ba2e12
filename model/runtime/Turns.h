#pragma once

#include "cuewire/runtime/Scope.h"

// A listener's turn and each link in it (rules 4 and 9), for the current delivery. What fails is recorded, not thrown.

namespace cuewire {

void takeTurn(Engine& engine, Listener& listener);
void runLinks(const Scope& scope, Rows links);
/// It must be enabled and sound.
void runLink(const Scope& scope, std::uint32_t row);
/// Runs the links on one of a component's outputs, unless it is disabled or destroyed.
void fireOutput(ComponentState& component, std::string_view output, const Value& payload);

/// Records the exception being handled, for a listener whose one call a plan made directly.
void reportFailedTurn(Engine& engine, const Listener& listener);

inline const Binding::Method& boundMethod(const ComponentState& component, const LinkRow& link)
{
    return component.binding->methods[static_cast<std::size_t>(link.method - link.aim.type->methods.data())];
}

/// The property that the link sets, if that takes only some values.
const PropertyInfo* limitsToCheck(const LinkRow& link);

} // namespace cuewire

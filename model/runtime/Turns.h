#pragma once

#include "cuewire/runtime/DirectCalls.h"
#include "cuewire/runtime/Scope.h"

// A listener's turn and each link in it (rules 4 and 9), for the current delivery. What fails is recorded, not thrown.

namespace cuewire {

void takeTurn(Engine& engine, Listener& listener);
void runLinks(const Scope& scope, Rows links);
/// It must be enabled and sound.
void runLink(const Scope& scope, std::uint32_t row);
/// Runs the links on one of a component's outputs, unless it is disabled or destroyed.
void fireOutput(ComponentState& component, std::string_view output, const Value& payload);

/// Records the exception being handled.
void reportFailedLink(const Scope& scope, std::uint32_t row);
/// The same, for a listener whose one call a plan made directly.
void reportFailedTurn(Engine& engine, const Listener& listener);

} // namespace cuewire

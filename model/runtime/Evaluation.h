#pragma once

#include "cuewire/runtime/Scope.h"

// Reads operands and conditions for the current delivery. What does not fit throws a Failure.

namespace cuewire {

/// Gives a value that lasts for the delivery, or one put in `scratch`. Null if it is read from a destroyed object.
const Value* evaluate(const Scope& scope, const Operand& operand, Value& scratch);

/// Records a skip if it does not hold.
bool holds(const Scope& scope, std::uint32_t condition, SkipReason reason, std::uint32_t row);
bool holdsQuietly(const Scope& scope, std::uint32_t condition);
/// Nothing for a component that could not be made.
std::optional<Value> propertyOf(const ComponentState& component, std::size_t property);

/// Null if the operand gives no object, or a destroyed one.
ObjectState* evaluateObject(const Scope& scope, std::uint32_t operand);
/// Throws a Failure if the object has none.
ComponentState& componentOf(const ObjectState& object, const ComponentType& type);

} // namespace cuewire

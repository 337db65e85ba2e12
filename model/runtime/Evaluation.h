#pragma once

#include "cuewire/runtime/Instance.h"

// Reads operands and conditions for the current delivery. What does not fit throws a Failure.

namespace cuewire {

/// Gives a value that lasts for the delivery, or one put in `scratch`. Null if it is read from a destroyed object.
const Value* evaluate(Instance& instance, const Operand& operand, Value& scratch);

/// Records a skip if it does not hold.
bool holds(Instance& instance, std::uint32_t condition, SkipReason reason, std::uint32_t row);

/// Null if the operand gives no object, or a destroyed one.
ObjectState* evaluateObject(Instance& instance, std::uint32_t operand);
/// Throws a Failure if the object has none.
ComponentState& componentOf(const ObjectState& object, const ComponentType& type);

} // namespace cuewire

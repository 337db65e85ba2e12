#pragma once

#include "cuewire/wiring/Compilation.h"

namespace cuewire {

struct TypedOperand {
    Operand operand;
    ValueType type;
};

// Each of these reports why it gives nothing.

/// A value of whatever type it has. `hint` only decides what a list of numbers is.
std::optional<TypedOperand> compileValue(Compilation& compilation, const Data& value, const ValueType& hint);
/// A value that must fit. `subject` starts the sentence about a mismatch, and is only called then.
std::optional<Operand> compileFitting(Compilation& compilation, const Data& value, const ValueType& wanted,
                                      const std::function<std::string()>& subject);
/// An id, or a value that gives an object.
std::optional<Operand> compileObject(Compilation& compilation, const Data& value);
/// The condition row for the node's `if`, which is noRow if it has none.
std::optional<std::uint32_t> compileIf(Compilation& compilation);
/// What a `target` and a `component` name together.
std::optional<Aim> compileTarget(Compilation& compilation, const Data& target, std::string_view componentType);

bool checkLimits(Compilation& compilation, const PropertyInfo& property, const Value& value);

Rows addOperands(Wiring& wiring, std::span<Operand> operands);
std::uint32_t addOperand(Wiring& wiring, Operand operand);

} // namespace cuewire

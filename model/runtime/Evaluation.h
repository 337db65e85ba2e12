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

struct Comparison {
    const Value* left;
    const Value* right;
    Condition::Test test;

    /// Throws a Failure if it asks for the order of values that have none.
    bool holds() const
    {
        const bool ofInts = left->type() == Type::Int && right->type() == Type::Int;
        const std::partial_ordering order =
            ofInts ? left->get<std::int64_t>() <=> right->get<std::int64_t>() : orderOfAny();
        switch (test) {
        case Condition::Test::Equal: return std::is_eq(order);
        case Condition::Test::NotEqual: return !std::is_eq(order);
        case Condition::Test::Less: return std::is_lt(order);
        case Condition::Test::LessOrEqual: return std::is_lteq(order);
        case Condition::Test::Greater: return std::is_gt(order);
        default: return std::is_gteq(order);
        }
    }
    std::partial_ordering orderOfAny() const;
};

/// For a condition that only compares constants, variables and the payload: where those stand.
std::optional<Comparison> comparisonAtHand(const Scope& scope, std::uint32_t condition, const Value& payload);

} // namespace cuewire

#include "cuewire/runtime/Actions.h"
#include "cuewire/runtime/Failure.h"

namespace cuewire {
namespace {

std::int64_t wholeResult(Action action, std::int64_t a, std::int64_t b)
{
    switch (action) {
    case Action::Add: return checkedSum(a, b);
    case Action::Subtract: return checkedDifference(a, b);
    case Action::Multiply: return checkedProduct(a, b);
    default: return checkedQuotient(a, b);
    }
}

double realResult(Action action, double a, double b)
{
    if (action == Action::Divide && b == 0)
        failWithDivisionByZero();
    double result = 0;
    switch (action) {
    case Action::Add: result = a + b; break;
    case Action::Subtract: result = a - b; break;
    case Action::Multiply: result = a * b; break;
    default: result = a / b;
    }
    if (!std::isfinite(result))
        failWithOverflow();
    return result;
}

/// A number applies to each axis alike.
Vector3 axesOf(const Value& value)
{
    if (const auto* flat = value.as<Vector2>())
        return {flat->x, flat->y, 0};
    if (const auto* number = value.as<double>())
        return {*number, *number, *number};
    return value.get<Vector3>();
}

Value arithmetic(Action action, const Value& value, const Value& by)
{
    if (value.type() == Type::Int)
        return wholeResult(action, value.get<std::int64_t>(), by.get<std::int64_t>());
    const Vector3 a = axesOf(value);
    const Vector3 b = axesOf(by);
    const Vector3 result{realResult(action, a.x, b.x), realResult(action, a.y, b.y), realResult(action, a.z, b.z)};
    if (value.type() == Type::Float)
        return result.x;
    return value.type() == Type::Vector2 ? Value(Vector2{result.x, result.y}) : Value(result);
}

} // namespace

Value changedValue(const Value& value, const Value& initial, Action action, std::span<const Value> args)
{
    switch (action) {
    case Action::SetVariable: return args[0];
    case Action::ResetVariable: return initial;
    case Action::Toggle: return !value.get<bool>();
    case Action::Clamp:
        if (std::is_lt(compare(value, args[0])))
            return args[0];
        return std::is_gt(compare(value, args[1])) ? args[1] : value;
    default: return arithmetic(action, value, args[0]);
    }
}

} // namespace cuewire

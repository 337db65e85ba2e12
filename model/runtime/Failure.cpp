#include "cuewire/runtime/Failure.h"

namespace cuewire {

void failWithOverflow()
{
    throw Failure(code::overflow, "The result is too large a number, so the value stays as it was.");
}

void failWithDivisionByZero()
{
    throw Failure(code::invalidValue, "It divides by zero, so the value stays as it was.");
}

std::int64_t checkedDifference(std::int64_t a, std::int64_t b)
{
    if (b < 0 ? a > INT64_MAX + b : a < INT64_MIN + b)
        failWithOverflow();
    return a - b;
}

std::int64_t checkedProduct(std::int64_t a, std::int64_t b)
{
    const auto product = static_cast<std::int64_t>(static_cast<std::uint64_t>(a) * static_cast<std::uint64_t>(b));
    if (b != 0 && checkedQuotient(product, b) != a)
        failWithOverflow();
    return product;
}

std::int64_t checkedQuotient(std::int64_t a, std::int64_t b)
{
    if (b == 0)
        failWithDivisionByZero();
    if (a == INT64_MIN && b == -1)
        failWithOverflow();
    return a / b;
}

} // namespace cuewire

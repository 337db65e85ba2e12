#pragma once

#include "cuewire/core/Problem.h"

#include <stdexcept>

namespace cuewire {

/// What a method throws to fail with a code of its own. The world records it, and the other responses still run.
class Failure : public std::runtime_error {
public:
    Failure(Code code, const std::string& message) : std::runtime_error(message), m_code(code) {}
    Code code() const { return m_code; }

private:
    Code m_code;
};

[[noreturn]] void failWithOverflow();
[[noreturn]] void failWithDivisionByZero();

// Whole-number arithmetic that fails with `overflow` where C++ would wrap.

inline std::int64_t checkedSum(std::int64_t a, std::int64_t b)
{
    const auto sum = static_cast<std::int64_t>(static_cast<std::uint64_t>(a) + static_cast<std::uint64_t>(b));
    if (((a ^ sum) & (b ^ sum)) < 0) [[unlikely]]
        failWithOverflow();
    return sum;
}
std::int64_t checkedDifference(std::int64_t a, std::int64_t b);
std::int64_t checkedProduct(std::int64_t a, std::int64_t b);
std::int64_t checkedQuotient(std::int64_t a, std::int64_t b);

} // namespace cuewire

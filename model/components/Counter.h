#pragma once

#include "cuewire/components/Kept.h"

namespace cuewire::components {

struct Counter : Kept<std::int64_t> {
    void add(std::int64_t amount) { set(checkedSum(value, amount)); }
    void subtract(std::int64_t amount) { set(checkedDifference(value, amount)); }
    void multiply(std::int64_t factor) { set(checkedProduct(value, factor)); }
    void divide(std::int64_t divisor) { set(checkedQuotient(value, divisor)); }
    void clamp(std::int64_t lowest, std::int64_t highest) { set(value < lowest ? lowest : std::min(value, highest)); }

    static void describe(Registry& registry)
    {
        describeKept<Counter>(registry, "Counter", "Keeps a whole number, such as a score or one enemy's health.")
            .method<&Counter::add>("add", {"amount"}, "Adds to the count.")
            .method<&Counter::subtract>("subtract", {"amount"}, "Takes from the count.")
            .method<&Counter::multiply>("multiply", {"factor"}, "Multiplies the count.")
            .method<&Counter::divide>("divide", {"divisor"}, "Divides the count, rounding towards zero.")
            .method<&Counter::clamp>("clamp", {"lowest", "highest"}, "Brings the count within a range.");
    }
};

} // namespace cuewire::components

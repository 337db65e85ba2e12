#pragma once

#include "cuewire/runtime/World.h"

namespace cuewire::components {

struct Counter {
    std::int64_t value = 0;
    Output<std::int64_t> changed;

    void set(std::int64_t next)
    {
        if (std::exchange(value, next) != next)
            changed(next);
    }
    void add(std::int64_t amount) { set(checkedSum(value, amount)); }
    void subtract(std::int64_t amount) { set(checkedDifference(value, amount)); }
    void reset() { set(m_start); }
    void rememberStart() { m_start = value; }

    static void describe(Registry& registry)
    {
        registry.add<Counter>("Counter", "Values", "Keeps a whole number, such as a score or one enemy's health.")
            .property<&Counter::value>("value", {.help = "The count.", .setter = "set"})
            .method<&Counter::add>("add", {"amount"}, "Adds to the count.")
            .method<&Counter::subtract>("subtract", {"amount"}, "Takes from the count.")
            .method<&Counter::set>("set", {"value"}, "Replaces the count.")
            .method<&Counter::reset>("reset", {}, "Puts back the count that it began with.")
            .output<&Counter::changed>("changed", "The count has a new value, which is the payload.")
            .onCreate<&Counter::rememberStart>();
    }

private:
    std::int64_t m_start = 0;
};

} // namespace cuewire::components

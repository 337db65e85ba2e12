#pragma once

#include "cuewire/components/Kept.h"

namespace cuewire::components {

struct Decimal : Kept<double> {
    void add(double amount) { setResult(value + amount); }
    void subtract(double amount) { setResult(value - amount); }
    void multiply(double factor) { setResult(value * factor); }
    void divide(double divisor)
    {
        if (divisor == 0)
            failWithDivisionByZero();
        setResult(value / divisor);
    }
    void clamp(double lowest, double highest) { set(value < lowest ? lowest : std::min(value, highest)); }

    static void describe(Registry& registry)
    {
        describeKept<Decimal>(registry, "Decimal", "Keeps a decimal number, such as one car's fuel.")
            .method<&Decimal::add>("add", {"amount"}, "Adds to the number.")
            .method<&Decimal::subtract>("subtract", {"amount"}, "Takes from the number.")
            .method<&Decimal::multiply>("multiply", {"factor"}, "Multiplies the number.")
            .method<&Decimal::divide>("divide", {"divisor"}, "Divides the number.")
            .method<&Decimal::clamp>("clamp", {"lowest", "highest"}, "Brings the number within a range.");
    }

private:
    void setResult(double result)
    {
        if (!std::isfinite(result))
            failWithOverflow();
        set(result);
    }
};

} // namespace cuewire::components

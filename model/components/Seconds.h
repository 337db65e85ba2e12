#pragma once

#include <cmath>

namespace cuewire::components {

/// The least that a designer can give as a length of time.
inline constexpr double shortestSeconds = 0.001;

/// Allows for the rounding in a sum of steps, so that half a second is 30 steps here as it is for a delay.
inline bool hasReached(double elapsed, double seconds)
{
    return elapsed + 1e-9 >= seconds;
}

/// What carries over into the next round of something that repeats. Whole rounds that one step skipped are dropped.
inline double carriedOver(double elapsed, double round)
{
    return elapsed > round ? std::fmod(elapsed - round, round) : 0;
}

} // namespace cuewire::components

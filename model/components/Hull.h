#pragma once

#include "cuewire/core/Geometry.h"

#include <algorithm>
#include <optional>

namespace cuewire::components {

/// An upright rectangle on the stage.
struct Bounds {
    Vector2 low;
    Vector2 high;

    bool overlaps(const Bounds& other) const
    {
        return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y && other.low.y <= high.y;
    }
    Bounds united(const Bounds& other) const
    {
        return {{std::min(low.x, other.low.x), std::min(low.y, other.low.y)},
                {std::max(high.x, other.high.x), std::max(high.y, other.high.y)}};
    }
    Bounds grown(double by) const { return {low - Vector2{by, by}, high + Vector2{by, by}}; }
    bool isFinite() const { return std::isfinite(low.x + low.y + high.x + high.y); }
};

/// How far apart two hulls are; less than 0 if they overlap. The normal points from the other towards this one.
struct Gap {
    double distance = 0;
    Vector2 normal;
};

/// Where a moving hull first meets another.
struct Contact {
    /// Of the whole move.
    double fraction = 0;
    Gap gap;
};

/// An upright box with a rim of `radius`. A plain box and a circle are both one, and so is the sum of any two.
struct Hull {
    /// Hulls meet only once they are this far into each other, so that one slides over the seam between two others.
    static constexpr double slack = 0.001;

    Vector2 center;
    Vector2 half;
    double radius = 0;

    /// A circle is as wide as `size`. A turned box becomes the upright one around it.
    static Hull placed(bool isCircle, Vector2 size, const Pose& pose);

    Hull at(Vector2 place) const { return {place, half, radius}; }
    Bounds bounds() const { return Bounds{center - half, center + half}.grown(radius); }
    Gap gapTo(const Hull& other) const;
    /// Nothing if it misses, or if the two are well into each other from the start.
    std::optional<Contact> sweep(Vector2 move, const Hull& other) const;
};

} // namespace cuewire::components

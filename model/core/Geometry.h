#pragma once

#include <cmath>
#include <numbers>

namespace cuewire {

struct Vector2 {
    double x = 0;
    double y = 0;

    double length() const { return std::hypot(x, y); }
    double dot(Vector2 other) const { return x * other.x + y * other.y; }
    Vector2 rotated(double degrees) const
    {
        if (degrees == 0)
            return *this;
        const double radians = degrees * std::numbers::pi / 180;
        return {x * std::cos(radians) - y * std::sin(radians), x * std::sin(radians) + y * std::cos(radians)};
    }
    Vector2 operator+(Vector2 other) const { return {x + other.x, y + other.y}; }
    Vector2 operator-(Vector2 other) const { return {x - other.x, y - other.y}; }
    Vector2 operator*(double factor) const { return {x * factor, y * factor}; }
    bool operator==(const Vector2&) const = default;
};

struct Vector3 {
    double x = 0;
    double y = 0;
    double z = 0;
    bool operator==(const Vector3&) const = default;
};

/// Where an object stands. The stage's origin is its centre, y points down and angles are clockwise degrees.
struct Pose {
    Vector2 position;
    double rotation = 0;
    double scale = 1;

    Vector2 toStage(Vector2 local) const { return position + (local * scale).rotated(rotation); }
    Vector2 toLocal(Vector2 onStage) const
    {
        return (onStage - position).rotated(-rotation) * (scale == 0 ? 1 : 1 / scale);
    }
    Pose then(const Pose& child) const
    {
        return {toStage(child.position), rotation + child.rotation, scale * child.scale};
    }
};

} // namespace cuewire

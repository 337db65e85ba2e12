#include "cuewire/components/Hull.h"

namespace cuewire::components {

Hull Hull::placed(bool isCircle, Vector2 size, const Pose& pose)
{
    const Vector2 half = size * (pose.scale / 2);
    if (isCircle)
        return {pose.position, {}, std::abs(half.x)};
    const Vector2 across = Vector2{half.x, 0}.rotated(pose.rotation);
    const Vector2 down = Vector2{0, half.y}.rotated(pose.rotation);
    return {pose.position, {std::abs(across.x) + std::abs(down.x), std::abs(across.y) + std::abs(down.y)}};
}

Gap Hull::gapTo(const Hull& other) const
{
    const Vector2 apart = center - other.center;
    const Vector2 side{apart.x < 0 ? -1.0 : 1.0, apart.y < 0 ? -1.0 : 1.0};
    const Vector2 beyond = Vector2{std::abs(apart.x), std::abs(apart.y)} - half - other.half;
    const double rim = radius + other.radius;
    if (beyond.x > 0 && beyond.y > 0) {
        const double toCorner = std::sqrt(beyond.dot(beyond));
        return {toCorner - rim, {side.x * beyond.x / toCorner, side.y * beyond.y / toCorner}};
    }
    return beyond.x > beyond.y ? Gap{beyond.x - rim, {side.x, 0}} : Gap{beyond.y - rim, {0, side.y}};
}

// Along a line the gap is convex, so Newton's method never steps past the first contact, however fast the move.
std::optional<Contact> Hull::sweep(Vector2 move, const Hull& other) const
{
    constexpr int mostRounds = 32;
    double fraction = 0;
    for (int round = 0; round < mostRounds && fraction <= 1; ++round) {
        const Gap gap = at(center + move * fraction).gapTo(other);
        const double closing = -gap.normal.dot(move);
        if (closing <= 0 || gap.distance < -2 * slack)
            break;
        if (gap.distance <= -0.99 * slack)
            return Contact{fraction, gap};
        fraction += (gap.distance + slack) / closing;
    }
    return std::nullopt;
}

} // namespace cuewire::components

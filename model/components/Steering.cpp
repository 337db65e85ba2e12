#include "cuewire/components/Steering.h"

#include "cuewire/components/Body.h"
#include "cuewire/components/Transform.h"

namespace cuewire::components {

void shiftOnStage(const Host& host, Vector2 by)
{
    const World& world = host.world();
    if (auto* transform = world.component<Transform>(host.object())) {
        const Pose parent = world.poseOnStage(world.parentOf(host.object()));
        transform->move(Pose{{}, parent.rotation, parent.scale}.toLocal(by));
    }
}

void Steering::keep(Keeper& keeper)
{
    Axes axes = m_driven.value_or(Axes());
    bool driving = isDriving();
    keeper("driving", driving);
    keeper("horizontal", axes.horizontal);
    keeper("vertical", axes.vertical);
    m_driven = driving ? std::optional(axes) : std::nullopt;
}

void Steering::drive(const Host& host, Axes axes, Vector2 velocity, double seconds)
{
    m_driven = axes;
    Body* body = host.world().component<Body>(host.object());
    if (body && body->host.isEnabled())
        body->velocity = body->velocity - axes.keep(body->velocity) + axes.keep(velocity);
    else
        shiftOnStage(host, axes.keep(velocity) * seconds);
}

bool Steering::approach(const Host& host, Axes axes, Vector2 place, double distance, double speed, double seconds)
{
    constexpr double nearEnough = 0.01;
    const Vector2 way = axes.keep(place - host.world().poseOnStage(host.object()).position);
    const double toGo = way.length() - distance;
    if (toGo < nearEnough) {
        release(host);
        return false;
    }
    drive(host, axes, way * (std::min(speed, toGo / seconds) / way.length()), seconds);
    return true;
}

void Steering::release(const Host& host)
{
    if (m_driven)
        drive(host, *m_driven, {}, 0);
    m_driven.reset();
}

} // namespace cuewire::components

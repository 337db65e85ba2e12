#include "cuewire/components/Spawner.h"

#include "cuewire/components/Body.h"
#include "cuewire/components/Seconds.h"
#include "cuewire/components/Transform.h"

namespace cuewire::components {

void Spawner::spawn() const
{
    spawnFrom(host.world().poseOnStage(host.object()));
}

void Spawner::spawnAt(Vector2 place) const
{
    Pose pose = host.world().poseOnStage(host.object());
    pose.position = place;
    spawnFrom(pose);
}

void Spawner::start()
{
    running = true;
    // A click in a pause menu must not go off when the game resumes.
    m_owed = host.isRunning() && host.world().timeScale() > 0;
}

void Spawner::update(double seconds)
{
    const bool wasWaiting = !hasReached(0, m_wait);
    m_wait = wasWaiting ? m_wait - seconds : 0;
    if (!hasReached(0, m_wait) || !(running || m_owed))
        return;
    m_owed = false;
    m_wait = std::max(m_wait + interval, 0.0);
    spawn();
}

void Spawner::spawnFrom(const Pose& pose) const
{
    if (prefab.empty())
        throw Failure(code::missingTarget, "The Spawner has no prefab. Choose one.");
    World& world = host.world();
    for (std::int64_t number = 0; number < count && world.exists(host.object()); ++number) {
        const Vector2 offset =
            area == Vector2() ? area : Vector2{area.x * world.random(-0.5, 0.5), area.y * world.random(-0.5, 0.5)};
        const ObjectRef object = world.spawn(prefab, pose.toStage(offset), {}, host.object());
        const double angle = pose.rotation + angleOf(number);
        if (auto* transform = world.component<Transform>(object))
            transform->rotate(angle);
        if (auto* body = world.component<Body>(object); body && speed > 0)
            body->launch(angle, speed);
        spawned(object);
    }
}

/// Each takes the middle of an equal slice of the spread, so that a full circle has no two alike.
double Spawner::angleOf(std::int64_t number) const
{
    if (count == 1)
        return spread == 0 ? 0 : spread * host.world().random(-0.5, 0.5);
    return spread * ((static_cast<double>(number) + 0.5) / static_cast<double>(count) - 0.5);
}

void Spawner::describe(Registry& registry)
{
    using S = Spawner;
    registry.add<S>("Spawner", "Objects", "Makes instances of a prefab where its object stands, turned as it is.")
        .property<&S::prefab>("prefab", {.help = "What it makes.", .refers = Refers::Prefab})
        .property<&S::count>("count", {.help = "How many at a time.", .minimum = 1, .maximum = 10000})
        .property<&S::area>("area", {.help = "Each appears at random within this width and height."})
        .property<&S::speed>("speed",
                             {.help = "Launches each one's Body towards the spawner's right-hand side.", .minimum = 0})
        .property<&S::spread>(
            "spread", {.help = "Several fan out evenly over this many degrees; a single one strays within them.",
                       .minimum = 0,
                       .maximum = 360})
        .property<&S::interval>("interval",
                                {.help = "The seconds between spawns while it runs.", .minimum = shortestSeconds})
        .property<&S::running>("running", {.help = "Whether it keeps spawning."})
        .method<&S::spawn>("spawn", {}, "Spawns now.")
        .method<&S::spawnAt>("spawnAt", {"place"}, "Spawns now, at a place on the stage.")
        .method<&S::start>("start", {}, "Spawns as soon as the interval allows, and keeps on. For holding a trigger.")
        .method<&S::stop>("stop", {}, "Stops spawning.")
        .output<&S::spawned>("spawned", "It made an instance, which is the payload.")
        .host<&S::host>()
        .onUpdate<&S::update>()
        .saves<&S::keep>();
}

} // namespace cuewire::components

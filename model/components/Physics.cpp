#include "cuewire/components/Physics.h"

#include "cuewire/components/Steering.h"
#include "cuewire/components/Transform.h"

namespace cuewire::components {

namespace {

/// The direction in which a bat sends a ball: from its long side, and more aslant towards its ends.
Vector2 directionOffBat(const Hull& bat, double curve, Vector2 ball)
{
    const Vector2 along = bat.half.y >= bat.half.x ? Vector2{0, 1} : Vector2{1, 0};
    const Vector2 across{along.y, along.x};
    const Vector2 offset = ball - bat.center;
    const double halfLength = std::max(bat.half.dot(along) + bat.radius, Hull::slack);
    const Vector2 slant = Vector2{1, 0}.rotated(curve * std::clamp(offset.dot(along) / halfLength, -1.0, 1.0));
    return across * std::copysign(slant.x, offset.dot(across)) + along * slant.y;
}

bool isInside(const Hull& body, const Hull& zone)
{
    return body.gapTo(zone).distance < -Hull::slack / 2;
}

/// The way is taken as seen from the zone, which itself moved by `carried` to where it is now.
bool crosses(const Hull& body, std::span<const Vector2> way, const Hull& zone, Vector2 carried)
{
    Vector2 from = way.front() + carried;
    if (isInside(body.at(from), zone))
        return true;
    const std::size_t legs = std::max<std::size_t>(way.size() - 1, 1);
    for (std::size_t leg = 1; leg <= legs; ++leg) {
        const double toCome = 1 - static_cast<double>(leg) / static_cast<double>(legs);
        const Vector2 to = way[std::min(leg, way.size() - 1)] + carried * toCome;
        if (body.at(from).sweep(to - from, zone))
            return true;
        from = to;
    }
    return false;
}

} // namespace

void Physics::add(Body& body)
{
    body.touching.clear();
    if (std::exchange(body.enlisted, true))
        return;
    body.turn = ++m_turns;
    m_bodies.push_back({body.host.object(), &body});
}

void Physics::add(TriggerZone& zone)
{
    if (std::exchange(zone.enlisted, true))
        return;
    zone.turn = ++m_turns;
    m_zones.push_back({zone.host.object(), &zone});
}

void Physics::keepTurn(Keeper& keeper, std::int64_t& turn)
{
    keeper("turn", turn);
    m_turns = std::max(m_turns, std::min<std::int64_t>(turn, INT64_MAX / 2));
    m_outOfTurn = m_outOfTurn || keeper.isRestoring();
}

template <class Component>
void Physics::dropStopped(std::vector<Enlisted<Component>>& list)
{
    std::erase_if(list, [&](const Enlisted<Component>& each) {
        if (!m_world.exists(each.object))
            return true;
        if (each.component->host.isRunning())
            return false;
        each.component->enlisted = false;
        each.component->dueSeconds = 0;
        return true;
    });
}

void Physics::update()
{
    dropStopped(m_bodies);
    dropStopped(m_zones);
    if (std::exchange(m_outOfTurn, false)) {
        const auto turnOf = [](const auto& each) { return each.component->turn; };
        std::ranges::stable_sort(m_bodies, {}, turnOf);
        std::ranges::stable_sort(m_zones, {}, turnOf);
    }
    gatherMovers();
    m_hits.clear();
    for (Mover& mover : m_movers)
        move(mover);
    const auto visits = findVisits();

    for (const auto& [mover, struck] : m_hits) {
        if (!mover->host.isRunning())
            continue;
        // The struck one first, while a projectile that destroys itself is still there to be read.
        if (struck->host.isRunning())
            struck->hit(mover->host.object());
        if (mover->host.isRunning())
            mover->hit(struck->host.object());
    }
    for (std::size_t i = 0; i < visits.size(); ++i) {
        if (TriggerZone& zone = *m_zones[i].component; std::exchange(zone.dueSeconds, 0) > 0)
            zone.receive(visits[i]);
    }
}

void Physics::gatherMovers()
{
    m_movers.clear();
    std::vector<BoundsTree::Item> solids;
    for (const auto& [object, body] : m_bodies) {
        const double seconds = std::exchange(body->dueSeconds, 0);
        const Hull hull = Hull::placed(body->shape == "circle", body->size, m_world.poseOnStage(object));
        body->accelerate(seconds);
        body->moved = {};
        // Wide enough to hold it wherever it ends up, so that the tree lasts the step.
        if (body->solid)
            solids.push_back({hull.bounds().grown(body->velocity.length() * seconds), m_movers.size()});
        m_movers.push_back({object, body, m_world.component<Tag>(object), hull, seconds, {hull.center}});
    }
    m_solids.build(std::move(solids));
}

void Physics::move(Mover& mover)
{
    Body& body = *mover.body;
    if (mover.seconds == 0)
        return;
    m_touchedBefore.swap(body.touching);
    body.touching.clear();
    if (body.velocity == Vector2() || !std::isfinite(body.velocity.dot(body.velocity)) ||
        !m_world.component<Transform>(mover.object))
        return;

    pushOut(mover);
    for (double seconds = mover.seconds; mover.legs < mostBounces;) {
        const auto obstacle = advance(mover, body.velocity * seconds);
        mover.way.at(++mover.legs) = mover.hull.center;
        if (!obstacle)
            break;
        collide(mover, *obstacle->mover, obstacle->contact.gap.normal);
        seconds *= 1 - obstacle->contact.fraction;
    }
    body.moved = mover.hull.center - mover.way[0];
    shiftOnStage(body.host, body.moved);
}

/// Out of what has appeared on it, or has moved onto it without being blocked by it.
void Physics::pushOut(Mover& mover)
{
    if (mover.body->ghost)
        return;
    Mover* deepest = nullptr;
    Gap overlap{-2 * Hull::slack, {}};
    for (const std::size_t number : m_solids.overlapping(mover.hull.bounds())) {
        Mover& other = m_movers[number];
        const Gap gap = mover.hull.gapTo(other.hull);
        if (gap.distance < overlap.distance && isBlocked(mover, other)) {
            deepest = &other;
            overlap = gap;
        }
    }
    if (deepest) {
        advance(mover, overlap.normal * -overlap.distance);
        collide(mover, *deepest, overlap.normal);
    }
}

/// Goes as far as it can, and gives what stopped it.
std::optional<Physics::Obstacle> Physics::advance(Mover& mover, Vector2 by)
{
    Hull& hull = mover.hull;
    std::optional<Obstacle> first;
    if (!mover.body->ghost) {
        for (const std::size_t number :
             m_solids.overlapping(hull.bounds().united(hull.at(hull.center + by).bounds()))) {
            Mover& other = m_movers[number];
            const auto contact = hull.sweep(by, other.hull);
            if (contact && (!first || contact->fraction < first->contact.fraction) && isBlocked(mover, other))
                first = {&other, *contact};
        }
    }
    if (first)
        by = by * first->contact.fraction - first->contact.gap.normal * first->contact.gap.distance;
    hull.center = hull.center + by;
    return first;
}

void Physics::collide(Mover& mover, Mover& struck, Vector2 normal)
{
    Body& body = *mover.body;
    const double closing = -body.velocity.dot(normal);
    if (closing > 0 && struck.body->curve > 0 && body.bounce > 0) {
        body.velocity = directionOffBat(struck.hull, struck.body->curve, mover.hull.center) *
                        (body.velocity.length() * body.bounce);
    } else if (closing > 0) {
        body.push(normal * (closing * (1 + body.bounce)));
    }

    const auto has = [](const std::vector<ObjectRef>& list, ObjectRef object) {
        return std::ranges::count(list, object) > 0;
    };
    if (has(body.touching, struck.object))
        return;
    body.touching.push_back(struck.object);
    if (!has(m_touchedBefore, struck.object) && !has(struck.body->touching, mover.object))
        m_hits.push_back({&body, struck.body});
}

bool Physics::isBlocked(const Mover& mover, const Mover& by) const
{
    return Tag::passes(by.tag, mover.body->blockedBy) && !areNested(mover.object, by.object);
}

/// Whether they are the same object, or one is inside the other.
bool Physics::areNested(ObjectRef a, ObjectRef b) const
{
    if (a.instance != b.instance)
        return false;
    // A parent comes before its children.
    ObjectRef inner = std::max(a, b);
    const ObjectRef outer = std::min(a, b);
    while (inner > outer)
        inner = m_world.parentOf(inner);
    return inner == outer;
}

/// For each zone, in the order of the bodies.
std::vector<std::vector<TriggerZone::Visit>> Physics::findVisits()
{
    std::vector<std::vector<TriggerZone::Visit>> visits(m_zones.size());
    if (m_zones.empty())
        return visits;
    std::vector<std::pair<Hull, Vector2>> places;
    std::vector<BoundsTree::Item> items;
    for (const auto& [object, zone] : m_zones) {
        const Hull hull = Hull::placed(zone->shape == "circle", zone->size, m_world.poseOnStage(object));
        const Vector2 carried = carriedBy(object);
        items.push_back({hull.bounds().united(hull.at(hull.center - carried).bounds()), places.size()});
        places.emplace_back(hull, carried);
    }
    m_zoneTree.build(std::move(items));

    for (const Mover& mover : m_movers) {
        const std::span way(mover.way.data(), mover.legs + 1);
        Bounds swept = mover.hull.bounds();
        for (const Vector2 place : way)
            swept = swept.united(mover.hull.at(place).bounds());
        for (const std::size_t number : m_zoneTree.overlapping(swept)) {
            const auto& [hull, carried] = places[number];
            const auto& [object, zone] = m_zones[number];
            if (!Tag::passes(mover.tag, zone->tags) || areNested(mover.object, object))
                continue;
            if (const bool stayed = isInside(mover.hull, hull); stayed || crosses(mover.hull, way, hull, carried))
                visits[number].push_back({mover.object, stayed});
        }
    }
    return visits;
}

/// How far its own body and its ancestors' have taken an object in this step.
Vector2 Physics::carriedBy(ObjectRef object) const
{
    Vector2 total;
    for (; object; object = m_world.parentOf(object)) {
        if (const Body* body = m_world.component<Body>(object); body && body->enlisted)
            total = total + body->moved;
    }
    return total;
}

} // namespace cuewire::components

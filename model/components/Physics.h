#pragma once

#include "cuewire/components/Body.h"
#include "cuewire/components/BoundsTree.h"
#include "cuewire/components/Tag.h"
#include "cuewire/components/TriggerZone.h"

#include <array>

namespace cuewire::components {

/// The service that moves bodies and tells trigger zones of them.
///
/// Bodies move one at a time, in the order that they were enabled, each sweeping its whole way against the others. No
/// response runs until all have moved.
class Physics {
public:
    explicit Physics(World& world) : m_world(world) {}

    /// They stay until they stop running.
    void add(Body& body);
    void add(TriggerZone& zone);
    /// So that a restored game moves them in the same order.
    void keepTurn(Keeper& keeper, std::int64_t& turn);
    void update();

private:
    /// The object tells whether the pointer still holds.
    template <class Component>
    struct Enlisted {
        ObjectRef object;
        Component* component;
    };

    static constexpr std::size_t mostBounces = 4;

    /// A body during one step.
    struct Mover {
        ObjectRef object;
        Body* body = nullptr;
        const Tag* tag = nullptr;
        Hull hull;
        double seconds = 0;
        /// Where it started, then the end of each leg of its way.
        std::array<Vector2, mostBounces + 1> way = {};
        std::size_t legs = 0;
    };
    struct Obstacle {
        Mover* mover = nullptr;
        Contact contact;
    };
    struct Hit {
        Body* mover;
        Body* struck;
    };

    template <class Component>
    void dropStopped(std::vector<Enlisted<Component>>& list);
    void gatherMovers();
    void move(Mover& mover);
    void pushOut(Mover& mover);
    std::optional<Obstacle> advance(Mover& mover, Vector2 by);
    void collide(Mover& mover, Mover& struck, Vector2 normal);
    bool isBlocked(const Mover& mover, const Mover& by) const;
    bool areNested(ObjectRef a, ObjectRef b) const;
    std::vector<std::vector<TriggerZone::Visit>> findVisits();
    Vector2 carriedBy(ObjectRef object) const;

    World& m_world;
    std::int64_t m_turns = 0;
    bool m_outOfTurn = false;
    std::vector<Enlisted<Body>> m_bodies;
    std::vector<Enlisted<TriggerZone>> m_zones;

    std::vector<Mover> m_movers;
    BoundsTree m_solids;
    BoundsTree m_zoneTree;
    std::vector<Hit> m_hits;
    std::vector<ObjectRef> m_touchedBefore;
};

} // namespace cuewire::components

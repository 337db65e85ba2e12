#include "Measure.h"
#include "QtPeer.h"

namespace cuewire::bench {
namespace {

test::Files listeningUnit()
{
    return unitFiles(test::hears("hit", test::calls("r", "top-gauge", "add", test::payload)));
}

struct Registered {
    std::shared_ptr<World> world = start({});
    IntGameEvent hit = world->event<std::int64_t>("hit");
    std::vector<Gauge> gauges;
    std::vector<Connection> connections;

    explicit Registered(int count) : gauges(count)
    {
        for (Gauge& gauge : gauges)
            connections.push_back(hit.registerListener<&Gauge::add>(gauge));
        hit.raise(1);
    }
};

void addListeners(int count)
{
    const Work again{"unregister and register", count};
    measure(again, [=] {
        return [all = Registered(count)]() mutable {
            for (std::size_t i = 0; i < all.gauges.size(); ++i) {
                all.connections[i].disconnect();
                all.connections[i] = all.hit.registerListener<&Gauge::add>(all.gauges[i]);
            }
        };
    });
    const Work switching{"switch a listener off and on", count};
    // Qt cannot switch one connection, so it is measured by the nearest that it has.
    for (const Work& work : {again, switching}) {
        measure(work.by("Qt"), [=] {
            auto peer = std::make_unique<QtPeer>(count);
            std::vector<QMetaObject::Connection> connections(count);
            return [peer = std::move(peer), connections]() mutable {
                for (std::size_t i = 0; i < connections.size(); ++i) {
                    QObject::disconnect(connections[i]);
                    connections[i] = peer->connect<&Gauge::add>(i);
                }
            };
        });
    }
    measure(switching, [=] {
        return [all = Registered(count)] {
            for (const Connection& connection : all.connections) {
                connection.setEnabled(false);
                connection.setEnabled(true);
            }
        };
    });
    measure({"one method on each object", count}, [=] {
        const auto world = start(units(count), unitFiles({}));
        return [world, hit = world->event<std::int64_t>("hit"), all = world->findAll("/*"), gauge = Gauge()]() mutable {
            for (const ObjectRef unit : all)
                hit.registerListener<&Gauge::add>(gauge, {.on = unit});
            hit.unregisterListener<&Gauge::add>(gauge);
        };
    });
}

void addForEachUnit(const Work& work, void (*change)(World&, ObjectRef))
{
    measure(work, [=] {
        const auto world = start(units(work.size), listeningUnit());
        return [world, change, all = world->findAll("/*")] {
            for (const ObjectRef unit : all)
                change(*world, unit);
        };
    });
}

void addObjects(int count)
{
    addForEachUnit({"switch an object off and on", count}, [](World& world, ObjectRef unit) {
        world.setActive(unit, false);
        world.setActive(unit, true);
    });
    addForEachUnit({"set: add and remove", count}, [](World& world, ObjectRef unit) {
        world.removeFromSet("enemies", unit);
        world.addToSet("enemies", unit);
    });
    measure({"spawn, raise and destroy", count}, [=] {
        const auto world = start({}, listeningUnit());
        return [world, hit = world->event<std::int64_t>("hit"), all = std::vector<ObjectRef>(count)]() mutable {
            for (ObjectRef& unit : all)
                unit = world->spawn("Unit");
            hit.raise(1);
            for (const ObjectRef unit : all)
                world->destroy(unit);
            world->step();
        };
    });
    measure({"replace one unit, raise and step", count, 1}, [=] {
        const auto world = start({}, listeningUnit());
        std::deque<ObjectRef> all(count);
        for (ObjectRef& unit : all)
            unit = world->spawn("Unit");
        return [world, hit = world->event<std::int64_t>("hit"), all]() mutable {
            world->destroy(all.front());
            all.pop_front();
            all.push_back(world->spawn("Unit"));
            hit.raise(1);
            world->step();
        };
    });
    measure({"unload and load a scene", count}, [=] {
        return [world = start(units(count), listeningUnit())] {
            world->unloadScene("main");
            world->step();
            world->loadScene("main");
        };
    });
}

} // namespace

void addComingAndGoing()
{
    for (const auto add : {addListeners, addObjects}) {
        add(10);
        add(10'000);
    }
}

} // namespace cuewire::bench

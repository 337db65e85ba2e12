#include "EnttPeer.h"
#include "Game.h"
#include "Measure.h"

#include <fmt/format.h>

namespace cuewire::bench {
namespace {

using test::calls;
using test::hears;
using test::payload;

std::string addsOnHit(std::string_view keys = {})
{
    return hears("hit", calls("r", "top-gauge", "add", payload), keys);
}

/// Raises Hit once to so many units, and then runs a step if asked.
void addBroadcast(const Work& work, const std::string& listeners, bool steps = false)
{
    measure(work, [=] {
        const auto world = start(units(work.size), unitFiles(listeners));
        return [world, steps, hit = world->event<std::int64_t>("hit")] {
            hit.raise(1);
            if (steps)
                world->step();
        };
    });
}

void addValues(int count)
{
    measure({"struct payload", count}, [=] {
        const auto world =
            start(units(count),
                  unitFiles(hears("damage", calls("r", "top-gauge", "add", "{'from': 'payload', 'field': 'amount'}"))));
        return [world, damage = world->event<Struct>("damage"),
                value = Struct{{{"amount", 1}, {"victim", ObjectRef()}}}] { damage.raise(value); };
    });
    measure({"C++ struct by type", count}, [=] {
        const auto world = start({});
        auto& gauges = world->service<std::vector<Gauge>>();
        gauges.resize(count);
        const auto event = world->event<Gauge>();
        for (Gauge& gauge : gauges)
            event.registerListener([&gauge](const Gauge& heard) { gauge.add(heard.total); });
        return [world, event] { event.raise(Gauge{1}); };
    });
    addBroadcast({"condition", count}, addsOnHit("'if': [{'left': {'from': 'payload'}, 'op': '>', 'right': 0}]"));
    addBroadcast({"two responses", count},
                 hears("hit", calls("r", "top-gauge", "add", payload) + calls("s", "top-gauge", "flip", "3")));
    measure({"call another object", count}, [=] {
        std::string objects = gaugeObject("hud", {});
        for (int i = 0; i < count; ++i)
            objects += gaugeObject(fmt::format("o{}", i),
                                   hears("hit", calls(fmt::format("r{}", i), "hud-gauge", "add", payload)));
        const auto world = start(objects);
        return [world, hit = world->event<std::int64_t>("hit")] { hit.raise(1); };
    });
    addBroadcast({"raise another event", count}, hears("hit", test::raises("r", "ping")));
    addBroadcast({"variable: add", count}, hears("hit", test::changes("r", "health", "add", payload)));
    measure({"variable: tell listeners", count}, [=] {
        const auto world = start(units(count), unitFiles(hears("health", calls("r", "top-gauge", "add", payload))));
        return [world, health = world->variable<std::int64_t>("health")] { health.set(1 - health.value()); };
    });
    measure({"set: call each member", count}, [=] {
        const std::string each = test::response(
            "r",
            "'target': {'from': 'members', 'asset': 'enemies'}, 'component': 'Gauge', 'method': 'add', 'args': [1]");
        const auto world = start(units(count) + gaugeObject("boss", hears("ping", each)), unitFiles({}));
        for (const ObjectRef unit : world->findAll("/Unit*"))
            world->addToSet("enemies", unit);
        return [world, ping = world->event("ping")] { ping.raise(); };
    });
}

/// Queues so many raises, spread over a hundred events with a listener each, and steps until all are delivered.
template <int frames>
void addQueueing(const Work& work)
{
    measure(work, [=] {
        test::Files files;
        std::string listeners;
        for (int i = 0; i < 100; ++i) {
            const std::string id = fmt::format("e{}", i);
            files[id + ".event.json"] = test::asset(id, "'type': 'IntGameEvent'");
            listeners += hears(id, calls("r" + id, "a-gauge", "add", payload));
        }
        const auto world = start(gaugeObject("a", listeners), files);
        std::vector<IntGameEvent> events;
        events.reserve(100);
        for (int i = 0; i < 100; ++i)
            events.push_back(world->event<std::int64_t>(fmt::format("e{}", i)));
        return [world, events, count = work.size] {
            for (int i = 0; i < count; ++i) {
                const IntGameEvent& event = events[i % 100];
                frames > 1 ? event.queue(1, {(1 + i % frames) * world->stepSeconds()}) : event.queue(1);
            }
            for (int frame = 0; frame < frames; ++frame)
                world->step();
        };
    });
}

void addTime(int count)
{
    addQueueing<1>({"queue and deliver", count});
#ifdef CUEWIRE_HAS_ENTT
    measure(Work{"queue and deliver", count}.by("entt::dispatcher"), [=] {
        auto gauge = std::make_unique<Gauge>();
        auto dispatcher = std::make_unique<entt::dispatcher>();
        for (entt::id_type event = 0; event < 100; ++event)
            dispatcher->sink<EnttHit>(event).connect<&addEnttHit>(*gauge);
        return [gauge = std::move(gauge), dispatcher = std::move(dispatcher), count] {
            for (int i = 0; i < count; ++i)
                dispatcher->enqueue_hint<EnttHit>(static_cast<entt::id_type>(i % 100), 1);
            dispatcher->update();
        };
    });
#endif
    addQueueing<5>({"delay and deliver", count});
    addBroadcast({"cancel and delay anew", count},
                 hears("hit", calls("r", "fuse", "cancel") + test::raises("fuse", "boom", "'delay': 1")), true);
    measure({"bus: hold and release", count}, [=] {
        test::Files files = unitFiles(addsOnHit());
        files["Hit.event.json"] = test::asset("hit", "'type': 'IntGameEvent', 'bus': 'audio'");
        const auto world = start(units(1), files);
        return [world, count, hit = world->event<std::int64_t>("hit")] {
            world->commandBus("audio", BusCommand::Hold);
            for (int i = 0; i < count; ++i)
                hit.raise(1);
            world->commandBus("audio", BusCommand::Release);
        };
    });
}

void addAddresses(int count)
{
    const auto addRaiseToOne = [&](const char* name, const std::string& listeners, std::string_view path) {
        measure({name, count, 1}, [=] {
            const auto world = start(units(count), unitFiles(listeners));
            return [world, hit = world->event<std::int64_t>("hit"),
                    to = RaiseOptions{.to = world->find("i5"), .toPath = path}] { hit.raise(1, to); };
        });
    };
    addRaiseToOne("address one object", addsOnHit(), {});
    addRaiseToOne("address one by path", addsOnHit(), "/**/Unit 5");
    addRaiseToOne(
        "forward from a catch-all",
        addsOnHit() + hears("*", test::response("pass", "'raise': {'from': 'event'}, 'to': {'children': 'self'}")), {});
    measure({"address one by path, after a spawn", count, 1}, [=] {
        const auto world = start(units(count), unitFiles(addsOnHit()));
        return [world, hit = world->event<std::int64_t>("hit")] {
            world->destroy(world->spawn("unit"));
            hit.raise(1, {.toPath = "/**/Unit 5"});
            world->step();
        };
    });
}

} // namespace

void addPatterns()
{
    for (const auto add : {addValues, addTime, addAddresses}) {
        add(10);
        add(10'000);
    }
}

} // namespace cuewire::bench

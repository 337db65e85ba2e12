#include "EnttPeer.h"
#include "Measure.h"
#include "Memory.h"
#include "QtPeer.h"

#include <fmt/format.h>
#include <sigc++/signal.h>

namespace cuewire::bench {
namespace {

/// Calls `use` with each listener's place and method: the same one for all, or four in turn.
template <class Use>
void forEachListener(int count, bool mixed, const Use& use)
{
    for (int i = 0; i < count; ++i) {
        switch (mixed ? i % 4 : 0) {
        case 0: use.template operator()<&Gauge::add>(i); break;
        case 1: use.template operator()<&Gauge::subtract>(i); break;
        case 2: use.template operator()<&Gauge::flip>(i); break;
        default: use.template operator()<&Gauge::keepHighest>(i);
        }
    }
}

void addPeers(const Work& work, bool mixed)
{
    const int count = work.size;
    measure(work.by("pointers"), [=] {
        std::vector<Gauge> gauges(count);
        std::vector<std::pair<void (*)(void*, std::int64_t), void*>> calls;
        forEachListener(count, mixed, [&]<auto Method>(int i) {
            calls.emplace_back([](void* gauge, std::int64_t value) { (static_cast<Gauge*>(gauge)->*Method)(value); },
                               &gauges[i]);
        });
        return [gauges = std::move(gauges), calls] {
            for (const auto& [function, gauge] : calls)
                function(gauge, 1);
        };
    });
#ifdef CUEWIRE_HAS_ENTT
    measure(work.by("entt::sigh"), [=] {
        std::vector<Gauge> gauges(count);
        auto signal = std::make_unique<entt::sigh<void(std::int64_t)>>();
        forEachListener(count, mixed,
                        [&]<auto Method>(int i) { entt::sink(*signal).template connect<Method>(gauges[i]); });
        return [gauges = std::move(gauges), signal = std::move(signal)] { signal->publish(1); };
    });
    if (count == 1) {
        measure(work.by("entt::dispatcher"), [=] {
            auto gauge = std::make_unique<Gauge>();
            auto dispatcher = std::make_unique<entt::dispatcher>();
            dispatcher->sink<EnttHit>().connect<&addEnttHit>(*gauge);
            return [gauge = std::move(gauge), dispatcher = std::move(dispatcher)] { dispatcher->trigger(EnttHit{1}); };
        });
    }
#endif
    measure(work.by("sigc++"), [=] {
        std::vector<Gauge> gauges(count);
        sigc::signal<void(std::int64_t)> signal;
        forEachListener(count, mixed, [&]<auto Method>(int i) {
            signal.connect([gauge = &gauges[i]](std::int64_t value) { (gauge->*Method)(value); });
        });
        return [gauges = std::move(gauges), signal] { signal(1); };
    });
    measure(work.by("Qt"), [=] {
        auto peer = std::make_unique<QtPeer>(count);
        forEachListener(count, mixed, [&]<auto Method>(int i) { peer->connect<Method>(i); });
        return [peer = std::move(peer)] { Q_EMIT peer->sender.hit(1); };
    });
}

using Wire = std::shared_ptr<World> (*)(int count, bool tracing);

void addRaise(const Work& work, bool mixed, Wire wire)
{
    for (const bool tracing : {false, true}) {
        measure(tracing ? work.by("traced") : work, [=] {
            const auto world = wire(work.size, tracing);
            return [world, hit = world->event<std::int64_t>("hit")] { hit.raise(1); };
        });
    }
    if (work.size == 1000) {
        for (const bool tracing : {false, true}) {
            addFigure(fmt::format("allocations for one {}{}", work.name, tracing ? ", traced" : ""), [=] {
                const auto world = wire(work.size, tracing);
                return allocationsOf([hit = world->event<std::int64_t>("hit")] { hit.raise(1); });
            });
        }
    }
    addPeers(work, mixed);
}

std::shared_ptr<World> withInstances(int count, bool tracing)
{
    return start(units(count), unitFiles(test::hears("hit", test::calls("r", "top-gauge", "add", test::payload))),
                 tracing);
}

std::shared_ptr<World> withMixedMethods(int count, bool tracing)
{
    std::string objects;
    for (int i = 0; i < count; ++i) {
        const std::string id = fmt::format("o{}", i);
        objects += gaugeObject(
            id, test::hears("hit", test::calls(id + "-r", id + "-gauge", gaugeMethods.at(i % 4), test::payload)));
    }
    return start(objects, {}, tracing);
}

std::shared_ptr<World> withListenersInCode(int count, bool tracing)
{
    const auto world = start({}, {}, tracing);
    auto& gauges = world->service<std::vector<Gauge>>();
    gauges.resize(count);
    const IntGameEvent hit = world->event<std::int64_t>("hit");
    forEachListener(count, true, [&]<auto Method>(int i) { hit.registerListener<Method>(gauges[i]); });
    return world;
}

} // namespace

void addRaises()
{
    for (const int count : {1, 10, 1000, 100'000})
        addRaise({"raise: prefab instances", count}, false, withInstances);
    for (const int count : {10, 1000, 100'000})
        addRaise({"raise: mixed methods", count}, true, withMixedMethods);
    for (const int count : {1, 10, 1000, 100'000})
        addRaise({"raise: C++ listeners", count}, true, withListenersInCode);
}

} // namespace cuewire::bench

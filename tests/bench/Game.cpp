#include "Game.h"

#include "cuewire/components/BuiltIns.h"
#include "cuewire/format/Writer.h"

#include <fmt/format.h>

namespace cuewire::bench {

const Registry& registry()
{
    static const Registry withGauge = [] {
        Registry made = builtInComponents();
        made.add<Gauge>("Gauge")
            .property<&Gauge::total>("total")
            .method<&Gauge::add>("add")
            .method<&Gauge::subtract>("subtract")
            .method<&Gauge::flip>("flip")
            .method<&Gauge::keepHighest>("keepHighest");
        return made;
    }();
    return withGauge;
}

std::string gaugeObject(std::string_view id, std::string_view listeners)
{
    return fmt::format("{{'id': '{}', 'components': [{}{}]}},\n", id,
                       test::component(fmt::format("{}-gauge", id), "Gauge"),
                       test::component(fmt::format("{}-wiring", id), "GameEventListener",
                                       fmt::format("'listeners': [{}]", listeners)));
}

std::string wiredObjects(int count, bool nested)
{
    std::string objects;
    for (int i = 0; i < count; ++i) {
        const std::string id = fmt::format("o{}", i);
        std::string object =
            gaugeObject(id, test::hears("hit", test::calls(id + "-r", id + "-gauge", "add", test::payload)));
        objects += nested && i > 0 ? object.insert(1, fmt::format("'parent': 'o{}', ", i - 1)) : object;
    }
    return objects;
}

std::string units(int count)
{
    std::string objects;
    for (int i = 0; i < count; ++i)
        objects += test::instance(fmt::format("i{}", i), "unit", fmt::format("'name': 'Unit {}'", i));
    return objects;
}

test::Files unitFiles(std::string_view listeners)
{
    return {{"Unit.prefab.json", test::withObjects("unit", gaugeObject("top", listeners))}};
}

test::MemorySource savedProject(const test::Files& files)
{
    test::Files saved;
    const Project project = test::projectOf(files, registry());
    for (const AssetPtr& asset : project.assets().all())
        saved[asset->path] = writeAsset(asset->root);
    return test::MemorySource(std::move(saved));
}

std::shared_ptr<World> start(std::string_view objects, test::Files more, bool tracing)
{
    const Project project = test::projectOf(test::filesWith(objects, std::move(more)), registry());
    const auto finish = [](World* world) {
        if (world->errorCount() > 0) {
            fmt::print(stderr, "The last benchmark's wiring has errors.\n");
            std::abort();
        }
        delete world;
    };
    const TraceSink sink = tracing ? [](TraceBatch&) {} : TraceSink();
    const std::shared_ptr<World> world(new World(project.assets(), registry(), {sink, tracing}), finish);
    world->loadScene();
    return world;
}

} // namespace cuewire::bench

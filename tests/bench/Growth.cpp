#include "Game.h"
#include "Measure.h"
#include "Memory.h"

// Opens, checks, loads and raises in projects that differ by a factor of ten in one respect.

namespace cuewire::bench {
namespace {

test::Files manyObjects(int count)
{
    return test::filesWith(wiredObjects(count));
}

test::Files deepObjects(int count)
{
    return test::filesWith(wiredObjects(count, true));
}

test::Files manyLinks(int count)
{
    std::string links;
    for (int i = 0; i < count; ++i)
        links += test::calls(fmt::format("r{}", i), "a-gauge", "add", test::payload);
    return test::filesWith(gaugeObject("a", test::hears("hit", links)));
}

test::Files manyEvents(int count)
{
    test::Files files;
    std::string listeners;
    for (int i = 0; i < count; ++i) {
        const std::string id = fmt::format("e{}", i);
        files[id + ".event.json"] = test::asset(id, "'type': 'IntGameEvent'");
        listeners += test::hears(id, test::calls(id + "-r", "a-gauge", "add", test::payload));
    }
    return test::filesWith(gaugeObject("a", listeners), files);
}

test::Files manyScenes(int count)
{
    test::Files files;
    for (int i = 0; i < count; ++i)
        files[fmt::format("s{}.scene.json", i)] = test::withObjects(fmt::format("s{}", i), wiredObjects(10));
    return test::filesWith({}, files);
}

/// Gives the bytes in use while all is loaded.
double openAndRaise(const FileSource& files)
{
    returnFreeMemory();
    const Project project(registry().catalog(), files);
    benchmark::DoNotOptimize(project.problems());
    World world(project.assets(), registry());
    for (const AssetPtr& scene : project.assets().ofKind({Kind::Scene}))
        world.loadScene(scene->id());
    world.raise("hit", 1);
    return bytesInUse();
}

void addGrowthIn(std::string_view respect, test::Files (*make)(int), int count)
{
    const Work work{fmt::format("growth: {}", respect), count, 1};
    measure(work, [=] { return [files = savedProject(make(count))] { openAndRaise(files); }; });
    measure(work.by("ten times"), [=] { return [files = savedProject(make(10 * count))] { openAndRaise(files); }; });
    addFigure(fmt::format("growth: memory for ten times the {}", respect), [=] {
        const auto bytesFor = [](const FileSource& files) {
            const double before = bytesInUse();
            return openAndRaise(files) - before;
        };
        return bytesFor(savedProject(make(10 * count))) / bytesFor(savedProject(make(count)));
    });
}

} // namespace

void addGrowth()
{
    addGrowthIn("objects", manyObjects, 10'000);
    addGrowthIn("links", manyLinks, 10'000);
    addGrowthIn("events", manyEvents, 1000);
    addGrowthIn("scenes", manyScenes, 100);
    addGrowthIn("depth", deepObjects, 1000);
}

} // namespace cuewire::bench

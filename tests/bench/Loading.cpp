#include "Game.h"
#include "Measure.h"
#include "Memory.h"

#include <fmt/format.h>
#include <rapidjson/document.h>

namespace cuewire::bench {
namespace {

test::MemorySource wiredScene(int count)
{
    return savedProject(test::filesWith(wiredObjects(count)));
}

test::MemorySource prefabInstances(int count)
{
    return savedProject(test::filesWith(
        units(count), unitFiles(test::hears("hit", test::calls("r", "top-gauge", "add", test::payload)))));
}

void addLoad(const Work& work, test::MemorySource (*make)(int))
{
    measure(work, [=] {
        return [source = make(work.size)] {
            returnFreeMemory();
            World world(Project(registry().catalog(), source).assets(), registry());
            world.loadScene();
            world.raise("hit", 1);
        };
    });
    measure(work.by("check"), [=] {
        return [source = make(work.size)] {
            returnFreeMemory();
            benchmark::DoNotOptimize(Project(registry().catalog(), source).problems());
        };
    });
}

} // namespace

void addLoading()
{
    for (const int count : {1000, 100'000}) {
        const Work work{"load: wired objects", count};
        addLoad(work, wiredScene);
        measure(work.by("RapidJSON DOM"), [=] {
            return [source = wiredScene(count)] {
                returnFreeMemory();
                rapidjson::Document document;
                benchmark::DoNotOptimize(document.Parse(source.read("Main.scene.json")->c_str()).IsObject());
            };
        });
        addLoad({"load: prefab instances", count}, prefabInstances);
    }
    addFigure("load: peak memory for 100,000 wired objects, in file sizes", [] {
        const auto source = wiredScene(100'000);
        const auto fileSize = static_cast<double>(source.read("Main.scene.json")->size());
        return peakBytesOf([&] { World(Project(registry().catalog(), source).assets(), registry()).loadScene(); }) /
               fileSize;
    });
}

} // namespace cuewire::bench

#include "Game.h"
#include "Generated.h"
#include "Measure.h"
#include "Memory.h"

#include <QCoreApplication>
#include <QProcess>
#include <QTemporaryDir>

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

/// Either as a program that has just started, or with the pages that the allocator has kept from the run before.
enum class Pages : std::uint8_t { Fresh, Kept };

template <class Use>
void measureOn(const Work& work, test::MemorySource (*make)(int), Pages pages, Use use)
{
    measure(work, [=] {
        return [source = make(work.size), pages, use] {
            if (pages == Pages::Fresh)
                returnFreeMemory();
            use(source);
        };
    });
}

void load(const FileSource& source)
{
    World world(Project(registry().catalog(), source).assets(), registry());
    world.loadScene();
    world.raise("hit", 1);
}

void check(const FileSource& source)
{
    benchmark::DoNotOptimize(Project(registry().catalog(), source).problems());
}

void parse(const FileSource& source)
{
    rapidjson::Document document;
    benchmark::DoNotOptimize(document.Parse(source.read("Main.scene.json")->c_str()).IsObject());
}

/// In a process of its own, since making the scene leaves this one's heap in pieces.
double peakInFileSizes()
{
    const QTemporaryDir folder;
    const std::filesystem::path root = pathFromUtf8(folder.path().toStdString());
    writeProject(test::projectOf(test::filesWith(wiredObjects(100'000)), registry()), root);
    QProcess process;
    process.start(QCoreApplication::applicationFilePath(), {peakOfLoadingOption, folder.path()});
    if (!process.waitForFinished(-1) || process.exitCode() != 0)
        throw std::runtime_error("The process that loads the scene failed.");
    return process.readAll().toDouble() / static_cast<double>(file_size(root / "Main.scene.json"));
}

} // namespace

void printPeakOfLoading(std::string_view folder)
{
    const FolderSource source(pathFromUtf8(folder));
    fmt::print("{}",
               peakBytesOf([&] { World(Project(registry().catalog(), source).assets(), registry()).loadScene(); }));
}

void addLoading()
{
    for (const int count : {1000, 100'000}) {
        const Work wired{"load: wired objects", count};
        measureOn(wired, wiredScene, Pages::Fresh, load);
        measureOn(wired.by("check"), wiredScene, Pages::Fresh, check);
        measureOn(wired.by("RapidJSON DOM"), wiredScene, Pages::Fresh, parse);
        const Work again{"load: wired objects, pages kept", count};
        measureOn(again, wiredScene, Pages::Kept, load);
        measureOn(again.by("RapidJSON DOM"), wiredScene, Pages::Kept, parse);
        const Work instances{"load: prefab instances", count};
        measureOn(instances, prefabInstances, Pages::Fresh, load);
        measureOn(instances.by("check"), prefabInstances, Pages::Fresh, check);
    }
    addFigure("load: peak memory for 100,000 wired objects, in file sizes", peakInFileSizes);
}

} // namespace cuewire::bench

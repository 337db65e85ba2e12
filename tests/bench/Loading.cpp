#include "Game.h"
#include "Measure.h"

#include "cuewire/format/Writer.h"

#include <fmt/format.h>
#include <rapidjson/document.h>

namespace cuewire::bench {
namespace {

/// Gives each file as a fresh string, as a disk would.
class SavedProject final : public FileSource {
public:
    /// In the standard layout, as the editor saves it.
    explicit SavedProject(const test::Files& files)
    {
        const Project project = test::projectOf(files, registry());
        for (const AssetPtr& asset : project.assets().all())
            m_files[asset->path] = writeAsset(asset->root);
    }

    Listing list() const override
    {
        const auto paths = std::views::keys(m_files);
        return {{paths.begin(), paths.end()}, {}};
    }
    Result<std::string, Problem> read(std::string_view path) const override { return m_files.at(std::string(path)); }

private:
    test::Files m_files;
};

SavedProject wiredObjects(int count)
{
    std::string objects;
    for (int i = 0; i < count; ++i) {
        const std::string id = fmt::format("o{}", i);
        objects += gaugeObject(id, test::hears("hit", test::calls(id + "-r", id + "-gauge", "add", test::payload)));
    }
    return SavedProject(test::filesWith(objects));
}

SavedProject prefabInstances(int count)
{
    return SavedProject(test::filesWith(
        units(count), unitFiles(test::hears("hit", test::calls("r", "top-gauge", "add", test::payload)))));
}

void addLoad(const Work& work, SavedProject (*make)(int))
{
    measure(work, [=] {
        return [source = make(work.size)] {
            World world(Project(registry().catalog(), source).assets(), registry());
            world.loadScene();
            world.raise("hit", 1);
        };
    });
    measure(work.by("check"), [=] {
        return
            [source = make(work.size)] { benchmark::DoNotOptimize(Project(registry().catalog(), source).problems()); };
    });
}

} // namespace

void addLoading()
{
    for (const int count : {1000, 100'000}) {
        const Work work{"load: wired objects", count};
        addLoad(work, wiredObjects);
        measure(work.by("RapidJSON DOM"), [=] {
            return [source = wiredObjects(count)] {
                rapidjson::Document document;
                benchmark::DoNotOptimize(document.Parse(source.read("Main.scene.json")->c_str()).IsObject());
            };
        });
        addLoad({"load: prefab instances", count}, prefabInstances);
    }
}

} // namespace cuewire::bench

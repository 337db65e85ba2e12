#include "Measure.h"
#include "support/SceneText.h"

#include "cuewire/merge/Merge.h"

#include <fmt/format.h>

namespace cuewire::bench {
namespace {

/// Of every ten objects, side 1 gives one a link and deletes another; side 2 gives the same one a link too, and renames
/// a third. Side 0 is their base.
std::string sceneAsSideHasIt(int count, int side)
{
    std::string objects;
    for (int i = 0; i < count; ++i) {
        const std::string id = fmt::format("o{}", i);
        std::string links = test::calls(id + "-r", id + "-count", "add", test::payload);
        if (side > 0 && i % 10 == 0)
            links += test::says(fmt::format("{}-{}", id, side));
        if (side != 1 || i % 10 != 1)
            objects += test::object(id, test::hears("hit", links), side == 2 && i % 10 == 2 ? "'name': 'Renamed'" : "");
    }
    std::string text = test::withObjects("main", objects);
    std::ranges::replace(text, '\'', '"');
    return text;
}

} // namespace

void addMerging()
{
    for (const int count : {1000, 10'000, 100'000}) {
        measure({"merge: three scenes, from bytes to bytes", count}, [count] {
            return [base = sceneAsSideHasIt(count, 0), ours = sceneAsSideHasIt(count, 1),
                    theirs = sceneAsSideHasIt(count, 2)] {
                benchmark::DoNotOptimize(mergeFiles(base, ours, theirs, Kind::Scene)->text.size());
            };
        });
    }
}

} // namespace cuewire::bench

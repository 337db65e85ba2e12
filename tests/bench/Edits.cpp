#include "Game.h"
#include "Measure.h"

#include "cuewire/edit/Clips.h"
#include "cuewire/edit/PrefabEdits.h"
#include "cuewire/edit/SceneEdits.h"

#include <fmt/format.h>

namespace cuewire::bench {
namespace {

using Command = void (*)(Draft&, std::span<const Address> selection);

/// Does a command to all the children of one object, checks the project as the editor would, and undoes it.
void addEdit(const Work& work, Command command)
{
    measure(work, [=] {
        std::string objects = gaugeObject("group", {}) + gaugeObject("other", {});
        std::vector<Address> selection;
        for (int i = 0; i < work.size; ++i) {
            const std::string id = fmt::format("o{}", i);
            objects += test::object(id, test::hears("hit", test::calls(id + "-r", "other-gauge", "add", test::payload)),
                                    fmt::format("'name': 'Unit {}', 'parent': 'group'", i));
            selection.push_back({"main", id});
        }
        return [project = test::projectOf(test::filesWith(objects), registry()), ids = IdMaker(1), selection,
                command]() mutable {
            Draft draft(project, ids);
            command(draft, selection);
            const Edits undoing = *applyEdits(project, std::move(draft).finish({})->edits);
            benchmark::DoNotOptimize(project.problems());
            benchmark::DoNotOptimize(*applyEdits(project, undoing));
        };
    });
}

} // namespace

void addEdits()
{
    for (const int count : {10, 10'000}) {
        addEdit({"edit: rename one object", count, 1},
                [](Draft& draft, std::span<const Address> all) { draft.set(all[0], Key::Name, "New"); });
        addEdit({"edit: duplicate all", count}, duplicateEntries);
        addEdit({"edit: delete all", count}, removeEntries);
        addEdit({"edit: reparent all", count}, [](Draft& draft, std::span<const Address> all) {
            reparent(draft, all, {"main", "other"}, {});
        });
        addEdit({"edit: make a prefab of all", count}, [](Draft& draft, std::span<const Address>) {
            makePrefab(draft, {"main", "group"}, {});
        });
    }
}

} // namespace cuewire::bench

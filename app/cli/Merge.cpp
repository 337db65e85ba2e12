#include "Git.h"
#include "LooseFiles.h"
#include "Versioning.h"

#include "cuewire/merge/Merge.h"

#include <fmt/format.h>

namespace cuewire::cli {
namespace {

void listConflicts(const Catalog& catalog, const std::string& name, Kind kind, const std::string& text)
{
    Surroundings surroundings(catalog, name, kind);
    for (auto [problem, inPrefab] : surroundings.project.wiring(surroundings.place(kind, text))->problems) {
        problem.file = name;
        if (problem.code == code::mergeConflict)
            complain(problemLine(problem));
    }
    complain("Both sides are kept. Choose between them in the editor's Problems, save, and `git add` the file.");
}

} // namespace

ExitStatus merge(const Catalog& catalog, const MergeRequest& request)
{
    const auto base = readLooseFile(request.base);
    const auto ours = readLooseFile(request.ours);
    const auto theirs = readLooseFile(request.theirs);
    for (const auto* file : {&base, &ours, &theirs}) {
        if (!*file) {
            complain(file->error().reason);
            return WrongCall;
        }
    }
    const std::string& name = request.path.empty() ? request.ours : request.path;
    const Kind kind = kindOfLooseFile(name, *ours, *theirs);
    const auto merged = mergeFiles(*base, *ours, *theirs, kind);
    if (!merged) {
        complain(fmt::format("{} is not merged, and has none of their changes. {}", name, merged.error().reason));
        if (!request.path.empty())
            complain(fmt::format("Git still has their version: git show {}", quotedForGit(":3:" + name)));
        return HasErrors;
    }
    if (const auto written = merged->text == *ours ? Result<>() : replaceFile(pathFromUtf8(request.ours), merged->text);
        !written) {
        complain(written.error().reason);
        return HasErrors;
    }
    if (merged->conflicts == 0)
        return Success;
    listConflicts(catalog, name, kind, merged->text);
    return HasErrors;
}

} // namespace cuewire::cli

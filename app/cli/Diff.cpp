#include "Git.h"
#include "LooseFiles.h"
#include "Versioning.h"

#include "cuewire/core/Text.h"
#include "cuewire/merge/Differences.h"
#include "cuewire/project/ProjectPlace.h"

namespace cuewire::cli {
namespace {

using Differences = Result<std::vector<FileDifference>>;

struct FileVersion {
    /// Where its bytes are. Empty if there is no such version.
    std::string file;
    /// The path that it is known by.
    std::string name;
};

Differences compareLooseFiles(const Catalog& catalog, const FileVersion& before, const FileVersion& after)
{
    const auto earlier = before.file.empty() ? std::string() : readLooseFile(before.file);
    const auto later = after.file.empty() ? std::string() : readLooseFile(after.file);
    if (!earlier || !later)
        return (earlier ? later : earlier).error();
    const Kind kind = kindOfLooseFile(after.name, *earlier, *later);
    Surroundings then(catalog, before.name, kind);
    Surroundings now = before.name == after.name ? then : Surroundings(catalog, after.name, kind);
    const AssetPtr old = before.file.empty() ? nullptr : then.place(kind, *earlier);
    const AssetPtr fresh = after.file.empty() ? nullptr : now.place(kind, *later);
    FileDifference difference = compareFiles(then.project, old, now.project, fresh);
    difference.path = after.name;
    return difference.sentences.empty() ? std::vector<FileDifference>() : std::vector{difference};
}

ExitStatus showDifferences(const Differences& differences, const std::string& ifNone)
{
    if (!differences) {
        complain(differences.error().reason);
        return WrongCall;
    }
    for (const FileDifference& difference : *differences) {
        print(printable(difference.path) + '\n');
        for (const std::string& sentence : difference.sentences)
            print("  " + printable(sentence) + '\n');
    }
    if (differences->empty())
        print(ifNone);
    return std::ranges::any_of(*differences, &FileDifference::isUnreadable) ? HasErrors : Success;
}

/// Git gives PATH OLD-FILE OLD-NAME OLD-MODE NEW-FILE NEW-NAME NEW-MODE, and for a move the new path and a message. For
/// a file that is not merged yet it gives only the path.
ExitStatus diffForGit(const Catalog& catalog, const std::vector<std::string>& given)
{
    if (given.size() == 1) {
        print(printable(given[0]) + "\n  It is not merged yet.\n");
        return Success;
    }
    if (given.size() < 7) {
        complain("--git takes the arguments that git gives a diff driver.");
        return WrongCall;
    }
    const auto version = [&](std::size_t at, const std::string& name) {
        return FileVersion{given[at + 2] == "." ? "" : given[at], name};
    };
    const std::string& path = given.size() > 7 ? given[7] : given[0];
    showDifferences(compareLooseFiles(catalog, version(1, given[0]), version(4, path)),
                    printable(path) + "\n  Nothing has changed but how it is written.\n");
    // Git would take any other status for a crash, and skip the remaining files.
    return Success;
}

Differences compareWithRevision(const Catalog& catalog, const std::string& given, const std::string& revision)
{
    const std::filesystem::path path =
        std::filesystem::weakly_canonical(std::filesystem::absolute(pathFromUtf8(given)));
    const auto root = projectAround(path / "any");
    if (!root || !std::filesystem::exists(path))
        return Refusal{given + " is not in a Cuewire project."};
    const auto source = RevisionSource::of(*root, revision);
    if (!source)
        return source.error();
    auto differences =
        compareProjects(keptUntilExit({catalog, *source}), keptUntilExit({catalog, FolderSource(*root)}));
    const std::string inside = path == *root ? "" : toUtf8(path.lexically_relative(*root));
    std::erase_if(differences,
                  [&](const FileDifference& each) { return each.path != inside && !isInFolder(each.path, inside); });
    return differences;
}

Differences compareTwo(const Catalog& catalog, const std::string& before, const std::string& after)
{
    if (!std::filesystem::is_directory(pathFromUtf8(before)) && !std::filesystem::is_directory(pathFromUtf8(after))) {
        // Both go by one name, as a second copy's name is no rename. It is the one that has a project, if either has.
        const std::string& name =
            projectAround(pathFromUtf8(before)) && !projectAround(pathFromUtf8(after)) ? before : after;
        return compareLooseFiles(catalog, {before, name}, {after, name});
    }
    const auto earlier = findProject(pathFromUtf8(before));
    const auto later = findProject(pathFromUtf8(after));
    if (!earlier || !later)
        return (earlier ? later : earlier).error();
    return compareProjects(keptUntilExit({catalog, FolderSource(earlier->root)}),
                           keptUntilExit({catalog, FolderSource(later->root)}));
}

} // namespace

ExitStatus diff(const Catalog& catalog, const DiffRequest& request)
{
    const auto& paths = request.paths;
    if (request.isForGit)
        return diffForGit(catalog, paths);
    if (paths.size() > (request.revision.empty() ? 2U : 1U)) {
        complain("Give two files, two projects, or one of either to compare with a revision.");
        return WrongCall;
    }
    return showDifferences(paths.size() == 2
                               ? compareTwo(catalog, paths[0], paths[1])
                               : compareWithRevision(catalog, paths.empty() ? "." : paths[0],
                                                     request.revision.empty() ? "HEAD" : request.revision),
                           "No changes.\n");
}

} // namespace cuewire::cli

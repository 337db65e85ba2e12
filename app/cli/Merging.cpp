#include "Git.h"
#include "Team.h"

#include "cuewire/core/Text.h"
#include "cuewire/format/Reader.h"
#include "cuewire/merge/Merge.h"
#include "cuewire/project/ProjectPlace.h"

#include <fmt/format.h>

namespace cuewire::cli {
namespace {

namespace fs = std::filesystem;

Result<> replaceFile(const fs::path& file, std::string content)
{
    const FileChange change{toUtf8(file.filename()), std::move(content)};
    return saveFiles(fs::absolute(file).parent_path(), {&change, 1});
}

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

std::string attributesWithDrivers(std::string text)
{
    const std::string_view lineEnd = text.find('\r') == std::string::npos ? "\n" : "\r\n";
    std::vector<std::string> patterns{std::string(projectFileName)};
    for (auto kind = Kind::Event; kind != Kind::Object; kind = static_cast<Kind>(static_cast<int>(kind) + 1)) {
        if (suffixOf(kind).ends_with(".json"))
            patterns.push_back('*' + std::string(suffixOf(kind)));
    }
    for (const std::string& pattern : patterns) {
        const std::string line = pattern + " merge=cuewire diff=cuewire";
        if (('\n' + text).find('\n' + line) == std::string::npos)
            text.append(text.empty() || text.ends_with('\n') ? "" : lineEnd).append(line).append(lineEnd);
    }
    return text;
}

} // namespace

Result<std::string> readLooseFile(const std::string& file)
{
    const fs::path path = fs::absolute(pathFromUtf8(file));
    auto bytes = FolderSource(path.parent_path()).read(toUtf8(path.filename()));
    if (!bytes)
        return Refusal{file + ": " + bytes.error().message};
    return std::move(*bytes);
}

Surroundings::Surroundings(const Catalog& catalog, const std::string& file, Kind kind) : project(catalog)
{
    const fs::path given = pathFromUtf8(file);
    const bool hasSuffix = kindOfFile(toUtf8(given.filename())) == kind;
    const auto root = projectAround(given);
    if (root)
        project = Project(catalog, FolderSource(*root));
    path = toUtf8(root ? fs::weakly_canonical(fs::absolute(given)).lexically_relative(*root) : given.filename());
    if (!hasSuffix)
        path += suffixOf(kind);
}

AssetPtr Surroundings::place(Kind kind, std::string bytes)
{
    Asset asset = readAsset(path, kind, std::move(bytes));
    for (const AssetPtr& sameId : project.assets().allWithId(asset.id()))
        project.take(sameId->path);
    project.put(std::move(asset));
    return project.assets().at(path);
}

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
    const auto named = kindOfFile(fileNameOf(name));
    const Kind kind = named ? *named : kindOfContent({&*ours, &*theirs});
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

ExitStatus setUpGit(const std::string& project, const std::string& program)
{
    const auto place = findProject(pathFromUtf8(project));
    if (!place || !runGit(place->root, {"rev-parse", "--git-dir"})) {
        complain(place ? "The project must be in a git repository. Run `git init` there first." : place.error().reason);
        return WrongCall;
    }
    // One that was found on the PATH is left to be found there, so that it can be updated or moved.
    const fs::path started = pathFromUtf8(program);
    const std::string command =
        quotedForGit(started.has_parent_path() ? toUtf8(fs::absolute(started).lexically_normal()) : program);
    // A merge of two common ancestors could hold conflicts of its own, so "binary" takes the one before those.
    for (const auto& [key, value] :
         std::map<std::string, std::string>{{"merge.cuewire.name", "Cuewire's merge by id"},
                                            {"merge.cuewire.driver", command + " merge -- %O %A %B %P"},
                                            {"merge.cuewire.recursive", "binary"},
                                            {"diff.cuewire.command", command + " diff --git --"}}) {
        if (const auto set = runGit(place->root, {"config", "--local", "--replace-all", key, value}); !set) {
            complain(set.error().reason);
            return HasErrors;
        }
    }
    const fs::path attributes = place->root / ".gitattributes";
    const auto before = fs::exists(attributes) ? readLooseFile(toUtf8(attributes)) : std::string();
    const std::string after = before ? attributesWithDrivers(*before) : "";
    if (const Result<> written = !before            ? before.error()
                                 : after == *before ? Result<>()
                                                    : replaceFile(attributes, after);
        !written) {
        complain(written.error().reason);
        return HasErrors;
    }
    print("Git now merges and compares this project's assets with Cuewire.\n");
    if (after != *before)
        print("Commit .gitattributes. Everyone else runs this command once in their own clone.\n");
    return Success;
}

} // namespace cuewire::cli

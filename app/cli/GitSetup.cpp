#include "Git.h"
#include "LooseFiles.h"
#include "Versioning.h"

#include "cuewire/project/ProjectPlace.h"

namespace cuewire::cli {
namespace {

namespace fs = std::filesystem;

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

#include "LooseFiles.h"

#include "cuewire/format/Reader.h"
#include "cuewire/merge/Merge.h"
#include "cuewire/project/FileSaving.h"
#include "cuewire/project/ProjectPlace.h"

namespace cuewire::cli {

namespace fs = std::filesystem;

Result<std::string> readLooseFile(const std::string& file)
{
    const fs::path path = fs::absolute(pathFromUtf8(file));
    auto bytes = FolderSource(path.parent_path()).read(toUtf8(path.filename()));
    if (!bytes)
        return Refusal{file + ": " + bytes.error().message};
    return std::move(*bytes);
}

Result<> replaceFile(const fs::path& file, std::string content)
{
    const FileChange change{toUtf8(file.filename()), std::move(content)};
    return saveFiles(fs::absolute(file).parent_path(), {&change, 1});
}

Kind kindOfLooseFile(std::string_view name, const std::string& one, const std::string& other)
{
    const auto named = kindOfFile(fileNameOf(name));
    return named ? *named : kindOfContent({&one, &other});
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

} // namespace cuewire::cli

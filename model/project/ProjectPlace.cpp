#include "cuewire/project/ProjectPlace.h"

#include "cuewire/project/FileSource.h"
#include "cuewire/schema/Asset.h"

#include <fmt/format.h>

namespace cuewire {

namespace fs = std::filesystem;

std::optional<fs::path> projectAround(const fs::path& path)
{
    std::error_code error;
    for (fs::path folder = fs::weakly_canonical(fs::absolute(path, error), error); folder != folder.parent_path();) {
        folder = folder.parent_path();
        if (fs::exists(folder / projectFileName, error))
            return folder;
    }
    return std::nullopt;
}

Result<ProjectPlace> findProject(const fs::path& given)
{
    std::error_code error;
    const fs::path path = fs::canonical(given, error);
    if (error)
        return Refusal{fmt::format("{}: {}.", toUtf8(given), error.message())};
    const auto isProject = [&](const fs::path& folder) { return fs::exists(folder / projectFileName, error); };
    if (fs::is_directory(path, error)) {
        if (isProject(path))
            return ProjectPlace{path};
        return Refusal{fmt::format("{} is no Cuewire project: it has no {}.", toUtf8(given), projectFileName)};
    }
    const auto kind = kindOfFile(toUtf8(path.filename()));
    if (kind == Kind::Project)
        return ProjectPlace{path.parent_path()};
    if (kind != Kind::Scene)
        return Refusal{fmt::format("{} is neither a project folder nor a scene file.", toUtf8(given))};
    if (const auto root = projectAround(path))
        return ProjectPlace{*root, toUtf8(path.lexically_relative(*root))};
    return Refusal{fmt::format("{} is in no project: no folder above it has a {}.", toUtf8(given), projectFileName)};
}

} // namespace cuewire

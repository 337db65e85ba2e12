#include "cuewire/unity/Folders.h"

#include "cuewire/project/ProjectFolder.h"
#include "cuewire/project/ProjectPlace.h"
#include "cuewire/unity/RealPaths.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace cuewire::unity {

namespace fs = std::filesystem;

namespace {

bool isFolder(const fs::path& path)
{
    std::error_code absent;
    return fs::is_directory(path, absent);
}

std::string hintAtProjectNear(const fs::path& given)
{
    std::set<fs::path> near;
    std::error_code error;
    for (fs::directory_iterator item(given, error); !error && item != fs::directory_iterator(); item.increment(error))
        near.insert(item->path());
    for (fs::path above = realPath(given); above.has_relative_path();)
        near.insert(above = above.parent_path());
    const auto project = std::ranges::find_if(near, [](const fs::path& folder) {
        return isFolder(folder / "Assets") && isFolder(folder / "ProjectSettings");
    });
    return project == near.end() ? "" : fmt::format(" Did you mean {}?", toUtf8(*project));
}

} // namespace

Result<UnityFolder> UnityFolder::open(const fs::path& root, const std::vector<fs::path>& scriptFolders)
{
    if (!isFolder(root))
        return Refusal{fmt::format("There is no folder {}.", toUtf8(root))};
    if (!isFolder(root / "Assets"))
        return Refusal{
            fmt::format("{} is no Unity project: it has no Assets folder.{}", toUtf8(root), hintAtProjectNear(root))};
    UnityFolder opened;
    opened.m_root = root;
    for (const std::string_view folder : {"Assets", "Packages", "ProjectSettings", "Library/PackageCache"}) {
        if (isFolder(root / folder))
            opened.m_folders.emplace(fileNameOf(folder), root / folder);
    }
    std::size_t number = 0;
    for (const fs::path& folder : scriptFolders) {
        if (!isFolder(folder))
            return Refusal{fmt::format("There is no folder {}.", toUtf8(folder))};
        opened.m_folders.emplace(fmt::format("Scripts {}", ++number), folder);
    }
    return opened;
}

Listing UnityFolder::list() const
{
    Listing all;
    for (const auto& [name, folder] : m_folders) {
        Listing listing = FolderSource(folder).list();
        for (const std::string& file : listing.files)
            all.files.push_back(pathIn(name, file));
        for (Problem& problem : listing.problems) {
            problem.file = pathIn(name, problem.file);
            all.problems.push_back(std::move(problem));
        }
    }
    return all;
}

Result<std::string, Problem> UnityFolder::read(std::string_view path) const
{
    const std::size_t slash = path.find('/');
    const auto folder = m_folders.find(path.substr(0, slash));
    if (folder == m_folders.end())
        return Problem{code::unreadable, "There is no such file."};
    return FolderSource(folder->second).read(path.substr(slash + 1));
}

Result<> UnityFolder::checkDestination(const fs::path& destination) const
{
    const auto holds = [&](const auto& folder) { return liesIn(destination, folder.second); };
    if (liesIn(m_root, destination) || std::ranges::any_of(m_folders, holds))
        return Refusal{
            fmt::format("Importing into {} would write among Unity's own files. Choose a folder beside them.",
                        toUtf8(destination))};
    if (const auto outer = projectAround(destination); outer && !liesIn(*outer, destination))
        return Refusal{fmt::format("{} is inside the project {}. Choose a place outside it.", toUtf8(destination),
                                   toUtf8(*outer))};
    return {};
}

} // namespace cuewire::unity

#pragma once

#include "cuewire/core/Result.h"

#include <filesystem>
#include <optional>

namespace cuewire {

struct ProjectPlace {
    std::filesystem::path root;
    /// The scene's path in the project, if a scene file was given.
    std::string scene = {};
};

/// From a project's folder, its cuewire.json, or a scene file anywhere below it.
Result<ProjectPlace> findProject(const std::filesystem::path& given);

/// The nearest project that holds the path, which need not exist.
std::optional<std::filesystem::path> projectAround(const std::filesystem::path& path);

} // namespace cuewire

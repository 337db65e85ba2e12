#pragma once

#include <filesystem>

namespace cuewire::unity {

/// Absolute, with links followed. It need not exist.
std::filesystem::path realPath(const std::filesystem::path& path);
/// Also if they are the same.
bool liesIn(const std::filesystem::path& inner, const std::filesystem::path& outer);

} // namespace cuewire::unity

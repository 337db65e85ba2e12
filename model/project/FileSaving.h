#pragma once

#include "cuewire/core/Result.h"

#include <filesystem>
#include <optional>
#include <span>

namespace cuewire {

struct FileChange {
    /// Relative to the root.
    std::string path;
    /// Nothing removes the file.
    std::optional<std::string> content;
};

/// Makes all the changes, or none and says why. No file is ever seen half written.
Result<> saveFiles(const std::filesystem::path& root, std::span<const FileChange> changes);

} // namespace cuewire

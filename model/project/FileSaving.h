#pragma once

#include "cuewire/core/Result.h"

#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <vector>

namespace cuewire {

struct FileChange {
    /// Relative to the root.
    std::string path;
    /// Nothing removes the file.
    std::optional<std::string> content;
};

/// Is given each file that is about to be removed, and may move it away, such as to the trash.
using Discard = std::function<void(const std::filesystem::path& file)>;

/// Runs once no other program can save in the folder, so what it finds there holds. It may refuse the save.
using BeforeWriting = std::function<Result<>()>;

/// Makes all the changes, or none and says why. If it is cut off, a FolderSource reads all of them or none. A path may
/// be both removed and written, which discards the old file.
Result<> saveFiles(const std::filesystem::path& root, std::span<const FileChange> changes, const Discard& discard = {},
                   const BeforeWriting& beforeWriting = {});

/// The same for changes that depend on what the folder holds. No other program saves there between `plan` reading it
/// and the changes being made.
Result<> updateFiles(const std::filesystem::path& root, const std::function<Result<std::vector<FileChange>>()>& plan);

/// Brings the files in line with what a FolderSource reads after a save that was cut off. Every save starts with this.
Result<> finishSaving(const std::filesystem::path& root, const Discard& discard = {});

} // namespace cuewire

#pragma once

#include "cuewire/project/Project.h"

// Files that may lie anywhere and have any name, as those that git gives its drivers do.

namespace cuewire::cli {

Result<std::string> readLooseFile(const std::string& file);
Result<> replaceFile(const std::filesystem::path& file, std::string content);
/// By its name, or else by the keys of two versions.
Kind kindOfLooseFile(std::string_view name, const std::string& one, const std::string& other);

/// A file's own project, for the names of what it mentions. Outside one it is empty.
struct Surroundings {
    Surroundings(const Catalog& catalog, const std::string& file, Kind kind);

    /// Puts a version of the file in the project, in place of the one there.
    AssetPtr place(Kind kind, std::string bytes);

    Project project;
    /// The file's, in the project, and with the suffix of its kind.
    std::string path;
};

} // namespace cuewire::cli

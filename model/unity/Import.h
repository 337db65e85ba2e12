#pragma once

#include "cuewire/project/Project.h"
#include "cuewire/unity/Report.h"

namespace cuewire::unity {

inline constexpr std::string_view reportFileName = "Import Report.txt";

struct ImportedFile {
    /// Always inside the project.
    std::string path;
    /// An asset's id; for any other file, its path.
    Id id;
    std::string content;
};

struct Imported {
    std::vector<ImportedFile> files;
    Report report;
};

/// Translates a Unity project, and writes nothing. The same source gives the same bytes.
///
/// `source` has the project's Assets, Packages and ProjectSettings; files in any other folder only lend their scripts.
/// No script gets the name of one of the catalog's types. Gives nothing if `progress` said to stop.
std::optional<Imported> importProject(const FileSource& source, const Catalog& catalog,
                                      const Project::Progress& progress = {});

} // namespace cuewire::unity

#pragma once

#include "support/MemoryProject.h"

// Several files as one input: each starts with a line "#file PATH".

namespace cuewire::test {

std::string bundled(const Files& files);
/// What comes before the first such line has the empty path.
Files unbundled(std::string_view input);

/// The assets of a project in the repository, with their JSON on one line.
Files assetsIn(const std::filesystem::path& folder);
/// Each sample, frozen project and case.
std::vector<Files> projectsInRepository();
/// The keys of the file format, and the names of the built-in components and their members.
std::vector<std::string> formatWords();

} // namespace cuewire::test

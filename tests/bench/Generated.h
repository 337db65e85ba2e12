#pragma once

#include "support/MemoryProject.h"

namespace cuewire::bench {

inline constexpr int linksInAScene = 500;

/// Scenes s0, s1… of 125 objects and 500 links, and one event e0, e1… for each 20 links. Object oN has the links
/// oN-add, oN-show, oN-pass (which raises an event on hearing another) and oN-click. The machine m has a ring of
/// 24 states, sN, with the transitions tN.
test::Files generatedProject(int links);

/// In the standard layout, as the editor saves it, but without waiting for the disk.
void writeProject(const Project& project, const std::filesystem::path& root);

} // namespace cuewire::bench

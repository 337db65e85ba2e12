#pragma once

#include "support/MemoryProject.h"

namespace cuewire::bench {

inline constexpr int linksInAScene = 500;

/// Scenes s0, s1… of 125 objects and 500 links, and one event e0, e1… for each 20 links. Object oN has the links
/// oN-add, oN-show, oN-pass (which raises an event on hearing another) and oN-click.
test::Files generatedProject(int links);

} // namespace cuewire::bench

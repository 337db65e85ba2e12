#pragma once

#include "editor/shell/Workspace.h"

namespace cuewire::bench {

using Step = std::function<void(editor::Workspace&, int round)>;

/// `before` and `after` are not timed, and leave things so that the next round can run.
struct Task {
    std::string name;
    Step timed;
    Step before = {};
    Step after = {};
};

/// Panels answer a change from timers, and lay out and paint after that.
void finishFrame();

/// For a generatedProject, with the Links table showing.
std::vector<Task> tasksInProject();
/// For the scene main, whose object oN has the link oN-r.
std::vector<Task> tasksInOneScene();

} // namespace cuewire::bench

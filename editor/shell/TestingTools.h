#pragma once

namespace cuewire::editor {

class Workspace;

/// The Scenarios panel, and its commands in the Play menu.
void addTestingTools(Workspace& workspace);

} // namespace cuewire::editor

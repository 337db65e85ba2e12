#pragma once

namespace cuewire::editor {

class Workspace;

/// The commands that start or await the designer's own game, and the button that says how it is.
void addGameTools(Workspace& workspace);

} // namespace cuewire::editor

#pragma once

#include "cuewire/project/ProjectFolder.h"
#include "cuewire/runtime/Registry.h"

namespace cuewire::cli {

enum ExitStatus : int { Success = 0, HasErrors = 1, WrongCall = 2 };

struct PlayAction {
    /// "EVENT" or "EVENT=VALUE"; empty for steps.
    std::string raise;
    std::string toPath = {};
    std::uint32_t steps = 0;
};

struct PlayRequest {
    std::string scene;
    std::vector<PlayAction> actions;
    std::string trace = "text";
};

ExitStatus play(const Project& project, const Registry& registry, const PlayRequest& request);
ExitStatus listLinks(const Project& project, bool asJson);
/// As DOT, or else as Mermaid.
ExitStatus drawGraph(const Project& project, bool asMermaidText);
ExitStatus format(const ProjectFolder& folder, const Project& project, bool onlyChecks);
/// As Markdown.
ExitStatus describeComponents(const Catalog& catalog);

/// Freeing a large project entry by entry takes a sixth of a command's time, and the system takes it back at once.
const Project& keptUntilExit(Project project);

void print(std::string_view text);
/// On standard error.
void complain(std::string_view message);
/// "FILE:LINE: error: MESSAGE [CODE]", which editors can jump to.
std::string problemLine(const Problem& problem);

} // namespace cuewire::cli

#pragma once

#include "Commands.h"

#include "cuewire/unity/Folders.h"

namespace CLI {
class App;
}

namespace cuewire::cli {

struct ImportRequest {
    std::string source;
    std::string destination;
    std::vector<std::string> scriptFolders;
    unity::OnConflict onConflict = unity::OnConflict::Refuse;
};

/// Adds `import unity`, which fills in the request.
const CLI::App* addImportCommand(CLI::App& app, ImportRequest& request);
ExitStatus importUnity(const ImportRequest& request, const Catalog& catalog);

} // namespace cuewire::cli

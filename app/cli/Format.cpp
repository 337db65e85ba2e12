#include "Commands.h"

#include "cuewire/core/Text.h"

namespace cuewire::cli {

ExitStatus format(const ProjectFolder& folder, const Project& project, bool onlyChecks)
{
    ExitStatus status = Success;
    for (const AssetPtr& asset : project.assets().all()) {
        if (const auto& fault = asset->fault) {
            complain(problemLine(*fault));
            status = HasErrors;
        }
    }
    if (onlyChecks) {
        const std::vector<FileChange> unformatted = folder.unformatted(project);
        for (const FileChange& file : unformatted)
            print(printable(file.path) + '\n');
        print(unformatted.empty() ? "No file would be rewritten.\n"
                                  : "`cuewire fmt` would rewrite " + counted(unformatted.size(), "file") + ".\n");
        return unformatted.empty() ? status : HasErrors;
    }
    const auto rewritten = folder.format(project);
    if (!rewritten) {
        complain(rewritten.error().reason + " No file was changed.");
        return HasErrors;
    }
    for (const std::string& path : *rewritten)
        print(printable(path) + '\n');
    print("Rewrote " + counted(rewritten->size(), "file") + ".\n");
    return status;
}

} // namespace cuewire::cli

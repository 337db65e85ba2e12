#include "Generate.h"

#include "cuewire/core/Text.h"
#include "cuewire/generate/CppText.h"
#include "cuewire/project/ProjectPlace.h"

namespace cuewire::cli {

ExitStatus generate(std::string_view project, const GenerateRequest& request)
{
    if (!cpp::isNamespace(request.inNamespace)) {
        complain(inQuotes(request.inNamespace) + " cannot name a namespace. Give one such as game or studio::game.");
        return WrongCall;
    }
    const auto place = findProject(pathFromUtf8(project));
    if (!place) {
        complain(place.error().reason);
        return WrongCall;
    }
    const auto header = handleHeader(FolderSource(place->root), request.inNamespace);
    if (!header) {
        // With whole paths, since a build runs in another folder.
        for (Problem error : header.error()) {
            error.file = toUtf8(place->root / pathFromUtf8(error.file));
            std::fputs((problemLine(error) + '\n').c_str(), stderr);
        }
        return HasErrors;
    }
    if (request.header.empty()) {
        print(*header);
    } else if (const auto saved = saveHandleHeader(pathFromUtf8(request.header), *header); !saved) {
        complain(saved.error().reason);
        return HasErrors;
    }
    return Success;
}

} // namespace cuewire::cli

#pragma once

#include "Commands.h"

#include "cuewire/generate/HandleHeader.h"

namespace cuewire::cli {

struct GenerateRequest {
    /// Empty for standard output.
    std::string header;
    std::string inNamespace = std::string(defaultHandleNamespace);
};

ExitStatus generate(std::string_view project, const GenerateRequest& request);

} // namespace cuewire::cli

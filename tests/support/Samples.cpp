#include "support/Samples.h"

namespace cuewire::test {

Project projectAt(std::string_view folder, const Registry& registry)
{
    return {registry.catalog(), FolderSource(pathFromUtf8(CUEWIRE_SOURCE_DIR) / pathFromUtf8(folder))};
}

Project sampleProject(std::string_view name, const Registry& registry)
{
    return projectAt(pathIn("assets/samples", name), registry);
}

} // namespace cuewire::test

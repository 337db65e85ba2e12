#include "support/MemoryProject.h"

#include "cuewire/components/BuiltIns.h"
#include "support/MemorySource.h"

namespace cuewire::test {

const Registry& builtIns()
{
    static const Registry registry = builtInComponents();
    return registry;
}

Project projectOf(Files files, const Registry& registry)
{
    files.emplace(projectFileName, "{'format': 1}");
    for (std::string& text : std::views::values(files))
        std::ranges::replace(text, '\'', '"');
    return projectOfBytes(std::move(files), registry);
}

Project projectOfBytes(Files files, const Registry& registry)
{
    return {registry.catalog(), MemorySource(std::move(files))};
}

} // namespace cuewire::test

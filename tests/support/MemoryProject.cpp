#include "support/MemoryProject.h"

#include "cuewire/components/BuiltIns.h"

namespace cuewire::test {
namespace {

class MemorySource final : public FileSource {
public:
    explicit MemorySource(Files files) : m_files(std::move(files)) {}

    Listing list() const override
    {
        const auto paths = std::views::keys(m_files);
        return {{paths.begin(), paths.end()}, {}};
    }
    Result<std::string, Problem> read(std::string_view path) const override { return m_files.at(std::string(path)); }

private:
    Files m_files;
};

} // namespace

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

#pragma once

#include "support/MemoryProject.h"

#include <ranges>

namespace cuewire::test {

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

} // namespace cuewire::test

#pragma once

#include "cuewire/project/FileSource.h"

#include <map>

namespace cuewire::cli {

/// Runs git in a folder, and gives what it prints. What it complains of goes to standard error.
Result<std::string> runGit(const std::filesystem::path& folder, const std::vector<std::string>& arguments);

/// One word for the shell that git runs its drivers in, on any system.
std::string quotedForGit(std::string_view word);

/// A project's assets as one revision has them.
class RevisionSource final : public FileSource {
public:
    static Result<RevisionSource> of(const std::filesystem::path& root, const std::string& revision);

    Listing list() const override;
    Result<std::string, Problem> read(std::string_view path) const override { return m_files.find(path)->second; }

private:
    std::map<std::string, std::string, std::less<>> m_files;
};

} // namespace cuewire::cli

#pragma once

#include "cuewire/core/Problem.h"
#include "cuewire/core/Result.h"
#include "cuewire/project/SaveJournal.h"

#include <filesystem>
#include <vector>

namespace cuewire {

/// Paths are relative to the project, in UTF-8 with forward slashes.
struct Listing {
    std::vector<std::string> files;
    std::vector<std::string> folders;
    /// For folders that could not be listed.
    std::vector<Problem> problems = {};
};

/// Where a project's files come from. A game can serve them from its own archive.
class FileSource {
public:
    virtual ~FileSource() = default;
    virtual Listing list() const = 0;
    /// A problem needs only its code and message.
    virtual Result<std::string, Problem> read(std::string_view path) const = 0;
};

/// A folder on disk, without the files and folders whose names start with a dot. It never writes, and reads a save
/// that was cut off as if that had been finished or never begun.
class FolderSource final : public FileSource {
public:
    static constexpr std::uintmax_t largestFile = std::uintmax_t{1} << 29U;

    explicit FolderSource(std::filesystem::path root);
    Listing list() const override;
    Result<std::string, Problem> read(std::string_view path) const override;

private:
    void addUnfinishedSave(Listing& listing) const;
    std::filesystem::path fileFor(std::string_view path) const;

    std::filesystem::path m_root;
    SaveJournal m_unfinished;
};

std::filesystem::path pathFromUtf8(std::string_view text);
std::string toUtf8(const std::filesystem::path& path);

} // namespace cuewire

#pragma once

#include "cuewire/unity/Import.h"

namespace cuewire::unity {

/// A Unity project on disk, without the bulk of its Library.
class UnityFolder final : public FileSource {
public:
    /// Refuses a folder that is no Unity project. `scriptFolders` have the source of packages that the project lacks.
    static Result<UnityFolder> open(const std::filesystem::path& root,
                                    const std::vector<std::filesystem::path>& scriptFolders = {});

    Listing list() const override;
    Result<std::string, Problem> read(std::string_view path) const override;
    /// Refuses a destination that would write into what is read.
    Result<> checkDestination(const std::filesystem::path& destination) const;

private:
    std::filesystem::path m_root;
    /// By the first folder of the paths that they serve.
    std::map<std::string, std::filesystem::path, std::less<>> m_folders;
};

/// What to do with a file that has changed in both places since the last import.
enum class OnConflict : std::uint8_t { Refuse, KeepEdits, Overwrite };

struct Written {
    std::size_t changed = 0;
    std::size_t removed = 0;
    /// Edited since the last import, and left as they are.
    std::vector<std::string> kept;
    std::vector<std::string> overwritten;

    std::string text() const;
};

struct WriteRefusal {
    std::string reason;
    /// If there are any, they are the only reason.
    std::vector<std::string> conflicts = {};
};

/// Writes all of it or nothing, with a record of what was written, by which the next import tells what was edited.
Result<Written, WriteRefusal> writeImport(const Imported& imported, const std::filesystem::path& destination,
                                          OnConflict onConflict = OnConflict::Refuse);

/// Whether an import has been written there.
bool holdsImport(const std::filesystem::path& folder);

} // namespace cuewire::unity

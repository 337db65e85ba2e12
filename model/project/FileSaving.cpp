#include "cuewire/project/FileSaving.h"

#include "cuewire/project/FileSource.h"

#include <fmt/format.h>

#include <cstdio>
#include <memory>
#include <random>
#include <ranges>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace cuewire {
namespace {

namespace fs = std::filesystem;

// Standard C++ cannot ask for bytes to reach the disk, and a rename that overtakes them leaves an empty file.
void writeDurably(const fs::path& path, std::string_view content)
{
    const auto close = [](std::FILE* file) { std::fclose(file); };
#ifdef _WIN32
    const std::unique_ptr<std::FILE, decltype(close)> file(_wfopen(path.c_str(), L"wbx"), close);
    const auto reachDisk = [&] { return _commit(_fileno(file.get())) == 0; };
#else
    const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), "wbx"), close);
    const auto reachDisk = [&] { return fsync(fileno(file.get())) == 0; };
#endif
    if (!file || std::fwrite(content.data(), 1, content.size(), file.get()) != content.size() ||
        std::fflush(file.get()) != 0 || !reachDisk())
        throw std::system_error(errno, std::generic_category());
}

/// One file's way from old to new, which can be walked back until it is dropped.
class Replacement {
public:
    Replacement(const fs::path& root, const FileChange& change, std::string_view tag)
        : m_change(change), m_target(root / pathFromUtf8(change.path))
    {
        // Writing goes through a symbolic link; removing takes the link itself.
        if (change.content && fs::is_symlink(m_target))
            m_target = fs::weakly_canonical(m_target);
        m_fresh = m_target.parent_path() / fmt::format(".cuewire-{}.new", tag);
        m_backup = m_target.parent_path() / fmt::format(".cuewire-{}.old", tag);
    }

    const FileChange& change() const { return m_change; }

    void prepare() const
    {
        const fs::file_status old = fs::status(m_target);
        if (fs::exists(old) && (old.permissions() & fs::perms::owner_write) == fs::perms::none)
            throw std::system_error(std::make_error_code(std::errc::permission_denied), "read-only");
        if (!m_change.content)
            return;
        fs::create_directories(m_target.parent_path());
        writeDurably(m_fresh, *m_change.content);
        if (fs::exists(old))
            fs::permissions(m_fresh, old.permissions());
    }

    void commit()
    {
        if (fs::exists(m_target)) {
            std::error_code noHardLinks;
            fs::create_hard_link(m_target, m_backup, noHardLinks);
            if (noHardLinks)
                fs::copy_file(m_target, m_backup);
        }
        if (m_change.content)
            fs::rename(m_fresh, m_target);
        else
            fs::remove(m_target);
        m_committed = true;
    }

    void rollBack()
    {
        std::error_code error;
        if (m_committed && fs::exists(m_backup, error))
            fs::rename(m_backup, m_target, error);
        else if (m_committed)
            fs::remove(m_target, error);
        // If even this fails, the backup is the only copy left.
        if (error)
            m_backup.clear();
    }

    void tidy() const
    {
        std::error_code ignored;
        fs::remove(m_fresh, ignored);
        fs::remove(m_backup, ignored);
    }

private:
    const FileChange& m_change;
    fs::path m_target;
    fs::path m_fresh;
    fs::path m_backup;
    bool m_committed = false;
};

} // namespace

Result<> saveFiles(const fs::path& root, std::span<const FileChange> changes)
{
    std::vector<Replacement> replacements;
    replacements.reserve(changes.size());
    std::string_view atWork;
    Result<> result;
    try {
        const auto batch = std::random_device()();
        // Removals go first: on a disk that ignores case, a renamed file's old name is also its new one.
        for (const bool removals : {true, false}) {
            for (const FileChange& change : changes) {
                atWork = change.path;
                if (change.content.has_value() != removals)
                    replacements.emplace_back(root, change, fmt::format("{:x}-{}", batch, replacements.size()))
                        .prepare();
            }
        }
        for (Replacement& replacement : replacements) {
            atWork = replacement.change().path;
            replacement.commit();
        }
    } catch (const std::system_error& error) {
        const bool readOnly = std::string_view(error.what()).starts_with("read-only");
        result = Refusal{
            fmt::format("{} cannot be written: {}.", atWork, readOnly ? "it is read-only" : error.code().message())};
        for (Replacement& replacement : replacements | std::views::reverse)
            replacement.rollBack();
    }
    for (const Replacement& replacement : replacements)
        replacement.tidy();
    return result;
}

} // namespace cuewire

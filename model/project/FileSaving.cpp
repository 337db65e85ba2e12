#include "cuewire/project/FileSaving.h"

#include "cuewire/project/Disk.h"
#include "cuewire/project/FileSource.h"
#include "cuewire/project/SaveJournal.h"
#include "cuewire/schema/Asset.h"

#include <fmt/format.h>

#include <algorithm>
#include <random>
#include <ranges>
#include <set>

namespace cuewire {
namespace {

namespace fs = std::filesystem;

std::string plainCauseOf(std::error_code error)
{
    if (error == std::errc::no_space_on_device)
        return "the disk is full";
    if (error == std::errc::read_only_file_system)
        return "the disk is read-only";
    if (error == std::errc::operation_not_permitted || error == std::errc::permission_denied)
        return "it is read-only";
    if (error == std::errc::device_or_resource_busy)
        return "another program is writing there";
    return error.message();
}

void linkOrCopy(const fs::path& from, const fs::path& to)
{
    std::error_code noHardLinks;
    fs::create_hard_link(from, to, noHardLinks);
    if (noHardLinks)
        fs::copy_file(from, to);
}

/// Takes the steps of a journal. Between any two calls to the system, the project reads as all old or all new.
class Saving {
public:
    Saving(const fs::path& root, const Discard& discard) : m_root(root), m_discard(discard) {}

    /// `work` runs once no other program can save in the folder.
    Result<> run(bool makesFolder, const std::function<Result<>()>& work)
    {
        try {
            if (makesFolder)
                makeFolder(m_root);
            const FolderLock lock(m_root);
            finishEarlier();
            return work();
        } catch (const std::system_error& error) {
            std::error_code notEmpty;
            for (const fs::path& folder : m_madeFolders | std::views::reverse)
                fs::remove(folder, notEmpty);
            return Refusal{fmt::format("{} cannot be written: {}.", m_atWork, plainCauseOf(error.code()))};
        }
    }

    void save(std::span<const FileChange> changes)
    {
        if (changes.empty())
            return;
        std::size_t taken = 0;
        try {
            prepare(changes);
            syncFolders();
            fs::rename(draft(), committed());
            syncFolder(m_root);
            for (; taken < m_journal.steps.size(); ++taken)
                take(taken);
        } catch (const std::system_error&) {
            // If this fails too, the journal stays, and the project is all new.
            const std::string failed = m_atWork;
            for (std::size_t step = std::min(taken + 1, m_journal.steps.size()); step > 0 && fs::exists(committed());)
                takeBack(--step);
            if (fs::exists(committed()))
                retire();
            tidy();
            m_atWork = failed;
            throw;
        }
        retire();
        tidy();
    }

private:
    static constexpr std::string_view wholeFolder = "The project's folder";

    fs::path draft() const { return m_root / SaveJournal::draftName; }
    fs::path committed() const { return m_root / SaveJournal::committedName; }

    void finishEarlier()
    {
        if (fs::exists(committed())) {
            m_journal = SaveJournal::read(committed());
            for (std::size_t step = 0; step < m_journal.steps.size(); ++step) {
                if (m_journal.isPending(m_root, step))
                    take(step);
            }
            retire();
        }
        if (fs::exists(draft())) {
            m_journal = SaveJournal::read(draft());
            tidy();
        }
    }

    void prepare(std::span<const FileChange> changes)
    {
        std::vector<const FileChange*> ordered;
        for (const FileChange& change : changes)
            ordered.push_back(&change);
        // A new project is none until it has its project file, so that goes in before the rest.
        std::ranges::stable_sort(ordered, {}, [](const FileChange* change) {
            return std::pair(change->content.has_value(), change->path != projectFileName);
        });
        m_journal = {.batch = std::random_device()()};
        for (const FileChange* change : ordered) {
            m_atWork = change->path;
            const fs::path file = m_root / pathFromUtf8(change->path);
            if (fs::exists(file) && (fs::status(file).permissions() & fs::perms::owner_write) == fs::perms::none)
                throw std::system_error(std::make_error_code(std::errc::permission_denied));
            m_journal.steps.push_back({change->path, !change->content, lastingHashOf(file)});
        }
        m_atWork = wholeFolder;
        writeNewFile(draft(), m_journal.text());
        syncFile(draft());
        std::vector<std::size_t> written;
        for (std::size_t step = 0; step < ordered.size(); ++step) {
            const auto files = workOn(step);
            const auto& content = ordered[step]->content;
            if (!content && !fs::exists(files.target.parent_path()))
                continue;
            makeFolder(files.target.parent_path());
            writeNewFile(files.fresh, content ? *content : std::string_view(""));
            written.push_back(step);
        }
        for (const std::size_t step : written) {
            const auto files = workOn(step);
            syncFile(files.fresh);
            if (ordered[step]->content && fs::is_regular_file(files.target))
                fs::permissions(files.fresh, fs::status(files.target).permissions());
        }
    }

    void take(std::size_t step)
    {
        const auto files = workOn(step);
        if (!fs::exists(files.fresh))
            return;
        if (fs::exists(files.target) && !fs::exists(files.backup))
            linkOrCopy(files.target, files.backup);
        if (!m_journal.steps[step].removes)
            return fs::rename(files.fresh, files.target);
        if (m_discard && fs::exists(files.target))
            m_discard(files.target);
        fs::remove(files.target);
        fs::rename(files.fresh, files.spent);
    }

    /// Makes it pending again, so that the journal holds until the last step is back.
    void takeBack(std::size_t step)
    {
        const auto files = workOn(step);
        const fs::path& moved = m_journal.steps[step].removes ? files.spent : files.target;
        if (!fs::exists(files.fresh) && fs::exists(moved))
            fs::rename(moved, files.fresh);
        if (!fs::exists(files.target) && fs::exists(files.backup))
            fs::rename(files.backup, files.target);
    }

    /// From here on the files speak for themselves.
    void retire()
    {
        syncFolders();
        fs::rename(committed(), draft());
        syncFolder(m_root);
    }

    void tidy() const
    {
        std::error_code ignored;
        for (std::size_t step = 0; step < m_journal.steps.size(); ++step) {
            const auto files = m_journal.filesOf(m_root, step);
            for (const fs::path& hidden : {files.fresh, files.backup, files.spent})
                fs::remove(hidden, ignored);
        }
        fs::remove(draft(), ignored);
    }

    void syncFolders()
    {
        m_atWork = wholeFolder;
        std::set<fs::path> folders;
        for (std::size_t step = 0; step < m_journal.steps.size(); ++step)
            folders.insert(m_journal.filesOf(m_root, step).target.parent_path());
        for (const fs::path& made : m_madeFolders)
            folders.insert(made.parent_path());
        std::ranges::for_each(folders, syncFolder);
    }

    void makeFolder(const fs::path& folder)
    {
        if (folder.empty() || fs::exists(folder))
            return;
        makeFolder(folder.parent_path());
        fs::create_directory(folder);
        m_madeFolders.push_back(folder);
    }

    SaveJournal::Files workOn(std::size_t step)
    {
        m_atWork = m_journal.steps[step].path;
        return m_journal.filesOf(m_root, step);
    }

    const fs::path& m_root;
    const Discard& m_discard;
    SaveJournal m_journal;
    std::vector<fs::path> m_madeFolders;
    /// What a failure is blamed on.
    std::string m_atWork{wholeFolder};
};

} // namespace

Result<> saveFiles(const fs::path& root, std::span<const FileChange> changes, const Discard& discard,
                   const BeforeWriting& beforeWriting)
{
    Saving saving(root, discard);
    return saving.run(!changes.empty(), [&] {
        Result<> allowed = beforeWriting ? beforeWriting() : Result<>();
        if (allowed)
            saving.save(changes);
        return allowed;
    });
}

Result<> updateFiles(const fs::path& root, const std::function<Result<std::vector<FileChange>>()>& plan)
{
    const Discard outright;
    Saving saving(root, outright);
    return saving.run(true, [&]() -> Result<> {
        const auto changes = plan();
        if (!changes)
            return changes.error();
        saving.save(*changes);
        return {};
    });
}

Result<> finishSaving(const fs::path& root, const Discard& discard)
{
    return saveFiles(root, {}, discard);
}

} // namespace cuewire

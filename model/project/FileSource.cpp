#include "cuewire/project/FileSource.h"

#include "cuewire/project/Disk.h"
#include "cuewire/schema/Asset.h"

#include <deque>
#include <set>

namespace cuewire {

namespace fs = std::filesystem;

fs::path pathFromUtf8(std::string_view text)
{
    return std::u8string(text.begin(), text.end());
}

std::string toUtf8(const fs::path& path)
{
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

FolderSource::FolderSource(fs::path root)
    : m_root(std::move(root)), m_unfinished(SaveJournal::read(m_root / SaveJournal::committedName))
{
}

Listing FolderSource::list() const
{
    Listing listing;
    // Linked folders wait for the real ones and each folder is entered once, so links cannot loop or double an asset.
    std::deque<std::string> pending{""};
    std::set<fs::path> entered;
    while (!pending.empty()) {
        const std::string folder = std::move(pending.front());
        pending.pop_front();
        std::error_code error;
        const fs::path real = fs::canonical(m_root / pathFromUtf8(folder), error);
        if (!error && !entered.insert(real).second)
            continue;
        if (!folder.empty())
            listing.folders.push_back(folder);
        for (fs::directory_iterator item(real, error); !error && item != fs::directory_iterator();
             item.increment(error)) {
            const std::string name = toUtf8(item->path().filename());
            std::error_code unknownKind;
            if (name.starts_with('.'))
                continue;
            std::string path = pathIn(folder, name);
            if (item->is_directory(unknownKind))
                pending.insert(item->is_symlink(unknownKind) ? pending.end() : pending.begin(), std::move(path));
            // A link that leads nowhere is litter, unless it stands for an asset, which must not go missing in silence.
            else if (item->is_regular_file(unknownKind) || kindOfFile(path))
                listing.files.push_back(std::move(path));
        }
        if (error)
            listing.problems.push_back(
                {code::unreadable, "The folder cannot be read: " + error.message() + ".", folder});
    }
    addUnfinishedSave(listing);
    return listing;
}

void FolderSource::addUnfinishedSave(Listing& listing) const
{
    for (std::size_t step = 0; step < m_unfinished.steps.size(); ++step) {
        const std::string& path = m_unfinished.steps[step].path;
        try {
            if (!m_unfinished.isPending(m_root, step))
                continue;
        } catch (const std::system_error&) {
            // Reading the file will say what is wrong with it.
            continue;
        }
        std::erase(listing.files, path);
        if (!m_unfinished.steps[step].removes)
            listing.files.push_back(path);
    }
}

fs::path FolderSource::fileFor(std::string_view path) const
{
    for (std::size_t step = 0; step < m_unfinished.steps.size(); ++step) {
        const SaveJournal::Step& each = m_unfinished.steps[step];
        if (each.path == path && !each.removes && m_unfinished.isPending(m_root, step))
            return m_unfinished.filesOf(m_root, step).fresh;
    }
    return m_root / pathFromUtf8(path);
}

Result<std::string, Problem> FolderSource::read(std::string_view path) const
{
    try {
        return readWholeFile(fileFor(path), largestFile);
    } catch (const std::system_error& error) {
        if (error.code() == std::errc::file_too_large)
            return Problem{code::tooLarge, "The file is larger than 512 MiB. Split it into several."};
        return Problem{code::unreadable, "The file cannot be read: " + error.code().message() + "."};
    } catch (const std::bad_alloc&) {
        return Problem{code::tooLarge, "There is not enough memory to read this file."};
    }
}

} // namespace cuewire

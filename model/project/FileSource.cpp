#include "cuewire/project/FileSource.h"

#include "cuewire/schema/Asset.h"

#include <deque>
#include <fstream>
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
            if (!item->is_directory(unknownKind))
                listing.files.push_back(pathIn(folder, name));
            else
                pending.insert(item->is_symlink(unknownKind) ? pending.end() : pending.begin(), pathIn(folder, name));
        }
        if (error)
            listing.problems.push_back(
                {code::unreadable, "The folder cannot be read: " + error.message() + ".", folder});
    }
    return listing;
}

Result<std::string, Problem> FolderSource::read(std::string_view path) const
{
    const auto cannotRead = [](std::error_code error) {
        return Problem{code::unreadable, "The file cannot be read: " + error.message() + "."};
    };
    const fs::path file = m_root / pathFromUtf8(path);
    std::error_code error;
    const std::uintmax_t size = fs::file_size(file, error);
    if (error)
        return cannotRead(error);
    if (size > largestFile)
        return Problem{code::tooLarge, "The file is larger than 512 MiB. Split it into several."};
    std::string bytes(size, '\0');
    std::ifstream stream(file, std::ios::binary);
    if (!stream.read(bytes.data(), static_cast<std::streamsize>(size)))
        return cannotRead({errno, std::generic_category()});
    return bytes;
}

} // namespace cuewire

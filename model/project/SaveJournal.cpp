#include "cuewire/project/SaveJournal.h"

#include "cuewire/core/Digest.h"
#include "cuewire/project/Disk.h"
#include "cuewire/project/FileSource.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <iomanip>
#include <sstream>

namespace cuewire {

namespace fs = std::filesystem;

SaveJournal SaveJournal::read(const fs::path& file)
{
    SaveJournal journal;
    std::ifstream stream;
    stream.imbue(std::locale::classic());
    if (std::error_code error; fs::is_regular_file(file, error))
        stream.open(file, std::ios::binary);
    stream >> journal.batch;
    for (Step step; stream >> step.removes >> step.oldHash >> std::quoted(step.path);) {
        const fs::path path = pathFromUtf8(step.path);
        if (path.has_root_path() || std::ranges::count(path, fs::path("..")) > 0)
            break;
        journal.steps.push_back(step);
    }
    return journal;
}

std::string SaveJournal::text() const
{
    std::ostringstream stream;
    stream.imbue(std::locale::classic());
    stream << batch << '\n';
    for (const Step& step : steps)
        stream << step.removes << ' ' << step.oldHash << ' ' << std::quoted(step.path) << '\n';
    return stream.str();
}

SaveJournal::Files SaveJournal::filesOf(const fs::path& root, std::size_t step) const
{
    fs::path target = root / pathFromUtf8(steps[step].path);
    // Writing goes through a symbolic link; removing takes the link itself.
    const auto removesIt = [&](const Step& each) { return each.removes && each.path == steps[step].path; };
    if (std::error_code error; fs::is_symlink(target, error) && std::ranges::none_of(steps, removesIt)) {
        if (fs::path real = fs::weakly_canonical(target, error); !error)
            target = std::move(real);
    }
    const auto beside = [&](std::string_view suffix) {
        return target.parent_path() / fmt::format(".cuewire-{:x}-{}.{}", batch, step, suffix);
    };
    return {target, beside(steps[step].removes ? "remove" : "new"), beside("old"), beside("removed")};
}

bool SaveJournal::isPending(const fs::path& root, std::size_t step) const
{
    const Files files = filesOf(root, step);
    if (!fs::exists(files.fresh))
        return false;
    const std::uint64_t hash = lastingHashOf(files.target);
    return hash == 0 || hash == steps[step].oldHash;
}

std::uint64_t lastingHashOf(const fs::path& file)
{
    if (!fs::is_regular_file(file))
        return 0;
    return digestOf(readWholeFile(file));
}

} // namespace cuewire

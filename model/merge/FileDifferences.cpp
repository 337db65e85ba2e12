#include "cuewire/merge/Differences.h"

#include "cuewire/core/Text.h"
#include "cuewire/merge/AssetsMerge.h"

#include <fmt/format.h>

namespace cuewire {
namespace {

WiringPtr wiringWithNames(Project& project, const AssetPtr& asset, const Project& other)
{
    // A link gets as far as its values only once its target is there, hence the second round.
    for (int round = 0; round < 2; ++round) {
        const WiringPtr wiring = project.wiring(asset);
        for (const AssetRow& row : wiring->assets) {
            if (!project.assets().allWithId(row.id).empty())
                continue;
            const AssetPtr known = other.assets().find(row.id);
            Asset standIn = known ? Asset{std::string(fileNameOf(known->path)), known->root}
                                  : Asset{row.id + std::string(suffixOf(Kind::Event)),
                                          Entry::make(Kind::Event, row.id, {{Key::Type, "AnyGameEvent"}})};
            standIn.path = fmt::format(".{}/{}", row.id, standIn.path);
            project.put(std::move(standIn));
        }
    }
    return project.wiring(asset);
}

std::string moveText(const Asset& before, const Asset& after)
{
    const std::string_view folder = folderOf(after.path);
    std::vector<std::string> parts;
    if (before.name() != after.name())
        parts.push_back(fmt::format("renamed to {}", after.name()));
    if (folderOf(before.path) != folder)
        parts.push_back(fmt::format("moved to {}", folder.empty() ? "the top folder" : folder));
    return fmt::format("{} was {}.", before.name(), joined(parts, " and "));
}

} // namespace

FileDifference compareFiles(Project& earlier, const AssetPtr& before, Project& later, const AssetPtr& after)
{
    const Asset& latest = after ? *after : *before;
    FileDifference difference{latest.path, {}};
    auto& sentences = difference.sentences;
    for (const auto& [asset, which] : {std::pair(before, "earlier"), std::pair(after, "later")}) {
        if (asset && asset->fault) {
            sentences.push_back(fmt::format("The {} version cannot be read. Line {}: {}", which, asset->fault->line,
                                            asset->fault->message));
            difference.isUnreadable = true;
        }
    }
    if (!before || !after)
        sentences.push_back(
            fmt::format("The {} {} {}.", nounFor(latest.kind()), latest.name(), after ? "is new" : "was deleted"));
    else if (before->path != after->path && latest.kind() != Kind::Project)
        sentences.push_back(moveText(*before, *after));
    if (!after || difference.isUnreadable || (before && haveSameContent(*before, *after)))
        return difference;

    if (latest.kind() == Kind::Script) {
        if (before)
            sentences.push_back(fmt::format("The script {} has changed.", latest.name()));
        return difference;
    }
    const WiringPtr now = wiringWithNames(later, after, earlier);
    const WiringPtr then =
        before ? wiringWithNames(earlier, before, later)
               : compile(std::make_shared<Asset>(Asset{latest.path, Entry::make(latest.kind(), latest.id())}),
                         later.assets(), later.catalog());
    std::ranges::move(describeChanges(*then, *now), std::back_inserter(sentences));
    return difference;
}

std::vector<FileDifference> compareProjects(Project earlier, Project later)
{
    const Assets before = earlier.assets();
    const Assets after = later.assets();
    std::vector<FileDifference> differences;
    std::set<AssetPtr> paired;
    for (const auto& [path, counterpart] : counterparts(before, after)) {
        paired.insert(counterpart);
        if (const AssetPtr asset = before.at(path);
            !counterpart || counterpart->path != path || !haveSameContent(*asset, *counterpart))
            differences.push_back(compareFiles(earlier, asset, later, counterpart));
    }
    for (const AssetPtr& asset : after.all()) {
        if (!paired.contains(asset))
            differences.push_back(compareFiles(earlier, nullptr, later, asset));
    }
    std::ranges::stable_sort(differences, {}, &FileDifference::path);
    return differences;
}

} // namespace cuewire

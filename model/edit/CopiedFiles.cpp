#include "cuewire/edit/CopiedFiles.h"

#include "cuewire/core/Text.h"
#include "cuewire/edit/IdRepair.h"

#include <fmt/format.h>

namespace cuewire {
namespace {

bool isNamedAfter(std::string_view id, std::string_view name)
{
    const Id made = IdMaker(0).make(name);
    const std::string_view readable = std::string_view(made).substr(0, made.rfind('-') + 1);
    return !readable.empty() && (lowerAscii(id) == lowerAscii(name) || Id(id) + '-' == readable ||
                                 (id.starts_with(readable) && id.size() == made.size()));
}

/// As file managers name copies. Some put their mark before the last dot, and those files are no assets.
bool isNamedAsCopyOf(const Asset& copy, const Asset& other)
{
    std::string mark = lowerAscii(copy.name());
    const std::size_t at = mark.find(lowerAscii(other.name()));
    if (at == std::string::npos || mark.size() == other.name().size())
        return false;
    mark.erase(at, other.name().size());
    return mark.find("cop") != std::string::npos || mark.find("kop") != std::string::npos ||
           mark.find_first_not_of("0123456789 ()-_") == std::string::npos;
}

/// The problem is with the file itself, or with a reference to it.
Id sharedIdBehind(const Project& project, const Problem& problem)
{
    const AssetPtr file = problem.code == code::duplicateId ? project.assets().at(problem.file) : nullptr;
    if (!file)
        return {};
    const auto isShared = [&](const Id& id) { return project.assets().allWithId(id).size() > 1; };
    if (problem.address.isAsset() && isShared(file->id()))
        return file->id();
    const WiringPtr wiring = project.wiring(file);
    const Node node = problem.address.isAsset() ? Node() : wiring->find(problem.address.entry);
    for (const Use& use : wiring->uses) {
        if (use.node == node && isShared(wiring->assets[use.asset].id))
            return wiring->assets[use.asset].id;
    }
    return {};
}

Fix fixKeeping(const AssetPtr& kept, std::string label)
{
    return {.label = std::move(label),
            .apply =
                [id = kept->id(), path = kept->path](Draft& draft, std::span<const Problem>) {
                    for (const AssetPtr& each : draft.project.assets().allWithId(id)) {
                        if (each->path != path)
                            repairIds(draft, *each);
                    }
                },
            .mendsAll = true};
}

} // namespace

AssetPtr originalWithId(const Project& project, std::string_view id)
{
    const auto all = project.assets().allWithId(id);
    const auto likenessToACopy = [&](const AssetPtr& asset) {
        const bool isMarked =
            std::ranges::any_of(all, [&](const AssetPtr& other) { return isNamedAsCopyOf(*asset, *other); });
        return std::tuple(!isNamedAfter(id, asset->name()), isMarked, asset->revision);
    };
    return all.empty() ? nullptr : *std::ranges::min_element(all, {}, likenessToACopy);
}

std::vector<Fix> copyFixes(const Project& project, const Problem& problem)
{
    const AssetPtr original = originalWithId(project, sharedIdBehind(project, problem));
    if (!original || original->kind() == Kind::Script)
        return {};
    auto copies = project.assets().allWithId(original->id());
    std::erase(copies, original);
    const bool namesDiffer = std::ranges::count(copies, original->name(), &Asset::name) == 0;
    const auto nameOf = [&](const AssetPtr& asset) {
        return inQuotes(pathIn(namesDiffer ? "" : folderOf(asset->path), asset->name()));
    };
    if (copies.size() > 1)
        return {fixKeeping(original, fmt::format("Give the {} copies of {} new ids", copies.size(), nameOf(original)))};
    return {fixKeeping(original, fmt::format("Give the copy, {}, a new id", nameOf(copies[0]))),
            fixKeeping(copies[0], fmt::format("No, {} is the copy", nameOf(original)))};
}

} // namespace cuewire

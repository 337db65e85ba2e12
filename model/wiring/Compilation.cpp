#include "cuewire/wiring/Compilation.h"

#include "cuewire/core/IdWords.h"
#include "cuewire/core/Text.h"
#include "cuewire/schema/Warnings.h"
#include "cuewire/wiring/FormerNames.h"
#include "cuewire/wiring/Words.h"

#include <fmt/format.h>

namespace cuewire {

Compilation::Compilation(Wiring& wiring, const Assets& assets, const Catalog& catalog)
    : wiring(wiring), assets(assets), catalog(catalog), prefabs(wiring.asset, assets)
{
}

const Data& Compilation::read(Key wanted)
{
    key = wanted;
    return entry().data(wanted);
}

std::nullopt_t Compilation::report(Code code, std::string_view message)
{
    reportAt(code, message, key == Key::Unknown ? nullptr : entry().find(key));
    return std::nullopt;
}

void Compilation::reportAt(Code code, std::string_view message, const Field* field)
{
    const Entry& at = entry();
    if (silences(at, code))
        return;
    const std::uint16_t origin = field ? field->origin : at.origin;
    const Asset& file = *prefabs.origins()[origin];
    const std::uint32_t line = std::max({field ? field->line : 0, origin == at.origin ? at.line : 0, 1U});
    LocatedProblem located{{code, std::string(message), file.path, line, {wiring.asset->id()}}};
    if (node) {
        located.problem.message = fmt::format("{}: {}", placeText(wiring, node), message);
        located.problem.address.entry = at.id;
        if (origin != 0 && origin == at.origin)
            located.inPrefab = {file.id(), Id(fileNameOf(at.id))};
    }
    wiring.problems.push_back(std::move(located));
}

void Compilation::expectOnly(const Data& map, std::initializer_list<std::string_view> known)
{
    for (const auto& member : map.members()) {
        if (member.key != "note" && std::ranges::count(known, member.key) == 0)
            reportUnknownKey(member.key, known, entry().find(key));
    }
}

void Compilation::reportUnknownKey(std::string_view name, std::span<const std::string_view> known, const Field* field)
{
    reportAt(code::unknownKey,
             fmt::format("The key {} means nothing here, and is ignored.{}", inQuotes(name), didYouMean(name, known)),
             field);
}

// Each suggestion reads every id, so a file with thousands of broken references gets them for the first few only.
bool Compilation::maySuggest()
{
    constexpr std::size_t idsWorthReading = 100'000;
    return m_suggestions++ * (wiring.objects.size() + wiring.components.size() + 100) < idsWorthReading;
}

// Deleting one event can break every file of a large project, and each would read all the others' ids.
bool Compilation::maySuggestAsset()
{
    constexpr std::size_t mostAssets = 1000;
    return assets.all().size() <= mostAssets && maySuggest();
}

std::optional<Node> Compilation::findEntry(std::string_view id)
{
    if (id == selfId)
        return Node{Kind::Object, ownObject()};
    if (id.empty())
        return report(code::missingTarget, "No target is chosen. Choose one.");
    if (wiring.isAmbiguous(id))
        return report(code::duplicateId, fmt::format("It refers to {}, an id that two entries have.", inQuotes(id)));
    // Most targets are beside their link, and so in the cache, which a large file's table of ids is not.
    if (const std::uint32_t object = ownObject(); object != noRow && !wiring.isMachine()) {
        constexpr std::size_t mostTried = 4;
        for (const std::uint32_t row : wiring.objects[object].components.indices() | std::views::take(mostTried)) {
            if (wiring.components[row].entry->id == id)
                return Node{Kind::Component, row};
        }
    }
    if (const Node found = wiring.find(id))
        return found;
    std::vector<std::string_view> known;
    if (maySuggest()) {
        for (const ObjectRow& object : wiring.objects)
            known.push_back(object.entry->id);
        for (const ComponentRow& component : wiring.components)
            known.push_back(component.entry->id);
    }
    return report(code::missingTarget, fmt::format("The target {} is not in this {}. Choose another.{}", idInQuotes(id),
                                                   nounFor(wiring.asset->kind()), didYouMeanId(id, known)));
}

std::optional<std::uint32_t> Compilation::findObject(std::string_view id)
{
    const auto found = findEntry(id);
    if (!found)
        return std::nullopt;
    if (found->kind != Kind::Object)
        return report(code::typeMismatch,
                      fmt::format("{} is a {}, but an object is needed.", idInQuotes(id), nounFor(found->kind)));
    return found->row;
}

std::uint32_t Compilation::mention(std::string_view id)
{
    if (const auto known = wiring.assetRows.find(id); known != wiring.assetRows.end())
        return known->second;
    AssetRow row{Id(id), assets.find(id)};
    if (row.asset)
        row.payload = payloadOf(row.asset->root);
    wiring.assetRows.emplace(id, nextRow(wiring.assets));
    wiring.assets.push_back(std::move(row));
    return nextRow(wiring.assets) - 1;
}

std::optional<std::uint32_t> Compilation::useAsset(std::string_view id, Use::Role role,
                                                   std::initializer_list<Kind> kinds)
{
    const std::string_view noun = nounFor(*kinds.begin());
    const Code missing = *kinds.begin() == Kind::Event ? code::missingEvent : code::missingTarget;
    if (id.empty())
        return report(missing, fmt::format("No {} is chosen. Choose one.", noun));

    const std::uint32_t row = mention(id);
    wiring.uses.push_back({row, role, node});
    const AssetRow& used = wiring.assets[row];
    if (!used.asset) {
        if (!assets.allWithId(id).empty())
            return report(code::duplicateId, fmt::format("It refers to {}, an id that two files have.", inQuotes(id)));
        std::vector<std::string_view> known;
        for (const AssetPtr& asset : maySuggestAsset() ? assets.ofKind(kinds) : std::vector<AssetPtr>())
            known.push_back(asset->id());
        return report(missing,
                      fmt::format("The {} {} is not in the project, or its file cannot be read. Choose another.{}",
                                  noun, idInQuotes(id), didYouMeanId(id, known)));
    }
    if (std::ranges::count(kinds, used.asset->kind()) == 0) {
        return report(missing, fmt::format("{} is no {}. Choose another.", inQuotes(used.asset->name()), noun));
    }
    if (!used.payload && (used.asset->kind() == Kind::Event || used.asset->kind() == Kind::Variable))
        return report(code::typeMismatch,
                      fmt::format("{} has no valid type. Mend that first.", inQuotes(used.asset->name())));
    return row;
}

const ComponentType* Compilation::findType(std::string_view name)
{
    const ComponentType* type = catalog.find(name);
    if (!type) {
        report(code::missingTarget, fmt::format("There is no component type {}.{}", inQuotes(name),
                                                didYouMean(name, namesOf(catalog.types()))));
    } else {
        checkTypeName(*this, name, *type);
    }
    return type;
}

} // namespace cuewire

#include "cuewire/edit/SafeFixes.h"

#include "cuewire/core/Text.h"
#include "cuewire/edit/Renaming.h"
#include "cuewire/edit/Suggestions.h"
#include "cuewire/schema/Warnings.h"

#include <fmt/format.h>

namespace cuewire {
namespace {

using Cause = Diagnosis::Cause;

/// Empty unless exactly one differs from it in case alone.
std::string onlyOneLike(std::string_view written, std::span<const std::string_view> names)
{
    std::vector<std::string_view> alike;
    std::ranges::copy_if(names, std::back_inserter(alike),
                         [&](std::string_view name) { return lowerAscii(name) == lowerAscii(written); });
    return alike.size() == 1 && alike[0] != written ? std::string(alike[0]) : std::string();
}

/// People who write files by hand give a name where an id belongs.
std::optional<Fix> byAssetName(const Project& project, const Diagnosis& found, Key key,
                               std::initializer_list<Kind> kinds)
{
    auto named = project.assets().ofKind(kinds);
    std::erase_if(named, [&](const AssetPtr& asset) { return asset->name() != found.written; });
    const bool mayBeUnread =
        std::ranges::any_of(project.assets().all(), [](const AssetPtr& each) { return each->fault.has_value(); });
    if (named.size() != 1 || mayBeUnread || !project.assets().find(named[0]->id()) ||
        found.entry().text(key) != found.written)
        return std::nullopt;
    return fixBySetting(fmt::format("Refer to {} by its id", found.written), key, named[0]->id());
}

std::optional<Fix> byCase(const Diagnosis& found, Key key, std::span<const std::string_view> names)
{
    const std::string name = onlyOneLike(found.written, names);
    return name.empty() ? std::nullopt : std::optional(fixBySetting("Spell it " + name, key, name));
}

/// With a repeated id, only the designer knows which of the two the references mean.
bool onlyLacksIds(const Project& project, const Asset& file)
{
    std::set<std::string_view> seen;
    bool repeats = project.assets().allWithId(file.id()).size() > 1 && !file.id().empty();
    forEachEntry(file.root, [&](const Entry& entry) {
        repeats = repeats || (&entry != &file.root && !entry.id.empty() && !seen.insert(entry.id).second);
    });
    // Other files may refer to an asset by its invalid id.
    return !repeats && (file.id().empty() || isValidId(file.id()));
}

std::optional<Fix> likeliestFix(const Project& project, const Problem& problem)
{
    auto fixes = fixesFor(project, problem);
    return fixes.empty() || fixes[0].deletes || fixes[0].silences ? std::nullopt : std::optional(std::move(fixes[0]));
}

/// A file whose ids are repaired is replaced whole, so nothing else may change in the same round.
std::vector<AppliedFix> draftRound(Draft& draft)
{
    std::vector<AppliedFix> drafted;
    const std::vector<Problem> problems = draft.project.problems();
    for (const Problem& problem : problems) {
        const auto fix = safeFixFor(draft.project, problem);
        if (fix && fix->mendsAll) {
            fix->apply(draft, {&problem, 1});
            return {{problem, fix->label}};
        }
    }
    for (const Problem& problem : problems) {
        const auto fix = safeFixFor(draft.project, problem);
        if (fix && !draft.project.wiring(problem.address.asset)->isAmbiguous(instanceOf(problem.address).entry)) {
            fix->apply(draft, {&problem, 1});
            drafted.push_back({problem, fix->label});
        }
    }
    return drafted;
}

} // namespace

std::optional<Fix> safeFixFor(const Project& project, const Problem& problem)
{
    if (problem.code == code::formerName)
        return formerNamesFix();
    const Diagnosis found = diagnose(project, problem);
    if (found.cause == Cause::Ids)
        return onlyLacksIds(project, *project.assets().at(problem.file)) ? likeliestFix(project, problem)
                                                                         : std::nullopt;
    if (!found.node)
        return std::nullopt;
    switch (found.cause) {
    case Cause::CannotWake: return likeliestFix(project, problem);
    case Cause::MissingEvent:
        return found.node.kind == Kind::Link
                   ? byAssetName(project, found, Key::Raise, {Kind::Event})
                   : byAssetName(project, found, Key::Event, {Kind::Event, Kind::Variable, Kind::Set});
    case Cause::MissingAsset:
        return byAssetName(project, found, Key::Asset, {Kind::Event, Kind::Variable, Kind::Set, Kind::Prefab});
    case Cause::MissingMethod: return byCase(found, Key::Method, namesOf(methodsOfAim(project, found.link())));
    default: return std::nullopt;
    }
}

std::vector<AppliedFix> applySafeFixes(Project& project)
{
    std::vector<AppliedFix> applied;
    IdMaker ids;
    // Each file may need a round for its ids, and each link one for its event, its target and its method.
    for (std::size_t left = project.assets().all().size() + 3; left > 0; --left) {
        Draft draft(project, ids);
        const auto drafted = draftRound(draft);
        const auto change = std::move(draft).finish("Fix");
        const auto undoing = change ? applyEdits(project, change->edits) : change.error();
        if (!undoing || undoing->empty())
            break;
        applied.insert(applied.end(), drafted.begin(), drafted.end());
    }
    return applied;
}

std::optional<Fix> silencingOf(const Project& project, const Problem& problem)
{
    const Entry* entry = problem.isError() ? nullptr : project.entry(problem.address);
    if (!entry || entry->kind == Kind::Script)
        return std::nullopt;
    const auto silence = [](Draft& draft, std::span<const Problem> problems) {
        for (const Problem& each : problems) {
            const Data codes = draft.valueOf(each.address, Key::Ignore);
            if (std::ranges::count(codes.items(), each.code.name, &Data::text) == 0)
                draft.set(each.address, Key::Ignore, codes.withItem(codes.items().size(), each.code.name));
        }
    };
    return Fix{.label = problem.code == code::neverRaised ? "The game's code raises it" : "Silence this warning here",
               .apply = silence,
               .silences = true};
}

} // namespace cuewire

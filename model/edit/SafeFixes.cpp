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

/// Finds the fix that needs no guess at what was meant, and drops nothing. It holds until the project changes.
class SafeFixFinder {
public:
    explicit SafeFixFinder(const Project& project) : m_project(project), m_mayBeUnread(project.hasUnreadableFiles()) {}

    /// A file's ids are all repaired at once, so only the first of their problems has a fix.
    std::optional<Fix> fixFor(const Problem& problem)
    {
        if (problem.code == code::formerName)
            return formerNamesFix();
        const Diagnosis found = diagnose(m_project, problem);
        if (found.cause == Cause::Ids) {
            const bool isSafe = m_withIdTrouble.insert(problem.file).second &&
                                onlyLacksIds(m_project, *m_project.assets().at(problem.file));
            return isSafe ? likeliestFix(m_project, problem) : std::nullopt;
        }
        if (!found.node)
            return std::nullopt;
        switch (found.cause) {
        case Cause::CannotWake: return likeliestFix(m_project, problem);
        case Cause::MissingEvent:
            return found.node.kind == Kind::Link
                       ? byAssetName(found, Key::Raise, {Kind::Event})
                       : byAssetName(found, Key::Event, {Kind::Event, Kind::Variable, Kind::Set});
        case Cause::MissingAsset:
            return byAssetName(found, Key::Asset, {Kind::Event, Kind::Variable, Kind::Set, Kind::Prefab});
        case Cause::MissingMethod: return byCase(found, Key::Method, namesOf(methodsOfAim(m_project, found.link())));
        default: return std::nullopt;
        }
    }

private:
    /// People who write files by hand give a name where an id belongs.
    std::optional<Fix> byAssetName(const Diagnosis& found, Key key, std::initializer_list<Kind> kinds)
    {
        if (m_byName.empty()) {
            for (const AssetPtr& asset : m_project.assets().all())
                m_byName[asset->name()].push_back(asset.get());
        }
        std::vector<const Asset*> named;
        if (const auto all = m_byName.find(found.written); all != m_byName.end())
            std::ranges::copy_if(all->second, std::back_inserter(named),
                                 [&](const Asset* asset) { return std::ranges::count(kinds, asset->kind()) > 0; });
        if (named.size() != 1 || m_mayBeUnread || !m_project.assets().find(named[0]->id()) ||
            found.entry().text(key) != found.written)
            return std::nullopt;
        return fixBySetting(fmt::format("Refer to {} by its id", found.written), key, named[0]->id());
    }

    const Project& m_project;
    bool m_mayBeUnread;
    std::unordered_map<std::string_view, std::vector<const Asset*>> m_byName;
    std::set<std::string> m_withIdTrouble;
};

/// Whether the fix replaces its own file whole, and changes no other.
bool staysInItsFile(const Problem& problem)
{
    return problem.code != code::formerName && kindOfFile(problem.file) != Kind::Prefab;
}

/// Fixes that replace whole files share a round only with others that stay in their own.
std::vector<AppliedFix> draftRound(Draft& draft)
{
    const std::vector<Problem> problems = draft.project.problems();
    SafeFixFinder finder(draft.project);
    std::vector<std::pair<const Problem*, Fix>> ofFiles;
    std::vector<std::pair<const Problem*, Fix>> ofEntries;
    for (const Problem& problem : problems) {
        auto fix = finder.fixFor(problem);
        if (fix && !fix->mendsAll) {
            if (!draft.project.wiring(problem.address.asset)->isAmbiguous(instanceOf(problem.address).entry))
                ofEntries.emplace_back(&problem, std::move(*fix));
        } else if (fix && (ofFiles.empty() || staysInItsFile(problem))) {
            ofFiles.emplace_back(&problem, std::move(*fix));
            if (!staysInItsFile(problem))
                break;
        }
    }
    std::vector<AppliedFix> drafted;
    for (const auto& [problem, fix] : ofFiles.empty() ? ofEntries : ofFiles) {
        fix.apply(draft, {problem, 1});
        drafted.push_back({*problem, fix.label});
    }
    return drafted;
}

} // namespace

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

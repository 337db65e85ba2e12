#include "cuewire/edit/Fixes.h"

#include "cuewire/core/Text.h"
#include "cuewire/edit/ConflictFixes.h"
#include "cuewire/edit/CopiedFiles.h"
#include "cuewire/edit/IdRepair.h"
#include "cuewire/edit/MachineFixes.h"
#include "cuewire/edit/Renaming.h"
#include "cuewire/edit/SafeFixes.h"
#include "cuewire/edit/SceneEdits.h"
#include "cuewire/edit/Suggestions.h"
#include "cuewire/wiring/Words.h"

#include <fmt/format.h>

namespace cuewire {
namespace {

Fix fixOfListener(std::string label, Key flag)
{
    return fixOfEach(std::move(label), [flag](Draft& draft, const Diagnosis& each) {
        draft.set(parentOf(*each.wiring, each.node), flag, true);
    });
}

Fix componentFix(const std::string& type)
{
    return {"Add the missing " + spacedWords(type), [type](Draft& draft, std::span<const Problem> problems) {
                std::set<Address> objects;
                for (const Problem& problem : problems) {
                    const Diagnosis each = diagnose(draft.project, problem);
                    const std::string_view target = each.entry().text(Key::Target);
                    objects.insert(target == selfId ? each.wiring->addressOf({Kind::Object, each.link().link().object})
                                                    : each.address().sibling(target));
                }
                for (const Address& object : objects)
                    addComponent(draft, object, type);
            }};
}

Fix valuesFix(const Project& project, const Diagnosis& found)
{
    const Data args =
        fittingArguments(project, found.link().site(), *takenBy(found.link()), found.entry().data(Key::Args));
    std::vector<std::string> texts;
    for (const Data& value : args.items())
        texts.push_back(valueText(*found.wiring, value));
    return fixOfEach(texts.empty() ? "Give it no values" : fmt::format("Use values that fit ({})", joined(texts, ", ")),
                     [](Draft& draft, const Diagnosis& each) { refit(draft, each.link(), *takenBy(each.link())); });
}

Fixes repairsOf(const Project& project, const Diagnosis& found)
{
    using Cause = Diagnosis::Cause;
    Fixes fixes;
    switch (found.cause) {
    case Cause::Ids:
        return {{.label = "Repair the ids in this file",
                 .apply = [file = project.assets().at(found.context)](
                              Draft& draft, std::span<const Problem>) { repairIds(draft, *file); },
                 .mendsAll = true}};
    case Cause::MissingEvent: return eventFixes(project, found);
    case Cause::MissingAsset: return assetFixes(project, found);
    case Cause::MissingTarget: return targetFixes(found);
    case Cause::MissingMethod: return methodFixes(project, found);
    case Cause::Values: return {valuesFix(project, found)};
    case Cause::CannotWake: return {fixOfListener("Switch on “While inactive”", Key::WhileInactive)};
    case Cause::MissingComponent:
        return project.catalog().find(found.written) ? Fixes{componentFix(found.written)} : fixes;
    case Cause::Property:
        return {fixOfEach("Reset " + spacedWords(found.written), [](Draft& draft, const Diagnosis& each) {
            draft.setProperty(each.address(), each.written, {});
        })};
    case Cause::MissingBus:
        for (const std::string& bus : nearestNames(found.written, project.assets().busNames(), 3))
            fixes.push_back(fixBySetting("Use the bus " + bus, Key::Bus, bus));
        break;
    case Cause::ComponentType:
        // Unless it looks like a slip, it is one of the game's own.
        if (didYouMean(found.written, namesOf(project.catalog().types())).empty())
            break;
        for (const std::string& type : nearestNames(found.written, namesOf(project.catalog().types()), 1))
            fixes.push_back(fixBySetting("Change it to " + spacedWords(type), Key::Type, type));
        break;
    case Cause::Loop:
        if (found.entry().has(Key::Raise))
            fixes.push_back(fixBySetting("Raise it in the next frame", Key::Delay, "nextFrame"));
        if (!found.wiring->isMachine())
            fixes.push_back(fixOfListener("Let the listener fire only once", Key::Once));
        break;
    case Cause::Unknown: break;
    }
    return fixes;
}

} // namespace

Fix fixOfEach(std::string label, const Mend& mend)
{
    return {std::move(label), [mend](Draft& draft, std::span<const Problem> problems) {
                for (const Problem& problem : problems) {
                    if (const Diagnosis found = diagnose(draft.project, problem); found.node)
                        mend(draft, found);
                }
            }};
}

Fix fixBySetting(std::string label, Key key, const Data& value)
{
    return fixOfEach(std::move(label),
                     [key, value](Draft& draft, const Diagnosis& each) { draft.set(each.address(), key, value); });
}

void refit(Draft& draft, const PlacedLink& link, const Takes& takes)
{
    draft.set(link.address(), Key::Args,
              fittingArguments(draft.project, link.site(), takes, link.entry().data(Key::Args)));
}

std::vector<Fix> fixesFor(const Project& project, const Problem& problem)
{
    if (problem.code == code::formerName)
        return {formerNamesFix()};
    if (problem.code == code::mergeConflict)
        return conflictFixes(project, problem);
    if (Fixes ofCopy = copyFixes(project, problem); !ofCopy.empty())
        return ofCopy;
    const Diagnosis found = diagnose(project, problem);
    Fixes fixes = machineFixes(project, problem, found);
    if (fixes.empty())
        fixes = repairsOf(project, found);
    const bool isWiring = found.node.kind == Kind::Link || found.node.kind == Kind::Listener;
    if (isWiring && !isInherited(problem.address) && problem.code != code::unknownKey) {
        fixes.push_back({.label = found.node.kind == Kind::Link
                                      ? "Delete the link"
                                      : "Delete the " + std::string(nounFor(found.entry().kind)),
                         .apply =
                             [](Draft& draft, std::span<const Problem> problems) {
                                 std::vector<Address> doomed;
                                 for (const Problem& each : problems) {
                                     const Entry* entry = draft.project.entry(each.address);
                                     if (entry && entry->kind != Kind::Component)
                                         doomed.push_back(each.address);
                                 }
                                 removeEntries(draft, doomed);
                             },
                         .deletes = true});
    }
    if (auto silencing = silencingOf(project, problem))
        fixes.push_back(std::move(*silencing));
    return fixes;
}

std::vector<Problem> problemsLike(const Project& project, const Problem& problem, std::span<const Problem> all)
{
    const Diagnosis found = diagnose(project, problem);
    std::vector<Problem> alike{problem};
    std::ranges::copy_if(all, std::back_inserter(alike), [&](const Problem& other) {
        return problem.code == code::mergeConflict && other.code == problem.code &&
               (other.address != problem.address || other.message != problem.message);
    });
    if (found.cause == Diagnosis::Cause::Unknown || found.cause == Diagnosis::Cause::Ids)
        return alike;
    std::set seen{problem.address};
    for (const Problem& other : all) {
        if (other.code == problem.code && diagnose(project, other).isLike(found) && seen.insert(other.address).second)
            alike.push_back(other);
    }
    return alike;
}

} // namespace cuewire

#include "cuewire/wiring/MergeConflicts.h"

#include "cuewire/core/Text.h"
#include "cuewire/wiring/Compilation.h"
#include "cuewire/wiring/SettingWords.h"
#include "cuewire/wiring/Words.h"

#include <fmt/format.h>

namespace cuewire {
namespace {

/// These give the first part of the message, and fill in the two choices.
std::string tellOfDeletion(ToldConflict& told)
{
    const bool isOurs = told.conflict.deletedBy == MergeSide::Ours;
    told.ours = isOurs ? "delete it" : "keep it";
    told.theirs = isOurs ? "keep it" : "delete it";
    return fmt::format("{} deleted this {}, but {} {}. Choose whether it stays.", isOurs ? "You" : "They",
                       nounFor(told.entry->kind), isOurs ? "they" : "you",
                       told.conflict.isOnlyUsed ? "still use it" : "changed it, or something in it");
}

std::string tellOfPlace(const Wiring& wiring, ToldConflict& told)
{
    const Data& holder = told.conflict.theirs["holder"];
    told.ours = "leave it here";
    told.theirs =
        "move it to " + (holder.text().empty() ? std::string(wiring.asset->name()) : entryText(wiring, holder));
    return "You moved it here, and they moved it elsewhere. Choose its place.";
}

std::string tellOfValues(const Wiring& wiring, ToldConflict& told)
{
    const Conflict& conflict = told.conflict;
    const auto names = conflict.namesAtStake();
    const bool isResponse =
        told.entry->kind == Kind::Link && conflict.within.empty() && std::ranges::any_of(names, isPartOfResponse);
    const auto eachName = [&](const auto& describe) {
        std::vector<std::string> parts;
        for (const std::string& name : names) {
            SettingPath path = conflict.within;
            path.push_back(name);
            parts.push_back(describe(path));
        }
        return joined(parts, " and ");
    };
    const auto sideText = [&](const Data& side) {
        if (!isResponse)
            return eachName(
                [&](const SettingPath& path) { return settingText(wiring, *told.entry, path, side[path.back()]); });
        Entry link = Entry::make(Kind::Link, told.entry->id);
        replaceSettings(link, side);
        return responseText(wiring, link);
    };
    told.ours = sideText(conflict.ours);
    told.theirs = sideText(conflict.theirs);
    if (!conflict.theirParents.isNull())
        return fmt::format("Your move and theirs together would put it inside itself. Your parent for it is {}, and "
                           "theirs is {}. Choose one.",
                           told.ours, told.theirs);
    const std::string what =
        isResponse ? "what it does"
                   : eachName([&](const SettingPath& path) { return settingName(wiring, *told.entry, path); });
    return fmt::format("You both changed {}. Yours is {}, and theirs is {}. Choose one.", what, told.ours, told.theirs);
}

void gatherConflicts(const Wiring& wiring, Lineage& lineage, std::vector<ToldConflict>& all)
{
    const Entry& entry = *lineage.back();
    if (const Field* field = entry.find(Key::Conflicts)) {
        std::size_t index = 0;
        for (Conflict& conflict : conflictsOf(entry)) {
            ToldConflict& told = all.emplace_back(ToldConflict{&entry, index++, std::move(conflict), {}});
            const std::string text = told.conflict.about == Conflict::About::Deletion ? tellOfDeletion(told)
                                     : told.conflict.about == Conflict::About::Place  ? tellOfPlace(wiring, told)
                                                                                      : tellOfValues(wiring, told);
            told.problem = {code::mergeConflict, subjectText(wiring, lineage) + ": " + text, wiring.asset->path,
                            std::max({field->line, entry.line, 1U}),
                            Address{wiring.asset->id(), lineage.size() == 1 ? Id() : entry.id}};
        }
    }
    for (const Entry& child : entry.children) {
        lineage.push_back(&child);
        gatherConflicts(wiring, lineage, all);
        lineage.pop_back();
    }
}

/// Their side may name assets that nothing else in the file does.
void mentionAssetsIn(Compilation& compilation, const Data& data)
{
    if (!data.text().empty() && compilation.assets.find(data.text()))
        compilation.mention(data.text());
    for (const Data& item : data.items())
        mentionAssetsIn(compilation, item);
    for (const Data::Member& member : data.members())
        mentionAssetsIn(compilation, member.value);
}

} // namespace

std::vector<ToldConflict> conflictsIn(const Wiring& wiring)
{
    std::vector<ToldConflict> all;
    Lineage lineage{&wiring.asset->root};
    gatherConflicts(wiring, lineage, all);
    return all;
}

void reportConflicts(Compilation& compilation)
{
    Wiring& wiring = compilation.wiring;
    // A scene's entries have all been read once already, and it may be large.
    if (wiring.asset->hasObjects() && !compilation.hasSeenConflicts)
        return;
    const auto found = conflictsIn(wiring);
    if (found.empty())
        return;
    for (const ToldConflict& told : found)
        mentionAssetsIn(compilation, told.conflict.theirs);
    for (ToldConflict& told : conflictsIn(wiring))
        wiring.problems.push_back({std::move(told.problem)});
}

} // namespace cuewire

#include "cuewire/merge/Deletions.h"

#include "cuewire/schema/References.h"

#include <algorithm>

namespace cuewire {
namespace {

bool differInMeaning(const Entry& a, const Entry& b)
{
    if (a.kind == Kind::State)
        return settingsOf(a).with("position", {}) != settingsOf(b).with("position", {});
    return !haveSameSettings(a, b);
}

} // namespace

Deletions::Deletions(const Versions& versions)
    : m_versions(versions), m_stays(versions.count()), m_outermost(versions.count(), Versions::none)
{
    for (std::uint32_t number = 0; number < versions.count(); ++number) {
        const Entry* kept = versions.entry(keeperOf(number), number);
        m_stays[number] = kept && !isDeletedByOne(number);
        if (isDeletedByOne(number)) {
            m_deletedById.emplace(kept->id, number);
            findOutermost(number);
        }
    }
    for (std::uint32_t number = 0; number < versions.count() && !m_deletedById.empty(); ++number) {
        contestChanges(ourVersion, number);
        contestChanges(theirVersion, number);
    }
}

bool Deletions::isDeletedByOne(std::uint32_t number) const
{
    return number != Versions::none && m_versions.entry(baseVersion, number) &&
           !m_versions.entry(ourVersion, number) != !m_versions.entry(theirVersion, number);
}

std::size_t Deletions::keeperOf(std::uint32_t number) const
{
    return m_versions.entry(ourVersion, number) ? ourVersion : theirVersion;
}

void Deletions::findOutermost(std::uint32_t number)
{
    const std::size_t keeper = keeperOf(number);
    Numbers climbed;
    // Each stands for itself while climbing, which ends a loop of parents.
    while (isDeletedByOne(number) && keeperOf(number) == keeper && m_outermost[number] == Versions::none) {
        m_outermost[number] = number;
        climbed.push_back(number);
        const std::uint32_t holder = m_versions.placeOf(keeper, number).holder;
        number = holder != 0 ? holder : m_versions.parentOf(*m_versions.entry(keeper, number));
    }
    if (climbed.empty())
        return;
    const bool joinsAnother = isDeletedByOne(number) && keeperOf(number) == keeper;
    const std::uint32_t outermost = joinsAnother ? m_outermost[number] : climbed.back();
    for (const std::uint32_t each : climbed) {
        m_outermost[each] = outermost;
        m_deletedWith[outermost].push_back(each);
    }
}

void Deletions::contestChanges(std::size_t version, std::uint32_t number)
{
    const Entry* entry = m_versions.entry(version, number);
    const Entry* before = m_versions.entry(baseVersion, number);
    if (!entry)
        return;
    const Versions::Place place = m_versions.placeOf(version, number);
    const bool hasMoved = place != m_versions.placeOf(baseVersion, number);
    if (!hasMoved && !differInMeaning(*before, *entry))
        return;
    contest(number, false);
    if (hasMoved)
        contest(place.holder, false);
    Numbers newlyReferred;
    std::ranges::set_difference(referredBy(version, number), referredBy(baseVersion, number),
                                std::back_inserter(newlyReferred));
    for (const std::uint32_t referred : newlyReferred) {
        if (keeperOf(referred) == version)
            contest(referred, referred != m_versions.parentOf(*entry));
    }
}

bool Deletions::contest(std::uint32_t number, bool isOnlyUsed)
{
    if (!isDeletedByOne(number))
        return false;
    const bool wasGone = !m_stays[number];
    const std::size_t keeper = keeperOf(number);
    for (Numbers pending{number}; !pending.empty();) {
        const std::uint32_t outermost = m_outermost[pending.back()];
        pending.pop_back();
        const auto [conflict, isNew] = m_conflicts.try_emplace(
            outermost, Conflict{.about = Conflict::About::Deletion,
                                .deletedBy = keeper == ourVersion ? MergeSide::Theirs : MergeSide::Ours,
                                .isOnlyUsed = true});
        if (!isNew)
            continue;
        for (const std::uint32_t each : m_deletedWith[outermost]) {
            m_stays[each] = true;
            std::ranges::copy_if(referredBy(keeper, each), std::back_inserter(pending),
                                 [&](std::uint32_t referred) { return keeperOf(referred) == keeper; });
        }
    }
    m_conflicts[m_outermost[number]].isOnlyUsed &= isOnlyUsed;
    return wasGone;
}

Numbers Deletions::referredBy(std::size_t version, std::uint32_t number) const
{
    const Entry* entry = m_versions.entry(version, number);
    Numbers referred;
    if (!entry)
        return referred;
    const IdMapper note = [&](std::string_view id) {
        for (auto [each, end] = m_deletedById.equal_range(id.substr(0, id.find('/'))); each != end; ++each)
            referred.push_back(each->second);
        return Id(id);
    };
    Entry alone = Entry::make(entry->kind, {});
    alone.fields = entry->fields;
    alone.set(Key::Conflicts, {});
    mapEntryIds(alone, note);
    // Only the prefab knows which of its parameters are targets.
    for (const Data::Member& argument : entry->data(Key::Arguments).members()) {
        if (!argument.value.text().empty())
            note(argument.value.text());
    }
    // A machine's own variables are written as assets are.
    if (m_versions.entry(version, 0)->kind == Kind::Machine) {
        for (const Field& field : alone.fields)
            withAssetIdsMapped(field.key, field.value, note);
    }
    std::ranges::sort(referred);
    return referred;
}

} // namespace cuewire

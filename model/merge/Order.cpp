#include "cuewire/merge/Order.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <unordered_map>
#include <unordered_set>

namespace cuewire {
namespace {

/// By the place in the base that they come before: what one side has added or moved there.
using Gaps = std::map<std::size_t, Numbers>;

Gaps gapsFilledBy(const Numbers& base, const Numbers& side, const std::unordered_set<std::uint32_t>& moved)
{
    auto kept = placesKept(base, side);
    for (std::size_t i = 0; i < side.size() && !moved.empty(); ++i) {
        if (moved.contains(side[i]))
            kept[i].reset();
    }
    Gaps gaps;
    std::size_t first = 0;
    for (std::size_t i = 0; i <= side.size(); ++i) {
        if (i < side.size() && !kept[i])
            continue;
        if (i > first)
            std::ranges::copy(std::span(side).subspan(first, i - first),
                              std::back_inserter(gaps[i < side.size() ? *kept[i] : base.size()]));
        first = i + 1;
    }
    return gaps;
}

/// What theirs has in front of something that both added stays in front of it.
Numbers sharingOneGap(const Numbers& ours, const Numbers& theirs, const std::unordered_set<std::uint32_t>& placedByUs)
{
    const auto shared = placesKept(theirs, ours);
    Numbers both;
    std::size_t next = 0;
    const auto takeTheirsUpTo = [&](std::size_t end) {
        for (; next < end; ++next) {
            if (!placedByUs.contains(theirs[next]))
                both.push_back(theirs[next]);
        }
    };
    for (std::size_t i = 0; i < ours.size(); ++i) {
        takeTheirsUpTo(shared[i].value_or(0));
        both.push_back(ours[i]);
    }
    takeTheirsUpTo(theirs.size());
    return both;
}

/// Of two neighbours that changed places, either may be the one that was moved, so both count.
std::unordered_set<std::uint32_t> perhapsMoved(const Numbers& base, const Numbers& side)
{
    const auto kept = placesKept(base, side);
    const auto keptFromBehind = placesKept({base.rbegin(), base.rend()}, {side.rbegin(), side.rend()});
    std::unordered_set<std::uint32_t> moved;
    for (std::size_t i = 0; i < side.size(); ++i) {
        if (!kept[i] || !keptFromBehind[side.size() - 1 - i])
            moved.insert(side[i]);
    }
    return moved;
}

/// For each number of the base, its place in the other list.
std::vector<std::size_t> placesIn(const Numbers& list, const Numbers& base)
{
    std::unordered_map<std::uint32_t, std::size_t> placeOf(list.size());
    for (std::size_t i = 0; i < list.size(); ++i)
        placeOf.emplace(list[i], i);
    std::vector<std::size_t> places(base.size());
    std::ranges::transform(base, places.begin(), [&](std::uint32_t number) { return placeOf.at(number); });
    return places;
}

bool isSameStretch(const Stretch& a, const Stretch& b)
{
    return a.from == b.from && a.to == b.to && std::ranges::equal(a.items, b.items);
}

} // namespace

std::vector<std::optional<std::size_t>> placesKept(const Numbers& before, const Numbers& after)
{
    std::unordered_map<std::uint32_t, std::size_t> placeOf(before.size());
    for (std::size_t i = 0; i < before.size(); ++i)
        placeOf.emplace(before[i], i);

    // The longest rising run of places, by patience sorting.
    constexpr std::size_t none = SIZE_MAX;
    std::vector<std::size_t> places(after.size());
    std::vector<std::size_t> previous(after.size(), none);
    std::vector<std::size_t> runEnds;
    for (std::size_t i = 0; i < after.size(); ++i) {
        const auto found = placeOf.find(after[i]);
        if (found == placeOf.end())
            continue;
        places[i] = found->second;
        const auto run = std::ranges::lower_bound(runEnds, places[i], {}, [&](std::size_t end) { return places[end]; });
        if (run != runEnds.begin())
            previous[i] = *std::prev(run);
        (run == runEnds.end() ? runEnds.emplace_back() : *run) = i;
    }
    std::vector<std::optional<std::size_t>> kept(after.size());
    for (std::size_t i = runEnds.empty() ? none : runEnds.back(); i != none; i = previous[i])
        kept[i] = places[i];
    return kept;
}

Numbers mergeOrder(const Numbers& base, const Numbers& ours, const Numbers& theirs, const Numbers& contested)
{
    Gaps gaps = gapsFilledBy(base, ours, {contested.begin(), contested.end()});
    std::unordered_set<std::uint32_t> placed;
    const auto noteThePlaced = [&] {
        for (const auto& [gap, numbers] : gaps)
            placed.insert(numbers.begin(), numbers.end());
    };
    noteThePlaced();
    for (const auto& [gap, numbers] : gapsFilledBy(base, theirs, {}))
        gaps[gap] = sharingOneGap(gaps[gap], numbers, placed);
    noteThePlaced();

    Numbers merged;
    for (std::size_t place = 0; place <= base.size(); ++place) {
        if (const auto gap = gaps.find(place); gap != gaps.end())
            merged.insert(merged.end(), gap->second.begin(), gap->second.end());
        if (place < base.size() && !placed.contains(base[place]))
            merged.push_back(base[place]);
    }
    return merged;
}

Numbers contestedIn(const Numbers& base, const Numbers& ours, const Numbers& theirs)
{
    if (ours == base || theirs == base || ours == theirs)
        return {};
    const auto movedByUs = perhapsMoved(base, ours);
    const auto movedByThem = perhapsMoved(base, theirs);
    const auto inOurs = placesIn(ours, base);
    const auto inTheirs = placesIn(theirs, base);
    const auto inMerged = placesIn(mergeOrder(base, ours, theirs), base);
    Numbers contested;
    for (std::size_t one = 0; one < base.size(); ++one) {
        const auto passingIsUndone = [&](std::size_t other) {
            const auto haveSwapped = [&](const auto& places) { return (places[one] < places[other]) != (one < other); };
            return (haveSwapped(inOurs) || haveSwapped(inTheirs)) && !haveSwapped(inMerged);
        };
        if (movedByUs.contains(base[one]) && movedByThem.contains(base[one]) &&
            std::ranges::any_of(std::views::iota(std::size_t{0}, base.size()), passingIsUndone))
            contested.push_back(base[one]);
    }
    return contested;
}

std::vector<Stretch> changedStretches(std::span<const Data> before, std::span<const Data> after)
{
    const auto start = static_cast<std::size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
    before = before.subspan(start);
    after = after.subspan(start);
    while (!before.empty() && !after.empty() && before.back() == after.back()) {
        before = before.first(before.size() - 1);
        after = after.first(after.size() - 1);
    }
    constexpr std::size_t mostPairsCompared = 4'000'000;
    if (before.size() * after.size() > mostPairsCompared)
        return {{start, start + before.size(), after}};

    // How many items the two lists have in common, from each pair of places on.
    std::vector<std::uint32_t> table((before.size() + 1) * (after.size() + 1));
    const auto common = [&](std::size_t b, std::size_t a) -> std::uint32_t& {
        return table[b * (after.size() + 1) + a];
    };
    for (std::size_t b = before.size(); b-- > 0;) {
        for (std::size_t a = after.size(); a-- > 0;)
            common(b, a) =
                before[b] == after[a] ? common(b + 1, a + 1) + 1 : std::max(common(b + 1, a), common(b, a + 1));
    }
    std::vector<Stretch> stretches;
    for (std::size_t b = 0, a = 0; b < before.size() || a < after.size(); ++b, ++a) {
        const std::size_t from = b;
        const std::size_t first = a;
        while (b < before.size() && a < after.size() && before[b] != after[a])
            ++(common(b + 1, a) >= common(b, a + 1) ? b : a);
        if (b == before.size() || a == after.size()) {
            b = before.size();
            a = after.size();
        }
        if (b > from || a > first)
            stretches.push_back({start + from, start + b, after.subspan(first, a - first)});
    }
    return stretches;
}

std::optional<Data> mergeSequence(const Data& base, const Data& ours, const Data& theirs)
{
    const auto before = base.items();
    std::vector<Stretch> stretches;
    std::ranges::merge(
        changedStretches(before, ours.items()), changedStretches(before, theirs.items()), std::back_inserter(stretches),
        [](const Stretch& a, const Stretch& b) { return std::pair(a.from, a.to) < std::pair(b.from, b.to); });
    stretches.erase(std::unique(stretches.begin(), stretches.end(), isSameStretch), stretches.end());
    stretches.push_back({before.size(), before.size(), {}});

    Data::List merged;
    std::size_t next = 0;
    for (const Stretch& stretch : stretches) {
        if (stretch.from < next)
            return std::nullopt;
        std::ranges::copy(before.subspan(next, stretch.from - next), std::back_inserter(merged));
        std::ranges::copy(stretch.items, std::back_inserter(merged));
        next = stretch.to;
    }
    return Data::list(std::move(merged));
}

} // namespace cuewire

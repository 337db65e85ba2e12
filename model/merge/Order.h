#pragma once

#include "cuewire/core/Data.h"

namespace cuewire {

using Numbers = std::vector<std::uint32_t>;

/// For each item of `after`, its place in `before` if it has stayed there among the others; otherwise it is new or has
/// moved. As few as possible count as moved. No number comes twice in a list.
std::vector<std::optional<std::size_t>> placesKept(const Numbers& before, const Numbers& after);

/// Every number of the three lists once, with both sides' moves and additions. What both put in one gap has ours
/// first. What both moved is where ours has it, and so are the `contested`.
Numbers mergeOrder(const Numbers& base, const Numbers& ours, const Numbers& theirs, const Numbers& contested = {});

/// The numbers that both sides moved, where merging would undo some of a move. The lists hold the same numbers.
Numbers contestedIn(const Numbers& base, const Numbers& ours, const Numbers& theirs);

/// The items from `from` up to `to` have become `items`.
struct Stretch {
    std::size_t from = 0;
    std::size_t to = 0;
    std::span<const Data> items;
};

/// What differs between two lists whose items have nothing to go by but their content.
std::vector<Stretch> changedStretches(std::span<const Data> before, std::span<const Data> after);
/// Nothing if both sides changed the same items in different ways.
std::optional<Data> mergeSequence(const Data& base, const Data& ours, const Data& theirs);

} // namespace cuewire

#pragma once

#include "cuewire/schema/Entry.h"

namespace cuewire::test {

/// A random scene, machine or list of declarations, and what two people make of it. The edits are made on the entries
/// directly, with none of the merge's code.
struct TwoBranches {
    /// With `areIndependent`, neither touches what the other changes, though they share lists, entries and maps.
    TwoBranches(unsigned seed, bool areIndependent);

    Entry base;
    Entry ours;
    Entry theirs;
    /// Our edits and then theirs, if they are independent.
    Entry both;
};

} // namespace cuewire::test

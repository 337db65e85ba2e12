#pragma once

#include "cuewire/schema/Entry.h"

namespace cuewire {

enum class MergeSide : std::uint8_t { Ours, Theirs };

/// What a merge could not settle about one entry, as an item of its `conflicts`. Until it is settled the entry is as
/// our side has it, and one that either side deleted is still there.
struct Conflict {
    enum class About : std::uint8_t { Values, Place, Deletion };
    About about = About::Values;

    /// The way from the entry's settings down to the map, or list of named items, whose members are at stake.
    std::vector<std::string> within = {};
    /// Those members as each side has them; one that a side lacks is left out. For a place, `theirs` has the id of
    /// the `holder`, its `list`, and perhaps an `output`.
    Data ours = {};
    Data theirs = {};
    /// Where both sides' parents together made a loop: by id, the other parents that go with theirs.
    Data theirParents = {};

    MergeSide deletedBy = MergeSide::Ours;
    /// The other side left it as it was, but has come to refer to it.
    bool isOnlyUsed = false;

    std::vector<std::string> namesAtStake() const;
};

std::vector<Conflict> conflictsOf(const Entry& entry);
void addConflict(Entry& entry, const Conflict& conflict);

/// An entry's id and keys by name, the unknown ones too. Its lists of entries, and the output that it hangs on, are
/// not among them.
Data settingsOf(const Entry& entry);
void replaceSettings(Entry& entry, const Data& settings);
bool haveSameSettings(const Entry& a, const Entry& b);

/// Null where a map has no such member. A member that is itself null means something in an override.
const Data* memberOf(const Data& map, std::string_view name);
/// A list's items as a map by their `name`. Nothing unless each has a name of its own.
std::optional<Data> itemsByName(const Data& list);
/// The names that any of these maps has, sorted.
std::vector<std::string> namesInAny(std::initializer_list<const Data*> maps);

} // namespace cuewire

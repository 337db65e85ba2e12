#pragma once

#include "cuewire/project/Project.h"

namespace cuewire {

// Entries go by address, and must be written in that asset's own file. An index counts among all of a parent's
// children, and one past the end means the end.

inline constexpr std::size_t atEnd = SIZE_MAX;

struct InsertEntry {
    Address parent;
    std::size_t index = atEnd;
    Entry entry;
};
struct RemoveEntry {
    Address address;
};
struct MoveEntry {
    Address address;
    /// Where it ends up.
    std::size_t index = atEnd;
};
/// Many moves at once, each of which would otherwise shift the whole list.
struct ReorderEntries {
    /// Their parent.
    Address address;
    /// For each place, where its entry was before.
    std::vector<std::size_t> from;
};
struct SetField {
    Address address;
    Key key = Key::Note;
    Data value;
};

// Files go by path, since a copied file may share its id.

struct AddAsset {
    Asset asset;
};
struct RemoveAsset {
    std::string path;
};
struct MoveAsset {
    std::string from;
    std::string to;
};
struct AddFolder {
    std::string path;
};
struct RemoveFolder {
    std::string path;
};

using Edit = std::variant<InsertEntry, RemoveEntry, MoveEntry, ReorderEntries, SetField, AddAsset, RemoveAsset,
                          MoveAsset, AddFolder, RemoveFolder>;
using Edits = std::vector<Edit>;

/// Makes all the edits in order, or none. Gives the edits that undo them, without those that changed nothing.
Result<Edits> applyEdits(Project& project, const Edits& edits);

/// What a designer does in one go, and undoes in one go.
struct Change {
    /// "Rename Event".
    std::string label;
    Edits edits = {};
    /// What it makes or changes, for the editor to show.
    std::vector<Address> subjects = {};
    /// Something worth telling, such as links that were pasted without their targets.
    std::string notice = {};
};

} // namespace cuewire

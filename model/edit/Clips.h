#pragma once

#include "cuewire/edit/Draft.h"

namespace cuewire {

/// Copied entries of one kind, which outlive their source.
struct Clip {
    Kind kind = Kind::Stray;
    std::vector<Entry> entries = {};

    /// Something in the source file that a copied part refers to, told so that its like can be found elsewhere.
    struct Referent {
        std::string objectName;
        /// Empty for the object itself.
        std::string componentType;
        /// It is the part's own object, or on it.
        bool isOwn = false;
    };
    struct Source {
        Address object;
        std::map<Id, Referent, std::less<>> referents = {};
        /// For a link: the listener or component that it hung on, with no children.
        Entry holder = {};
    };
    /// One for each entry, unless they are objects.
    std::vector<Source> sources = {};
    /// The scene or prefab that objects came from, or the machine that anything did.
    Id file = {};
    /// That machine's slots, variables and outputs.
    std::vector<Entry> machineParts = {};
};

/// Objects come with their descendants. Links may be of several files.
Clip copyEntries(const Project& project, std::span<const Address> addresses);

/// With new ids, except that objects cut from this same file get theirs back, so links to them hold. Links among the
/// copies point at the copies, and those to the source object's own components point at the new object's. In another
/// file, other targets are found by name, and the draft tells of those that are not there. Objects go under `into`;
/// anything else goes on that object, or into that listener.
void paste(Draft& draft, const Clip& clip, const Address& into);

/// Each copy goes just after its original.
void duplicateEntries(Draft& draft, std::span<const Address> addresses);

} // namespace cuewire

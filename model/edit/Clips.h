#pragma once

#include "cuewire/edit/Draft.h"

namespace cuewire {

/// Copied entries of one kind, which outlive their source.
struct Clip {
    Kind kind = Kind::Stray;
    std::vector<Entry> entries = {};
    /// For a part of an object: that object, and the types of its components by id.
    Id object = {};
    std::map<Id, std::string, std::less<>> siblingTypes = {};
    /// For a link: the event or the output that it hung on.
    Id event = {};
};

/// Objects come with their descendants.
Clip copyEntries(const Project& project, std::span<const Address> addresses);

/// With new ids. Links among the copies point at the copies, and those to the source object's own components point at
/// the new object's. The draft tells of links whose targets are not there. Objects go under `into`; anything else goes
/// on that object, or into that listener.
void paste(Draft& draft, const Clip& clip, const Address& into);

/// Each copy goes just after its original.
void duplicateEntries(Draft& draft, std::span<const Address> addresses);

} // namespace cuewire

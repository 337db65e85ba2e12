#pragma once

#include "cuewire/edit/Draft.h"
#include "cuewire/schema/References.h"

// What an edit must ask a prefab in order to keep its instances right.

namespace cuewire {

/// As withEntryIdsMapped, and also among an instance's arguments, where only the prefab can tell an id from text.
Data withReferencesMapped(const Project& project, const Entry& entry, const Field& field, const IdMapper& mapper);
/// As mapEntryIds, likewise.
void mapReferences(const Project& project, Entry& entry, const IdMapper& mapper);

/// Sets each field in an asset for which `valueFor` gives something else.
void rewriteFields(Draft& draft, const Entry& root, const std::function<Data(const Entry&, const Field&)>& valueFor);

/// Whether it is the other, or at any depth has an entry that names the other by that key.
bool containsThrough(const Project& project, Key key, std::string_view asset, std::string_view other);
/// Whether it is the other, or has an instance of it at any depth.
bool containsPrefab(const Project& project, std::string_view prefab, std::string_view other);
/// Refuses if an instance of the prefab cannot stand in that asset.
void refuseIfInsideItself(Draft& draft, std::string_view prefab, std::string_view home);

/// After a prefab's own ids have changed, makes the overrides and links that reach into its instances follow.
void followIntoInstances(Draft& draft, const Id& prefab, const IdMapper& mapper);

} // namespace cuewire

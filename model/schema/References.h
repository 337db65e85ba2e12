#pragma once

#include "cuewire/schema/Entry.h"

#include <functional>

namespace cuewire {

/// Gives the id to put in place of another, which may be the same.
using IdMapper = std::function<Id(std::string_view)>;

/// A key's value with every reference to an entry of the same file mapped. `self` is left alone.
Data withEntryIdsMapped(Key key, const Data& value, const IdMapper& mapper);
/// The same for references to assets. Those in a component's properties are not found, as only its type knows them.
Data withAssetIdsMapped(Key key, const Data& value, const IdMapper& mapper);

/// The key to map a field by: some keys hold a reference in one entry and a value in another.
Key referenceKeyOf(const Entry& entry, Key key);

/// Maps the ids of the entry and of everything inside it, and their references to entries.
void mapEntryIds(Entry& entry, const IdMapper& mapper);

/// The key of an entry inside a prefab that an override names; Key::Unknown if it cannot be overridden.
Key overridableKey(std::string_view name);

} // namespace cuewire

#pragma once

#include "cuewire/edit/Draft.h"

namespace cuewire {

/// Turns an object and its descendants into a prefab, and leaves an instance in their place. Every link keeps working:
/// what reaches outside the branch is left blank in the prefab, and filled in by the instance's overrides.
void makePrefab(Draft& draft, const Address& object, std::string_view folder);
/// A prefab that is an instance of another, and so differs from it only by its overrides.
void makeVariant(Draft& draft, const Asset& prefab);
/// Refuses a prefab that would come to contain itself.
Address addInstance(Draft& draft, const Address& parent, const Asset& prefab, std::optional<Vector2> position = {});

/// Whether it is the position of the prefab's top object, which each instance has of its own.
bool isPlaceOfInstance(const Wiring& prefab, std::string_view component, std::string_view property);
/// Whether its instance changes an inherited entry; or with a `property`, that property of it.
bool isOverridden(const Project& project, const Address& inherited, std::string_view property = {});
/// Takes those changes back. On an instance itself it takes back all its overrides and arguments but its place.
void revert(Draft& draft, const Address& address, std::string_view property = {});

/// Drops the overrides and arguments of what the prefab no longer has, and keeps the rest.
void dropStaleOverrides(Draft& draft, const Address& instance);

/// Lets instances set a key, or with Key::Properties a property, of an entry of a prefab by a name of its own. A name
/// that is already there comes to set this too.
void exposeParameter(Draft& draft, const Address& entry, Key key, std::string_view property, std::string_view name);
void removeParameter(Draft& draft, const Id& prefab, std::string_view name);

} // namespace cuewire

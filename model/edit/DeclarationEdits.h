#pragma once

#include "cuewire/edit/Draft.h"

// A declaration goes by its file's id and its own. A member goes by one of its three lists, and a place in that. Names
// are as the designer types them: "take damage" becomes takeDamage.

namespace cuewire {

/// The name that a type gets from what was typed: "health bar" becomes HealthBar.
std::string typeNameFor(std::string_view typed);

/// Null if there is none.
const Entry* findDeclaration(const Project& project, const Address& declaration);
/// Where a declared type is written; for a scripted one, its file. Empty for any other.
Address declarationAddress(const Project& project, const ComponentType& type);

/// In that component list; without one, in the project's first, which is made if need be.
Address declareType(Draft& draft, std::string_view name, std::string_view listId = {});
void renameType(Draft& draft, const Address& declaration, std::string_view name);
void removeType(Draft& draft, const Address& declaration);

/// With a free name.
void addMember(Draft& draft, const Address& declaration, Key list);
void renameMember(Draft& draft, const Address& declaration, Key list, std::size_t place, std::string_view name);
/// Null removes it.
void replaceMember(Draft& draft, const Address& declaration, Key list, std::size_t place, const Data& member);

/// A script that declares a component of that name, and shows what a script can do.
Address createScript(Draft& draft, std::string_view folder, std::string_view name);

} // namespace cuewire

#pragma once

#include "cuewire/schema/Asset.h"
#include "cuewire/schema/ComponentType.h"

// Between the entries of a .components.json and descriptions of component types.

namespace cuewire {

/// Of each of a declared type's lists. Every property counts among the methods too, for its setter.
inline constexpr std::size_t mostMembers = 256;
/// The `type` of a property that names an event.
inline constexpr std::string_view eventFieldType = "event";

/// What one file declares. A member that is wrong is reported and left out.
struct Declared {
    std::vector<ComponentType> types;
    std::vector<Problem> problems;
};

Declared readDeclarations(const Asset& file);

/// The line of an item in one of a declaration's lists.
using MemberLine = std::function<std::uint32_t(Key list, std::size_t index)>;
void readDeclaration(const Asset& file, const Entry& declaration, Declared& into, const MemberLine& lineOf = {});

/// The entry that would be read as this type, without an id.
Entry declarationOf(const ComponentType& type);

/// What a declaration promises that the type in use lacks or has otherwise, a sentence each.
std::vector<std::string> differences(const ComponentType& declared, const ComponentType& inUse);

/// What a property's `refers` can say.
std::span<const std::pair<std::string_view, Refers>> referenceNames();

} // namespace cuewire

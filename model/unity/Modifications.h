#pragma once

#include "cuewire/unity/CodeBase.h"
#include "cuewire/unity/Yaml.h"

#include <span>

namespace cuewire::unity {

/// Most of an instance's rows only move or paint something.
bool mayAffectWiring(const Yaml& row);

/// Applies rows of `m_Modifications` to a part's body, and gives the number of those about calls that had no place.
/// `members` tells which keys are a field's former names; it may be null.
std::size_t applyModifications(Yaml& body, std::span<const Yaml> rows, const Members* members);

} // namespace cuewire::unity

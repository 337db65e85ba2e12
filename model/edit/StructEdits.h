#pragma once

#include "cuewire/edit/Draft.h"

// The fields of a StructGameEvent. The links that raise it or read its fields are kept in step.

namespace cuewire {

void addStructField(Draft& draft, const Address& event);
void renameStructField(Draft& draft, const Address& event, std::size_t field, std::string_view name);
/// Constants that no longer fit become the new type's default.
void retypeStructField(Draft& draft, const Address& event, std::size_t field, Type type);
/// Links that read the field are left to show in Problems.
void removeStructField(Draft& draft, const Address& event, std::size_t field);

} // namespace cuewire

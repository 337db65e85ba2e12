#pragma once

#include "cuewire/schema/Types.h"

struct lua_State;

// Between Values and Lua's. A vector is {x, y} or {x, y, z} and a colour {r, g, b, a}, by those keys; a struct is a
// table of its fields; an object is opaque, and no object is nil.

namespace cuewire::script {

inline constexpr const char* objectMetatable = "object";

/// The free places on the stack that pushing a value needs. A C function starts with more.
inline constexpr int roomForValue = 4;

void pushValue(lua_State* lua, const Value& value);
std::optional<ObjectRef> objectAt(lua_State* lua, int index);
/// Fails with a sentence about `subject` unless it fits.
Value valueAt(lua_State* lua, int index, const ValueType& wanted, std::string_view subject);

} // namespace cuewire::script

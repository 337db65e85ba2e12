#include "cuewire/script/LuaValues.h"

#include "cuewire/script/Sandbox.h"

#include <fmt/format.h>
#include <lauxlib.h>
#include <lua.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace cuewire::script {
namespace {

void pushParts(lua_State* lua, std::initializer_list<std::pair<const char*, double>> parts)
{
    lua_createtable(lua, 0, static_cast<int>(parts.size()));
    for (const auto& [name, part] : parts) {
        lua_pushnumber(lua, part);
        lua_setfield(lua, -2, name);
    }
}

/// One object is one Lua value for as long as a script holds it, so it can be compared and be a key.
void pushObject(lua_State* lua, ObjectRef object)
{
    if (luaL_getsubtable(lua, LUA_REGISTRYINDEX, "objects") == 0) {
        lua_newtable(lua);
        lua_pushliteral(lua, "v");
        lua_setfield(lua, -2, "__mode");
        lua_setmetatable(lua, -2);
    }
    const auto key = static_cast<lua_Integer>(std::uint64_t{object.instance} << 32U | object.index);
    if (lua_rawgeti(lua, -1, key) == LUA_TNIL) {
        lua_pop(lua, 1);
        new (lua_newuserdatauv(lua, sizeof object, 0)) ObjectRef(object);
        luaL_setmetatable(lua, objectMetatable);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, key);
    }
    lua_remove(lua, -2);
}

/// Nothing unless the table has the keys of a vector or a colour and no others, each with a finite number.
std::optional<Value> vectorOrColorAt(lua_State* lua, int index)
{
    constexpr std::string_view letters = "xyzrgba";
    std::array<double, letters.size()> parts{0, 0, 0, 0, 0, 0, 1};
    unsigned given = 0;
    for (lua_pushnil(lua); lua_next(lua, index) != 0; lua_pop(lua, 1)) {
        const std::string_view name = textAt(lua, -2);
        const std::size_t place = name.size() == 1 ? letters.find(name[0]) : std::string_view::npos;
        if (place == std::string_view::npos || lua_type(lua, -1) != LUA_TNUMBER ||
            !std::isfinite(lua_tonumber(lua, -1))) {
            lua_pop(lua, 2);
            return std::nullopt;
        }
        parts[place] = lua_tonumber(lua, -1);
        given |= 1U << place;
    }
    const auto [x, y, z, red, green, blue, alpha] = parts;
    switch (given) {
    case 0b0000011: return Vector2{x, y};
    case 0b0000111: return Vector3{x, y, z};
    case 0b0111000:
    case 0b1111000: return Color{red, green, blue, alpha};
    default: return std::nullopt;
    }
}

std::optional<Value> naturalValueAt(lua_State* lua, int index, const ValueType& wanted, int depth);

std::optional<Value> tableValueAt(lua_State* lua, int index, const ValueType& wanted, int depth)
{
    constexpr int deepest = 8;
    constexpr std::int64_t costOfField = 50;
    if (depth > deepest)
        return std::nullopt;
    luaL_checkstack(lua, 4, nullptr);
    Sandbox::of(lua).charge(costOfField);
    if (auto value = wanted.type() == Type::Struct ? std::nullopt : vectorOrColorAt(lua, index))
        return value;
    Struct table;
    for (lua_pushnil(lua); lua_next(lua, index) != 0; lua_pop(lua, 1)) {
        const std::string_view name = textAt(lua, -2);
        Sandbox::of(lua).charge(costOfField + std::ssize(name));
        const StructField* field = wanted.field(name);
        auto value = naturalValueAt(lua, lua_gettop(lua), field ? field->type : Type::Any, depth + 1);
        if (name.empty() || !value) {
            lua_pop(lua, 2);
            return std::nullopt;
        }
        table.fields.push_back({std::string(name), std::move(*value)});
    }
    // A table cannot hold nil, which is no object.
    for (const StructField& field : wanted.fields()) {
        if (field.type == Type::Object && !table.find(field.name))
            table.fields.push_back({field.name, ObjectRef()});
    }
    std::ranges::sort(table.fields, {}, &Struct::Field::name);
    return table;
}

std::optional<Value> numberAt(lua_State* lua, int index, Type wanted)
{
    int isWhole = 0;
    const std::int64_t whole = lua_tointegerx(lua, index, &isWhole);
    if (lua_isinteger(lua, index) != 0 || (isWhole != 0 && wanted == Type::Int))
        return whole;
    const double number = lua_tonumber(lua, index);
    return std::isfinite(number) ? std::optional<Value>(number) : std::nullopt;
}

std::optional<Value> naturalValueAt(lua_State* lua, int index, const ValueType& wanted, int depth)
{
    switch (lua_type(lua, index)) {
    case LUA_TNONE:
    case LUA_TNIL: return wanted.type() == Type::Object ? Value(ObjectRef()) : Value();
    case LUA_TBOOLEAN: return lua_toboolean(lua, index) != 0;
    case LUA_TNUMBER: return numberAt(lua, index, wanted.type());
    case LUA_TSTRING:
        // The copy is outside the memory that the sandbox counts.
        Sandbox::of(lua).charge(std::ssize(textAt(lua, index)));
        return std::string(textAt(lua, index));
    case LUA_TTABLE: return tableValueAt(lua, index, wanted, depth);
    default: break;
    }
    const auto object = objectAt(lua, index);
    return object ? std::optional<Value>(*object) : std::nullopt;
}

} // namespace

void pushValue(lua_State* lua, const Value& value)
{
    switch (value.type()) {
    case Type::Bool: return lua_pushboolean(lua, value.get<bool>() ? 1 : 0);
    case Type::Int: return lua_pushinteger(lua, value.get<std::int64_t>());
    case Type::Float: return lua_pushnumber(lua, value.get<double>());
    case Type::String:
        if (value.get<std::string>().size() > longestText)
            Sandbox::of(lua).fail("A script cannot take a text longer than 1 MB.");
        lua_pushlstring(lua, value.get<std::string>().data(), value.get<std::string>().size());
        return;
    case Type::Vector2: return pushParts(lua, {{"x", value.get<Vector2>().x}, {"y", value.get<Vector2>().y}});
    case Type::Vector3: {
        const auto& [x, y, z] = value.get<Vector3>();
        return pushParts(lua, {{"x", x}, {"y", y}, {"z", z}});
    }
    case Type::Color: {
        const auto& [red, green, blue, alpha] = value.get<Color>();
        return pushParts(lua, {{"r", red}, {"g", green}, {"b", blue}, {"a", alpha}});
    }
    case Type::Object: return value.get<ObjectRef>() ? pushObject(lua, value.get<ObjectRef>()) : lua_pushnil(lua);
    case Type::Struct:
        lua_newtable(lua);
        luaL_checkstack(lua, roomForValue, nullptr);
        for (const auto& [name, field] : value.get<Struct>().fields) {
            pushValue(lua, field);
            lua_setfield(lua, -2, name.c_str());
        }
        return;
    case Type::None:
    case Type::Any: return lua_pushnil(lua);
    }
}

std::optional<ObjectRef> objectAt(lua_State* lua, int index)
{
    const auto* object = static_cast<const ObjectRef*>(luaL_testudata(lua, index, objectMetatable));
    return object ? std::optional(*object) : std::nullopt;
}

Value valueAt(lua_State* lua, int index, const ValueType& wanted, std::string_view subject)
{
    if (wanted.type() == Type::Int && lua_isinteger(lua, index) != 0)
        return std::int64_t{lua_tointeger(lua, index)};
    auto value = naturalValueAt(lua, lua_absindex(lua, index), wanted, 0);
    if (value && wanted.conform(*value))
        return std::move(*value);
    std::string given = lua_type(lua, index) == LUA_TNUMBER
                            ? "not a finite number"
                            : fmt::format("a {} that no link can carry", luaL_typename(lua, index));
    if (value)
        given = value->type() == Type::None
                    ? "nil"
                    : fmt::format("{} ({})", infoOf(value->type()).phrase, toQuotedText(*value));
    Sandbox::of(lua).fail(fmt::format("{} must be {}, but is {}.", subject, wanted.phrase(), given));
}

} // namespace cuewire::script

#include "cuewire/script/LuaValues.h"

#include "cuewire/schema/Literals.h"
#include "cuewire/script/Sandbox.h"

#include <fmt/format.h>
#include <lauxlib.h>
#include <lua.h>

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

std::optional<Value> numbersNamed(const Struct& table, std::string_view letters, Type type)
{
    Data::List parts;
    for (const char& letter : letters) {
        const Value* part = table.find({&letter, 1});
        parts.push_back(part ? toLiteral(*part) : Data());
    }
    return table.fields.size() == letters.size() ? toValue(Data::list(std::move(parts)), type) : std::nullopt;
}

std::optional<Value> naturalValueAt(lua_State* lua, int index, const ValueType& wanted, int depth);

std::optional<Value> tableValueAt(lua_State* lua, int index, const ValueType& wanted, int depth)
{
    constexpr int deepest = 8;
    constexpr std::int64_t costOfField = 50;
    if (depth > deepest)
        return std::nullopt;
    luaL_checkstack(lua, 4, nullptr);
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
    if (wanted.type() != Type::Struct) {
        for (const auto& [letters, type] :
             {std::pair("xy", Type::Vector2), {"xyz", Type::Vector3}, {"rgb", Type::Color}, {"rgba", Type::Color}}) {
            if (auto value = numbersNamed(table, letters, type))
                return value;
        }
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
    luaL_checkstack(lua, 4, nullptr);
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

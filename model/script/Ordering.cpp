#include "cuewire/script/LuaValues.h"
#include "cuewire/script/Sandbox.h"

#include <lauxlib.h>
#include <lua.h>

#include <algorithm>
#include <numeric>
#include <variant>
#include <vector>

// Lua orders a table's keys by hashes that are seeded with addresses, and its sort takes pivots from the clock.

namespace cuewire::script {
namespace {

/// In the order of walking. A text belongs to the table that has the key.
using TableKey = std::variant<lua_Integer, double, std::string_view, bool, ObjectRef>;

constexpr std::int64_t costOfKey = 10;

TableKey keyAt(lua_State* lua, int index)
{
    switch (lua_type(lua, index)) {
    case LUA_TNUMBER:
        return lua_isinteger(lua, index) != 0 ? TableKey(lua_tointeger(lua, index))
                                              : TableKey(lua_tonumber(lua, index));
    case LUA_TSTRING: return textAt(lua, index);
    case LUA_TBOOLEAN: return lua_toboolean(lua, index) != 0;
    default: break;
    }
    if (const auto object = objectAt(lua, index))
        return *object;
    Sandbox::of(lua).fail("A table with tables or functions as keys cannot be walked: its order would differ from run "
                          "to run. Keep them in a list.");
}

int nextInOrder(lua_State* lua)
{
    constexpr int best = 3;
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 2);
    lua_pushnil(lua);
    for (lua_pushnil(lua); lua_next(lua, 1) != 0;) {
        Sandbox::of(lua).charge(2);
        lua_pop(lua, 1);
        const TableKey key = keyAt(lua, -1);
        if ((lua_isnil(lua, 2) || keyAt(lua, 2) < key) && (lua_isnil(lua, best) || key < keyAt(lua, best)))
            lua_copy(lua, -1, best);
    }
    if (lua_isnil(lua, best))
        return 1;
    lua_pushvalue(lua, best);
    lua_rawget(lua, 1);
    return 2;
}

/// Its upvalues are the table, its keys in order, and how many of those have been given.
int walkKeys(lua_State* lua)
{
    for (lua_Integer place = lua_tointeger(lua, lua_upvalueindex(3)) + 1;; ++place) {
        lua_settop(lua, 0);
        if (lua_rawgeti(lua, lua_upvalueindex(2), place) == LUA_TNIL)
            return 1;
        lua_pushinteger(lua, place);
        lua_replace(lua, lua_upvalueindex(3));
        lua_pushvalue(lua, 1);
        if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL)
            return 2;
    }
}

/// Sets the table at `to` to the items of the one at `from`, in this order.
void copyInOrder(lua_State* lua, int from, int to, const std::vector<lua_Integer>& order)
{
    lua_Integer place = 0;
    for (const lua_Integer item : order) {
        lua_rawgeti(lua, from, item);
        lua_seti(lua, to, ++place);
    }
}

std::vector<lua_Integer> placesUpTo(std::size_t count)
{
    std::vector<lua_Integer> places(count);
    std::iota(places.begin(), places.end(), 1);
    return places;
}

int pairsInOrder(lua_State* lua)
{
    lua_settop(lua, 1);
    if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
        lua_insert(lua, 1);
        lua_call(lua, 1, 3);
        return 3;
    }
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_newtable(lua);
    lua_newtable(lua);
    std::vector<TableKey> keys;
    for (lua_pushnil(lua); lua_next(lua, 1) != 0;) {
        Sandbox::of(lua).charge(costOfKey);
        keys.push_back(keyAt(lua, -2));
        lua_copy(lua, -2, -1);
        lua_rawseti(lua, 3, std::ssize(keys));
    }
    auto order = placesUpTo(keys.size());
    std::ranges::sort(order, {}, [&](lua_Integer place) -> const TableKey& { return keys[place - 1]; });
    copyInOrder(lua, 3, 2, order);
    lua_settop(lua, 2);
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, walkKeys, 3);
    return 1;
}

int stableSort(lua_State* lua)
{
    constexpr int items = 3;
    const std::int64_t count = plainLength(lua);
    Sandbox::of(lua).charge(std::min(count, mostInstructions) * costOfKey);
    lua_settop(lua, 2);
    lua_newtable(lua);
    for (lua_Integer place = 1; place <= count; ++place) {
        lua_geti(lua, 1, place);
        lua_rawseti(lua, items, place);
    }
    const auto before = [lua](lua_Integer left, lua_Integer right) {
        Sandbox::of(lua).charge(2);
        lua_settop(lua, items);
        lua_pushvalue(lua, 2);
        lua_rawgeti(lua, items, left);
        lua_rawgeti(lua, items, right);
        if (lua_isnil(lua, 2))
            return lua_compare(lua, -2, -1, LUA_OPLT) != 0;
        lua_call(lua, 2, 1);
        return lua_toboolean(lua, -1) != 0;
    };
    // Unlike the standard sorts, merging stays in bounds whatever the script's comparison says.
    auto order = placesUpTo(static_cast<std::size_t>(count));
    auto merged = order;
    for (std::int64_t width = 1; width < count; width *= 2, order.swap(merged)) {
        const auto at = [&](std::int64_t place) { return order.begin() + std::min(place, count); };
        for (std::int64_t first = 0; first < count; first += 2 * width)
            std::merge(at(first), at(first + width), at(first + width), at(first + 2 * width), merged.begin() + first,
                       before);
    }
    copyInOrder(lua, items, 1, order);
    return 0;
}

} // namespace

void openOrdering(lua_State* lua)
{
    lua_register(lua, "next", nextInOrder);
    lua_register(lua, "pairs", pairsInOrder);
    lua_getglobal(lua, "table");
    lua_pushcfunction(lua, stableSort);
    lua_setfield(lua, -2, "sort");
    lua_pop(lua, 1);
}

} // namespace cuewire::script

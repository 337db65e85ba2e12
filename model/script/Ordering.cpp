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

/// Pushes a list of the keys of the table at index 1.
void pushKeysInOrder(lua_State* lua)
{
    lua_newtable(lua);
    lua_newtable(lua);
    const int unordered = lua_gettop(lua);
    std::vector<TableKey> keys;
    for (lua_pushnil(lua); lua_next(lua, 1) != 0;) {
        Sandbox::of(lua).charge(costOfKey);
        keys.push_back(keyAt(lua, -2));
        lua_copy(lua, -2, -1);
        lua_rawseti(lua, unordered, std::ssize(keys));
    }
    auto order = placesUpTo(keys.size());
    std::ranges::sort(order, {}, [&](lua_Integer place) -> const TableKey& { return keys[place - 1]; });
    copyInOrder(lua, unordered, unordered - 1, order);
    lua_pop(lua, 1);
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
    pushKeysInOrder(lua);
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, walkKeys, 3);
    return 1;
}

/// Needs no sorting, so that asking whether a table is empty stays cheap.
int giveFirstKey(lua_State* lua)
{
    constexpr int best = 2;
    for (lua_pushnil(lua); lua_next(lua, 1) != 0;) {
        Sandbox::of(lua).charge(2);
        lua_pop(lua, 1);
        const TableKey key = keyAt(lua, -1);
        if (lua_isnil(lua, best) || key < keyAt(lua, best))
            lua_copy(lua, -1, best);
    }
    if (lua_isnil(lua, best))
        return 1;
    lua_pushvalue(lua, best);
    lua_rawget(lua, 1);
    return 2;
}

/// How many keys of the ordered list at the top of the stack come no later than this one.
lua_Integer countKeysUpTo(lua_State* lua, const TableKey& key)
{
    lua_Integer least = 0;
    auto most = static_cast<lua_Integer>(lua_rawlen(lua, -1));
    while (least < most) {
        Sandbox::of(lua).charge(1);
        const lua_Integer middle = (least + most + 1) / 2;
        lua_rawgeti(lua, -1, middle);
        if (key < keyAt(lua, -1))
            most = middle - 1;
        else
            least = middle;
        lua_pop(lua, 1);
    }
    return least;
}

/// Keeps the value at `index` as the ordered keys of the table at index 1.
void keepWalk(lua_State* lua, int index)
{
    lua_pushvalue(lua, 1);
    lua_pushvalue(lua, index);
    lua_rawset(lua, lua_upvalueindex(1));
}

/// Its upvalue has the ordered keys of each table that is being walked. As in Lua, a walk may miss keys added
/// meanwhile.
int nextInOrder(lua_State* lua)
{
    constexpr int keys = 3;
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 2);
    if (lua_isnil(lua, 2)) {
        keepWalk(lua, 2);
        return giveFirstKey(lua);
    }
    const TableKey previous = keyAt(lua, 2);
    lua_pushvalue(lua, 1);
    if (lua_rawget(lua, lua_upvalueindex(1)) == LUA_TNIL) {
        lua_pop(lua, 1);
        pushKeysInOrder(lua);
        keepWalk(lua, keys);
    }
    for (lua_Integer place = countKeysUpTo(lua, previous) + 1; lua_rawgeti(lua, keys, place) != LUA_TNIL; ++place) {
        Sandbox::of(lua).charge(1);
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, 1) != LUA_TNIL)
            return 2;
        lua_pop(lua, 2);
    }
    keepWalk(lua, lua_gettop(lua));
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
    // A walk that is broken off must not keep its table alive.
    lua_newtable(lua);
    lua_newtable(lua);
    lua_pushstring(lua, "k");
    lua_setfield(lua, -2, "__mode");
    lua_setmetatable(lua, -2);
    lua_pushcclosure(lua, nextInOrder, 1);
    lua_setglobal(lua, "next");
    lua_register(lua, "pairs", pairsInOrder);
    lua_getglobal(lua, "table");
    lua_pushcfunction(lua, stableSort);
    lua_setfield(lua, -2, "sort");
    lua_pop(lua, 1);
}

} // namespace cuewire::script

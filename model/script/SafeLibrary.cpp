#include "cuewire/script/Sandbox.h"

#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>

#include <algorithm>

// The hook counts only Lua's own instructions. So each library function that could loop for long is charged for its
// work before it starts.

namespace cuewire::script {
namespace {

/// A function that runs a guard, then the library's own function, which is its upvalue.
template <void (*guard)(lua_State*)>
int guarded(lua_State* lua)
{
    guard(lua);
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

template <void (*guard)(lua_State*)>
void putGuard(lua_State* lua, const char* name)
{
    lua_getfield(lua, -1, name);
    lua_pushcclosure(lua, guarded<guard>, 1);
    lua_setfield(lua, -2, name);
}

void removeFields(lua_State* lua, std::initializer_list<const char*> names)
{
    for (const char* name : names) {
        lua_pushnil(lua);
        lua_setfield(lua, -2, name);
    }
}

void chargeRange(lua_State* lua, lua_Integer first, lua_Integer last)
{
    const double count = static_cast<double>(last) - static_cast<double>(first) + 1;
    Sandbox::of(lua).charge(static_cast<std::int64_t>(std::clamp(count, 0.0, 1e18)));
}

template <int FirstAt>
void guardSpan(lua_State* lua)
{
    const lua_Integer length = plainLength(lua);
    chargeRange(lua, luaL_optinteger(lua, FirstAt, 1), luaL_optinteger(lua, FirstAt + 1, length));
}

template <int ArgumentsWithPlace>
void guardShift(lua_State* lua)
{
    const lua_Integer length = plainLength(lua);
    if (lua_gettop(lua) >= ArgumentsWithPlace)
        chargeRange(lua, std::max<lua_Integer>(luaL_optinteger(lua, 2, length), 1), length);
}

void guardMove(lua_State* lua)
{
    chargeRange(lua, luaL_checkinteger(lua, 2), luaL_checkinteger(lua, 3));
}

void guardRepeat(lua_State* lua)
{
    std::size_t length = 0;
    std::size_t separator = 0;
    luaL_checklstring(lua, 1, &length);
    luaL_optlstring(lua, 3, "", &separator);
    const lua_Integer times = luaL_checkinteger(lua, 2);
    if (static_cast<double>(length + separator) * static_cast<double>(times) >
        static_cast<double>(longestText + separator))
        Sandbox::of(lua).stopForText();
    if (length + separator == 0)
        chargeRange(lua, 1, times);
}

void guardFormat(lua_State* lua)
{
    const std::string_view format = textAt(lua, 1);
    for (std::size_t at = format.find('%'); at != std::string_view::npos; at = format.find('%', at + 1)) {
        at = format.find_first_not_of("-+ #.0123456789", at + 1);
        if (at == std::string_view::npos)
            break;
        if (format[at] == 'p')
            Sandbox::of(lua).fail("%p is not allowed: addresses differ from run to run.");
    }
    for (int index = 2; index <= lua_gettop(lua); ++index) {
        if (lua_type(lua, index) >= LUA_TTABLE) {
            pushText(lua, index);
            lua_replace(lua, index);
        }
    }
}

/// A finalizer runs with the hook off, and a weak table shows when the collector ran.
void guardMetatable(lua_State* lua)
{
    for (const char* name : {"__gc", "__mode"}) {
        lua_pushstring(lua, name);
        if (lua_istable(lua, 2) && lua_rawget(lua, 2) != LUA_TNIL)
            Sandbox::of(lua).fail(std::string(name) + " is not allowed in a script.");
        lua_pop(lua, 1);
    }
}

/// Calls the function at `index` with all above it. Leaves its results, or the error.
bool callProtected(lua_State* lua, int index)
{
    const int status = lua_pcall(lua, lua_gettop(lua) - index, LUA_MULTRET, 0);
    Sandbox& sandbox = Sandbox::of(lua);
    if (status == LUA_ERRMEM)
        sandbox.stopForMemory();
    if (sandbox.isStopped())
        lua_error(lua);
    // Unwinding takes far longer than an instruction.
    constexpr std::int64_t costOfError = 500;
    sandbox.charge(status == LUA_OK ? 0 : costOfError);
    luaL_checkstack(lua, 1, nullptr);
    return status == LUA_OK;
}

int safePcall(lua_State* lua)
{
    luaL_checkany(lua, 1);
    const bool succeeded = callProtected(lua, 1);
    lua_pushboolean(lua, succeeded ? 1 : 0);
    lua_insert(lua, 1);
    return lua_gettop(lua);
}

/// The handler runs after the unwinding. Lua's own runs it before, where an error from the hook leaves the hook off.
int safeXpcall(lua_State* lua)
{
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_pushvalue(lua, 2);
    lua_remove(lua, 2);
    lua_insert(lua, 1);
    const bool succeeded = callProtected(lua, 2);
    if (succeeded)
        lua_remove(lua, 1);
    else
        callProtected(lua, 1);
    lua_pushboolean(lua, succeeded ? 1 : 0);
    lua_insert(lua, 1);
    return lua_gettop(lua);
}

int steadyToString(lua_State* lua)
{
    luaL_checkany(lua, 1);
    pushText(lua, 1);
    return 1;
}

} // namespace

std::string_view textAt(lua_State* lua, int index)
{
    std::size_t length = 0;
    const char* text = lua_type(lua, index) == LUA_TSTRING ? lua_tolstring(lua, index, &length) : "";
    return {text, length};
}

std::string_view pushText(lua_State* lua, int index)
{
    luaL_checkstack(lua, 3, nullptr);
    const bool hasAddress = lua_type(lua, index) >= LUA_TTABLE;
    if (hasAddress && luaL_getmetafield(lua, index, "__tostring") == LUA_TNIL) {
        lua_pushstring(lua, luaL_typename(lua, index));
    } else {
        lua_pop(lua, hasAddress ? 1 : 0);
        luaL_tolstring(lua, index, nullptr);
    }
    return textAt(lua, -1);
}

std::int64_t plainLength(lua_State* lua)
{
    luaL_checktype(lua, 1, LUA_TTABLE);
    if (luaL_getmetafield(lua, 1, "__len") != LUA_TNIL)
        Sandbox::of(lua).fail("The table functions do not take a table with __len.");
    return static_cast<std::int64_t>(lua_rawlen(lua, 1));
}

void openSafeLibrary(lua_State* lua)
{
    const int top = lua_gettop(lua);
    luaL_requiref(lua, LUA_GNAME, luaopen_base, 1);
    removeFields(lua, {"collectgarbage", "dofile", "load", "loadfile", "print", "warn"});
    putGuard<guardMetatable>(lua, "setmetatable");
    lua_register(lua, "pcall", safePcall);
    lua_register(lua, "xpcall", safeXpcall);
    lua_register(lua, "tostring", steadyToString);

    luaL_requiref(lua, LUA_STRLIBNAME, luaopen_string, 1);
    removeFields(lua, {"dump"});
    putGuard<guardRepeat>(lua, "rep");
    putGuard<guardFormat>(lua, "format");
    addPatternFunctions(lua);

    luaL_requiref(lua, LUA_TABLIBNAME, luaopen_table, 1);
    putGuard<guardSpan<3>>(lua, "concat");
    putGuard<guardSpan<2>>(lua, "unpack");
    putGuard<guardShift<3>>(lua, "insert");
    putGuard<guardShift<2>>(lua, "remove");
    putGuard<guardMove>(lua, "move");

    luaL_requiref(lua, LUA_MATHLIBNAME, luaopen_math, 1);
    removeFields(lua, {"random", "randomseed"});
    luaL_requiref(lua, LUA_UTF8LIBNAME, luaopen_utf8, 1);
    lua_settop(lua, top);
    openOrdering(lua);
}

} // namespace cuewire::script

#include "cuewire/script/Script.h"

#include <lauxlib.h>
#include <lua.h>

namespace cuewire::script {
namespace {

/// Its address is the key of the class in Lua's registry.
constexpr char classKey = 0;

void pushFreshGlobals(lua_State* lua)
{
    lua_newtable(lua);
    lua_pushglobaltable(lua);
    for (lua_pushnil(lua); lua_next(lua, -2) != 0;) {
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        lua_rawset(lua, -5);
    }
    lua_pop(lua, 1);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, -2, "_G");
}

} // namespace

Script::Script(std::shared_ptr<Calls> calls) : Sandbox(std::move(calls))
{
    run([this] {
        openSafeLibrary(lua());
        openDeclaring(lua());
        openWorld(lua());
        openSelf(lua());
    });
}

void Script::load(std::shared_ptr<const ScriptCode> version, Declaring& declared)
{
    m_code = std::move(version);
    file = m_code->file;
    likelyLine = 1;
    startAfresh();
    declaring = &declared;
    try {
        run([this] {
            compile(m_code->source);
            pushFreshGlobals(lua());
            lua_setupvalue(lua(), -2, 1);
            lua_call(lua(), 0, 0);
            if (!declaring->entry.has(Key::Name))
                fail("The script declares no component. Start it with: local Door = component(\"Door\")");
        });
    } catch (...) {
        declaring = nullptr;
        throw;
    }
    declaring = nullptr;
}

void Script::bringUpTo(const std::shared_ptr<const ScriptCode>& version)
{
    if (m_code == version)
        return;
    if (m_code && m_code->source == version->source) {
        m_code = version;
        file = version->file;
        return;
    }
    Declaring known;
    load(version, known);
}

FunctionLines Script::linesOfFunctions(const std::vector<std::string>& names)
{
    FunctionLines lines;
    run([&] {
        for (const std::string& name : names) {
            lua_settop(lua(), 0);
            pushClass();
            lines[name] = 0;
            if (lua_getfield(lua(), -1, name.c_str()) != LUA_TFUNCTION)
                continue;
            lua_Debug function{};
            lua_getinfo(lua(), ">S", &function);
            lines[name] = static_cast<std::uint32_t>(std::max(function.linedefined, 1));
        }
    });
    return lines;
}

void Script::pushClass() const
{
    lua_rawgetp(lua(), LUA_REGISTRYINDEX, &classKey);
}

void Script::keepAsClass() const
{
    lua_pushvalue(lua(), -1);
    lua_rawsetp(lua(), LUA_REGISTRYINDEX, &classKey);
}

} // namespace cuewire::script

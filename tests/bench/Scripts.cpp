#include "Game.h"
#include "Measure.h"

#include "cuewire/script/Lua.h"

#include <lauxlib.h>
#include <lua.h>

namespace cuewire::bench {
namespace {

constexpr int scriptedCount = 1000;
constexpr std::string_view adding = "self.total = self.total + value";

/// A link on each instance calls a method with this body.
void addScripted(const Work& work, std::string_view body)
{
    measure(work, [body] {
        const std::string listeners = test::hears("hit", test::calls("r", "meter", "add", test::payload));
        const std::string components =
            test::component("meter", "Meter", "'properties': {'full': 'pong'}") +
            test::component("wiring", "GameEventListener", "'listeners': [" + listeners + "]");
        static const Registry withLua = builtInComponentsWithLua();
        const test::Files files{
            {"Unit.prefab.json", test::withObjects("unit", "{'id': 'top', 'components': [" + components + "]}")},
            {"Meter.lua", fmt::format("local Meter = component('Meter') property('total', 'int') raises('full')\n"
                                      "property('place', 'vector2') method('add', 'value: int')\n"
                                      "function Meter:add(value) {} end",
                                      body)}};
        const auto world = std::make_shared<World>(
            test::projectOf(test::filesWith(units(scriptedCount), files), withLua).assets(), withLua);
        world->loadScene();
        return [world, hit = world->event<std::int64_t>("hit")] {
            hit.raise(1);
            // A frame has its limit of instructions.
            world->step();
            // Broken wiring must never be what is timed.
            if (world->errorCount() > 0)
                std::abort();
        };
    });
}

/// What a game that embeds Lua by hand does: a protected call of a table's method, under a hook that could stop it.
void addBareLua(const Work& work)
{
    measure(work, [] {
        const std::shared_ptr<lua_State> state(luaL_newstate(), lua_close);
        lua_sethook(
            state.get(), [](lua_State*, lua_Debug*) {}, LUA_MASKCOUNT, 100);
        const std::string source = fmt::format("local Meter, all = {{}}, {{}} function Meter:add(value) {} end\n"
                                               "for i = 1, {} do all[i] = {{total = 0}} end return Meter, all",
                                               adding, scriptedCount);
        if (luaL_dostring(state.get(), source.c_str()))
            std::abort();
        return [state] {
            lua_State* lua = state.get();
            for (int i = 1; i <= scriptedCount; ++i) {
                lua_getfield(lua, 1, "add");
                lua_rawgeti(lua, 2, i);
                lua_pushinteger(lua, 1);
                if (lua_pcall(lua, 2, 0, 0) != LUA_OK)
                    std::abort();
            }
        };
    });
}

} // namespace

void addScripts()
{
    const Work method{"Lua method: add to a property", scriptedCount};
    addScripted(method, adding);
    addBareLua(method.by("bare Lua"));
    addScripted({"Lua method: empty", scriptedCount}, "");
    addScripted({"Lua method: read a property", scriptedCount}, "return self.total");
    addScripted({"Lua method: move a vector property", scriptedCount},
                "local at = self.place self.place = {x = at.x + value, y = at.y}");
    addScripted({"Lua method: raise by name", scriptedCount}, "world.raise('Ping')");
    addScripted({"Lua method: raise an event field", scriptedCount}, "self:raise('full')");
    addScripted({"Lua method: add to a variable", scriptedCount}, "world.set('Health', world.get('Health') + value)");
}

} // namespace cuewire::bench

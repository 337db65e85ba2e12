#include "cuewire/script/ScriptBehaviour.h"

#include "cuewire/core/Text.h"
#include "cuewire/runtime/World.h"
#include "cuewire/script/LuaValues.h"

#include <fmt/format.h>
#include <lauxlib.h>
#include <lua.h>

namespace cuewire::script {
namespace {

constexpr const char* selfMetatable = "component";

/// A world's service.
struct WorldScripts {
    std::shared_ptr<Calls> calls = std::make_shared<Calls>();
    std::map<std::string, std::shared_ptr<Script>> byTypeName;
};

DeclaredComponent& livingComponent(lua_State* lua, void* self)
{
    if (!self)
        Sandbox::of(lua).fail("Call this with a colon, as in self:signal(\"opened\").");
    DeclaredComponent* component = *static_cast<DeclaredComponent**>(self);
    if (!component)
        Sandbox::of(lua).fail("This component is gone.");
    return *component;
}

template <class Member>
std::size_t placeOfMember(lua_State* lua, const std::vector<Member>& members, std::string_view noun)
{
    const std::string_view name = textAt(lua, 2);
    const Member* member = findNamed(members, name);
    if (!member)
        Sandbox::of(lua).fail(
            fmt::format("It declares no {} {}.{}", noun, inQuotes(name), didYouMean(name, namesOf(members))));
    return static_cast<std::size_t>(member - members.data());
}

int signalOutput(lua_State* lua)
{
    constexpr std::int64_t costOfSignal = 500;
    DeclaredComponent& component = livingComponent(lua, luaL_testudata(lua, 1, selfMetatable));
    const std::size_t place = placeOfMember(lua, component.type().outputs, "output");
    const OutputInfo& output = component.type().outputs[place];
    const Value payload = valueAt(lua, 3, output.payload, output.name);
    Sandbox::of(lua).charge(costOfSignal);
    if (component.outputs[place].isWired())
        Sandbox::of(lua).outside([&] { component.outputs[place].fire(payload); });
    return 0;
}

int raiseEventField(lua_State* lua)
{
    const DeclaredComponent& component = livingComponent(lua, luaL_testudata(lua, 1, selfMetatable));
    const std::size_t place = placeOfMember(lua, component.type().properties, "event field");
    const PropertyInfo& field = component.type().properties[place];
    if (field.options.refers != Refers::Event)
        Sandbox::of(lua).fail(fmt::format("{} is no event field. Declare it with raises().", inQuotes(field.name)));
    if (const std::string event = component.values[place].get<std::string>(); !event.empty())
        raiseFrom(lua, component.host, event, 3);
    return 0;
}

/// A property, then what the script has put on `self`, then the class's functions, then what every component has.
int readSelf(lua_State* lua)
{
    const DeclaredComponent& component = livingComponent(lua, lua_touserdata(lua, 1));
    const auto& properties = component.type().properties;
    const std::string_view name = textAt(lua, 2);
    if (const PropertyInfo* property = findNamed(properties, name)) {
        pushValue(lua, component.values[static_cast<std::size_t>(property - properties.data())]);
        return 1;
    }
    if (lua_getiuservalue(lua, 1, 1) == LUA_TTABLE) {
        lua_pushvalue(lua, 2);
        if (lua_rawget(lua, -2) != LUA_TNIL)
            return 1;
    }
    Script::of(lua).pushClass();
    lua_pushvalue(lua, 2);
    if (lua_gettable(lua, -2) != LUA_TNIL)
        return 1;
    if (name == "signal")
        lua_pushcfunction(lua, catching<signalOutput>);
    else if (name == "raise")
        lua_pushcfunction(lua, catching<raiseEventField>);
    else if (name == "object")
        pushValue(lua, component.host.object());
    return 1;
}

int writeSelf(lua_State* lua)
{
    DeclaredComponent& component = livingComponent(lua, lua_touserdata(lua, 1));
    const auto& properties = component.type().properties;
    if (const PropertyInfo* property = findNamed(properties, textAt(lua, 2))) {
        if (property->options.refers == Refers::Event)
            Sandbox::of(lua).fail(
                fmt::format("{} is an event field, which only the designer sets.", inQuotes(property->name)));
        Value value = valueAt(lua, 3, property->type, property->name);
        if (const auto refusal = whyNotAllowed(*property, value))
            Sandbox::of(lua).fail(*refusal);
        component.values[static_cast<std::size_t>(property - properties.data())] = std::move(value);
        return 0;
    }
    if (lua_getiuservalue(lua, 1, 1) != LUA_TTABLE) {
        lua_newtable(lua);
        lua_pushvalue(lua, -1);
        lua_setiuservalue(lua, 1, 1);
    }
    lua_pushvalue(lua, 2);
    lua_pushvalue(lua, 3);
    lua_rawset(lua, -3);
    return 0;
}

} // namespace

void openSelf(lua_State* lua)
{
    luaL_newmetatable(lua, selfMetatable);
    lua_pushcfunction(lua, catching<readSelf>);
    lua_setfield(lua, -2, "__index");
    lua_pushcfunction(lua, catching<writeSelf>);
    lua_setfield(lua, -2, "__newindex");
    lua_pushboolean(lua, 0);
    lua_setfield(lua, -2, "__metatable");
    lua_pop(lua, 1);
}

ScriptBehaviour::~ScriptBehaviour()
{
    if (!m_self)
        return;
    *m_self = nullptr;
    luaL_unref(m_script->lua(), LUA_REGISTRYINDEX, m_selfReference);
}

Script& ScriptBehaviour::script()
{
    if (!m_script) {
        auto& scripts = m_component.host.world().service<WorldScripts>();
        auto& shared = scripts.byTypeName[m_component.type().name];
        if (!shared)
            shared = std::make_shared<Script>(scripts.calls);
        m_script = shared;
    }
    m_script->noteFrame(m_component.host.world().frame());
    m_script->bringUpTo(code);
    return *m_script;
}

void ScriptBehaviour::pushSelf(lua_State* lua)
{
    if (m_self) {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, m_selfReference);
        return;
    }
    auto* const self = new (lua_newuserdatauv(lua, sizeof(void*), 1)) DeclaredComponent*(&m_component);
    luaL_setmetatable(lua, selfMetatable);
    lua_pushvalue(lua, -1);
    m_selfReference = luaL_ref(lua, LUA_REGISTRYINDEX);
    m_self = self;
}

void ScriptBehaviour::callFunction(Script& loaded, const char* name, std::span<const Value> args)
{
    DeclaredComponent* const outer = std::exchange(loaded.running, &m_component);
    try {
        loaded.run([&] {
            lua_State* lua = loaded.lua();
            if (const int room = static_cast<int>(args.size()) + 3 + roomForValue; room > LUA_MINSTACK)
                luaL_checkstack(lua, room, nullptr);
            loaded.pushClass();
            lua_getfield(lua, -1, name);
            pushSelf(lua);
            for (const Value& value : args)
                pushValue(lua, value);
            lua_call(lua, static_cast<int>(args.size()) + 1, 0);
        });
    } catch (...) {
        loaded.running = outer;
        throw;
    }
    loaded.running = outer;
}

bool ScriptBehaviour::call(std::size_t method, const Value* args)
{
    if (code->methodLines[method] == 0)
        return false;
    const MethodInfo& info = m_component.type().methods[method];
    Script& loaded = script();
    loaded.likelyLine = code->methodLines[method];
    callFunction(loaded, info.name.c_str(), {args, info.parameters.size()});
    return true;
}

void ScriptBehaviour::callHook(const char* name, std::span<const Value> args)
{
    Script& loaded = script();
    loaded.likelyLine = std::max(m_component.type().line, 1U);
    if (!loaded.isStopped())
        callFunction(loaded, name, args);
}

} // namespace cuewire::script

#include "cuewire/runtime/World.h"
#include "cuewire/script/LuaValues.h"
#include "cuewire/script/Script.h"

#include <lauxlib.h>
#include <lua.h>

#include <array>
#include <cmath>

namespace cuewire::script {
namespace {

/// In instructions. They bound how much one endless loop can put into the world and its trace.
constexpr std::int64_t costOfAsking = 50;
constexpr std::int64_t costOfRaise = 500;
constexpr std::int64_t costOfLasting = 2000;

const Host& hostOf(lua_State* lua, std::int64_t cost)
{
    Script& script = Script::of(lua);
    if (script.declaring || !script.running)
        script.fail("There is no world yet. Use this inside a method, or a hook such as onStart.");
    script.charge(cost);
    return script.running->host;
}

std::string_view givenName(lua_State* lua)
{
    luaL_checktype(lua, 1, LUA_TSTRING);
    return textAt(lua, 1);
}

ObjectRef givenObject(lua_State* lua, int index)
{
    return lua_isnoneornil(lua, index) ? ObjectRef() : valueAt(lua, index, Type::Object, "The object").get<ObjectRef>();
}

const NamedAsset& assetNamed(lua_State* lua, const World& world, std::string_view name, Kind kind)
{
    // A script may do this each frame, and the type and the words for a refusal are costly to make.
    auto& known = Script::of(lua).named[kind];
    if (const auto last = known.find(name);
        last != known.end() && world.assets().find(last->second.asset->id()) == last->second.asset)
        return last->second;
    const auto found = world.assets().lookUp(name, {kind});
    if (!found)
        Sandbox::of(lua).fail(found.error().reason);
    const AssetPtr& asset = *found;
    return known[std::string(name)] = {asset, payloadOf(asset->root).value_or(Type::Any),
                                       "The value for " + std::string(asset->name())};
}

int give(lua_State* lua, const Value& value)
{
    pushValue(lua, value);
    return 1;
}

int raiseEvent(lua_State* lua)
{
    raiseFrom(lua, hostOf(lua, 0), givenName(lua), 2, givenObject(lua, 3));
    return 0;
}

int getVariable(lua_State* lua)
{
    return give(lua, hostOf(lua, costOfAsking).world().valueOf(givenName(lua)));
}

int setVariable(lua_State* lua)
{
    World& world = hostOf(lua, costOfRaise).world();
    const NamedAsset& variable = assetNamed(lua, world, givenName(lua), Kind::Variable);
    Value value = valueAt(lua, 2, variable.payload, variable.subject);
    Sandbox::of(lua).outside([&] { world.setValue(variable.asset->id(), std::move(value)); });
    return 0;
}

int findObject(lua_State* lua)
{
    return give(lua, hostOf(lua, costOfRaise).world().find(givenName(lua)));
}

int membersOfSet(lua_State* lua)
{
    const auto members = hostOf(lua, costOfAsking).world().membersOf(givenName(lua));
    Sandbox::of(lua).charge(std::ssize(members) * 10);
    lua_newtable(lua);
    lua_Integer place = 0;
    for (const ObjectRef member : members) {
        pushValue(lua, member);
        lua_rawseti(lua, -2, ++place);
    }
    return 1;
}

int spawnPrefab(lua_State* lua)
{
    const Host& host = hostOf(lua, costOfLasting);
    const std::string_view prefab = givenName(lua);
    const Value position = lua_isnoneornil(lua, 2) ? Vector2() : valueAt(lua, 2, Type::Vector2, "The position");
    ObjectRef spawned;
    Sandbox::of(lua).outside([&] { spawned = host.world().spawn(prefab, position.get<Vector2>(), {}, host.object()); });
    return give(lua, spawned);
}

int destroyObject(lua_State* lua)
{
    World& world = hostOf(lua, costOfRaise).world();
    const ObjectRef object = givenObject(lua, 1);
    Sandbox::of(lua).outside([&] { world.destroy(object); });
    return 0;
}

int setObjectActive(lua_State* lua)
{
    World& world = hostOf(lua, costOfRaise).world();
    const ObjectRef object = givenObject(lua, 1);
    const bool active = valueAt(lua, 2, Type::Bool, "Active").get<bool>();
    Sandbox::of(lua).outside([&] { world.setActive(object, active); });
    return 0;
}

template <auto Question>
int askOfObject(lua_State* lua)
{
    return give(lua, (hostOf(lua, costOfAsking).world().*Question)(givenObject(lua, 1)));
}

int positionOfObject(lua_State* lua)
{
    return give(lua, hostOf(lua, costOfAsking).world().poseOnStage(givenObject(lua, 1)).position);
}

int frameNumber(lua_State* lua)
{
    return give(lua, std::int64_t{hostOf(lua, 0).world().frame()});
}

int isKeyDown(lua_State* lua)
{
    return give(lua, hostOf(lua, costOfAsking).world().isKeyDown(givenName(lua)));
}

int printToTrace(lua_State* lua)
{
    // The top level also runs for the checks, where there is no trace.
    if (Script::of(lua).declaring)
        return 0;
    const Host& host = hostOf(lua, costOfLasting);
    std::string line;
    for (int index = 1; index <= lua_gettop(lua); ++index, lua_pop(lua, 1)) {
        const std::string_view text = pushText(lua, index);
        Sandbox::of(lua).charge(std::ssize(text) + 1);
        line.append(index > 1 ? " " : "").append(text);
    }
    Sandbox::of(lua).outside([&] { host.log(std::move(line)); });
    return 0;
}

/// As Lua's, from the world's own seeded numbers.
int seededRandom(lua_State* lua)
{
    const double share = hostOf(lua, 0).world().random(0, 1);
    const int count = lua_gettop(lua);
    if (count == 0)
        return give(lua, share);
    const lua_Integer lowest = count == 1 ? 1 : luaL_checkinteger(lua, 1);
    const lua_Integer highest = luaL_checkinteger(lua, count == 1 ? 1 : 2);
    luaL_argcheck(lua, lowest <= highest, count, "interval is empty");
    const std::uint64_t span = static_cast<std::uint64_t>(highest) - static_cast<std::uint64_t>(lowest);
    const auto offset = static_cast<std::uint64_t>(share * (static_cast<double>(span) + 1));
    return give(lua, static_cast<std::int64_t>(static_cast<std::uint64_t>(lowest) + std::min(offset, span)));
}

} // namespace

void raiseFrom(lua_State* lua, const Host& host, std::string_view event, int valueIndex, ObjectRef to)
{
    Sandbox& sandbox = Sandbox::of(lua);
    sandbox.charge(costOfRaise);
    World& world = host.world();
    const NamedAsset& named = assetNamed(lua, world, event, Kind::Event);
    Value payload = valueAt(lua, valueIndex, named.payload, named.subject);
    sandbox.outside([&] { world.raise(named.asset->id(), std::move(payload), {.sender = host.object(), .to = to}); });
}

void openWorld(lua_State* lua)
{
    static constexpr std::array<luaL_Reg, 16> functions{{
        {"raise", catching<raiseEvent>},
        {"get", catching<getVariable>},
        {"set", catching<setVariable>},
        {"members", catching<membersOfSet>},
        {"find", catching<findObject>},
        {"spawn", catching<spawnPrefab>},
        {"destroy", catching<destroyObject>},
        {"setActive", catching<setObjectActive>},
        {"exists", catching<askOfObject<&World::exists>>},
        {"isActive", catching<askOfObject<&World::isActive>>},
        {"nameOf", catching<askOfObject<&World::nameOf>>},
        {"parentOf", catching<askOfObject<&World::parentOf>>},
        {"positionOf", catching<positionOfObject>},
        {"frame", catching<frameNumber>},
        {"isKeyDown", catching<isKeyDown>},
        {nullptr, nullptr},
    }};
    lua_newtable(lua);
    luaL_setfuncs(lua, functions.data(), 0);
    lua_setglobal(lua, "world");
    lua_register(lua, "print", catching<printToTrace>);

    lua_getglobal(lua, "math");
    lua_pushcfunction(lua, catching<seededRandom>);
    lua_setfield(lua, -2, "random");
    luaL_newmetatable(lua, objectMetatable);
    lua_pushcfunction(lua, catching<askOfObject<&World::nameOf>>);
    lua_setfield(lua, -2, "__tostring");
    lua_pushboolean(lua, 0);
    lua_setfield(lua, -2, "__metatable");
    lua_pop(lua, 2);
}

} // namespace cuewire::script

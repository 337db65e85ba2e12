#include "cuewire/core/Text.h"
#include "cuewire/core/Trimmed.h"
#include "cuewire/schema/Declarations.h"
#include "cuewire/schema/Literals.h"
#include "cuewire/script/LuaValues.h"
#include "cuewire/script/Script.h"

#include <fmt/format.h>
#include <lauxlib.h>
#include <lua.h>

// These only gather what a .components.json would hold. That file's reader then checks it.

namespace cuewire::script {
namespace {

Declaring& declaringIn(lua_State* lua)
{
    Script& script = Script::of(lua);
    if (!script.declaring)
        script.fail("Declare this at the top of the script, outside its functions.");
    return *script.declaring;
}

std::string_view nameAt(lua_State* lua, int index)
{
    luaL_checktype(lua, index, LUA_TSTRING);
    Sandbox::of(lua).charge(std::ssize(textAt(lua, index)));
    return textAt(lua, index);
}

Data literalAt(lua_State* lua, int index, std::string_view subject)
{
    return lua_isnoneornil(lua, index) ? Data() : toLiteral(valueAt(lua, index, Type::Any, subject));
}

/// The last argument, if it is a table after the first `required` ones. It is taken off the stack.
Data takeOptions(lua_State* lua, int required)
{
    Data::Map options;
    const int table = lua_gettop(lua);
    if (table <= required || !lua_istable(lua, table))
        return Data::map({});
    for (lua_pushnil(lua); lua_next(lua, table) != 0; lua_pop(lua, 1)) {
        if (textAt(lua, -2).empty())
            Sandbox::of(lua).fail("Options go by name, as in { note = \"…\" }.");
        const std::string name(nameAt(lua, -2));
        Data::List items;
        for (lua_Integer place = 1; lua_istable(lua, -1) && place <= static_cast<lua_Integer>(lua_rawlen(lua, -1));
             ++place) {
            Sandbox::of(lua).charge(100);
            lua_rawgeti(lua, -1, place);
            items.push_back(literalAt(lua, -1, name));
            lua_pop(lua, 1);
        }
        options.push_back({name, lua_istable(lua, -1) ? Data::list(std::move(items)) : literalAt(lua, -1, name)});
    }
    lua_pop(lua, 1);
    return Data::map(std::move(options));
}

int addMember(lua_State* lua, Key list, const Data& member)
{
    Declaring& declaring = declaringIn(lua);
    if (declaring.members[list].size() > mostMembers)
        Sandbox::of(lua).fail(fmt::format("A component can have at most {} of these.", mostMembers));
    declaring.members[list].push_back(member.with("name", nameAt(lua, 1)));
    declaring.lines[list].push_back(Sandbox::of(lua).line());
    return 0;
}

int declareComponent(lua_State* lua)
{
    Script& script = Script::of(lua);
    Entry& entry = declaringIn(lua).entry;
    if (entry.has(Key::Name))
        script.fail("A script declares one component. Put the other in a file of its own.");
    const Data options = takeOptions(lua, 1);
    entry.line = script.line();
    entry.set(Key::Name, nameAt(lua, 1));
    for (const auto& [name, value] : options.members()) {
        const Key key = keyNamed(Kind::Declaration, name);
        if ((key != Key::Note && key != Key::Category && key != Key::Formerly) || !infoOf(key).fits(value))
            script.fail(
                fmt::format("A component takes note and category, which are texts, and the list formerly. {} is "
                            "not one of those.",
                            inQuotes(name)));
        entry.set(key, value);
    }
    lua_newtable(lua);
    script.keepAsClass();
    return 1;
}

int declareProperty(lua_State* lua)
{
    const Data member = takeOptions(lua, 3).with("type", nameAt(lua, 2));
    return addMember(lua, Key::DeclaredProperties, member.with("initial", literalAt(lua, 3, "The initial value")));
}

int declareMethod(lua_State* lua)
{
    const Data options = takeOptions(lua, 1);
    Data::List parameters;
    for (std::string_view rest = lua_isnoneornil(lua, 2) ? "" : trimmed(nameAt(lua, 2)); !rest.empty();) {
        const std::string_view parameter = rest.substr(0, rest.find(','));
        rest.remove_prefix(std::min(parameter.size() + 1, rest.size()));
        const std::size_t colon = parameter.find(':');
        if (colon == std::string_view::npos)
            Sandbox::of(lua).fail("Each parameter needs a name and a type, as in \"amount: int, source: object\".");
        Sandbox::of(lua).charge(100);
        parameters.push_back(
            Data::map({{"name", trimmed(parameter.substr(0, colon))}, {"type", trimmed(parameter.substr(colon + 1))}}));
    }
    return addMember(lua, Key::DeclaredMethods, options.with("parameters", Data::list(std::move(parameters))));
}

int declareOutput(lua_State* lua)
{
    const Data options = takeOptions(lua, 1);
    return addMember(lua, Key::DeclaredOutputs, options.with("payload", literalAt(lua, 2, "The payload")));
}

int declareRaised(lua_State* lua)
{
    const Data field = takeOptions(lua, 1).with("type", eventFieldType).with("role", "raises");
    return addMember(lua, Key::DeclaredProperties,
                     field.with("payload", lua_isnoneornil(lua, 2) ? infoOf(Type::None).name : nameAt(lua, 2)));
}

int declareHeard(lua_State* lua)
{
    const Data field = takeOptions(lua, 2).with("type", eventFieldType).with("role", "hears");
    return addMember(lua, Key::DeclaredProperties,
                     field.with("method", nameAt(lua, 2)).with("payload", literalAt(lua, 3, "The payload")));
}

} // namespace

void openDeclaring(lua_State* lua)
{
    lua_register(lua, "component", catching<declareComponent>);
    lua_register(lua, "property", catching<declareProperty>);
    lua_register(lua, "method", catching<declareMethod>);
    lua_register(lua, "output", catching<declareOutput>);
    lua_register(lua, "raises", catching<declareRaised>);
    lua_register(lua, "hears", catching<declareHeard>);
}

} // namespace cuewire::script

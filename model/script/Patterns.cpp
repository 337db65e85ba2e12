#include "cuewire/script/Matcher.h"
#include "cuewire/script/Sandbox.h"

#include <fmt/format.h>
#include <lauxlib.h>
#include <lua.h>

#include <algorithm>
#include <array>

// Lua's own string.find, match, gmatch and gsub cannot be interrupted, and one search can take years.

namespace cuewire::script {
namespace {

constexpr int replacementIndex = 3;

std::string_view textArgument(lua_State* lua, int index)
{
    luaL_checkstring(lua, index);
    return textAt(lua, index);
}

/// The third argument, which counts from 1 or back from the end, as an offset. Past the end, nothing can match.
std::size_t startArgument(lua_State* lua, std::string_view text)
{
    const lua_Integer given = luaL_optinteger(lua, 3, 1);
    const auto length = static_cast<lua_Integer>(text.size());
    const lua_Integer offset = given < 0 ? length + given : given - 1;
    return static_cast<std::size_t>(std::clamp<lua_Integer>(offset, 0, length + 1));
}

void pushCapture(lua_State* lua, const Matcher& matcher, Matcher::Capture capture)
{
    luaL_checkstack(lua, 2, "too many captures");
    if (capture.end == Matcher::nowhere)
        lua_pushinteger(lua, static_cast<lua_Integer>(capture.begin) + 1);
    else
        lua_pushlstring(lua, matcher.text().data() + capture.begin, capture.end - capture.begin);
}

/// In a pattern that has no captures, the whole match stands for the first.
Matcher::Capture captureOrWhole(const Matcher& matcher, std::size_t index)
{
    return index == 0 && matcher.captureCount() == 0 ? matcher.whole() : matcher.capture(index);
}

int pushCaptures(lua_State* lua, const Matcher& matcher, std::size_t atLeast)
{
    const std::size_t count = std::max(matcher.captureCount(), atLeast);
    for (std::size_t index = 0; index < count; ++index)
        pushCapture(lua, matcher, captureOrWhole(matcher, index));
    return static_cast<int>(count);
}

bool hasNoSpecials(lua_State* lua, std::string_view pattern)
{
    Sandbox::of(lua).charge(static_cast<std::int64_t>(pattern.size() / 4));
    return pattern.find_first_of("^$%.[(*+-?") == std::string_view::npos;
}

int findPattern(lua_State* lua)
{
    const std::string_view text = textArgument(lua, 1);
    const std::string_view pattern = textArgument(lua, 2);
    const bool isPlain = lua_toboolean(lua, 4) != 0 || hasNoSpecials(lua, pattern);
    Matcher matcher(Sandbox::of(lua), text, pattern, isPlain ? Matcher::Reading::Plain : Matcher::Reading::Anchorable);
    if (!matcher.search(startArgument(lua, text))) {
        lua_pushnil(lua);
        return 1;
    }
    lua_pushinteger(lua, static_cast<lua_Integer>(matcher.whole().begin) + 1);
    lua_pushinteger(lua, static_cast<lua_Integer>(matcher.whole().end));
    return 2 + pushCaptures(lua, matcher, 0);
}

int matchPattern(lua_State* lua)
{
    const std::string_view text = textArgument(lua, 1);
    Matcher matcher(Sandbox::of(lua), text, textArgument(lua, 2), Matcher::Reading::Anchorable);
    if (matcher.search(startArgument(lua, text)))
        return pushCaptures(lua, matcher, 1);
    lua_pushnil(lua);
    return 1;
}

/// Its upvalues are the text, the pattern, the offset to go on from, and whether a match ended there.
int giveNextMatch(lua_State* lua)
{
    Matcher matcher(Sandbox::of(lua), textAt(lua, lua_upvalueindex(1)), textAt(lua, lua_upvalueindex(2)),
                    Matcher::Reading::Unanchored);
    const auto from = static_cast<std::size_t>(lua_tointeger(lua, lua_upvalueindex(3)));
    const bool isFound = matcher.search(from, lua_toboolean(lua, lua_upvalueindex(4)) != 0 ? from : Matcher::nowhere);
    lua_pushinteger(lua, static_cast<lua_Integer>(isFound ? matcher.whole().end : matcher.text().size() + 1));
    lua_replace(lua, lua_upvalueindex(3));
    lua_pushboolean(lua, 1);
    lua_replace(lua, lua_upvalueindex(4));
    return isFound ? pushCaptures(lua, matcher, 1) : 0;
}

int matchEach(lua_State* lua)
{
    const std::string_view text = textArgument(lua, 1);
    textArgument(lua, 2);
    const std::size_t start = startArgument(lua, text);
    lua_settop(lua, 2);
    lua_pushinteger(lua, static_cast<lua_Integer>(start));
    lua_pushboolean(lua, 0);
    lua_pushcclosure(lua, giveNextMatch, 4);
    return 1;
}

/// Moves the value at the top of the stack to the result.
void appendTop(lua_State* lua, luaL_Buffer& result)
{
    luaL_addvalue(&result);
    if (luaL_bufflen(&result) > longestText)
        Sandbox::of(lua).stopForText();
}

void appendFilledIn(lua_State* lua, luaL_Buffer& result, const Matcher& matcher, std::string_view model)
{
    Sandbox& sandbox = Sandbox::of(lua);
    for (std::size_t at = model.find('%'); at != std::string_view::npos; at = model.find('%')) {
        sandbox.charge(2);
        luaL_addlstring(&result, model.data(), at);
        const char name = at + 1 < model.size() ? model[at + 1] : ' ';
        if (name == '%')
            lua_pushstring(lua, "%");
        else if (name == '0')
            pushCapture(lua, matcher, matcher.whole());
        else if (name >= '1' && name <= '9')
            pushCapture(lua, matcher, captureOrWhole(matcher, static_cast<std::size_t>(name - '1')));
        else
            sandbox.fail("invalid use of '%' in replacement string");
        appendTop(lua, result);
        model.remove_prefix(at + 2);
    }
    lua_pushlstring(lua, model.data(), model.size());
    appendTop(lua, result);
}

/// Pushes what the table or function makes of the match.
void pushReplacement(lua_State* lua, const Matcher& matcher)
{
    if (lua_istable(lua, replacementIndex)) {
        pushCapture(lua, matcher, captureOrWhole(matcher, 0));
        lua_gettable(lua, replacementIndex);
    } else {
        lua_pushvalue(lua, replacementIndex);
        const int count = pushCaptures(lua, matcher, 1);
        lua_call(lua, count, 1);
    }
    if (lua_toboolean(lua, -1) == 0) {
        lua_pop(lua, 1);
        pushCapture(lua, matcher, matcher.whole());
    } else if (lua_isstring(lua, -1) == 0) {
        Sandbox::of(lua).fail(fmt::format("invalid replacement value (a {})", luaL_typename(lua, -1)));
    }
}

int replaceMatches(lua_State* lua)
{
    const std::string_view text = textArgument(lua, 1);
    Matcher matcher(Sandbox::of(lua), text, textArgument(lua, 2), Matcher::Reading::Anchorable);
    const bool isText = lua_isstring(lua, replacementIndex) != 0;
    if (!isText && !lua_istable(lua, replacementIndex) && !lua_isfunction(lua, replacementIndex))
        return luaL_typeerror(lua, replacementIndex, "string/function/table");
    lua_Integer most = luaL_optinteger(lua, 4, LUA_MAXINTEGER);
    if (matcher.isAnchored())
        most = std::min<lua_Integer>(most, 1);

    luaL_Buffer result;
    luaL_buffinit(lua, &result);
    lua_Integer count = 0;
    std::size_t done = 0;
    for (; count < most && matcher.search(done, count == 0 ? Matcher::nowhere : done); ++count) {
        luaL_addlstring(&result, text.data() + done, matcher.whole().begin - done);
        if (isText) {
            appendFilledIn(lua, result, matcher, textArgument(lua, replacementIndex));
        } else {
            pushReplacement(lua, matcher);
            appendTop(lua, result);
        }
        done = matcher.whole().end;
    }
    luaL_addlstring(&result, text.data() + done, text.size() - done);
    luaL_pushresult(&result);
    lua_pushinteger(lua, count);
    return 2;
}

} // namespace

void addPatternFunctions(lua_State* lua)
{
    static constexpr std::array<luaL_Reg, 5> functions{{
        {"find", findPattern},
        {"match", matchPattern},
        {"gmatch", matchEach},
        {"gsub", replaceMatches},
        {nullptr, nullptr},
    }};
    luaL_setfuncs(lua, functions.data(), 0);
}

} // namespace cuewire::script

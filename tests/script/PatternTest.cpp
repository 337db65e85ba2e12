#include "Scripted.h"

#include "support/TestRunner.h"

#include "cuewire/script/Sandbox.h"

#include <QTest>
#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>

#include <random>

namespace cuewire::test {
namespace {

/// Defines compare(), which tells how the sandbox's `string` differs from Lua's own, `original`.
constexpr std::string_view patternComparison = R"lua(
local function outcome(succeeded, ...)
    if not succeeded then return 'error' end
    local values = table.pack(...)
    for i = 1, values.n do values[i] = type(values[i]) .. ':' .. tostring(values[i]) end
    return table.concat(values, ',')
end
local uses = {
    function(s, text, pattern) return s.find(text, pattern) end,
    function(s, text, pattern, n) return s.find(text, pattern, n) end,
    function(s, text, pattern, n) return s.find(text, pattern, n, true) end,
    function(s, text, pattern, n) return s.match(text, pattern, n) end,
    function(s, text, pattern, n)
        local each, all = s.gmatch(text, pattern, n), {}
        for i = 1, #text + 2 do all[i] = outcome(true, each()) end
        return table.concat(all, ';')
    end,
    function(s, text, pattern) return s.gsub(text, pattern, '<%0%%%1>') end,
    function(s, text, pattern, n) return s.gsub(text, pattern, ({'%2', '%', 7, '', '%a'})[n % 5 + 1], n) end,
    function(s, text, pattern) return s.gsub(text, pattern, {a = 'A', b = false, [1] = 1.5, [' '] = {}}) end,
    function(s, text, pattern) return s.gsub(text, pattern, function(...) return outcome(true, ...) end) end,
}
function compare(text, pattern, n)
    for place, use in ipairs(uses) do
        local ours = outcome(pcall(use, string, text, pattern, n))
        local theirs = outcome(pcall(use, original, text, pattern, n))
        if ours ~= theirs then
            return ('use %d of %q on %q with %d: %q, not %q'):format(place, pattern, text, n, ours, theirs)
        end
    end
end)lua";

class BesideLua {
public:
    BesideLua() : m_sandbox(std::make_shared<script::Calls>())
    {
        m_sandbox.run([this] {
            lua_State* lua = m_sandbox.lua();
            script::openSafeLibrary(lua);
            luaopen_string(lua);
            lua_setglobal(lua, "original");
            m_sandbox.compile(patternComparison);
            lua_call(lua, 0, 0);
        });
    }

    QString difference(const std::string& text, const std::string& pattern, int number)
    {
        std::string told;
        m_sandbox.noteFrame(++m_frame);
        m_sandbox.run([&] {
            lua_State* lua = m_sandbox.lua();
            lua_getglobal(lua, "compare");
            lua_pushlstring(lua, text.data(), text.size());
            lua_pushlstring(lua, pattern.data(), pattern.size());
            lua_pushinteger(lua, number);
            lua_call(lua, 3, 1);
            told = script::textAt(lua, -1);
        });
        return QString::fromStdString(told);
    }

private:
    script::Sandbox m_sandbox;
    std::uint32_t m_frame = 0;
};

std::string randomlyJoined(std::mt19937& dice, const std::vector<std::string>& pieces, std::size_t most)
{
    std::string joined;
    for (std::size_t left = dice() % (most + 1); left > 0; --left)
        joined += pieces[dice() % pieces.size()];
    return joined;
}

} // namespace

class PatternTest : public QObject {
    Q_OBJECT

private slots:
    void randomPatternsMatchAsInLua()
    {
        const std::string zero(1, '\0');
        const std::vector<std::string> letters{"a", "a", "a", "b", "b", " ",  "1",
                                               "(", ")", "]", "-", "^", zero, "\xE9"};
        const std::vector<std::string> items{
            "a",    "a",     "b",    ".",      ".",        "%a",  "%S",   "%d",   "%(",      "[ab]",
            "[^a]", "[]a-]", "[^]]", "[%d-]",  "[a-\xFF]", "*",   "*",    "+",    "-",       "?",
            "a*",   ".-",    "(",    ")",      "()",       "(.)", "(a*)", "(.-)", "((.)b?)", "%1",
            "%2",   "%b()",  "%baa", "%f[%w]", "%f[^a]",   "^",   "$",    "[",    "%",       zero};
        std::mt19937 dice(6);
        BesideLua beside;
        for (int round = 0; round < 10'000; ++round) {
            const std::string text = randomlyJoined(dice, letters, 10);
            const std::string pattern = randomlyJoined(dice, items, 5);
            QCOMPARE(beside.difference(text, pattern, static_cast<int>(dice() % 15) - 7), "");
        }
    }

    void classesAndSlipsAreAsInLua()
    {
        BesideLua beside;
        std::string ascii;
        for (int code = 0; code < 128; ++code)
            ascii += static_cast<char>(code);
        for (const char name : ascii)
            QCOMPARE(beside.difference(ascii, std::string("%") + name, 1), "");
        for (const int captures : {32, 33})
            QCOMPARE(beside.difference(ascii, QString("(.)").repeated(captures).toStdString(), 1), "");
    }

    void ordinaryPatternsWorkOnLongTexts()
    {
        QCOMPARE(outcomeOf("local n = 0 for k, v in ('speed = 12, '):rep(5000):gmatch('(%w+)%s*=%s*(%w+)') do "
                           "n = n + v end print(n)"),
                 "60000");
        QCOMPARE(outcomeOf("print(#(' ' .. ('word '):rep(10000)):match('^%s*(.-)%s*$'))"), "49999");
    }
};

CUEWIRE_TEST(PatternTest)

} // namespace cuewire::test

#include "PatternTest.moc"

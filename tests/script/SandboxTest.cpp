#include "Scripted.h"

#include "support/Summaries.h"
#include "support/TestRunner.h"

#include <QTest>

namespace cuewire::test {

class SandboxTest : public QObject {
    Q_OBJECT

private slots:
    void nothingReachesOutside()
    {
        QCOMPARE(outcomeOf("local names = {} for name in pairs(_G) do names[#names + 1] = name end "
                           "print(table.concat(names, ' '), string.dump, math.randomseed, getmetatable(self))"),
                 "_G _VERSION assert component error getmetatable hears ipairs math method next output pairs pcall "
                 "print property raises rawequal rawget rawlen rawset select setmetatable string table tonumber "
                 "tostring type utf8 world xpcall nil nil false");
        QCOMPARE(problemLines(projectOf({{"Bytes.lua", "\x1bLuaT"}}, withLua())),
                 "Bytes.lua:1: attempt to load a binary chunk (mode is 't')");
    }

    void whatWouldNeverEndIsStopped_data()
    {
        QTest::addColumn<QString>("code");
        QTest::addColumn<QString>("reason");
        const QString endless = "It ran for more than";
        const QString hungry = "memory";
        QTest::newRow("loop") << "while true do end" << endless;
        QTest::newRow("pcall") << "while true do pcall(function() while true do end end) end" << endless;
        QTest::newRow("failing pcall") << "while true do pcall(error) end" << endless;
        QTest::newRow("xpcall") << "local function f() while true do end end while true do xpcall(f, f) end" << endless;
        QTest::newRow("close") << "local function f() while true do end end local x <close> = setmetatable({}, "
                                  "{__close = f}) f()"
                               << endless;
        QTest::newRow("slow instructions")
            << "local a, b = ('x'):rep(999999), ('x'):rep(999999) while a == b do end" << endless;
        QTest::newRow("tail calls") << "local function f() return f() end f()" << endless;
        QTest::newRow("recursion") << "local function f() return 1 + f() end f()"
                                   << "(memory|stack overflow)";
        QTest::newRow("finalizer") << "setmetatable({}, {__gc = function() while true do end end})"
                                   << "not allowed";
        QTest::newRow("move") << "table.move({}, 1, math.maxinteger - 1, 2)" << endless;
        QTest::newRow("length") << "table.insert(setmetatable({}, {__len = function() return 1 << 60 end}), 1, 0)"
                                << "__len";
        QTest::newRow("concat") << "table.concat(setmetatable({}, {__index = table.concat}), '', 1, 1 << 60)"
                                << endless;
        QTest::newRow("empty repeats") << "string.rep('', 1 << 60)" << endless;
        QTest::newRow("pattern") << "('a'):rep(99):find(('a-'):rep(20) .. 'b')" << endless;
        QTest::newRow("optional") << "('a'):rep(50):gsub(('a?'):rep(50) .. ('a'):rep(50), '')" << endless;
        QTest::newRow("plain") << "('a'):rep(999999):find(('a'):rep(499999) .. 'b', 1, true)" << endless;
        QTest::newRow("iterator") << "local it = ('a'):rep(500):gmatch('a*b') while true do it() end" << endless;
        QTest::newRow("long replacement") << "('x'):rep(9999):gsub('.+', ('%0'):rep(9999))" << hungry;
        QTest::newRow("long repeats") << "pcall(string.rep, 'x', 1 << 40)" << hungry;
        QTest::newRow("doubling") << "pcall(function() local s = 'x' while true do s = s .. s end end)" << hungry;
        QTest::newRow("tables") << "local t = {} while true do pcall(function() t = {t, 1, 2, 3, 4, 5, 6, 7} end) end"
                                << hungry;
        QTest::newRow("one large piece") << "pcall(table.concat, setmetatable({s = ('x'):rep(1 << 20)}, {__index = "
                                            "function(t) return t.s end}), '', 1, 999)"
                                         << hungry;
    }

    void whatWouldNeverEndIsStopped()
    {
        QFETCH(const QString, code);
        QFETCH(const QString, reason);
        const QRegularExpression expected("^Thing.lua:2: [^|]*" + reason + "[^|]*$");
        const QString played = outcomeOf(code.toStdString() + " print('went on')");
        QVERIFY2(played.contains(expected), qPrintable(played));
    }

    void checkingAProjectIsAsSafe()
    {
        const Project project = projectOf({{"Endless.lua", "component('Endless')\n\nwhile true do end"},
                                           {"Hungry.lua", "local t = {}\nwhile true do t[#t + 1] = ('x'):rep(999) end"},
                                           {"Nosy.lua", "os.remove('cuewire.json')"}},
                                          withLua());
        QCOMPARE(problemLines(project),
                 "Endless.lua:3: It ran for more than 20 million instructions in one call. Does a loop never end?\n"
                 "Hungry.lua:2: It needs more than 32 MB of memory.\n"
                 "Nosy.lua:1: attempt to index a nil value (global 'os')");
    }

    void openingPaysForSearchesAndLookUps()
    {
        const QString searching =
            problemLines(projectOf({{"Each.lua", "local it = ('a'):rep(15000):gmatch('a*b') "
                                                 "table.move(setmetatable({}, {__index = it}), 1, 1e7, 1, {})"}},
                                   withLua()));
        QVERIFY2(searching.startsWith("Each.lua:1: It ran for more than"), qPrintable(searching));
        const Project project = projectOf(
            {{"Index.lua", "local C = component('Index') for i = 1, 200 do method('m' .. i) end\n"
                           "setmetatable(C, {__index = function() string.rep('', 19000000) return print end})"}},
            withLua());
        QCOMPARE(problemLines(project),
                 "Index.lua:2: It ran for more than 20 million instructions in one call. Does a loop never end?");
    }

    void garbageDoesNotCount()
    {
        QCOMPARE(outcomeOf("local piece, kept = ('x'):rep(1000):rep(500), {} for i = 1, 50 do kept[i] = piece .. i end "
                           "for i = 1, 100 do local dropped = piece .. i end print('done')"),
                 "done");
    }

    void aStoppedScriptTellsItOnceAndTheWorldGoesOn()
    {
        Scripted run(filesWithScript("local Thing = component('Thing') method('go') function Thing:go() end\n"
                                     "function Thing:onUpdate() string.rep('', 1 << 40) end",
                                     hears("ping", calls("go", "thing", "go") + says("after", "'after'"))));
        QVERIFY(run.step().startsWith("Thing.lua:2: It ran for more than"));
        QCOMPARE(run.step(), "");
        const QString called = run.raise("ping");
        QVERIFY2(called.startsWith("Thing.lua:2: The script has been stopped.") && called.endsWith("| after"),
                 qPrintable(called));
    }

    void aCallerPaysForWhatItSetsOff()
    {
        Scripted run(filesWithScript("local Thing = component('Thing') method('outer') method('inner')\n"
                                     "function Thing:outer() while true do world.raise('pong') end end\n"
                                     "function Thing:inner() string.rep('', 8000000) print('inner') end",
                                     hears("ping", calls("outer", "thing", "outer")) +
                                         hears("pong", calls("inner", "thing", "inner"))));
        QVERIFY(run.raise("ping").startsWith("inner | inner | inner | Thing.lua:2: It ran for more than"));
    }

    void aCallerPaysForTheTimeToo()
    {
        Scripted run(filesWithScript("local Thing = component('Thing') method('outer') method('inner')\n"
                                     "local text = ('x'):rep(999):rep(999) function Thing:outer() while true do "
                                     "world.raise('pong') end end\n"
                                     "function Thing:inner() for i = 1, 20 do utf8.len(text) end end",
                                     hears("ping", calls("outer", "thing", "outer")) +
                                         hears("pong", calls("inner", "thing", "inner"))));
        QCOMPARE(run.raise("ping"), "Thing.lua:2: It ran for more than 2 seconds in one call. Does a loop never end?");
    }

    void aScriptThatSetsItselfOffIsStoppedWithinTheFrame()
    {
        Scripted run(filesWithScript("local Thing = component('Thing') method('go')\n"
                                     "function Thing:go() string.rep('', 19000000) print('go') world.raise('ping') end",
                                     hears("ping", calls("go", "thing", "go"))));
        QCOMPARE(run.raise("ping"), "go | go | go | go | go | Thing.lua:2: It ran for more than 100 million "
                                    "instructions in one frame. Does it keep setting itself off?");
    }

    void aThousandBusyObjectsPlayOn()
    {
        Files files =
            filesWithScript("local Thing = component('Thing') local calls = 0 function Thing:onUpdate() "
                            "string.rep('', 50000) calls = calls + 1 if calls == 10000 then print('done') end end");
        files["Unit.prefab.json"] = withObjects("unit", object("top", {}, {}, component("thing", "Thing")));
        Scripted run(files);
        for (int count = 1; count < 1000; ++count)
            run.world().spawn("unit");
        for (int frame = 1; frame < 10; ++frame)
            QCOMPARE(run.step(), "");
        QCOMPARE(run.step(), "done");
    }

    void aWorldThatNeverStepsPlaysOn()
    {
        Scripted run(filesWithScript("local Thing = component('Thing') method('go')\n"
                                     "function Thing:go() string.rep('', 19000000) end",
                                     hears("ping", calls("go", "thing", "go"))));
        for (int count = 0; count < 5; ++count)
            QCOMPARE(run.raise("ping"), "");
        QTest::qSleep(1100);
        QCOMPARE(run.raise("ping"), "");
    }

    void nextWalksLargeTables()
    {
        QCOMPARE(
            outcomeOf("local t, n, last = {}, 0, '' for i = 1, 20000 do t['k' .. i] = i end "
                      "for k, v in next, t do assert(k > last) last, n, t[k] = k, n + v, nil end print(n, next(t))"),
            "200010000 nil");
        QCOMPARE(outcomeOf("local t = {a = 1, c = 1, e = 1} next(t, 'a') t.b = 1 "
                           "for k in next, t do t.c = nil print(k, (next(t, k))) end"),
                 "a b | b e | e nil");
    }

    void theLibraryStillDoesItsWork()
    {
        QCOMPARE(outcomeOf("print(('speed = 12'):match('^(%w+)%s*=%s*(%w+)$'))"), "speed 12");
        QCOMPARE(outcomeOf("local n = 0 for word in ('ab '):rep(30000):gmatch('%S+') do n = n + 1 end print(n)"),
                 "30000");
        QCOMPARE(outcomeOf("print(pcall(error, 'x', 0)) print(xpcall(error, string.upper, 'y', 0)) "
                           "print(xpcall(math.max, print, 1, 2))"),
                 "false x | false Y | true 2");
        QCOMPARE(outcomeOf("local t = {1, 3} table.insert(t, 2, 2) table.insert(t, 4) table.remove(t, 1) "
                           "print(table.unpack(t))"),
                 "2 3 4");
    }

    void nothingDependsOnAddressesOrTheClock()
    {
        QCOMPARE(outcomeOf("local t = {pear = 1, 20, apple = 1, [true] = 1, 10, fig = 1} "
                           "for key in pairs(t) do t.fig = nil print(key) end print(next(t, 2))"),
                 "1 | 2 | apple | pear | true | apple 1");
        QCOMPARE(outcomeOf("print({}, print, ('%s %d%%p'):format({}, 1))"), "table function table 1%p");
        QVERIFY(outcomeOf("('%5p'):format('')").contains("addresses differ"));
        QVERIFY(outcomeOf("pairs({[{}] = 1})").contains("order would differ"));
        QCOMPARE(outcomeOf("local t = {'bb', 'c', 'aa', 'b', 'a'} table.sort(t, function(x, y) return #x < #y end) "
                           "print(table.unpack(t)) table.sort(t) print(table.unpack(t))"),
                 "c b a bb aa | a aa b bb c");
        const std::string_view dice = "print(math.random(), math.random(1000000), math.random(5, 5))";
        QCOMPARE(outcomeOf(dice), outcomeOf(dice));
        QVERIFY(outcomeOf(dice).endsWith(" 5"));
    }
};

CUEWIRE_TEST(SandboxTest)

} // namespace cuewire::test

#include "SandboxTest.moc"

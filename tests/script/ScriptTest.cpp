#include "Scripted.h"

#include "support/Summaries.h"
#include "support/TempFolder.h"
#include "support/TestRunner.h"

#include "cuewire/project/ProjectFolder.h"
#include "cuewire/save/SavedGame.h"

#include <QFile>
#include <QTest>

namespace cuewire::test {
namespace {

constexpr std::string_view healthScript = R"(local Thing = component('Thing', { note = 'Takes hits.' })
property('left', 'int', 10, { minimum = 0 })
hears('hurtBy', 'hurt', 'int')
raises('onDied')
output('changed', 'int')
method('heal', 'amount: int, why: string', { formerly = { 'cure' } })

function Thing:hurt(amount)
    self.left = self.left - amount
    self:signal('changed', self.left)
    if self.left == 0 then self:raise('onDied') end
end

function Thing:heal(amount, why)
    self.left = self.left + amount
    print(why, self.object)
end
)";

QString problemsOfScript(std::string_view source, std::string_view listeners = {})
{
    return problemLines(projectOf(filesWithScript(source, listeners), withLua()));
}

} // namespace

class ScriptTest : public QObject {
    Q_OBJECT

private slots:
    void aScriptIsAComponentLikeAnyOther()
    {
        const std::string left = says("left", "{'from': 'property', 'target': 'thing', 'name': 'left'}");
        const Files files =
            filesWithScript(healthScript,
                            hears("ping", calls("heal", "thing", "heal", "2, 'potion'") + left +
                                              calls("set", "thing", "setLeft", "1")) +
                                hears("boom", says("dead", "{'from': 'sender'}")),
                            "'properties': {'left': 5, 'hurtBy': 'hit', 'onDied': 'boom'}, 'outputs': {'changed': [" +
                                says("changed", payload) + "]}");
        QCOMPARE(problemLines(projectOf(files, withLua())), "");
        Scripted run(files);
        QCOMPARE(run.raise("hit", std::int64_t{2}), "3");
        QCOMPARE(run.raise("ping"), "potion a | 5");
        QCOMPARE(run.raise("hit", std::int64_t{1}), "0 | a");
        QCOMPARE(run.raise("hit", std::int64_t{1}), "Thing.lua:9: Left must be at least 0, but is -1.");
    }

    void theManualsScriptWorks()
    {
        QFile page(CUEWIRE_SOURCE_DIR "/docs/lua.md");
        QVERIFY(page.open(QIODevice::ReadOnly));
        const QString source = QString::fromUtf8(page.readAll()).section("```lua", 1).section("```", 0, 0);
        Scripted run(filesWith(object("a", hears("boom", says("dead", "'dead'")), {},
                                      component("life", "Health", "'properties': {'hurtBy': 'hit', 'onDied': 'boom'}")),
                               {{"Health.lua", source.toStdString()}}));
        QCOMPARE(run.raise("hit", std::int64_t{4}), "");
        QCOMPARE(run.raise("hit", std::int64_t{7}), "dead");
    }

    void hooksRun()
    {
        Scripted run(filesWithScript(R"(local Thing = component('Thing')
            for _, name in ipairs { 'onCreate', 'onEnable', 'onStart', 'onUpdate', 'onKey', 'onDisable', 'onDestroy' } do
                Thing[name] = function(self, ...) print(name, select('#', ...)) end
            end)"));
        QCOMPARE(run.step(), "onCreate 0 | onEnable 0 | onStart 0 | onUpdate 1");
        run.world().key({"A"});
        run.world().destroy(run.world().find("a"));
        QCOMPARE(run.lines(), "onKey 2 | onDisable 0 | onDestroy 0");
    }

    void valuesCrossBothWays()
    {
        Scripted run(filesWithScript(R"(local Thing = component('Thing')
            property('tint', 'color', { r = 1, g = 0.5, b = 0 })
            method('echo', 'value: any')
            function Thing:echo(value) world.raise('damage', { amount = 4 / 2, victim = self.object })
                                       self.kept = value; print(self.tint.g, self.kept.x) end)",
                                     hears("anything", calls("echo", "thing", "echo", payload)) +
                                         hears("damage", says("amount", "{'from': 'payload', 'field': 'amount'}"))));
        QCOMPARE(run.raise("anything", Vector2{3, 4}), "2 | 0.5 3.0");
        QCOMPARE(outcomeOf("world.set('health', world.get('health') + 1) print(world.get('health'), world.frame())"),
                 "11 0");
        QCOMPARE(outcomeOf("local seen = {[world.find('a')] = 'me'} print(seen[self.object], world.find('b'))"),
                 "me nil");
        QCOMPARE(outcomeOf("world.raise('hit', 'x')"),
                 "Thing.lua:2: The value for Hit must be a whole number, but is text (“x”).");
        for (const auto& [table, phrase] : {std::pair("x = 1, y = 2", "(1, 2)"),
                                            {"x = 1, y = 2, z = 3.5", "(1, 2, 3.5)"},
                                            {"r = 1, g = 0, b = 0", "colour"},
                                            {"x = 1, y = 2, a = 3", "a: 3"},
                                            {"x = 1, y = 1 / 0", "no link can carry"}})
            QVERIFY2(outcomeOf(std::string("world.raise('hit', {") + table + "})").contains(phrase), table);
        QVERIFY(outcomeOf("local t = {} t.t = t world.raise('anything', t)").contains("no link can carry"));
        QVERIFY(outcomeOf("world.raise('hti', 1)").startsWith("Thing.lua:2: There is no event “hti”."));
        QVERIFY(outcomeOf("self.signal('x')").contains("with a colon"));
    }

    void problemsNameTheLine()
    {
        QCOMPARE(problemsOfScript("component('Thing')\nif then"), "Thing.lua:2: unexpected symbol near 'then'");
        QVERIFY(problemsOfScript("component('Thing')\n\nproperty('a', 'integer')")
                    .startsWith("Thing.lua:3: Thing, property “a”: “integer” is not a type."));
        QVERIFY(problemsOfScript("component('Thing')\nmethod('go')")
                    .startsWith("Thing.lua:2: The method “go” has no function."));
        QVERIFY(
            problemsOfScript("component('Thing')\nworld.frame()").startsWith("Thing.lua:2: There is no world yet."));
        QVERIFY(problemsOfScript("").startsWith("Thing.lua:1: The script declares no component."));
        QCOMPARE(problemsOfScript("\xEF\xBB\xBF"
                                  "component('Thing')\r\nerror({})\r\n"),
                 "Thing.lua:2: It failed with no message.");
    }

    void aBrokenScriptIsOneErrorNotOneForEachLink()
    {
        const Files files = filesWithScript("oops", hears("ping", calls("go", "thing", "go")));
        QCOMPARE(problemCodes(projectOf(files, withLua())), "unknown-method script");
    }

    void anEditedScriptTakesOverInMidRun()
    {
        const auto version = [](std::string_view declarations, std::string_view body) {
            return filesWithScript(
                fmt::format("local Thing = component('Thing') {} property('count', 'int') method('go')\n"
                            "function Thing:onStart() self.since = 'start' print('started') end\n"
                            "function Thing:go() {} end",
                            declarations, body),
                hears("ping", calls("go", "thing", "go")));
        };
        Scripted run(version({}, "self.count = self.count + 1 print(self.count)"));
        QCOMPARE(run.raise("ping"), "started | 1");
        run.rewire(
            version("property('by', 'int', 10)", "self.count = self.count + self.by print(self.count, self.since)"));
        QCOMPARE(run.raise("ping"), "11 start");
        run.rewire(version({}, "oops"));
        QCOMPARE(run.raise("ping"), "Thing.lua:3: syntax error near 'end' | 21 start");
        run.rewire(version({}, "string.rep('', 1 << 40)"));
        QVERIFY(run.raise("ping").contains("never end"));
        run.rewire(version({}, "print(self.count)"));
        QCOMPARE(run.raise("ping"), "21");
    }

    void propertiesSurviveASavedGame()
    {
        const Files files = filesWithScript(R"(local Thing = component('Thing') method('go')
            property('count', 'int', 10) property('trail', 'string')
            function Thing:go() self.count = self.count + 1 self.trail = self.trail .. 'x' print(self.count, self.trail) end)",
                                            hears("ping", calls("go", "thing", "go")));
        Scripted run(files);
        QCOMPARE(run.raise("ping"), "11 x");
        const std::string saved = saveGame(run.world());
        QCOMPARE(run.raise("ping"), "12 xx");
        QVERIFY(restoreGame(run.world(), saved));
        QCOMPARE(run.raise("ping"), "12 xx");

        Scripted later(files);
        QVERIFY(restoreGame(later.world(), saved));
        QCOMPARE(later.raise("ping"), "12 xx");
    }

    void aKeptSelfIsSafeAfterItsComponentHasGone()
    {
        Files files = filesWithScript(R"(local Thing = component('Thing') method('go') local last
            function Thing:onStart() last = self end
            function Thing:go() print(last.object) end)",
                                      hears("ping", calls("go", "thing", "go")));
        files["Unit.prefab.json"] = withObjects("unit", object("top", {}, {}, component("thing", "Thing")));
        Scripted run(files);
        run.world().destroy(run.world().spawn("unit"));
        run.step();
        QCOMPARE(run.raise("ping"), "Thing.lua:3: This component is gone.");
    }

    void aScriptWinsOverItsDeclaration()
    {
        Files files = filesWithScript(healthScript);
        files["Game.components.json"] =
            asset("game", "'types': [{'id': 't', 'name': 'Thing', 'outputs': [{'name': 'died'}]}]");
        QCOMPARE(problemLines(projectOf(files, withLua())),
                 "Game.components.json:1: The script's “Thing” is used in place of this declaration, and differs. It "
                 "has no output “died” yet.");
    }

    void aScriptsBytesAreNeverChanged()
    {
        const std::string bytes = "\xEF\xBB\xBF  component( \"Thing\" )\t-- caf\xE9\r\n";
        const TempFolder folder({{"cuewire.json", "{'format': 1}"}});
        folder.write("Thing.lua", bytes);
        ProjectFolder place(folder.path());
        Project project = place.load(withLua().catalog());
        QVERIFY(place.format(project));
        Asset moved = project.take("Thing.lua");
        moved.path = "Other é.lua";
        project.put(moved);
        QCOMPARE(problemLines(project), "");
        QCOMPARE(project.catalog().find("Thing")->file, moved.path);
        QVERIFY(place.save(project));
        QCOMPARE(folder.read(moved.path), bytes);
    }
};

CUEWIRE_TEST(ScriptTest)

} // namespace cuewire::test

#include "ScriptTest.moc"

#include "Program.h"
#include "support/SceneText.h"
#include "support/Summaries.h"
#include "support/TempFolder.h"
#include "support/TestRunner.h"

#include <QTest>

namespace cuewire::test {

class ScriptCommandTest : public QObject {
    Q_OBJECT

private slots:
    void checkAndPlayNameAScriptsLine()
    {
        const TempFolder project(
            filesWith(object("a", hears("ping", calls("go", "thing", "go")), {}, component("thing", "Thing")),
                      {{"Thing.lua", "local Thing = component('Thing') method('go')\n"
                                     "function Thing:go()\nerror('jammed') end"}}));
        QCOMPARE(runCuewire("check", project.path()).status, 0);
        const Outcome played = runCuewire("play", project.path(), {"--raise", "Ping", "--trace", "jsonl"});
        QCOMPARE(played.status, 1);
        const Data error = played.jsonLines().back();
        QCOMPARE(jsonOf(Data::list({error["code"], error["file"], error["line"]})), "['script','Thing.lua',3]");

        project.write("Endless.lua", "\nrepeat until false");
        const Outcome checked = runCuewire("check", project.path());
        QCOMPARE(checked.status, 1);
        QVERIFY2(checked.out.contains("Endless.lua:2"), qPrintable(checked.out));
    }

    void checkRewritesFormerNames()
    {
        const TempFolder project(filesWith(
            object("a", hears("ping", calls("x", "life", "cure") + calls("y", "life", "cure")), {},
                   component("life", "Life")),
            {{"Game.components.json", asset("game", "'types': [{'id': 'h', 'name': 'Health', 'formerly': ['Life'], "
                                                    "'methods': [{'name': 'heal', 'formerly': ['cure']}]}]")}}));
        QVERIFY(runCuewire("check", project.path()).out.contains("former-name"));
        QCOMPARE(runCuewire("check", project.path(), {"--fix"}).status, 0);
        QVERIFY(!runCuewire("check", project.path()).out.contains("former-name"));
        QCOMPARE(shown(project.read("Main.scene.json")).count("\"heal\""), 2);
    }
};

CUEWIRE_TEST(ScriptCommandTest)

} // namespace cuewire::test

#include "ScriptCommandTest.moc"

#include "Program.h"
#include "support/SceneText.h"
#include "support/Summaries.h"
#include "support/TempFolder.h"
#include "support/TestRunner.h"

#include <QTest>

namespace cuewire::test {

class CommandTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theComponentReferenceIsUpToDate()
    {
        QFile page(CUEWIRE_SOURCE_DIR "/docs/components.md");
        QVERIFY(page.open(QIODevice::ReadOnly));
        QCOMPARE(runCuewire({"components"}).out, QString::fromUtf8(page.readAll()));
    }

    void helpAndVersion()
    {
        const Outcome help = runCuewire({"--help"});
        for (const char* command : {"play", "check", "links", "fmt"}) {
            QVERIFY(help.out.contains(command));
            const Outcome own = runCuewire({command, "--help"});
            QVERIFY(own.out.contains("PROJECT"));
            QCOMPARE(own.status, 0);
        }
        QCOMPARE(help.status, 0);
        const Outcome version = runCuewire({"--version"});
        QVERIFY(version.out.contains(QRegularExpression(R"(^cuewire \d+\.\d+\.\d+$)")));
        QCOMPARE(version.status, 0);
    }

    void wrongCalls_data()
    {
        QTest::addColumn<QString>("call");
        QTest::addColumn<QString>("says");
        QTest::newRow("no command") << ""
                                    << "--help";
        QTest::newRow("command") << "chek PROJECT"
                                 << "nearest: check";
        QTest::newRow("option") << "play PROJECT --rase Ping"
                                << "nearest: --raise";
        QTest::newRow("no project") << "check"
                                    << "PROJECT";
        QTest::newRow("no such folder") << "check PROJECT/gone"
                                        << "gone";
        QTest::newRow("not a project") << "fmt PROJECT/Art"
                                       << "no cuewire.json";
        QTest::newRow("event") << "play PROJECT --raise Ping --raise Pnig"
                               << "nearest: Ping";
        QTest::newRow("two events of a name") << "play PROJECT --raise Pong"
                                              << "Art/Pong.event.json, Pong.event.json";
        QTest::newRow("scene") << "play PROJECT --scene Mian"
                               << "nearest: Main";
        QTest::newRow("value missing") << "play PROJECT --raise Hit"
                                       << "Hit=VALUE";
        QTest::newRow("value unwanted") << "play PROJECT --raise Ping=1"
                                        << "no value";
        QTest::newRow("value of another type") << "play PROJECT --raise Hit=1.5"
                                               << "whole number";
        QTest::newRow("value too large") << "play PROJECT --raise Hit=9223372036854775808"
                                         << "whole number";
        QTest::newRow("object") << "play PROJECT --raise Touched=/Dor"
                                << "nearest: /Door";
        QTest::newRow("object by id") << "play PROJECT --raise Touched=dor"
                                      << "nearest: door";
        QTest::newRow("address first") << "play PROJECT --to /Door --raise Ping"
                                       << "--to";
        QTest::newRow("address too deep")
            << "play PROJECT --raise Ping --to " + QString("/a").repeated(70) << "63 levels";
        QTest::newRow("negative steps") << "play PROJECT --step -1"
                                        << "--step";
        QTest::newRow("steps in words") << "play PROJECT --step ten"
                                        << "--step";
        QTest::newRow("trace") << "play PROJECT --trace xml"
                               << "jsonl";
    }

    void wrongCalls()
    {
        QFETCH(QString, call);
        QFETCH(QString, says);
        const TempFolder project(filesWith(object("door", {}, "'name': 'Door'"),
                                           {{"Art/Pong.event.json", asset("pong2", "'type': 'GameEvent'")}}));
        const Outcome outcome =
            runCuewire(call.split(' ', Qt::SkipEmptyParts).replaceInStrings("PROJECT", shown(toUtf8(project.path()))));
        QVERIFY2(outcome.err.contains(says), qPrintable(outcome.err));
        QCOMPARE(outcome.out, "");
        QCOMPARE(outcome.status, 2);
    }

    void stepsAreDecimal()
    {
        const TempFolder project(filesWith(object("a", hears("ping", says("r")))));
        const Outcome outcome =
            runCuewire("play", project.path(), {"--step", "010", "--raise", "Ping", "--trace", "jsonl"});
        QCOMPARE(jsonOf(outcome.jsonLines().at(0)["frame"]), "10");
    }

    void checkPassesWithWarningsAndFailsWithErrors()
    {
        const TempFolder project(filesWith(object("a")));
        QCOMPARE(runCuewire("check", project.path()).out, "No problems.\n");
        QCOMPARE(jsonOf(runCuewire("check", project.path(), {"--json"}).json()), "{'problems':[]}");
        project.write("In/X.set.json", asJson(asset("x", "\n'nte': 1")));
        const Outcome warned = runCuewire("check", project.path());
        QVERIFY2(warned.out.startsWith("In/X.set.json:2: warning: ") &&
                     warned.out.endsWith("[unknown-key]\n0 errors, 1 warning.\n"),
                 qPrintable(warned.out));
        QCOMPARE(warned.status, 0);

        project.write("Y.event.json", asJson(asset("y")));
        const Outcome failed = runCuewire("check", project.path(), {"--json"});
        const Data report = failed.json();
        QCOMPARE(report["problems"].items().size(), 2);
        const Data& error = report["problems"].items()[1];
        QCOMPARE(jsonOf(error.with("message", {})),
                 "{'code':'invalid-value','file':'Y.event.json','line':1,'severity':'error'}");
        QVERIFY(!error["message"].text().empty());
        QCOMPARE(failed.status, 1);
    }

    void linksListsEachOnceWhereItIsWritten()
    {
        const TempFolder project(
            filesWith(instance("one", "door") + instance("two", "door") +
                          object("a", hears("ping", calls("lost", "gone", "destroy"))),
                      {{"Door.prefab.json", withObjects("door", object("top", hears("hit", says("creak"))))}}));
        const Outcome outcome = runCuewire("links", project.path(), {"--json"});
        const Data report = outcome.json();
        Data::List links;
        for (const Data& link : report["links"].items())
            links.push_back(Data::list({link["id"], link["file"], link["broken"]}));
        QCOMPARE(jsonOf(Data::list(links)), "[['creak','Door.prefab.json',false],['lost','Main.scene.json',true]]");
        QCOMPARE(report["events"].items().size(), 8);
        QCOMPARE(jsonOf(report["events"].items()[0]),
                 "{'file':'Anything.event.json','id':'anything','name':'Anything','type':'AnyGameEvent'}");
        QCOMPARE(outcome.status, 1);
        QVERIFY(runCuewire("links", project.path())
                    .out.contains("Door.prefab.json:7: top, on Hit → top · Logger · Log (“.”)\n"));
    }

    void fmtRewritesOnlyWhatIsNotStandard()
    {
        const TempFolder project(Files{{"cuewire.json", "{\n  'format': 1\n}\n"},
                                       {"X.set.json", "\xEF\xBB\xBF{'mine':[1],'id':'x','format':1,}\r\n"},
                                       {"notes.json", "{ }"}});
        Files expected = project.contents();
        expected["X.set.json"] = asJson("{\n  'format': 1,\n  'id': 'x',\n  'mine': [1]\n}\n");
        const Outcome outcome = runCuewire("fmt", project.path());
        QCOMPARE(outcome.out, "X.set.json\nRewrote 1 file.\n");
        QCOMPARE(outcome.status, 0);
        QVERIFY(project.contents() == expected);
        QCOMPARE(runCuewire("fmt", project.path()).out, "Rewrote 0 files.\n");
    }
};

CUEWIRE_TEST(CommandTest)

} // namespace cuewire::test

#include "CommandTest.moc"

#include "Program.h"
#include "support/SceneText.h"
#include "support/Summaries.h"
#include "support/TempFolder.h"
#include "support/TestRunner.h"

#include <QDir>
#include <QTest>
#include <QXmlStreamReader>

namespace cuewire::test {
namespace {

Files gameWithScenarios()
{
    Files files = filesWith(object("a", hears("word", says("tell", payload)) + hears("boom", says("fall"))));
    files["Tests/Passes.test.json"] =
        asset("passes", "'steps': [{'raise': 'word', 'value': 'x'}, {'expect': 'invoked', 'link': 'tell'}]");
    files["Tests/Fails & <b>.test.json"] = asset(
        "fails",
        R"('steps': [{'raise': 'word', 'value': ']]><x a=\'\u001b[2J\uffff'}, {'expect': 'invoked', 'link': 'tell', 'with': [['y']]}])");
    files["Tests/Torn.test.json"] = "{'steps': [";
    return files;
}

} // namespace

class TeamCommandTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theSamplesPassTheirScenariosAndTheirChecks()
    {
        const QFileInfoList samples =
            QDir(CUEWIRE_SOURCE_DIR "/assets/samples").entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot);
        int scenarios = 0;
        for (const QFileInfo& sample : samples) {
            const Outcome tested = runCuewire({"test", sample.filePath()});
            QVERIFY2(tested.status == 0, qPrintable(tested.out + tested.err));
            scenarios += static_cast<int>(tested.out.count("ok   "));
            QCOMPARE(runCuewire({"check", sample.filePath()}).out, "No problems.\n");
        }
        QVERIFY(scenarios >= 8);
    }

    void testRunsAllOrThoseNamed()
    {
        const TempFolder project(gameWithScenarios());
        const Outcome all = runCuewire("test", project.path(), {"--coverage"});
        QCOMPARE(all.status, 1);
        QVERIFY2(all.out.contains("1 passed, 2 failed.\nScenarios reach 1 of 2"), qPrintable(all.out));
        QVERIFY(all.out.contains(QRegularExpression(R"(Main.scene.json:\d+: a, on Boom)")));
        QVERIFY(!all.out.contains('\x1B'));
        QCOMPARE(runCuewire("test", project.path(), {"Pa*"}).out,
                 "ok   Tests/Passes.test.json (1 expectation, 0 frames)\n1 passed, 0 failed.\n");
        const Outcome slip = runCuewire("test", project.path(), {"Pases"});
        QCOMPARE(slip.status, 2);
        QVERIFY(slip.err.contains("nearest: Passes"));
    }

    void junitIsWellFormedWhateverTheNames()
    {
        const TempFolder project(gameWithScenarios());
        QCOMPARE(runCuewire("test", project.path(), {"--junit", shown(toUtf8(project.path("out/tests.xml")))}).status,
                 1);
        QXmlStreamReader xml(QByteArray::fromStdString(project.read("out/tests.xml")));
        QStringList seen;
        while (!xml.atEnd()) {
            if (xml.readNext() == QXmlStreamReader::StartElement)
                seen << (xml.name() == u"testcase" ? xml.attributes().value("name").toString()
                                                   : xml.name().toString()) +
                            xml.attributes().value("tests").toString() + xml.attributes().value("failures").toString() +
                            xml.attributes().value("errors").toString();
        }
        QVERIFY2(!xml.hasError(), qPrintable(xml.errorString()));
        QCOMPARE(seen.join(','), "testsuites311,testsuite311,Fails & <b>,failure,Passes,Torn,error");
        QVERIFY(runCuewire("test", project.path(), {"--junit", "-"}).out.startsWith("<?xml"));
        const Outcome unwritten =
            runCuewire("test", project.path(), {"Passes", "--junit", shown(toUtf8(project.path("out")))});
        QCOMPARE(unwritten.status, 1);
        QVERIFY(unwritten.err.contains("cannot be written"));
    }

    void sarifHasEachProblemWithItsRuleAndPlace()
    {
        const TempFolder project(
            filesWith({}, {{"Café #1/Odd.event.json", "{'format': 1, 'id': 'odd',\n'type': '{0}'}"}}));
        const Outcome outcome = runCuewire("check", project.path(), {"--sarif", "-"});
        QCOMPARE(outcome.status, 1);
        const Data log = outcome.json();
        QCOMPARE(shown(log["version"].text()), "2.1.0");
        const Data& run = log["runs"].items()[0];
        QCOMPARE(run["results"].items().size(), 1U);
        const Data& result = run["results"].items()[0];
        QCOMPARE(result["ruleId"], run["tool"]["driver"]["rules"].items()[0]["id"]);
        QCOMPARE(shown(result["level"].text()), "error");
        QVERIFY(result["message"]["text"].text().starts_with("“{{0}}”"));
        const Data& place = result["locations"].items()[0]["physicalLocation"];
        QVERIFY(place["artifactLocation"]["uri"].text().ends_with("/Caf%C3%A9%20%231/Odd.event.json"));
        QCOMPARE(jsonOf(place["region"]), "{'startLine':2}");
    }

    void fmtCheckFailsUntilFormattedAndChangesNothing()
    {
        const TempFolder project(filesWith(object("a")));
        const Files before = project.contents();
        const Outcome untidy = runCuewire("fmt", project.path(), {"--check"});
        QCOMPARE(untidy.status, 1);
        QVERIFY(untidy.out.contains("Main.scene.json\n"));
        QVERIFY(project.contents() == before);
        QCOMPARE(runCuewire("fmt", project.path()).status, 0);
        QCOMPARE(runCuewire("fmt", project.path(), {"--check"}).status, 0);
        project.write("Torn.set.json", "{");
        QCOMPARE(runCuewire("fmt", project.path(), {"--check"}).status, 1);
    }

    void fixSavesOnlyTheFilesThatItMends()
    {
        const TempFolder project(filesWith(object("a", hears("Health", calls("add", "a-count", "Add", "1")))));
        Files expected = project.contents();
        QCOMPARE(runCuewire("check", project.path()).status, 1);
        QVERIFY(project.contents() == expected);
        const Outcome fixed = runCuewire("check", project.path(), {"--fix"});
        QVERIFY2(fixed.out.contains("fixed: Spell it add [missing-method]\nNo problems."), qPrintable(fixed.out));
        QCOMPARE(fixed.status, 0);
        expected["Main.scene.json"] = project.read("Main.scene.json");
        QVERIFY(project.contents() == expected);
    }
};

CUEWIRE_TEST(TeamCommandTest)

} // namespace cuewire::test

#include "TeamCommandTest.moc"

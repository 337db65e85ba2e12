#include "Trial.h"
#include "support/TestRunner.h"

#include <QTest>

namespace cuewire::test {

class ExpectationTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void judges_data()
    {
        QTest::addColumn<QString>("step");
        QTest::addColumn<QString>("found");
        const auto row = [](const char* step, const char* found = "") { QTest::newRow(step) << step << found; };
        row("'invoked', 'link': 'add'");
        row("'invoked', 'link': 'add', 'times': 2, 'with': [[3], [4]]");
        row("'invoked', 'link': 'add', 'with': [[null], [4]]");
        row("'invoked', 'link': 'add', 'op': '>=', 'times': 2");
        row("'invoked', 'link': 'main:ring', 'times': 0");
        row("'invoked', 'link': 'ring'", "It was never invoked.");
        row("'invoked', 'link': 'add', 'times': 0", "It was invoked 2 times.");
        row("'invoked', 'link': 'add', 'times': 3", "It was invoked 2 times.");
        row("'invoked', 'link': 'add', 'op': '<', 'times': 2", "It was invoked 2 times.");
        row("'invoked', 'link': 'add', 'with': [[3], [5]]", "Call 2 had (4), not (5).");
        row("'invoked', 'link': 'add', 'with': [[3], [4], [5]]", "It was invoked 2 times.");
        row("'order', 'links': ['add', 'hurt', 'add', 'hide', 'heard']");
        row("'order', 'links': ['hurt', 'heard']");
        row("'order', 'links': ['hurt', 'add']", "Counter · Add came before");
        row("'order', 'links': ['add', 'ring']", "never came");
        row("'order', 'links': ['add', 'hide', 'add']", "did not come again");
        row("'raised', 'event': 'pong', 'times': 1");
        row("'raised', 'event': 'boom'", "It was never raised.");
        row("'variable', 'variable': 'health', 'value': 3");
        row("'variable', 'variable': 'health', 'op': '>', 'value': 2");
        row("'variable', 'variable': 'health', 'op': '!=', 'value': 3", "It was 3.");
        row("'variable', 'variable': 'health', 'op': '<=', 'value': 2", "It was 3.");
        row("'property', 'component': 'score-count', 'name': 'value', 'value': 7");
        row("'property', 'component': 'score-count', 'name': 'value', 'value': 8", "It was 7.");
        row("'active', 'object': 'door', 'value': false");
        row("'active', 'object': 'door'", "It was inactive.");
    }
    void judges()
    {
        QFETCH(const QString, step);
        QFETCH(const QString, found);
        const std::string inputs =
            "{'raise': 'hit', 'value': 3}, {'step': 2}, {'raise': 'hit', 'value': 4}, {'raise': 'ping'},";
        const TestResult result = resultOf(inputs + "{'expect': " + step.toStdString() + "}");
        QVERIFY(!result.isBroken);
        QCOMPARE(result.frames, 2U);
        QVERIFY2(result.passed() == found.isEmpty(), failureText(result).c_str());
        if (result.passed())
            return;
        const TestFailure& failure = result.failures[0];
        QVERIFY2(shown(failure.found).contains(found), failure.found.c_str());
        if (!failure.accepted.isNull())
            QVERIFY(resultOf(inputs + jsonOf(failure.accepted).toStdString()).passed());
    }

    void looksAtTheRunAsItIsAtThatStep()
    {
        QVERIFY(resultOf("{'expect': 'invoked', 'link': 'add', 'times': 0}, {'set': 'health', 'value': 50},"
                         "{'raise': 'hit', 'value': 1, 'to': '/alarm'}, {'expect': 'variable', 'variable': 'health', "
                         "'value': 50},"
                         "{'raise': 'hit', 'value': 1}, {'expect': 'variable', 'variable': 'health', 'value': 49}")
                    .passed());
    }

    void largeWholeNumbersAreExactAndDecimalsNearly()
    {
        Files files = smallArena();
        files["Speed.variable.json"] = asset("speed", "'type': 'float', 'initial': 0.30000000000000004");
        QVERIFY(resultOf("{'expect': 'variable', 'variable': 'speed', 'value': 0.3}", files).passed());
        QVERIFY(!resultOf("{'expect': 'variable', 'variable': 'speed', 'value': 0.301}", files).passed());
        QVERIFY(!resultOf("{'set': 'health', 'value': 9007199254740993},"
                          "{'expect': 'variable', 'variable': 'health', 'value': 9007199254740992}")
                     .passed());
    }

    void showsTheFirstDifferenceAndWhyItDidNot()
    {
        const TestResult result =
            resultOf("{'raise': 'hit', 'value': 3}, {'raise': 'ping'},"
                     "{'expect': 'invoked', 'link': 'heard', 'times': 0}, {'expect': 'invoked', 'link': 'ring'}");
        QCOMPARE(result.failures.size(), 2U);
        QCOMPARE(result.failures[0].subject, (Address{"main", "ring"}));
        const QString text = shown(failureText(result));
        QVERIFY2(
            text.startsWith(
                "  Step 4: alarm, on Hit → alarm · Logger · Log is invoked\n"
                "    It was never invoked.\n"
                "    Why didn't it? Its listener's condition, payload > 10, failed in frame 0: 3 > 10 is false.\n"),
            qPrintable(text));
        QVERIFY2(text.contains(QRegularExpression("> +– alarm · listener for Hit")), qPrintable(text));
    }

    void showsADifferenceThatTheLogHasDropped()
    {
        const Files files = filesWith(
            object("a", hears("ping", says("first")) + hears("pong", raises("again", "pong", "'delay': 'nextFrame'"))));
        std::string many;
        for (int raise = 0; raise < 100; ++raise)
            many += "{'raise': 'pong'},";
        const TestResult result = resultOf(
            "{'raise': 'ping'}," + many + "{'step': 1100}, {'expect': 'invoked', 'link': 'first', 'times': 0}", files);
        const auto marked = std::ranges::find_if(result.failures.at(0).trace, &TraceLine::isTheDifference);
        QVERIFY(marked != result.failures[0].trace.end());
        QCOMPARE(marked->subject, (Address{"main", "first"}));
    }

    void anErrorInTheRunFailsIt()
    {
        const TestResult result =
            resultOf("{'raise': 'hit', 'value': 9223372036854775807}, {'raise': 'hit', 'value': 5}");
        QVERIFY(!result.isBroken);
        QCOMPARE(shown(result.failures.at(0).expected), "Error in frame 0 (overflow)");
        QCOMPARE(result.failures[0].subject, (Address{"main", "add"}));
    }

    void anObjectThatIsNotThereFailsItsStep()
    {
        const TestResult result = resultOf("{'raise': 'touched', 'value': {'object': 'ghost'}}");
        QCOMPARE(shown(result.failures.at(0).found), "There is no object “ghost” in frame 0.");
    }

    void aPrefabsLinkCountsForAllItsInstances()
    {
        const Files files =
            filesWith(instance("east", "door") + instance("west", "door"),
                      {{"Door.prefab.json",
                        withObjects("door", object("leaf", hears("ping", says("creak")) + hears("boom", says("break")) +
                                                               hears("pong", says("off", "1", "'enabled': false"))))}});
        const Project project = projectOf(withScenario(
            "{'raise': 'ping'}, {'expect': 'invoked', 'link': 'door:creak', 'times': 2},"
            "{'expect': 'invoked', 'link': 'east/creak', 'times': 1}, {'expect': 'active', 'object': 'west'}",
            files));
        const TestResult result = resultOf(project);
        QVERIFY2(result.passed(), failureText(result).c_str());
        QCOMPARE(shown(toText(coverageOf(testBedFor(project, builtIns()).wirings, result.reached))),
                 "Scenarios reach 1 of 2 links and transitions (50%). Not reached:\n"
                 "  Door.prefab.json:10: leaf, on Boom → leaf · Logger · Log\n");
    }

    void canBeCancelled()
    {
        const Project project = projectOf(withScenario("{'step': 1000000}"));
        const std::atomic<bool> cancelled = true;
        TestBed bed = testBedFor(project, builtIns());
        bed.cancelled = &cancelled;
        QCOMPARE(runScenario(bed, readScenario(project, project.assets().find("try"))).frames, 0U);
    }
};

CUEWIRE_TEST(ExpectationTest)

} // namespace cuewire::test

#include "ExpectationTest.moc"

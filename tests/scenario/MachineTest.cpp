#include "Trial.h"
#include "cuewire/scenario/Recording.h"
#include "support/TestRunner.h"

#include <QTest>

namespace cuewire::test {
namespace {

/// Ping wakes the guard, a Hit over 5 kills it, and Boom would calm it.
Files guardPost()
{
    return filesWith(object("sentry", {}, {}, component("brain", "StateMachine", "'properties': {'machine': 'guard'}")),
                     {{"Guard.machine.json", asset("guard", R"('states': [
        {'id': 'idle', 'name': 'Idle', 'transitions': [{'id': 'wake', 'event': 'ping', 'target': 'run'}]},
        {'id': 'move', 'name': 'Move', 'transitions': [
            {'id': 'die', 'event': 'hit', 'target': 'dead', 'if': [{'left': {'from': 'payload'}, 'op': '>', 'right': 5}]},
            {'id': 'calm', 'event': 'boom', 'target': 'idle'}]},
        {'id': 'run', 'name': 'Run', 'parent': 'move', 'onEnter': [{'id': 'shout', 'raise': 'pong'}]},
        {'id': 'dead', 'name': 'Dead'}])")}});
}

} // namespace

class MachineTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void expectsStatesTransitionsAndTheirLinks()
    {
        const Project project =
            projectOf(withScenario("{'expect': 'state', 'machine': 'brain', 'state': 'idle'}, {'raise': 'ping'},"
                                   "{'expect': 'state', 'machine': 'brain', 'state': 'move'}, {'expect': 'state', "
                                   "'machine': 'brain', 'state': 'run'},"
                                   "{'expect': 'state', 'machine': 'brain', 'state': 'idle', 'value': false},"
                                   "{'expect': 'invoked', 'link': 'guard:die', 'times': 0}, {'expect': 'order', "
                                   "'links': ['guard:wake', 'guard:shout']}",
                                   guardPost()));
        const TestResult result = resultOf(project);
        QVERIFY2(result.passed(), failureText(result).c_str());
        const Coverage coverage = coverageOf(testBedFor(project, builtIns()).wirings, result.reached);
        QCOMPARE(coverage.total, 4U);
        QCOMPARE(coverage.unreached.size(), 2U);
        QCOMPARE(coverage.unreached[0].address(), (Address{"guard", "die"}));
    }

    void saysWhyAStateWasNotEntered_data()
    {
        QTest::addColumn<QString>("inputs");
        QTest::addColumn<QString>("found");
        QTest::addColumn<QString>("why");
        QTest::newRow("condition") << "{'raise': 'ping'}, {'raise': 'hit', 'value': 3}"
                                   << "It was in Move, Run."
                                   << "payload > 5, was false";
        QTest::newRow("other state") << "{'raise': 'hit', 'value': 9}"
                                     << "It was in Idle."
                                     << "state Move was not active";
        QTest::newRow("no event") << "{'raise': 'ping'}"
                                  << "It was in Move, Run."
                                  << "Hit has never been raised";
    }
    void saysWhyAStateWasNotEntered()
    {
        QFETCH(const QString, inputs);
        QFETCH(const QString, found);
        QFETCH(const QString, why);
        const TestResult result =
            resultOf(inputs.toStdString() + ", {'expect': 'state', 'machine': 'brain', 'state': 'dead'}", guardPost());
        const TestFailure& failure = result.failures.at(0);
        QCOMPARE(shown(failure.found), found);
        QCOMPARE(failure.subject, (Address{"guard", "die"}));
        QVERIFY2(shown(failure.why.sentence).contains(why), failure.why.sentence.c_str());
    }

    void aRecordingExpectsTransitionsAndTheInnermostState()
    {
        const Project project = projectOf(withScenario("{'raise': 'ping'}", guardPost()));
        const auto recording =
            record(testBedFor(project, builtIns()), readScenario(project, project.assets().find("try")));
        QCOMPARE(jsonOf(recording->steps), "[{'raise':'ping'},{'expect':'invoked','link':'guard:wake','times':1},{'"
                                           "expect':'invoked','link':'guard:shout','times':1},"
                                           "{'expect':'order','links':['guard:wake','guard:shout']},{'expect':'state','"
                                           "machine':'brain','state':'run'}]");
    }

    void checkFindsAStateThatHasGone()
    {
        Project project =
            projectOf(withScenario("{'expect': 'state', 'machine': 'brain', 'state': 'idle'}", guardPost()));
        QCOMPARE(problemLines(project), "");
        project.put({"Guard.machine.json", Entry::make(Kind::Machine, "guard")});
        QVERIFY2(problemLines(project).contains("Step 1: The state “idle” is not in Guard."),
                 qPrintable(problemLines(project)));
    }
};

CUEWIRE_TEST(MachineTest)

} // namespace cuewire::test

#include "MachineTest.moc"

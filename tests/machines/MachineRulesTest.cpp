#include "machines/Charts.h"

namespace cuewire::test {
namespace {

std::string twoRegions(std::string_view left, std::string_view right, std::string_view ofBoth = {})
{
    return state("both", "", ofBoth, "'kind': 'parallel'") + state("l", "both") + state("l1", "l", left) +
           state("l2", "l") + state("r", "both") + state("r1", "r", right) + state("r2", "r") + state("out");
}

} // namespace

class MachineRulesTest : public QObject {
    Q_OBJECT

private slots:
    void exitsThenRespondsThenEnters()
    {
        const auto responses = [](const std::string& id) {
            return listOf("onEnter", says("in-" + id)) + listOf("onExit", says("out-" + id));
        };
        Playing game(thinker("a"),
                     brain(state("p", "", "", responses("p")) +
                           state("c", "p", transition("t", on("hit"), "d", listOf("responses", says("go", payload))),
                                 responses("c")) +
                           state("q", "", "", responses("q")) + state("d", "q", "", responses("d"))));
        QCOMPARE(game.words(), "+p in-p +c in-c");
        QCOMPARE(game.raise("Hit", 7), "-c out-c -p out-p go(7) +q in-q +d in-d");
    }

    void regionsMoveTogether()
    {
        Playing game(thinker("a"),
                     brain(twoRegions(transition("t1", on("ping"), "l2"), transition("t2", on("ping"), "r2"))));
        QCOMPARE(game.words(), "+both +l +l1 +r +r1");
        QCOMPARE(game.raise("Ping"), "-r1 -l1 +l2 +r2");
    }

    void theEarlierOfTwoConflictingTransitionsWins()
    {
        Playing game(thinker("a"),
                     brain(twoRegions(transition("t1", on("ping"), "l2"), transition("t2", on("ping"), "out"))));
        game.words();
        QCOMPARE(game.raise("Ping"), "-l1 +l2");
    }

    void theEarlierWinsAlsoAgainstOneFromFurtherDown()
    {
        Playing game(thinker("a"), brain(twoRegions(transition("t1", on("ping"), "l2"), "") +
                                         state("deep", "r1", transition("t2", on("ping"), "out"))));
        game.words();
        QCOMPARE(game.raise("Ping"), "-l1 +l2");
    }

    void aGlobalTransitionWaitsForEveryRegion()
    {
        Playing game(thinker("a"),
                     brain(twoRegions("", transition("stay", on("ping"), "", listOf("responses", says("kept"))) +
                                              transition("go", on("pong"), "r2")),
                           listOf("globalTransitions", transition("g", on("ping"), "out"))));
        game.words();
        QCOMPARE(game.raise("Ping"), "kept");
        game.raise("Pong");
        QCOMPARE(game.raise("Ping"), "-r2 -r -l1 -l -both +out");
    }

    void deepHistoryGoesAllTheWayDown_data()
    {
        QTest::addColumn<QString>("kind");
        QTest::addColumn<QString>("expected");
        QTest::newRow("shallow") << "history"
                                 << "-away +top +mid +one";
        QTest::newRow("deep") << "deepHistory"
                              << "-away +top +mid +two";
    }
    void deepHistoryGoesAllTheWayDown()
    {
        QFETCH(QString, kind);
        QFETCH(QString, expected);
        Playing game(thinker("a"),
                     brain(state("top", "", transition("t1", on("pong"), "away")) +
                           state("last", "top", "", "'kind': '" + kind.toStdString() + "'") + state("mid", "top") +
                           state("one", "mid", transition("t2", on("ping"), "two")) + state("two", "mid") +
                           state("away", "", transition("t3", on("pong"), "last"))));
        game.raise("Ping");
        game.raise("Pong");
        QCOMPARE(game.raise("Pong"), expected);
    }

    void finalStatesSignalTheirParentAndThenTheComponent()
    {
        Playing game(thinker("a", "'outputs': {'finished': [" + says("over") + "]}"),
                     brain(state("both", "", transition("t0", "'finished': true", "end"), "'kind': 'parallel'") +
                           state("l", "both") + state("l1", "l", transition("t1", on("ping"), "l2")) +
                           state("l2", "l", "", "'kind': 'final'") + state("r", "both") +
                           state("r1", "r", transition("t2", on("pong"), "r2")) +
                           state("r2", "r", "", "'kind': 'final'") + state("end", "", "", "'kind': 'final'")));
        game.words();
        QCOMPARE(game.raise("Ping"), "-l1 +l2");
        QCOMPARE(game.raise("Pong"), "-r1 +r2 -r2 -r -l2 -l -both +end over");
    }

    void hearsInItsComponentsPlace()
    {
        const std::string late =
            component("late", "GameEventListener", "'listeners': [" + hears("ping", says("third")) + "]");
        Playing game(object("a", hears("ping", says("first")), "", runs("m", "brain") + late) +
                         object("b", hears("ping", says("urgent"), "'priority': 1")),
                     brain(state("s", "", transition("t", on("ping"), "", listOf("responses", says("second"))))));
        game.words();
        QCOMPARE(game.raise("Ping"), "urgent first second third");
    }

    void tellsWhatNothingConsumed()
    {
        Playing game(thinker("a") + thinker("b"), brain(state("one", "", transition("t1", on("ping"), "two")) +
                                                        state("two", "", transition("t2", on("pong"), "one"))));
        game.words();
        QCOMPARE(game.raise("Pong"), "unhandled(2)");
        QCOMPARE(game.raise("Boom"), "");
        QCOMPARE(game.raise("Pong", {}, {.to = game.world().find("a")}), "unhandled");
        QCOMPARE(game.raise("Boom", {}, {.to = game.world().find("a")}), "unhandled");
    }

    void timersFollowTheTimeScaleAndRingOnce()
    {
        Playing game(thinker("a"),
                     brain(state("s", "",
                                 transition("t", "'after': 0.05", "", listOf("responses", says("ring"))) +
                                     transition("now", "'after': 0", "", listOf("responses", says("soon"))))));
        game.words();
        game.world().setTimeScale(0.5);
        QCOMPARE(game.step(20), "soon@1 ring@6");
    }

    void timersTakeOneStepEachAtAnyTimeScale()
    {
        Playing game(thinker("a"), brain(state("one", "", transition("t1", "'after': 1", "two")) +
                                         state("two", "", transition("t2", "'after': 1", "one"))));
        game.words();
        game.world().setTimeScale(1e20);
        QCOMPARE(game.step(2), "-one@1 +two@1 -two@2 +one@2");
    }

    void switchedOffItFinishesItsTransitionAndForgetsWhatWaits()
    {
        const std::string responses = raises("tell", "pong", "'to': {'machine': 'self'}") +
                                      response("quit", "'target': 'self', 'method': 'setActive', 'args': [false]");
        Playing game(thinker("a"),
                     brain(state("one", "", transition("t1", on("ping"), "two", listOf("responses", responses))) +
                           state("two", "", transition("t2", on("pong"), "three")) + state("three")));
        game.words();
        QCOMPARE(game.raise("Ping"), "-one tell quit(false) +two");
        game.world().setActive(game.world().find("a"), true);
        QCOMPARE(game.words(), "+one");
    }

    void keepStateGoesOnWithItsTimers()
    {
        Playing game(thinker("a", "", "'keepState': true") + switchboard(),
                     brain(state("one", "", transition("t", "'after': 0.05", "two")) + state("two")));
        game.step();
        game.raise("Boom");
        QCOMPARE(game.step(10), "");
        QCOMPARE(game.raise("Word", "."), "on(true)@11");
        QCOMPARE(game.step(5), "-one@13 +two@13");
    }

    void loopsEndAsARunawayInAValidState_data()
    {
        QTest::addColumn<QString>("cue");
        QTest::addColumn<QString>("keys");
        QTest::addColumn<QString>("named");
        QTest::newRow("eventless") << ""
                                   << ""
                                   << "a · Brain, (one → two → one|two → one → two)";
        QTest::newRow("raised on entry") << "'event': 'pong'"
                                         << shown(listOf("onEnter", raises("r", "pong", "'to': {'machine': 'self'}")))
                                         << "Pong";
    }
    void loopsEndAsARunawayInAValidState()
    {
        QFETCH(QString, cue);
        QFETCH(QString, keys);
        QFETCH(QString, named);
        const std::string second = QString(keys).replace("'r'", "'r2'").toStdString();
        Playing game(thinker("a"),
                     brain(state("calm", "", transition("t0", on("ping"), "one")) +
                               state("one", "", transition("t1", cue.toStdString(), "two"), keys.toStdString()) +
                               state("two", "", transition("t2", cue.toStdString(), "one"), second),
                           listOf("globalTransitions", transition("g", on("boom"), "calm"))));
        QCOMPARE(game.raise("Ping").count("!runaway"), 1);
        QVERIFY2(game.lastError().contains(QRegularExpression(named)), qPrintable(game.lastError()));
        QVERIFY(game.raise("Boom").contains(QRegularExpression("^-(one|two) \\+calm$")));
    }

    void forgettingMovesChangesNothing()
    {
        constexpr int regions = 13;
        std::string states = state("all", "", "", "'kind': 'parallel'");
        for (int i = 0; i < regions; ++i) {
            const std::string id = std::to_string(i);
            const std::string flips = fmt::format("'if': [{{'left': {}, 'op': '==', 'right': {}}}]", payload, i);
            states += state("r" + id, "all") +
                      state("off" + id, "r" + id, transition("up" + id, on("hit"), "on" + id, flips)) +
                      state("on" + id, "r" + id, transition("down" + id, on("hit"), "off" + id, flips));
        }
        Playing game(thinker("a"), brain(states), builtIns(), false);
        // A Gray code, so that each raise leads to a new combination.
        for (unsigned count = 1; count < 1U << regions; ++count) {
            game.world().raise("Hit", std::countr_zero(count));
            game.world().step();
        }
        const auto active = game.world().activeStates(game.world().find("a"));
        QCOMPARE(std::ranges::count_if(active, [](const std::string& name) { return name.starts_with("on"); }), 1);
        QCOMPARE(active.back(), "on12");
    }
};

CUEWIRE_TEST(MachineRulesTest)

} // namespace cuewire::test

#include "MachineRulesTest.moc"

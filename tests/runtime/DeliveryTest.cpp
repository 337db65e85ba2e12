#include "support/Playing.h"
#include "support/TestRunner.h"

#include <QTest>

namespace cuewire::test {

class DeliveryTest : public QObject {
    Q_OBJECT

private slots:
    void onlyLiveListenersHear()
    {
        Playing run(object("off", hears("ping", says("a"), "'enabled': false")) +
                    object("hidden", hears("ping", says("b")) + hears("ping", says("c"), "'whileInactive': true"),
                           "'active': false") +
                    object("inside", hears("ping", says("d")), "'parent': 'hidden'") +
                    object("switch", hears("pong", calls("show", "hidden", "setActive", "true") +
                                                       calls("enable", "on-a", "setEnabled", "true")) +
                                         hears("boom", calls("disable", "hidden-wiring", "setEnabled", "false"))));
        QCOMPARE(run.raise("ping"), "c");
        run.raise("pong");
        QCOMPARE(run.raise("ping"), "a b c d");
        run.raise("boom");
        QCOMPARE(run.raise("ping"), "a d");
    }

    void listenersAreInPlaceBeforeAnythingStarts()
    {
        Playing run(object("first", {}, {},
                           component("life", "Lifecycle", "'outputs': {'started': [" + raises("go", "ping") + "]}")) +
                    object("last", hears("ping", says("heard"))));
        QCOMPARE(run.words(), "go heard");
    }

    void anObjectHearsOfItsOwnEnd()
    {
        const std::string outputs = "'outputs': {'disabled': [" + raises("fading", "ping") + "], 'destroyed': [" +
                                    raises("dying", "pong") + "]}";
        Playing run(object("parent") + object("child", hears("ping", says("a")) + hears("pong", says("b")),
                                              "'parent': 'parent'", component("life", "Lifecycle", outputs)));
        const ObjectRef parent = run.world().find("parent");
        run.world().setActive(parent, false);
        QCOMPARE(run.words(), "fading a");
        QCOMPARE(run.raise("ping"), "");
        run.world().setActive(parent, true);
        run.world().destroy(parent);
        QCOMPARE(run.words(), "fading a dying b");
        QCOMPARE(run.raise("pong"), "");
    }

    void order_data()
    {
        QTest::addColumn<QString>("order");
        QTest::addColumn<QString>("expected");
        QTest::newRow("oldest first") << "oldestFirst"
                                      << "high parent second child sibling code low";
        QTest::newRow("newest first") << "newestFirst"
                                      << "high code sibling child second parent low";
    }

    void order()
    {
        QFETCH(QString, order);
        QFETCH(QString, expected);
        Playing run(
            object("c", hears("ping", says("child")), "'parent': 'p'") +
                object("p", hears("ping", says("low"), "'priority': -1") + hears("ping", says("parent")), {},
                       component("more", "GameEventListener", "'listeners': [" + hears("ping", says("second")) + "]")) +
                object("s", hears("ping", says("sibling")) + hears("ping", says("high"), "'priority': 9000000000")),
            {{"Ping.event.json", asset("ping", "'type': 'GameEvent', 'order': '" + order.toStdString() + "'")}});
        run.world().event("ping").registerListener([] {}, {.name = "code"});
        QCOMPARE(run.raise("ping"), expected);
        run.world().setActive(run.world().find("p"), false);
        run.world().setActive(run.world().find("p"), true);
        QCOMPARE(run.raise("ping"), expected);
    }

    void aBreakDuringTheDeliveryCostsTheTurn()
    {
        Playing run(object("a", hears("ping",
                                      calls("off", "b", "setActive", "false") + calls("on", "b", "setActive", "true") +
                                          calls("wake", "c", "setActive", "true"),
                                      "'once': true")) +
                    object("b", hears("ping", says("b1"))) + object("c", hears("ping", says("c1")), "'active': false") +
                    object("d", hears("ping", says("d1"))));
        QCOMPARE(run.raise("ping"), "off(false) on(true) wake(true) d1");
        QCOMPARE(run.raise("ping"), "b1 c1 d1");
    }

    void aTurnRunsToItsEnd()
    {
        Playing run(object("a", hears("ping", calls("die", "self", "destroy") + says("gone") +
                                                  calls("far", "b-count", "add", "1") +
                                                  calls("read", "b-count", "add",
                                                        "{'from': 'property', 'target': 'a-count', 'name': 'value'}")) +
                                    hears("ping", calls("next", "b-count", "add", "5"))) +
                    object("b", {}, "'active': false"));
        QCOMPARE(run.raise("ping"), "die far(1)");
        QCOMPARE(run.count("b"), 1);
    }

    void eachResponseReadsItsValuesAsItRuns()
    {
        const std::string count = "{'from': 'property', 'target': 'a-count', 'name': 'value'}";
        Playing run(object(
            "a", hears("ping", says("before", count) + calls("add", "a-count", "add", "2") +
                                   says("after", count, "'if': [{'left': " + count + ", 'op': '==', 'right': 2}]") +
                                   says("never", "'.'", "'enabled': false"))));
        QCOMPARE(run.raise("ping"), "before(0) add(2) after(2)");
        QCOMPARE(run.raise("ping"), "before(2) add(2)");
    }

    void onceIsSpentOnlyWhenItsConditionHolds()
    {
        Playing run(
            object("a", hears("hit", says("yes"),
                              "'once': true, 'if': [{'left': {'from': 'payload'}, 'op': '>', 'right': 0}], 'else': [" +
                                  says("no") + "]") +
                            hears("ping", calls("again", "a-wiring", "rearm"))));
        QCOMPARE(run.raise("hit", 0), "no");
        QCOMPARE(run.raise("hit", 1), "yes");
        QCOMPARE(run.raise("hit", 1), "");
        QCOMPARE(run.raise("hit", 0), "");
        run.raise("ping");
        QCOMPARE(run.raise("hit", 1), "yes");
    }

    void aRaiseOfTheOpenEventWaits()
    {
        const std::string ifFirst = "'if': [{'left': {'from': 'payload'}, 'op': '==', 'right': 1}]";
        Playing run(object(
            "a", hears("ping", raises("first", "hit", "'args': [1]") + says("after")) +
                     hears("hit", raises("nested", "pong") + raises("third", "hit", "'args': [3]"), ifFirst) +
                     hears("pong", raises("second", "hit", "'args': [2]")) + hears("hit", says("saw", payload))));
        QCOMPARE(run.raise("ping"), "first(1) nested second(2) third(3) saw(1) saw(2) saw(3) after");
    }

    void aFailureStopsOnlyItsOwnResponse_data()
    {
        QTest::addColumn<bool>("tracing");
        QTest::newRow("turn by turn") << true;
        QTest::newRow("in a batch") << false;
    }

    void aFailureStopsOnlyItsOwnResponse()
    {
        QFETCH(bool, tracing);
        std::string objects = object("full", hears("ping", calls("fill", "c-count", "set", "9223372036854775807")));
        for (const std::string id : {"a", "b", "c", "d", "e"})
            objects += object(id, hears("hit", calls(id + "1", id + "-count", "add", payload)));
        Playing run(objects, {}, builtIns(), tracing);
        run.raise("ping");
        QCOMPARE(run.raise("hit", 1), tracing ? "a1(1) b1(1) c1(1) !overflow d1(1) e1(1)" : "!overflow");
        QVERIFY2(run.lastError().startsWith("c, on Hit"), qPrintable(run.lastError()));
        QCOMPARE(run.count("c"), INT64_MAX);
        QCOMPARE(run.count("e"), 1);
    }

    void brokenLinksAreLeftOut()
    {
        Playing run(
            object("a", hears("ping", calls("lost", "nobody", "destroy") + says("sound")) +
                            hears("ping", says("guarded"),
                                  "'if': [{'left': 1, 'op': '<', 'right': 'x'}], 'else': [" + says("other") + "]")));
        QCOMPARE(run.words(), "!missing-target !type-mismatch");
        QCOMPARE(run.raise("ping"), "sound");
        QCOMPARE(run.world().errorCount(), 2);
    }

    void worldsShareNothingAndRepeat()
    {
        const auto withSeed = [](const std::string& seed) {
            return projectOf(
                filesWith(object("a", hears("ping", says("roll", "{'from': 'random', 'min': 1, 'max': 1000000}") +
                                                        changes("hurt", "health", "subtract", "1"))),
                          {{"cuewire.json", "{'format': 1, 'seed': " + seed + "}"}}));
        };
        const Project project = withSeed("7");
        Playing one(project.assets());
        Playing two(project.assets());
        const QString first = one.raise("ping");
        const QString second = one.raise("ping");
        QVERIFY(first != second);
        QVERIFY(two.world().valueOf("health") == Value(10));
        QCOMPARE(two.raise("ping"), first);
        QCOMPARE(two.raise("ping"), second);
        QVERIFY(Playing(withSeed("8").assets()).raise("ping") != first);
    }
};

CUEWIRE_TEST(DeliveryTest)

} // namespace cuewire::test

#include "DeliveryTest.moc"

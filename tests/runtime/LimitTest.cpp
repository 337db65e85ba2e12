#include "support/Playing.h"
#include "support/TestRunner.h"

#include <QTest>

namespace cuewire::test {
namespace {

/// Each raises the next, so all are open at once.
Files chainOfEvents(int length, std::string& listeners)
{
    Files events;
    for (int i = 0; i < length; ++i) {
        const std::string id = fmt::format("e{}", i);
        events[id + ".event.json"] = asset(id, "'type': 'GameEvent'");
        listeners += hears(id, i + 1 < length ? raises("r" + id, fmt::format("e{}", i + 1))
                                              : calls("end", "a-count", "add", "1"));
    }
    return events;
}

} // namespace

class LimitTest : public QObject {
    Q_OBJECT

private slots:
    void openDeliveries()
    {
        for (const int length : {256, 257}) {
            std::string listeners;
            const Files events = chainOfEvents(length, listeners);
            Playing run(object("a", listeners), events, builtIns(), false);
            QCOMPARE(run.raise("e0"), length == 256 ? "" : "!runaway");
            QCOMPARE(run.count("a"), length == 256 ? 1 : 0);
            run.raise("e9");
            QCOMPARE(run.count("a"), length == 256 ? 2 : 1);
        }
    }

    void aChainOfRaises()
    {
        Playing run("", {}, builtIns(), false);
        const auto hit = run.world().event<int>("hit");
        int calls = 0;
        hit.registerListener([&](int left) {
            ++calls;
            if (left > 1)
                hit.raise(left - 1);
        });
        QCOMPARE(run.raise("hit", 10'000), "");
        QCOMPARE(std::exchange(calls, 0), 10'000);
        QCOMPARE(run.raise("hit", 10'001), "!runaway");
        QCOMPARE(calls, 10'000);
    }

    void raisesFromOneRaise()
    {
        Playing run("", {}, builtIns(), false);
        const GameEvent pong = run.world().event("pong");
        int calls = 0;
        pong.registerListener([&] { ++calls; });
        run.world().event<int>("hit").registerListener([&](int count) {
            while (count-- > 0)
                pong.raise();
        });
        QCOMPARE(run.raise("hit", 1'000'001), "!runaway");
        QCOMPARE(std::exchange(calls, 0), 1'000'000);
        QCOMPARE(run.raise("hit", 2), "");
        QCOMPARE(calls, 2);
    }

    void aRunawayNamesItsLoopAndDropsTheRest()
    {
        std::string objects =
            object("a", hears("boom", raises("start", "ping") + calls("rest", "a-count", "add", "1")) +
                            hears("ping", raises("there", "pong")) + hears("pong", raises("back", "ping")));
        for (const std::string id : {"b", "c", "d", "e"})
            objects += object(id, hears("boom", calls(id + "1", id + "-count", "add", "1")) +
                                      hears("hit", calls(id + "2", id + "-count", "add", payload)));
        Playing run(objects, {}, builtIns(), false);
        run.world().event("boom").queue();
        run.world().event<int>("hit").queue(5);
        QCOMPARE(run.step(), "!runaway@1");
        QVERIFY2(run.lastError().contains("Ping → Pong → Ping"), qPrintable(run.lastError()));
        QCOMPARE(run.count("a"), 0);
        QCOMPARE(run.count("e"), 5);
    }

    void outputsRunAwayToo()
    {
        Playing run(
            object("a", hears("ping", calls("start", "n", "add", "1")), {},
                   component("n", "Counter", "'outputs': {'changed': [" + calls("again", "n", "add", "1") + "]}")),
            {}, builtIns(), false);
        QCOMPARE(run.raise("ping"), "!runaway");
        QVERIFY2(run.lastError().contains("Counter 2 · Changed → a · Counter 2 · Changed"),
                 qPrintable(run.lastError()));
    }

    void aPrefabThatSpawnsItselfIsStopped()
    {
        const std::string twice = changes("one", "cell", "spawn", "[0, 0]") + changes("two", "cell", "spawn", "[0, 0]");
        Playing run(
            instance("first", "cell"),
            {{"Cell.prefab.json",
              withObjects("cell", object("top", {}, {},
                                         component("life", "Lifecycle", "'outputs': {'started': [" + twice + "]}")))}},
            builtIns(), false);
        QCOMPARE(run.words(), "!runaway");
        QCOMPARE(run.step(), "");
    }

    void aFullQueueRefusesMoreAndRecovers()
    {
        Playing run("", {}, builtIns(), false);
        const GameEvent ping = run.world().event("ping");
        for (int i = 0; i < 1'000'000; ++i)
            ping.queue();
        QCOMPARE(run.words(), "");
        ping.queue();
        ping.queue({.seconds = 1});
        QCOMPARE(run.words(), "!queue-full");
        ping.cancel();
        int calls = 0;
        ping.registerListener([&] { ++calls; });
        ping.queue();
        QCOMPARE(run.step(), "");
        QCOMPARE(calls, 1);
    }
};

CUEWIRE_TEST(LimitTest)

} // namespace cuewire::test

#include "LimitTest.moc"

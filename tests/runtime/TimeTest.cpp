#include "support/Playing.h"
#include "support/TestRunner.h"

#include <QTest>

namespace cuewire::test {
namespace {

std::string afterSeconds(std::string_view id, int value, std::string_view delay, std::string_view keys = {})
{
    return raises(id, "hit",
                  fmt::format("'args': [{}], 'delay': {}, {}", value, delay, keys.empty() ? "'note': ''" : keys));
}

std::string hitWatcher()
{
    return object("watcher", hears("hit", says("got", payload)));
}

} // namespace

class TimeTest : public QObject {
    Q_OBJECT

private slots:
    void delaysRoundUpToSteps_data()
    {
        QTest::addColumn<QString>("delay");
        QTest::addColumn<int>("stepsPerSecond");
        QTest::addColumn<int>("frame");
        QTest::newRow("next frame") << "'nextFrame'" << 60 << 1;
        QTest::newRow("none") << "0" << 60 << 1;
        QTest::newRow("tiny") << "0.0001" << 60 << 1;
        QTest::newRow("just over a step") << "0.017" << 60 << 2;
        QTest::newRow("inexact in binary") << "0.1" << 60 << 6;
        QTest::newRow("half a second") << "0.5" << 60 << 30;
        QTest::newRow("slower steps") << "0.25" << 10 << 3;
        QTest::newRow("from a variable") << "{'from': 'variable', 'asset': 'health'}" << 2 << 20;
    }

    void delaysRoundUpToSteps()
    {
        QFETCH(QString, delay);
        QFETCH(int, stepsPerSecond);
        QFETCH(int, frame);
        Playing run(object("a", hears("ping", afterSeconds("send", 1, delay.toStdString()))) + hitWatcher(),
                    {{"cuewire.json", fmt::format("{{'format': 1, 'stepsPerSecond': {}}}", stepsPerSecond)}});
        QCOMPARE(run.raise("ping"), "send(1)");
        QCOMPARE(run.step(40), QString("got(1)@%1").arg(frame));
    }

    void aNegativeDelayDoesNotFit()
    {
        Playing run(object("a", hears("hit", raises("send", "ping", "'delay': {'from': 'payload'}") + says("rest")) +
                                    hears("ping", says("got"))));
        QCOMPARE(run.raise("hit", -1), "!invalid-value rest");
        QCOMPARE(run.step(2), "");
        QCOMPARE(failureOf([&] { run.world().event("ping").queue({.seconds = std::nan("")}); }), "invalid-value");
    }

    void dueRaisesComeInTheOrderQueuedThenUpdates()
    {
        Playing run(
            object("a", hears("word", says("text", payload)) + hears("ping", afterSeconds("again", 4, "'nextFrame'")),
                   {}, component("life", "Lifecycle", "'outputs': {'updated': [" + says("update") + "]}")) +
            hitWatcher());
        const auto hit = run.world().event<std::int64_t>("hit");
        hit.queue(1, {.seconds = 2.0 / 60});
        QCOMPARE(run.step(), "update@1");
        run.world().event<std::string>("word").queue("two");
        hit.queue(3, {.seconds = 0, .unscaled = true});
        run.world().event("ping").queue();
        QCOMPARE(run.step(), "got(1)@2 text(two)@2 got(3)@2 again(4)@2 update@2");
        QCOMPARE(run.step(), "got(4)@3 update@3");
    }

    void theTimeScaleSlowsAndStops()
    {
        const auto ticking = [](const std::string& id, const std::string& keys) {
            return object(
                id, {}, {},
                component(id + "-life", "Lifecycle",
                          keys + "'outputs': {'updated': [" + calls(id + "-tick", id + "-count", "add", "1") + "]}"));
        };
        Playing run(object("a", hears("ping", afterSeconds("scaled", 1, "0.1") +
                                                  afterSeconds("unscaled", 2, "0.1", "'unscaled': true") +
                                                  afterSeconds("next", 3, "'nextFrame'"))) +
                    hitWatcher() + ticking("game", "") + ticking("menu", "'unscaled': true, "));
        const auto hitsIn = [&](int frames) { return run.step(frames).split(' ').filter("got").join(' '); };
        run.raise("ping");
        run.world().setTimeScale(0);
        QCOMPARE(hitsIn(10), "got(3)@1 got(2)@6");
        QCOMPARE(run.count("game"), 0);
        QCOMPARE(run.count("menu"), 10);
        run.world().setTimeScale(0.5);
        QCOMPARE(hitsIn(20), "got(1)@22");
        QCOMPARE(failureOf([&] { run.world().setTimeScale(-1); }), "invalid-value");
    }

    void theBudgetCarriesTheRestOverInOrder()
    {
        Playing run(hitWatcher(), {{"cuewire.json", "{'format': 1, 'frameBudget': 2}"}});
        const auto hit = run.world().event<std::int64_t>("hit");
        for (int i = 1; i <= 5; ++i)
            hit.queue(i);
        QCOMPARE(run.step(), "got(1)@1 got(2)@1");
        hit.queue(6);
        QCOMPARE(run.step(), "got(3)@2 got(4)@2");
        hit.queue(7);
        run.world().setFrameBudget(0);
        QCOMPARE(run.step(), "got(5)@3 got(6)@3 got(7)@3");
    }

    void cancellingALinkLeavesTheOthers()
    {
        const Files bomb{
            {"Bomb.prefab.json",
             withObjects("bomb", object("top", hears("hit", raises("fuse", "boom", "'delay': 0.05") +
                                                                raises("spark", "pong", "'delay': 'nextFrame'")) +
                                                   hears("ping", calls("cut", "fuse", "cancel"))))}};
        Playing run(instance("one", "bomb") + instance("two", "bomb") +
                        object("ear", hears("boom", says("bang", "{'from': 'sender'}")) + hears("pong", says("fizz"))),
                    bomb);
        const RaiseOptions toOne{.to = run.world().find("one")};
        run.world().setFrameBudget(1);
        run.raise("hit", 0);
        run.raise("ping", {}, toOne);
        QCOMPARE(run.step(2), "fizz@1 fizz@2");
        run.raise("hit", 0, toOne);
        QCOMPARE(run.step(4), "bang(two)@3 fizz@4 bang(one)@5");
    }

    void aCancelledRaiseStaysSoWhenItsSenderIsGone()
    {
        Playing run(object("ear", hears("boom", says("bang"))),
                    {{"Bomb.prefab.json",
                      withObjects("bomb", object("top", hears("ping", raises("fuse", "boom", "'delay': 0.1") +
                                                                          calls("cut", "fuse", "cancel") +
                                                                          calls("die", "self", "destroy"))))}});
        run.world().spawn("bomb");
        QCOMPARE(run.raise("ping"), "fuse cut die");
        QCOMPARE(run.step(10), "");
    }

    void cancellingAnEventReachesWhatIsDueThisFrame()
    {
        Playing run(object("a", hears("ping", changes("stop", "hit", "cancel"))) + hitWatcher());
        const auto hit = run.world().event<std::int64_t>("hit");
        hit.queue(1);
        run.world().event("ping").queue();
        hit.queue(2);
        hit.queue(3, {.seconds = 0.1});
        QCOMPARE(run.step(10), "got(1)@1 stop@1");
    }

    void aQueuedRaiseKeepsItsPayloadAndOutlivesItsSender()
    {
        Playing run(
            object("a", hears("ping", raises("send", "hit",
                                             "'delay': 0.05, 'args': [{'from': 'variable', 'asset': 'health'}]") +
                                          changes("hurt", "health", "set", "0") + calls("die", "self", "destroy"))) +
            hitWatcher());
        run.raise("ping");
        QCOMPARE(run.step(5), "got(10)@3");
    }

    void aRaiseToSelfIsNotHeardInTheNextLife()
    {
        Playing run(object("pool") + object("a",
                                            hears("ping", afterSeconds("own", 1, "0.05", "'to': {'object': 'self'}") +
                                                              afterSeconds("all", 2, "0.05")) +
                                                hears("hit", says("got", payload)),
                                            "'parent': 'pool'"));
        run.raise("ping");
        run.world().setActive(run.world().find("pool"), false);
        run.world().setActive(run.world().find("pool"), true);
        QCOMPARE(run.step(3), "got(2)@3");
        run.raise("ping");
        QCOMPARE(run.step(3), "got(1)@6 got(2)@6");
    }

    void advanceRunsWholeSteps()
    {
        Playing run("");
        QCOMPARE(run.world().advance(0.01), 0);
        QCOMPARE(run.world().advance(0.04), 3);
        QCOMPARE(run.world().advance(-1), 0);
        QCOMPARE(run.world().advance(std::nan("")), 0);
        QCOMPARE(run.world().advance(3600), 15);
        QCOMPARE(run.world().frame(), 18U);
    }

    void aStepCannotStartInsideADelivery()
    {
        Playing run("");
        run.world().event("ping").registerListener([&] { run.world().step(); }, {.name = "steps"});
        QCOMPARE(run.raise("ping"), "steps !exception");
        QCOMPARE(run.world().frame(), 0U);
    }
};

CUEWIRE_TEST(TimeTest)

} // namespace cuewire::test

#include "TimeTest.moc"

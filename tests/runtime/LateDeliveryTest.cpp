#include "support/Playing.h"
#include "support/TestRunner.h"

#include <QTest>

namespace cuewire::test {
namespace {

Files replayingHit(const std::string& count)
{
    return {{"Hit.event.json", asset("hit", "'type': 'IntGameEvent', 'replay': " + count)}};
}

Files audioBus()
{
    return {{"Hit.event.json", asset("hit", "'type': 'IntGameEvent', 'bus': 'audio'")},
            {"Pong.event.json", asset("pong", "'type': 'GameEvent', 'bus': 'audio'")}};
}

std::string audioListener()
{
    return object("a", hears("hit", says("got", payload)) + hears("pong", says("echo")) + hears("ping", says("free")));
}

} // namespace

class LateDeliveryTest : public QObject {
    Q_OBJECT

private slots:
    void syncGivesTheValueOnGoingLive()
    {
        Playing run(object("bar", hears("health", says("shown", payload), "'sync': true") +
                                      hears("health", says("plain", payload))));
        QCOMPARE(run.words(), "shown(10)");
        run.world().setActive(run.world().find("bar"), false);
        run.world().setValue("health", 4);
        run.world().setActive(run.world().find("bar"), true);
        QCOMPARE(run.words(), "shown(4)");
    }

    void replayGivesOnlyWhatWasMissed()
    {
        Playing run(object("late", hears("hit", says("got", payload)), "'active': false"), replayingHit("2"));
        const ObjectRef late = run.world().find("late");
        for (const int value : {1, 2, 3})
            run.raise("hit", value);
        run.raise("hit", 9, {.to = late});
        run.world().setActive(late, true);
        QCOMPARE(run.words(), "got(2) got(3)");
        run.world().setActive(late, false);
        run.raise("hit", 4);
        run.world().setActive(late, true);
        QCOMPARE(run.words(), "got(4)");
    }

    void aListenerSwitchedOffBeforeItsTurnCatchesUpOnThatRaise()
    {
        Playing run(object("a", hears("hit", calls("sleep", "late", "setActive", "false"))) +
                        object("late", hears("hit", says("got", payload))),
                    replayingHit("2"));
        QCOMPARE(run.raise("hit", 1), "sleep(false)");
        run.world().setActive(run.world().find("late"), true);
        QCOMPARE(run.words(), "got(1)");
    }

    void thereIsNoReplayUnlessAskedFor()
    {
        for (const bool asked : {false, true}) {
            Playing run("", replayingHit(asked ? "true" : "false"));
            run.raise("hit", 1);
            run.raise("hit", 2);
            run.world().event<std::int64_t>("hit").registerListener([] {}, {.name = "code"});
            QCOMPARE(run.words(), asked ? "code(2)" : "");
        }
    }

    void aReplayComesBeforeTheRaisesThatWait()
    {
        Playing run(
            object("a", hears("hit", raises("next", "hit", "'args': [3]") + calls("wake", "late", "setActive", "true"),
                              "'if': [{'left': {'from': 'payload'}, 'op': '==', 'right': 2}]")) +
                object("late", hears("hit", says("got", payload)), "'active': false"),
            replayingHit("5"));
        run.raise("hit", 1);
        QCOMPARE(run.raise("hit", 2), "next(3) wake(true) got(1) got(2) got(3)");
    }

    void codeCatchesUpWhenSwitchedOnAgain()
    {
        Playing run("", replayingHit("5"));
        const Connection replayed = run.world().event<int>("hit").registerListener([] {}, {.name = "replayed"});
        const Connection synced =
            run.world().variable<int>("health").registerListener([] {}, {.sync = true, .name = "synced"});
        QCOMPARE(run.raise("hit", 1), "synced(10) replayed(1)");
        replayed.setEnabled(false);
        synced.setEnabled(false);
        run.world().setValue("health", 3);
        QCOMPARE(run.raise("hit", 2), "");
        for (int twice = 0; twice < 2; ++twice) {
            replayed.setEnabled(true);
            synced.setEnabled(true);
        }
        QCOMPARE(run.words(), "replayed(2) synced(3)");
    }

    void aMutedBusDrops()
    {
        Playing run(audioListener(), audioBus());
        run.world().commandBus("audio", BusCommand::Mute);
        QCOMPARE(run.raise("hit", 1), "");
        QCOMPARE(run.raise("ping"), "free");
        run.world().commandBus("audio", BusCommand::Unmute);
        QCOMPARE(run.raise("hit", 2), "got(2)");
        QCOMPARE(failureOf([&] { run.world().commandBus("audo", BusCommand::Mute); }), "missing-target");
    }

    void aHeldBusReleasesInOrder()
    {
        Playing run(audioListener() +
                        object("desk", hears("word", response("hold", "'bus': 'audio', 'method': 'hold'")) +
                                           hears("boom", response("release", "'bus': 'audio', 'method': 'release'") +
                                                             says("after"))),
                    audioBus());
        run.raise("word", "");
        run.raise("hit", 1);
        run.world().event("pong").queue();
        QCOMPARE(run.step(), "");
        run.raise("hit", 2);
        QCOMPARE(run.raise("boom"), "release@1 got(1)@1 echo@1 got(2)@1 after@1");
    }

    void aListenerCanHoldTheBusAgain()
    {
        Playing run(audioListener() +
                        object("desk", hears("pong", response("hold", "'bus': 'audio', 'method': 'hold'"))),
                    audioBus());
        run.world().commandBus("audio", BusCommand::Hold);
        run.raise("pong");
        run.raise("hit", 1);
        run.world().commandBus("audio", BusCommand::Release);
        QCOMPARE(run.raise("hit", 2), "echo hold");
        run.world().commandBus("audio", BusCommand::Release);
        QCOMPARE(run.words(), "got(1) got(2)");
    }

    void clearingDropsTheHeldAndTheQueued()
    {
        Playing run(audioListener(), audioBus());
        run.world().commandBus("audio", BusCommand::Hold);
        run.raise("hit", 1);
        run.world().event("pong").queue();
        run.world().event("ping").queue();
        run.world().commandBus("audio", BusCommand::Clear);
        run.world().commandBus("audio", BusCommand::Release);
        QCOMPARE(run.step(), "free@1");
    }
};

CUEWIRE_TEST(LateDeliveryTest)

} // namespace cuewire::test

#include "LateDeliveryTest.moc"

#include "cuewire/report/Breakpoints.h"
#include "cuewire/report/Causes.h"
#include "cuewire/report/History.h"
#include "cuewire/report/SavedTrace.h"
#include "cuewire/report/Silence.h"
#include "support/Playing.h"
#include "support/TestRunner.h"

#include <QTest>

namespace cuewire::test {
namespace {

/// A run with all that the editor keeps of one.
struct Watched {
    explicit Watched(std::string_view objects, const Files& more = {})
        : project(projectOf(filesWith(objects, more))),
          world(project.assets(), builtIns(), {.onTrace = [this](TraceBatch& batch) { take(batch); }, .tracing = true})
    {
        world.loadScene();
    }

    void take(const TraceBatch& batch)
    {
        tally.add(batch);
        log.add(batch);
    }

    QString why(const Id& link = "it", const Id& file = "main")
    {
        world.flushTrace();
        const WiringPtr wiring = project.wiring(file);
        const std::uint32_t row = wiring->find(link).row;
        return QString::fromStdString(
            explainSilence({*wiring, row, world.inspector().stateOf({file, link}), tally, log.legend(),
                            project.mentioning(heardBy(*wiring, wiring->links[row]))})
                .sentence);
    }

    Project project;
    Tally tally;
    TraceLog log;
    World world;
};

std::string listening(std::string_view listenerKeys = {}, std::string_view objectKeys = {},
                      std::string_view linkKeys = {})
{
    return object("Door", hears("hit", says("it", payload, linkKeys), listenerKeys), objectKeys);
}

constexpr std::string_view overTen = "'if': [{'left': {'from': 'payload'}, 'op': '>', 'right': 10}]";

Files hitOnABus()
{
    return {{"Hit.event.json", asset("hit", "'type': 'IntGameEvent', 'bus': 'combat'")}};
}

} // namespace

class DebuggingTest : public QObject {
    Q_OBJECT

private slots:
    void neverRaisedAndWhoCould()
    {
        QCOMPARE(Watched(listening()).why(), "Hit has never been raised, and nothing in the project raises it.");
        QCOMPARE(Watched(listening() + object("Sword", hears("ping", raises("swing", "hit", "'args': [1]")))).why(),
                 "Hit has never been raised. Sword, on Ping, could raise it.");
    }

    void neverRaisedAsARaisersConditionFailed()
    {
        const std::string_view weak =
            "'args': [1], 'if': [{'left': {'from': 'variable', 'asset': 'health'}, 'op': '<', 'right': 5}]";
        Watched run(listening() + object("Bow", hears("pong", raises("shoot", "hit", "'args': [1]"))) +
                    object("Sword", hears("ping", raises("swing", "hit", weak))));
        run.world.raise("ping");
        QCOMPARE(run.why(), "Hit has never been raised. Sword, on Ping, would have raised it. Its condition, Health < "
                            "5, failed in frame 0: 10 < 5 is false.");
    }

    void neverSignalled()
    {
        Watched run(object("Door", {}, {}, component("b", "Button", "'outputs': {'clicked': [" + says("it") + "]}")));
        QCOMPARE(run.why(), "Door · Button has not signalled Clicked.");
    }

    void ownOrParentInactive()
    {
        QCOMPARE(Watched(listening({}, "'active': false")).why(), "Its own object, Door, is inactive.");
        Watched run(object("Arena", {}, "'active': false") + listening({}, "'parent': 'Arena'"));
        QCOMPARE(run.why(), "Its parent, Arena, is inactive.");
        run.world.step();
        run.world.raise("hit", 1);
        run.world.setActive(run.world.find("Arena"), true);
        QCOMPARE(run.why(), "Hit was last raised in frame 1, when its parent, Arena, was inactive.");
        run.world.raise("hit", 1);
        QCOMPARE(run.why(), "");
    }

    void componentListenerOrLinkOff()
    {
        Watched run(listening() + object("b", hears("ping", calls("off", "Door-wiring", "setEnabled", "false"))));
        run.world.raise("ping");
        QCOMPARE(run.why(), "Its component, Door · Game Event Listener, is switched off.");
        QCOMPARE(Watched(listening("'enabled': false")).why(), "Its listener is switched off.");
        QCOMPARE(Watched(listening({}, {}, "'enabled': false")).why(), "This link is switched off.");
    }

    void conditionFalseOrTrueForAnElse()
    {
        Watched run(listening(std::string(overTen) + ", 'else': [" + says("other") + "]"));
        run.world.raise("hit", 3);
        QCOMPARE(run.why(), "Its listener's condition, payload > 10, failed in frame 0: 3 > 10 is false.");
        run.world.raise("hit", 30);
        QCOMPARE(run.why("other"), "It runs only when the condition payload > 10 fails, and in frame 0 that held.");
        Watched own(listening({}, {}, overTen));
        own.world.raise("hit", 3);
        QCOMPARE(own.why(), "Its condition, payload > 10, failed in frame 0: 3 > 10 is false.");
    }

    void onceAndSpent()
    {
        Watched run(listening("'once': true"));
        for (int frame = 1; frame <= 20; ++frame) {
            run.world.step();
            if (frame >= 12)
                run.world.raise("hit", 1);
        }
        QCOMPARE(run.why(), "It listens only once, and was spent in frame 12.");
    }

    void addressedElsewhere()
    {
        Watched run(listening() + object("Gate"));
        run.world.raise("hit", 1, {.to = run.world.find("Gate")});
        QCOMPARE(run.why(), "Hit was last raised in frame 0, but addressed to Gate, not to Door.");
        Watched on(listening("'on': 'Gate'") + object("Gate"));
        on.world.raise("hit", 1);
        QCOMPARE(on.why(),
                 "Hit was last raised in frame 0 for everyone, but its listener hears only what is addressed to Gate.");
    }

    void targetOrOwnObjectDestroyed()
    {
        Watched run(object("Door", hears("ping", calls("it", "Gate-count", "reset"))) + object("Gate"));
        run.world.destroy(run.world.find("Gate"));
        run.world.raise("ping");
        QCOMPARE(run.why(), "Its target, Gate · Counter, has been destroyed.");
        run.world.destroy(run.world.find("Door"));
        QCOMPARE(run.why(), "Door has been destroyed.");
        run.world.step();
        QCOMPARE(run.why(), "Door has been destroyed.");
    }

    void busMutedOrHolding()
    {
        Watched run(listening(), hitOnABus());
        run.world.commandBus("combat", BusCommand::Mute);
        run.world.raise("hit", 1);
        run.world.commandBus("combat", BusCommand::Unmute);
        QCOMPARE(run.why(), "Hit was dropped in frame 0, because its bus, combat, was muted.");
        run.world.commandBus("combat", BusCommand::Hold);
        run.world.raise("hit", 1);
        QCOMPARE(run.why(), "The bus combat is holding 1 raise of Hit until it is released.");
    }

    void stillQueued()
    {
        Watched run(listening() + object("b", hears("ping", raises("later", "hit", "'args': [1], 'delay': 2"))));
        run.world.raise("ping");
        run.world.step();
        QCOMPARE(run.why(), "Hit is still queued: its delay has not run out.");
    }

    void sceneNotLoadedOrPrefabNotSpawned()
    {
        Watched run("", {{"Hud.scene.json", withObjects("hud", listening())},
                         {"Orb.prefab.json", withObjects("orb", listening())}});
        QCOMPARE(run.why("it", "hud"), "Its scene, Hud, is not loaded.");
        QVERIFY(run.why("it", "orb").startsWith("No Orb has been spawned."));
        run.world.raise("hit", 1);
        run.world.loadScene("hud");
        QCOMPARE(run.why("it", "hud"), "Hit was last raised in frame 0, before Door was there.");
    }

    void brokenOrFailed()
    {
        const QString broken = Watched(object("Door", hears("hit", calls("it", "Door-count", "ad", "1")))).why();
        QVERIFY2(broken.startsWith("It is broken. ") && broken.contains("Counter"), qPrintable(broken));
        Watched run(object("Door", hears("anything", calls("it", "Door-count", "add", payload))));
        run.world.raise("anything", "seven");
        QVERIFY2(run.why().startsWith("It failed in frame 0. "), qPrintable(run.why()));
    }

    void theChainOfCausesCrossesFramesBackToTheKey()
    {
        const std::string key = component("k", "KeyPublisher",
                                          "'properties': {'key': 'Space'}, 'outputs': {'pressed': [" +
                                              raises("later", "hit", "'args': [4], 'delay': 0.05") + "]}");
        Watched run(listening() + object("Hero", {}, {}, key));
        run.world.key({"Space"});
        for (int i = 0; i < 3; ++i)
            run.world.step();
        const CauseChain chain = causesOf(run.log, run.tally.countOf({"main", "it"})->lastInvoke);
        QCOMPARE(chain.causes.size(), 4U);
        QCOMPARE(chain.causes[1].words.what, "Hit (4)");
        QVERIFY2(chain.origin.starts_with("It began in frame 0 with the key Space: Hero"), chain.origin.c_str());
    }

    void theHookStopsInTheMiddleAndCanDropTheRest()
    {
        Watched run(object("a", hears("hit", says("first") + says("second"))) + listening());
        std::string seen;
        QString why;
        run.world.setHook([&](const Moment& moment) {
            seen += addressOf(moment).asset + '/' + addressOf(moment).entry + ' ';
            why = run.why();
            return addressOf(moment).entry != "second";
        });
        run.world.raise("hit", 1);
        QCOMPARE(seen, "hit/ main/first main/second ");
        QCOMPARE(why, "Hit is being delivered, and this link's turn has not come yet.");
        QCOMPARE(run.log.at(run.log.end() - 1).depth(), 1);
        run.world.setTracing(false);
        run.world.raise("ping");
        QCOMPARE(seen, "hit/ main/first main/second ");
    }

    void breakpointsJudgeConditionsAndReachIntoPrefabs()
    {
        using Subject = BreakCondition::Subject;
        const auto stopsOf = [](const Address& address, const BreakCondition& condition) {
            Watched run(instance("east", "orb") + object("b", hears("hit", changes("hurt", "health", "subtract", "1"))),
                        {{"Orb.prefab.json", withObjects("orb", listening())}});
            BreakpointJudge judge;
            judge.set({{address, condition}});
            std::string stops;
            run.world.setHook([&](const Moment& moment) {
                stops += judge.stopsAt(moment, run.world) ? toText(*moment.payload) : "";
                return true;
            });
            for (const int value : {5, 6, 7})
                run.world.raise("hit", value);
            return stops;
        };
        QCOMPARE(stopsOf({"orb", "it"}, {}), "567");
        QCOMPARE(stopsOf({"main", "east/it"}, {Subject::Payload, {}, Condition::Test::Greater, 5.5}), "67");
        QCOMPARE(stopsOf({"hit"}, {Subject::Hits, {}, Condition::Test::Equal, 2}), "6");
        QCOMPARE(stopsOf({"hit"}, {Subject::Variable, "health", Condition::Test::Less, 9}), "7");
        QCOMPARE(stopsOf({"hit"}, {Subject::Variable, "gone", Condition::Test::Less, 9}), "");
    }

    void countsCarryOnThroughARewiring()
    {
        Watched run(listening());
        run.world.raise("hit", 1);
        run.world.rewire(projectOf(filesWith(object("b", hears("hit", says("new"))) + listening())).assets());
        run.world.raise("hit", 1);
        run.world.step();
        QCOMPARE(run.tally.countOf({"main", "it"})->invoked, 2U);
        QCOMPARE(run.tally.countOf({"main", "new"})->invoked, 1U);
        QCOMPARE(run.tally.tables().size(), 1U);
    }

    void spawningWithoutEndTakesBoundedMemory()
    {
        constexpr int linksOfEach = 50;
        std::string links;
        for (int i = 0; i < linksOfEach; ++i)
            links += calls(fmt::format("add{}", i), "root-count", "reset");
        Watched run(object("a"),
                    {{"Orb.prefab.json",
                      withObjects("orb", object("root", hears("ping", links + calls("die", "self", "destroy"))))}});
        for (int i = 0; i < 6000; ++i) {
            run.world.spawn("orb");
            run.world.raise("ping");
            run.world.step();
        }
        QCOMPARE(run.tally.instanceCount(), 1U);
        QCOMPARE_LT(run.log.legend().instanceCount(), TraceLog::mostRecords / linksOfEach);
        QVERIFY(causesOf(run.log, run.log.first() + 1).causes[0].words.what.starts_with("root"));
    }

    void aLegendWithoutALogKeepsOnlyTheLatestThatHaveGone()
    {
        const Project project = projectOf(filesWith({}, {{"Orb.prefab.json", withObjects("orb", object("root"))}}));
        Legend legend;
        TraceBatch batch;
        batch.newInstances = {project.wiring("orb")};
        const auto last = static_cast<std::uint32_t>(Legend::mostRetired + 10);
        for (std::uint32_t serial = 1; serial <= last; ++serial) {
            legend.learn(batch);
            legend.retire({&serial, 1});
        }
        QCOMPARE(legend.instanceCount(), Legend::mostRetired);
        QCOMPARE(legend.nameOf({last, 0}), "root");
        QCOMPARE(legend.nameOf({1, 0}), "a destroyed object");
    }

    void anHoursHistoryIsBoundedAndEvenlySpread()
    {
        constexpr std::uint32_t hour = 216'000;
        constexpr std::size_t budget = 1U << 20U;
        History history(budget);
        for (std::uint32_t frame = 0; frame <= hour; ++frame)
            history.add({frame, std::make_shared<const Picture>(3)});
        QCOMPARE_LE(history.bytes(), budget);
        const auto nearest = [&](std::uint32_t frame) { return history.snapshots()[history.placeOf(frame)].frame; };
        QCOMPARE(nearest(hour - 300), hour - 300);
        for (std::uint32_t frame = 0; frame < hour; frame += 997)
            QCOMPARE_LT(frame - nearest(frame), 1200U);
    }

    void aSavedTraceReadsBackAndABadOneIsRefused()
    {
        Watched run(listening({}, {}, overTen));
        run.world.raise("hit", 3);
        run.world.raise("hit", 30);
        run.world.flushTrace();
        TraceLog read;
        read.add(*readTrace(run.log.asJsonLines(), run.project.assets(), 100));
        const auto textOf = [](const TraceLog& log) {
            std::string text;
            for (Seq seq = log.first(); seq < log.end(); ++seq) {
                const Cause own = causesOf(log, seq).causes[0];
                text += fmt::format("{} {} {}\n", log.at(seq).depth(), own.words.what, own.words.remark);
            }
            return text;
        };
        QCOMPARE(textOf(read), textOf(run.log));
        QCOMPARE(readTrace("{\"seq\": 1, \"kind\": \"raise\", \"cause\": 1}\n[", {}, 100).error().reason,
                 "Line 2 is no record of a trace.");
        QVERIFY(!readTrace("", {}, 100));
    }
};

CUEWIRE_TEST(DebuggingTest)

} // namespace cuewire::test

#include "DebuggingTest.moc"

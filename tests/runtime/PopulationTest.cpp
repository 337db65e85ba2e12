#include "support/Playing.h"
#include "support/TestRunner.h"

#include "cuewire/components/Transform.h"

#include <QTest>

namespace cuewire::test {
namespace {

Files batAndHud()
{
    const std::string body =
        component("place", "Transform") +
        component("life", "Lifecycle",
                  "'outputs': {'started': [" +
                      says("born", "{'from': 'property', 'target': 'top-count', 'name': 'value'}") + "]}");
    return {{"Bat.prefab.json", withObjects("bat", object("top", hears("ping", says("flap")), "'name': 'Bat'", body),
                                            "'parameters': {'health': [{'entry': 'top-count', 'property': 'value'}]}")},
            {"Hud.scene.json",
             withObjects(
                 "hud",
                 object("score", hears("ping", says("shown")) + hears("health", says("bar", payload), "'sync': true") +
                                     hears("boom", changes("make", "bat", "spawn", "[0, 0]") +
                                                       raises("later", "hit", "'args': [1], 'delay': 0.05") +
                                                       raises("soon", "hit", "'args': [2], 'delay': 'nextFrame'"))))}};
}

} // namespace

class PopulationTest : public QObject {
    Q_OBJECT

private slots:
    void spawningSetsThePlaceAndValuesBeforeStarting()
    {
        Playing run(object("a", hears("hit", changes("make", "bat", "spawnWith", "[3, 4], {'from': 'payload'}"))),
                    batAndHud());
        QCOMPARE(run.raise("hit", 7), "make((3, 4),7) born(7)");
        QVERIFY(run.world().poseOnStage(run.world().find("/Bat")).position == (Vector2{3, 4}));
        run.world().spawn("Bat", {}, Struct{{{"health", 2}}});
        QCOMPARE(run.words(), "born(2)");
        QCOMPARE(failureOf([&] { run.world().spawn("Bat", {}, Struct{{{"health", "x"}}}); }), "type-mismatch");
        QCOMPARE(failureOf([&] { run.world().spawn("Bat", {}, Struct{{{"wings", 2}}}); }), "missing-target");
        QCOMPARE(failureOf([&] { run.world().spawn("Cat"); }), "missing-target");
        QCOMPARE(run.world().findAll("/Bat").size(), 2);
    }

    void whatIsSpawnedDuringADeliveryHearsTheNextLast()
    {
        Playing run(object("a", hears("ping", changes("make", "bat", "spawn", "[0, 0]"), "'once': true")) +
                        object("z", hears("ping", says("old"))),
                    batAndHud());
        QCOMPARE(run.raise("ping"), "make((0, 0)) born(0) old");
        QCOMPARE(run.raise("ping"), "old flap");
    }

    void aDestroyedObjectNeverMeansAnother()
    {
        Playing run("", batAndHud());
        const ObjectRef first = run.world().spawn("bat");
        run.raise("ping");
        run.world().destroy(first);
        run.step();
        const ObjectRef second = run.world().spawn("bat");
        run.world().destroy(first);
        QVERIFY(!run.world().exists(first));
        QVERIFY(run.world().exists(second));
        QVERIFY(!run.world().component<components::Transform>(first));
        QCOMPARE(run.raise("ping"), "born(0)@1 flap@1");
    }

    void scenesTalkThroughTheSameEvents()
    {
        Playing run(object("a", hears("pong", raises("send", "ping")) + hears("ping", says("own"))), batAndHud());
        run.world().setValue("health", 3);
        run.world().loadScene("Hud");
        run.world().loadScene("hud");
        QVERIFY(run.world().loadedScenes() == (std::vector<Id>{"main", "hud"}));
        QCOMPARE(run.raise("pong"), "bar(3) send own shown");
    }

    void unloadingLeavesNothingBehind()
    {
        Playing run(object("a", hears("hit", says("got", payload))), batAndHud());
        run.world().loadScene("hud");
        run.raise("boom");
        run.world().addToSet("enemies", run.world().find("/Bat"));
        run.world().unloadScene("hud");
        QVERIFY(!run.world().event("ping").hasListeners());
        QVERIFY(!run.world().variable<int>("health").hasListeners());
        QVERIFY(run.world().membersOf("enemies").empty());
        QCOMPARE(run.step(10), "got(2)@1");
    }

    void anUnloadedSceneAddsNothingAsItsTurnEnds()
    {
        Files files = batAndHud();
        files["Level.scene.json"] = withObjects(
            "level", object("exit", hears("pong", raises("leave", "boom") + changes("make", "bat", "spawn", "[0, 0]") +
                                                      raises("later", "hit", "'args': [1], 'delay': 0.05"))));
        Playing run(object("a", hears("hit", says("got", payload))), files);
        run.world().loadScene("level");
        run.world().event("boom").registerListener([&] { run.world().unloadScene("level"); });
        run.raise("pong");
        QVERIFY(!run.world().event("ping").hasListeners());
        QCOMPARE(run.step(10), "");
    }

    void whatObjectsSpawnAsTheyAreUnloadedGoesToo()
    {
        const std::string split = "'outputs': {'destroyed': [" + changes("split", "slime", "spawn", "[0, 0]") + "]}";
        Playing run(instance("one", "slime"),
                    {{"Slime.prefab.json", withObjects("slime", object("top", hears("ping", says("wobble")), {},
                                                                       component("life", "Lifecycle", split)))}});
        run.world().unloadScene("main");
        QVERIFY(!run.world().event("ping").hasListeners());
        QCOMPARE(run.world().errorCount(), 0);
    }

    void restartBeginsAfresh()
    {
        Playing run(object("a", hears("hit", calls("add", "a-count", "add", payload), "'once': true")), batAndHud());
        World& world = run.world();
        world.event("pong").registerListener([&] { world.restart(); });
        run.raise("hit", 5);
        world.loadScene("hud");
        world.setValue("health", 1);
        world.setTimeScale(0);
        run.raise("boom");
        run.raise("pong");
        QVERIFY(world.loadedScenes() == std::vector<Id>{"main"});
        QVERIFY(world.valueOf("health") == Value(10));
        QCOMPARE(world.timeScale(), 1);
        QCOMPARE(run.step(10), "");
        QCOMPARE(run.raise("ping"), "");
        run.raise("hit", 2);
        QCOMPARE(run.count("a"), 2);
    }

    void restartAlsoEndsWhatBelongsToNoScene()
    {
        Playing run("", batAndHud());
        run.world().unloadScene("main");
        const ObjectRef bat = run.world().spawn("bat");
        QVERIFY(run.world().exists(bat));
        run.world().restart();
        QVERIFY(!run.world().exists(bat));
    }

    void instancesKeepTheirInnerLinksToThemselves()
    {
        const Files door{
            {"Door.prefab.json", withObjects("door",
                                             object("top", hears("ping", calls("open", "hinge-count", "add", "1"))) +
                                                 object("hinge", {}, "'parent': 'top'"),
                                             "'parameters': {'trigger': [{'entry': 'on-open', 'key': 'event'}]}")}};
        Playing run(
            instance("west", "door") +
                instance("east", "door", "'arguments': {'trigger': 'pong'}, 'overrides': {'open': {'args': [5]}}"),
            door);
        QCOMPARE(run.raise("ping"), "west/open(1)");
        QCOMPARE(run.raise("pong"), "east/open(5)");
        QCOMPARE(run.count("west/hinge"), 1);
        QCOMPARE(run.count("east/hinge"), 5);
    }
};

CUEWIRE_TEST(PopulationTest)

} // namespace cuewire::test

#include "PopulationTest.moc"

#include "cuewire/components/Counter.h"
#include "cuewire/project/ProjectFolder.h"
#include "support/Playing.h"
#include "support/TestRunner.h"

#include <QTest>

namespace cuewire::test {
namespace {

void rewireTo(Playing& run, std::string_view objects, const Files& more = {})
{
    run.world().rewire(projectOf(filesWith(objects, more)).assets());
}

std::string figuresOf(World& world)
{
    std::string text;
    for (const Figure& figure : world.picture())
        text += fmt::format("{} {} {} {}\n", figure.id, figure.pose.position.x, figure.pose.position.y,
                            figure.marks.size());
    return text;
}

} // namespace

class RewiringTest : public QObject {
    Q_OBJECT

private slots:
    void aHandleHearsAgainOnceItsEventIsBack()
    {
        const std::string objects = object("a", hears("ping", says("heard")));
        Playing game(objects);
        const GameEvent ping = game.world().event("Ping");
        Files without = filesWith(objects);
        without.erase("Ping.event.json");
        game.world().rewire(projectOf(without).assets());
        game.world().rewire(projectOf(filesWith(objects)).assets());
        game.words();
        ping.raise();
        QCOMPARE(game.words(), "heard");
    }

    void aNewLinkRunsAndValuesCarryOn()
    {
        const std::string add = calls("add", "a-count", "add", payload) + changes("hurt", "health", "subtract", "1");
        Playing run(object("a", hears("hit", add)));
        run.raise("hit", 5);
        rewireTo(run, object("new") + object("a", hears("hit", says("first") + add)));
        QCOMPARE(run.raise("hit", 2), "first add(2) hurt(1)");
        QCOMPARE(run.count("a"), 7);
        QCOMPARE(run.world().valueOf("health"), Value(8));
    }

    void aLinksSenderIsStillItsOwnObject()
    {
        const std::string_view isOwn = "'if': [{'left': {'from': 'sender'}, 'op': '==', 'right': {'from': 'self'}}]";
        const std::string a = object("a", hears("ping", raises("send", "pong")) +
                                              hears("pong", calls("own", "a-count", "add", "1"), isOwn));
        for (const bool tracing : {true, false}) {
            Playing run(a, {}, builtIns(), tracing);
            rewireTo(run, object("new") + a);
            run.raise("ping");
            QCOMPARE(run.count("a"), 1);
        }
    }

    void referencesAndComponentsStayWhereTheyAre()
    {
        const std::string a = object("a", hears("ping", says("own", "{'from': 'self'}")));
        Playing run(a + object("b"));
        World& world = run.world();
        const ObjectRef ref = world.find("a");
        const ObjectRef removed = world.find("b");
        const auto* counter = world.component<components::Counter>(ref);
        world.addToSet("enemies", ref);
        world.addToSet("enemies", removed);
        rewireTo(run, object("x") + object("y") + a);
        rewireTo(run, object("y") + a);
        QVERIFY(world.find("a") == ref && world.exists(ref) && !world.exists(removed));
        QCOMPARE(world.component<components::Counter>(ref), counter);
        QVERIFY(world.membersOf("enemies") == std::vector{ref});
        QCOMPARE(run.raise("ping", {}, {.to = ref}), "own(a)");
    }

    void spentSwitchedAndDestroyedStaySo()
    {
        const std::string scene = object("a", hears("ping", says("once"), "'once': true")) +
                                  object("b", hears("ping", calls("hide", "self", "setActive", "false"))) +
                                  object("c", hears("ping", calls("die", "self", "destroy"))) +
                                  object("d", hears("health", says("synced"), "'sync': true"));
        Playing run(scene);
        run.raise("ping");
        rewireTo(run, object("e", hears("ping", says("new"))) + scene);
        QCOMPARE(run.raise("ping"), "new");
        QVERIFY(!run.world().exists(run.world().find("c")));
    }

    void anEditedSwitchOrPropertyWins()
    {
        const auto scene = [](std::string_view keys, std::string_view value) {
            return object("a", hears("ping", says("heard")), keys) +
                   fmt::format("{{'id': 'b', 'components': [{{'id': 'n', 'type': 'Counter', 'properties': {{'value': "
                               "{}}}}}]}},",
                               value);
        };
        Playing run(scene("'active': false", "1"));
        rewireTo(run, scene("", "9"));
        QCOMPARE(run.raise("ping"), "heard");
        QCOMPARE(run.count("b"), 9);
    }

    void theQueueCarriesOnAndCanStillBeCancelled()
    {
        const std::string scene =
            object("a", hears("ping", raises("fuse", "boom", "'delay': 0.05, 'to': {'object': 'self'}")) +
                            hears("pong", calls("cut", "fuse", "cancel")) + hears("boom", says("bang")));
        Playing run(scene);
        run.raise("ping");
        rewireTo(run, object("b", hears("hit", says("other"))) + scene);
        QCOMPARE(run.step(3), "bang@3");
        run.raise("ping");
        rewireTo(run, scene);
        run.raise("pong");
        QCOMPARE(run.step(5), "");
    }

    void spawnedObjectsTakeInTheirPrefabsEdits()
    {
        const auto prefab = [](std::string_view link) {
            return Files{{"Orb.prefab.json", withObjects("orb", object("root", hears("ping", says(link))))}};
        };
        Playing run(object("a"), prefab("old"));
        const ObjectRef orb = run.world().spawn("orb");
        rewireTo(run, object("a"), prefab("new"));
        run.world().spawn("orb");
        QCOMPARE(run.raise("ping"), "new new");
        run.world().destroy(orb);
        rewireTo(run, object("a"));
        QCOMPARE(run.raise("ping"), "new");
    }

    void newEventsAndComponentsArriveAlsoInAnEmptyScene()
    {
        const Files more{{"Fresh.event.json", asset("fresh", "'type': 'GameEvent'")}};
        const std::string start = component("life", "Lifecycle", "'outputs': {'started': [" + says("started") + "]}");
        Playing run("");
        run.step();
        rewireTo(run, object("a", hears("fresh", says("heard"))), more);
        QCOMPARE(run.raise("fresh"), "heard@1");
        rewireTo(run, object("a", {}, {}, start), more);
        QCOMPARE(run.words(), "started@1");
        rewireTo(run, object("b") + object("a", {}, {}, start));
        QCOMPARE(run.words(), "");
        QCOMPARE(failureOf([&] { run.raise("fresh"); }), "missing-event");
    }

    void aRetypedVariableStartsAfresh()
    {
        Playing run(object("a", hears("health", says("is", payload))));
        run.world().setValue("health", 3);
        rewireTo(run, object("a", hears("health", says("is", payload), "'sync': true")),
                 {{"Health.variable.json", asset("health", "'type': 'string', 'initial': 'well'")}});
        QCOMPARE(run.words(), "is(3) is(well)");
    }

    void rewiringToTheSameChangesNothingInTheSamples()
    {
        for (const char* name : {"BossArena", "Monsters", "Pong"}) {
            const FolderSource source(pathFromUtf8(CUEWIRE_SOURCE_DIR "/assets/samples") / name);
            const std::array projects{Project(builtIns().catalog(), source), Project(builtIns().catalog(), source)};
            Playing plain(projects[0].assets());
            Playing rewired(projects[0].assets());
            for (int turn = 0; turn < 40; ++turn) {
                for (Playing* run : {&plain, &rewired}) {
                    run->world().key({"Right", turn < 20});
                    run->world().key({"Space", turn % 2 == 0});
                }
                rewired.world().rewire(projects.at(turn % 2).assets());
                QCOMPARE(rewired.step(10), plain.step(10));
                QCOMPARE(figuresOf(rewired.world()), figuresOf(plain.world()));
            }
        }
    }

    void removingAnyObjectFromASampleInPlayIsSafe()
    {
        const FolderSource source(pathFromUtf8(CUEWIRE_SOURCE_DIR "/assets/samples/Monsters"));
        const Project project(builtIns().catalog(), source);
        const AssetPtr scene = *project.assets().startScene();
        Playing run(project.assets());
        for (std::size_t i = 0; i < scene->root.children.size(); ++i) {
            Asset edited = *scene;
            edited.root.children.erase(edited.root.children.begin() + static_cast<std::ptrdiff_t>(i));
            Assets assets = project.assets();
            assets.put(std::make_shared<const Asset>(std::move(edited)));
            run.world().rewire(assets);
            run.world().key({"Space", i % 2 == 0});
            run.step(5);
        }
        run.world().rewire(project.assets());
        QVERIFY(run.world().exists(run.world().find(scene->root.children.back().id)));
    }
};

CUEWIRE_TEST(RewiringTest)

} // namespace cuewire::test

#include "RewiringTest.moc"

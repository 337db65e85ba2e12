#include "NaiveWorld.h"
#include "support/MachineText.h"
#include "support/Playing.h"
#include "support/Samples.h"
#include "support/Summaries.h"
#include "support/TestRunner.h"

#include "cuewire/save/SavedGame.h"

#include <QTest>

#include <random>

namespace cuewire::test {
namespace {

/// Stands in for the random scenes' Notebook.
struct Jotter {
    std::int64_t last = 0;
    std::string switches;
    Host host;

    void note(std::int64_t value)
    {
        last = value;
        if (!switches.empty())
            host.world().setActive(host.world().find(switches), value % 2 == 0);
    }
};

/// Saves `game`, restores that into a run that has gone its own way, and gives how the two then differ.
QString differenceAfterRestoring(Playing& game, Playing& other, const std::function<QString(Playing&)>& goOn)
{
    other.words();
    if (const auto restored = restoreGame(other.world(), saveGame(game.world())); !restored)
        return shown(restored.error().reason);
    game.words();
    if (const QString noise = other.words(); !noise.isEmpty())
        return "restoring did: " + noise;
    const QString expected = goOn(game);
    const QString actual = goOn(other);
    if (expected.isEmpty())
        return "nothing happened";
    const auto at = std::ranges::mismatch(expected, actual).in1 - expected.begin();
    return actual == expected ? "" : "expected " + expected.mid(at - 60, 200) + "\nactual " + actual.mid(at - 60, 200);
}

QString playAtRandom(Playing& game, unsigned seed, int frames)
{
    std::minstd_rand random(seed);
    World& world = game.world();
    const std::array keys{"W", "A", "S", "D", "Up", "Down", "Space", "Return"};
    const auto events = world.assets().ofKind({Kind::Event});
    for (int frame = 0; frame < frames; frame += 20) {
        const Vector2 place{static_cast<double>(random() % 800) - 400, static_cast<double>(random() % 500) - 250};
        const std::string key = keys.at(random() % keys.size());
        world.key({key, true});
        world.pointer({PointerInput::Phase::Press, place});
        if (const Entry& event = events[random() % events.size()]->root; random() % 3 == 0)
            world.raise(event.id, payloadOf(event)->zero());
        for (int i = 0; i < 20; ++i)
            world.step();
        world.key({key, false});
        world.pointer({PointerInput::Phase::Release, place});
    }
    QString words = game.words();
    for (const Figure& figure : world.picture())
        words += shown(fmt::format(" {}:{},{}", figure.name, figure.pose.position.x, figure.pose.position.y));
    return words;
}

} // namespace

class SavedGameTest : public QObject {
    Q_OBJECT

private slots:
    void samplesGoOnWithTheSameTrace_data()
    {
        QTest::addColumn<QString>("sample");
        for (const char* sample : {"BossArena", "Monsters", "Pong"})
            QTest::newRow(sample) << sample;
    }
    void samplesGoOnWithTheSameTrace()
    {
        QFETCH(QString, sample);
        const Project project = sampleProject(sample.toStdString());
        Playing game(project.assets());
        Playing other(project.assets());
        for (unsigned round = 1; round <= 4; ++round) {
            playAtRandom(game, round, 100);
            QCOMPARE(
                differenceAfterRestoring(game, other, [&](Playing& run) { return playAtRandom(run, 10 + round, 100); }),
                "");
        }
    }

    void randomScenesGoOnWithTheSameTrace()
    {
        Registry registry;
        registry.add<Jotter>("Notebook")
            .property<&Jotter::last>("last")
            .property<&Jotter::switches>("switches")
            .method<&Jotter::note>("note")
            .host<&Jotter::host>();
        QVERIFY(holdsForRandomCases(200, [&](Dice& dice) {
            const naive::Scene scene = naive::randomScene(dice);
            naive::NaiveWorld model(scene);
            std::array<std::vector<naive::NaiveWorld::Raise>, 2> halves;
            for (auto& half : halves) {
                for (int i = 0; i < 5; ++i) {
                    model.raise(half.emplace_back(
                        naive::NaiveWorld::Raise{dice.below(naive::eventCount), dice.below(6), naive::none, false}));
                    model.step();
                }
            }
            // A run that feeds on itself would only make the test slow.
            if (model.gaveUp())
                return std::string();
            const auto play = [](Playing& run, std::span<const naive::NaiveWorld::Raise> raises) {
                for (const auto& raise : raises) {
                    run.world().raise(fmt::format("e{}", raise.event), raise.value);
                    run.world().step();
                }
                return run.words() + " V=" + shown(toText(run.world().valueOf("V")));
            };
            const Project project = projectOf(naive::filesOf(scene), registry);
            Playing game(project.assets(), registry);
            Playing other(project.assets(), registry);
            play(game, halves[0]);
            return differenceAfterRestoring(game, other, [&](Playing& run) { return play(run, halves[1]); })
                .toStdString();
        }));
    }

    void machinesBusesAndSetsGoOn()
    {
        const std::string later =
            raises("later", "pong", "'to': {'machine': 'self'}, 'delay': 0.1") + calls("count", "n", "add", "1");
        Files files{
            {"Brain.machine.json",
             machine(
                 "brain",
                 state("on", "", transition("t1", on("boom"), "off")) + state("last", "on", "", "'kind': 'history'") +
                     state("one", "on", transition("t2", on("ping"), "two", listOf("responses", later))) +
                     state("two", "on") +
                     state("off", "",
                           transition("t3", "'after': 0.2", "last") +
                               transition("t4", on("pong"), "",
                                          listOf("responses",
                                                 says("has", "{'from': 'property', 'target': 'n', 'name': 'value'}")))),
                 listOf("variables", "{'id': 'n', 'type': 'int'}"))},
            {"Unit.prefab.json",
             withObjects("unit", object("unit", hears("hit", says("hurt", payload)), "", runs("m", "brain")))},
            {"Hit.event.json", asset("hit", "'type': 'IntGameEvent', 'bus': 'combat', 'replay': 2")}};
        const std::string each =
            response("each", "'target': {'from': 'members', 'asset': 'enemies'}, 'method': 'destroy'");
        Playing game(object("a", hears("word", each)), files);
        Playing other(object("a", hears("word", each)), files);
        World& world = game.world();
        world.destroy(world.spawn("Unit"));
        world.addToSet("Enemies", world.spawn("Unit"));
        game.raise("Hit", 1);
        world.commandBus("combat", BusCommand::Hold);
        game.raise("Hit", 2);
        game.raise("Ping");
        game.raise("Boom");
        game.step(2);
        QString words;
        QCOMPARE(differenceAfterRestoring(game, other,
                                          [&](Playing& run) {
                                              run.world().commandBus("combat", BusCommand::Release);
                                              run.world().spawn("Unit");
                                              words = run.step(12);
                                              return words += ' ' + run.raise("Word", ".");
                                          }),
                 "");
        QCOMPARE(words, "hurt(2)@2 hurt(1)@2 hurt(2)@2 +on@2 +one@2 has(1)@6 -off@12 +on@12 +two@12 each@14");
    }

    void listenersInCodeKeepTheirPlace()
    {
        const Files files{{"Unit.prefab.json", withObjects("unit", object("unit", hears("ping", says("spawned"))))}};
        Playing game(object("a", hears("ping", says("placed"))), files);
        game.world().event("Ping").registerListener([] {}, {.name = "code"});
        game.world().spawn("Unit");
        QVERIFY(restoreGame(game.world(), saveGame(game.world())));
        QCOMPARE(game.raise("Ping"), "placed code spawned");
    }

    /// The release of a key that was held at the save never comes.
    void heldKeysAreThePlayersAndNotTheSaves()
    {
        Playing game(object("a"));
        World& world = game.world();
        world.key({"Left", true});
        const std::string saved = saveGame(world);
        world.key({"Left", false});
        world.key({"Right", true});
        QVERIFY(restoreGame(world, saved));
        QVERIFY(!world.isKeyDown("Left") && world.isKeyDown("Right"));
    }

    void anEditedProjectKeepsWhatStillFits()
    {
        Playing game(object("a", hears("hit", calls("r", "a-count", "add", payload))) + object("gone"));
        game.raise("Hit", 5);
        game.world().setValue("Health", 3);
        game.world().event("Boom").queue();
        Playing patched(object("new", hears("boom", says("heard"))) + object("a"),
                        {{"Health.variable.json", asset("health", "'type': 'string', 'initial': 'full'")}});
        QVERIFY(restoreGame(patched.world(), saveGame(game.world())));
        QCOMPARE(patched.count("a"), 5);
        QCOMPARE(patched.world().valueOf("Health"), Value("full"));
        QCOMPARE(patched.step(), "heard@1");
    }

    void whatWasAddedOrEditedSinceTakesEffect()
    {
        const auto brain = [](int speed) {
            const std::string tell = says("speed", "{'from': 'property', 'target': 'v', 'name': 'value'}");
            return Files{
                {"Brain.machine.json",
                 machine("brain",
                         state("s", "", transition("t", on("ping"), "", listOf("responses", tell)),
                               listOf("onEnter", says("in"))),
                         listOf("variables", fmt::format("{{'id': 'v', 'type': 'int', 'initial': {}}}", speed)))}};
        };
        const std::string old = object("a", "", "", runs("m", "brain"));
        Playing game(old, brain(2));
        const std::string greeter = component("life", "Lifecycle", "'outputs': {'started': [" + says("hello") + "]}");
        Playing patched(old + object("b", "", "", greeter + runs("n", "brain")), brain(3));
        patched.words();
        QVERIFY(restoreGame(patched.world(), saveGame(game.world())));
        QCOMPARE(patched.words(), "hello +s in");
        QCOMPARE(patched.raise("Ping"), "speed(3) speed(3)");
    }

    void aRefusalLeavesTheWorldAsItWas_data()
    {
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("to");
        QTest::addColumn<QString>("reason");
        QTest::newRow("cut off") << "\"}"
                                 << ""
                                 << "cannot be read";
        QTest::newRow("newer") << "\"savedGame\":1"
                               << "\"savedGame\":2"
                               << "in format 2";
        QTest::newRow("another file") << "savedGame"
                                      << "format"
                                      << "not a saved game";
        QTest::newRow("scene gone") << "[\"main\"]"
                                    << "[\"cave\"]"
                                    << "the scene “cave”";
    }
    void aRefusalLeavesTheWorldAsItWas()
    {
        QFETCH(QString, from);
        QFETCH(QString, to);
        QFETCH(QString, reason);
        Playing game(object("a", hears("hit", calls("r", "a-count", "add", payload))));
        const QString saved = shown(saveGame(game.world()));
        game.raise("Hit", 5);
        const auto restored = restoreGame(game.world(), QString(saved).replace(from, to).toStdString());
        QVERIFY(!restored);
        QVERIFY2(shown(restored.error().reason).contains(reason), restored.error().reason.c_str());
        QCOMPARE(game.count("a"), 5);
    }

    void savingInsideAListenerIsRefused()
    {
        Playing game(object("a"));
        game.world().event("Ping").registerListener([&] { saveGame(game.world()); }, {.name = "save"});
        QCOMPARE(game.raise("Ping"), "save !exception");
    }
};

CUEWIRE_TEST(SavedGameTest)

} // namespace cuewire::test

#include "SavedGameTest.moc"

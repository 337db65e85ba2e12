#include "support/Samples.h"
#include "components/Game.h"

#include "cuewire/components/Body.h"
#include "cuewire/components/Counter.h"
#include "cuewire/components/ProgressBar.h"
#include "cuewire/format/Writer.h"

#include <QDir>
#include <QRegularExpression>
#include <QTest>

#include <numeric>

namespace cuewire::test {

using namespace components;

class SamplesTest : public QObject {
    Q_OBJECT

    using Phase = PointerInput::Phase;

    static std::string poses(Game& game)
    {
        std::string text;
        for (const Figure& figure : game.world.picture())
            text += fmt::format("{} {} {} {}\n", figure.name, toText(figure.pose.position), figure.pose.rotation,
                                figure.pose.scale);
        return text;
    }

    /// Holds the keys that lead there, for this frame.
    static void walkTowards(Game& game, Vector2 place)
    {
        const Vector2 way = place - game.place("hero");
        game.world.key({"A", way.x < -4});
        game.world.key({"D", way.x > 4});
        game.world.key({"W", way.y < -4});
        game.world.key({"S", way.y > 4});
    }
    static bool walkTo(Game& game, Vector2 place)
    {
        return game.stepUntil(
            [&] {
                walkTowards(game, place);
                return isNear(game.place("hero"), place, 4 * std::numbers::sqrt2);
            },
            6);
    }

    /// Keeps firing, and makes for the spot nearby that the orbs will pass furthest from.
    static void fightBoss(Game& game)
    {
        const Vector2 hero = game.place("hero");
        const Vector2 boss = game.place("boss");
        std::pair<double, Vector2> best{-1e9, hero};
        for (int choice = 0; choice <= 8; ++choice) {
            const Vector2 velocity = Vector2{choice == 8 ? 0.0 : 230.0, 0}.rotated(choice * 45);
            const Vector2 goal = hero + velocity * 0.2;
            double room = 50;
            for (const ObjectRef orb : game.world.membersOf("Orbs")) {
                for (const double time : {0.05, 0.1, 0.15, 0.2, 0.3, 0.4}) {
                    const Vector2 there =
                        game.world.poseOnStage(orb).position + game.world.component<Body>(orb)->velocity * time;
                    room = std::min(room, (there - hero - velocity * std::min(time, 0.2)).length());
                }
            }
            const double score =
                room - std::abs((goal - boss).length() - 230) / 20 - (goal - Vector2{220, 10}).length() / 20;
            if (score > best.first && std::abs(goal.y - 10) < 180)
                best = {score, goal};
        }
        walkTowards(game, best.second);
        game.point(boss, Phase::Press);
    }

    static std::vector<std::int64_t> healths(Game& game)
    {
        std::vector<std::int64_t> all;
        for (const ObjectRef monster : game.world.membersOf("Monsters"))
            all.push_back(game.world.component<Counter>(monster)->value);
        return all;
    }
    static std::int64_t totalHealth(Game& game)
    {
        const auto all = healths(game);
        return std::accumulate(all.begin(), all.end(), std::int64_t{0});
    }
    static Vector2 nearestMonster(Game& game)
    {
        Vector2 nearest{1e6, 0};
        const Vector2 hero = game.place("hero");
        for (const ObjectRef monster : game.world.membersOf("Monsters")) {
            const Vector2 place = game.world.poseOnStage(monster).position;
            if ((place - hero).length() < (nearest - hero).length())
                nearest = place;
        }
        return nearest;
    }

private slots:
    void everySampleIsSound_data()
    {
        QTest::addColumn<QString>("folder");
        for (const QString& folder :
             QDir(CUEWIRE_SOURCE_DIR "/assets/samples").entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
            // That one needs its own program's components, and has its own test.
            if (folder != "Fireflies")
                QTest::newRow(qPrintable(folder)) << folder;
        }
    }
    void everySampleIsSound()
    {
        QFETCH(QString, folder);
        const QDir root(CUEWIRE_SOURCE_DIR "/assets/samples/" + folder);
        const Project project = sampleProject(folder.toStdString());
        for (const Problem& problem : project.problems())
            QFAIL(problem.message.c_str());
        QVERIFY(project.assets().settings().text(Key::Note).ends_with('.'));

        for (const AssetPtr& asset : project.assets().all()) {
            QFile file(root.filePath(QString::fromStdString(asset->path)));
            QVERIFY(file.open(QFile::ReadOnly | QFile::Text));
            const QString text = file.readAll();
            QCOMPARE(text, QString::fromStdString(writeAsset(asset->root)));
            for (const auto& match : QRegularExpression(R"([\w/]+\.(svg|wav))").globalMatch(text))
                QVERIFY2(root.exists(match.captured()), qPrintable(match.captured()));
        }

        // Left alone, or with only the mouse moving, it leaves the trace readable.
        Game game(project);
        game.world.setTracing(true);
        for (int frame = 0; frame < 600; ++frame) {
            game.point({frame * 0.1, 0});
            game.step();
        }
        QVERIFY2(game.records < 60, qPrintable(QString::number(game.records)));
    }

    void theGateLocksUntilTheBossIsDead()
    {
        Game game(sampleProject("BossArena"));
        QCOMPARE(game.world.loadedScenes(), (std::vector<Id>{"arena", "hud"}));
        QVERIFY(game.shows("Walk through the gate") && !game.isActive("boss-bar"));
        game.hold("Space", 120);
        QCOMPARE(game.number("BossHealth"), 80);

        QVERIFY(walkTo(game, {-140, 10}));
        QVERIFY(game.isActive("boss-bar"));
        game.hold("A", 40);
        COMPARE_PLACE(game.place("hero"), -196, 10);

        QVERIFY(game.stepUntil(
            [&] {
                fightBoss(game);
                return game.number("BossHealth") <= 40;
            },
            60));
        QCOMPARE(game.get<ProgressBar>("boss-bar").value, 40.0);
        QVERIFY(game.stepUntil(
            [&] {
                fightBoss(game);
                return !game.isActive("boss");
            },
            60));
        QVERIFY(game.shows("Victory") && !game.isActive("boss-bar") && game.world.membersOf("Orbs").empty());

        QVERIFY(walkTo(game, {game.place("hero").x, 10}) && walkTo(game, {-380, 10}) && walkTo(game, {0, 10}));
        QVERIFY(game.shows("the gate stays open") && !game.isActive("bars") && !game.isActive("boss-bar"));
        QVERIFY(walkTo(game, {-380, 10}));
    }

    void onePauseEventStopsEverything()
    {
        Game game(sampleProject("BossArena"));
        game.hold("D", 110);
        game.world.key({"Space", true});
        game.world.key({"W", true});
        game.step(30);
        game.tap("P");
        QVERIFY(game.shows("Paused") && !game.world.membersOf("Orbs").empty());
        const std::string frozen = poses(game);
        game.click({300, 200});
        game.step(300);
        QCOMPARE(poses(game), frozen);

        game.click(game.place("resume"));
        const Vector2 before = game.place("hero");
        game.step(10);
        QVERIFY(!game.shows("Paused") && game.place("hero") != before);
    }

    void eventsRaisedByHandLeaveTheArenaConsistent()
    {
        Game game(sampleProject("BossArena"));
        game.world.raise("Paused", true);
        game.tap("P");
        QCOMPARE(game.world.timeScale(), 1.0);
        game.world.raise("BossDefeated");
        QVERIFY(walkTo(game, {0, 10}));
        QVERIFY(game.shows("the gate stays open"));
    }

    void aDefeatedHeroCanTryAgain()
    {
        Game game(sampleProject("BossArena"));
        game.hold("D", 80);
        QVERIFY(game.stepUntil([&] { return game.shows("Defeated"); }, 30));
        QCOMPARE(game.get<ProgressBar>("hero-bar").value, 0.0);
        game.click(game.place("try-again"));
        QVERIFY(game.shows("Walk through the gate") && !game.isActive("bars") && !game.shows("Defeated"));
        QCOMPARE(game.get<ProgressBar>("hero-bar").value, 10.0);
    }

    void aProjectileHurtsOnlyTheMonsterItTouches()
    {
        Game game(sampleProject("Monsters"));
        const auto before = healths(game);
        QCOMPARE(before.size(), 20U);
        game.click(nearestMonster(game));
        QVERIFY(game.stepUntil([&] { return healths(game) != before; }, 1));

        const auto after = healths(game);
        const auto hurt = static_cast<std::size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
        auto expected = before;
        expected[hurt] = after[hurt];
        QCOMPARE(after, expected);
        const auto monsters = game.world.membersOf("Monsters");
        for (std::size_t i = 0; i < monsters.size(); ++i)
            QCOMPARE(game.get<ProgressBar>("/**/" + game.world.nameOf(monsters[i]) + "/Bar").value,
                     static_cast<double>(after[i]));

        // The damage is queued, so its sound and number come a frame later.
        QVERIFY(game.sounds.empty());
        game.step();
        QCOMPARE(game.sounds, std::vector<std::string>{"Sounds/Hurt.wav"});
        QVERIFY(game.shows(fmt::format("−{}", before[hurt] - after[hurt])));
        QVERIFY(isNear(game.place("/Damage Number"), game.world.poseOnStage(monsters[hurt]).position, 3));
    }

    void theCutsceneIsSilentAndWaitsForTheChief()
    {
        Game game(sampleProject("Monsters"));
        const std::int64_t before = totalHealth(game);
        game.tap("C");
        // By now the other nineteen have finished the same animation.
        game.step(120);
        QVERIFY(game.shows("Who dares"));
        QVERIFY(game.stepUntil([&] { return game.shows("His stomp"); }, 5));
        game.step(5);
        QCOMPARE(totalHealth(game), before - 38);
        QVERIFY(!game.world.find("/Damage Number"));
        QCOMPARE(game.sounds, std::vector<std::string>{"Sounds/Stomp.wav"});
        QVERIFY(game.stepUntil([&] { return !game.isActive("letterbox"); }, 5));
        QVERIFY(!game.isActive("shield"));
    }

    void theMeadowCanBeClearedAndPlayedAgain()
    {
        Game game(sampleProject("Monsters"));
        game.world.key({"Space", true});
        QVERIFY(game.stepUntil(
            [&] {
                game.point(nearestMonster(game), Phase::Press);
                return game.isActive("letterbox");
            },
            60));
        QCOMPARE(healths(game).size(), 12U);
        QVERIFY(game.stepUntil(
            [&] {
                game.point(nearestMonster(game));
                return game.shows("Meadow cleared");
            },
            120));
        QVERIFY(game.shows("Monsters left: 0"));
        game.click(game.place("play-again"));
        game.step(60);
        QCOMPARE(healths(game).size(), 20U);
        QVERIFY(game.shows("Monsters left: 20") && !game.shows("Meadow cleared") && !game.isActive("letterbox"));
    }

    void pongIsWonAtFiveAndRestarts()
    {
        Game game(sampleProject("Pong"));
        game.click({0, 0});
        // With the end of the paddle, as the hint advises.
        QVERIFY(game.stepUntil(
            [&] {
                game.point(game.place("ball") + Vector2{0, 34});
                return game.shows("You win!");
            },
            180));
        QCOMPARE(game.number("PlayerScore"), 5);
        QVERIFY(game.shows("5"));
        const Vector2 centre = game.place("ball");
        game.step(200);
        QCOMPARE(game.place("ball"), centre);

        game.click(game.place("play-again"));
        QCOMPARE(game.number("PlayerScore"), 0);
        QVERIFY(game.shows("to serve") && !game.shows("You win!") && !game.shows("5"));
    }

    void pongIsLostAtFiveAndARestartDropsTheNextServe()
    {
        Game game(sampleProject("Pong"));
        game.tap("Space");
        game.hold("Up", 60);
        COMPARE_PLACE(game.place("player"), -425, -194);
        QVERIFY(game.stepUntil([&] { return game.number("ComputerScore") == 1; }, 10));
        game.tap("R");
        game.step(200);
        COMPARE_PLACE(game.place("ball"), 0, -20);

        game.tap("Space");
        game.world.key({"S", true});
        QVERIFY(game.stepUntil([&] { return game.shows("The computer wins"); }, 120));
        QCOMPARE(game.number("ComputerScore"), 5);
    }
};

CUEWIRE_TEST(SamplesTest)

} // namespace cuewire::test

#include "SamplesTest.moc"

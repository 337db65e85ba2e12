#include "components/Game.h"

#include "cuewire/components/Body.h"

#include <QElapsedTimer>
#include <QTest>

namespace cuewire::test {

using namespace components;

class BodyTest : public QObject {
    Q_OBJECT

    static std::string wall(std::string_view id, double x, double y, double width, double height)
    {
        return object(
            id,
            {at(x, y), {"Body", fmt::format("'size': [{}, {}]", width, height), {"hit"}}, {"Tag", "'tag': 'wall'"}});
    }
    static std::string ball(std::string_view properties, double x = 0, double y = 0)
    {
        return object(
            "ball", {at(x, y), {"Body", fmt::format("'shape': 'circle', 'size': [20, 20], {}", properties), {"hit"}}});
    }

private slots:
    void movesAcrossTheStageWhateverItsParent()
    {
        Game game({object("raft", {at(100, 0, "'rotation': 90, 'scale': 2")}),
                   object("crab", {at(0, 0), {"Body", "'velocity': [60, 0]"}}, "'parent': 'raft'")});
        game.step(60);
        COMPARE_PLACE(game.place("crab"), 160, 0);
        game.world.setTimeScale(0.5);
        game.step(60);
        COMPARE_PLACE(game.place("crab"), 190, 0);
    }

    void onlyAnUnscaledBodyMovesInAPauseAndWallsStillStopIt()
    {
        Game game({wall("wall", 100, 0, 20, 900), ball("'velocity': [600, 0]"),
                   object("free", {at(0, 200), {"Body", "'velocity': [600, 0]", {}, ", 'unscaled': true"}})});
        game.world.setTimeScale(0);
        game.step(60);
        COMPARE_PLACE(game.place("ball"), 0, 0);
        COMPARE_PLACE(game.place("free"), 50, 200);
    }

    void slidesAlongAWallAndTellsBothOnce()
    {
        Game game({wall("wall", 100, 0, 20, 900), ball("'gravity': [900, 0], 'velocity': [0, 60]")});
        game.step(60);
        COMPARE_PLACE(game.place("ball"), 80, 60);
        QCOMPARE(game.takeLog(), "wall hit ball; ball hit wall");
    }

    void bouncesWithoutLosingDistance()
    {
        Game game({wall("wall", 100, 0, 20, 900), ball("'velocity': [130, 0], 'bounce': 1")});
        game.step(60);
        COMPARE_PLACE(game.place("ball"), 30, 0);
        COMPARE_PLACE(game.get<Body>("ball").velocity, -130, 0);
    }

    void bouncesOffARoundBodyByItsNormal()
    {
        Game game({object("post", {at(100, 20 / std::numbers::sqrt2), {"Body", "'shape': 'circle', 'size': [20, 20]"}}),
                   ball("'velocity': [300, 0], 'bounce': 1")});
        game.step(30);
        QVERIFY(isNear(game.get<Body>("ball").velocity, {0, -300}, 0.1));
    }

    void neverLeavesABoxOfThinWalls()
    {
        for (int degrees = 0; degrees < 360; degrees += 15) {
            Game game({wall("n", 0, -100, 201, 1), wall("s", 0, 100, 201, 1), wall("w", -100, 0, 1, 201),
                       wall("e", 100, 0, 1, 201), ball("'bounce': 1")});
            game.get<Body>("ball").launch(degrees, 50000);
            game.step(100);
            QVERIFY(std::abs(game.place("ball").x) < 89.51 && std::abs(game.place("ball").y) < 89.51);
        }
    }

    void twoFastBodiesMeetHeadOn()
    {
        Game game({ball("'velocity': [9000, 0]", -100),
                   object("other", {at(100, 0), {"Body", "'size': [2, 2], 'velocity': [-9000, 0]"}})});
        game.step(5);
        QVERIFY(game.place("ball").x < game.place("other").x);
        QCOMPARE(game.takeLog(), "ball hit other");
    }

    void slidesOverTheSeamBetweenTiles()
    {
        Game game({wall("a", 0, 50, 100, 20), wall("b", 100, 50, 100, 20),
                   object("crate", {at(0, 0), {"Body", "'velocity': [120, 0], 'gravity': [0, 900]"}})});
        game.step(60);
        COMPARE_PLACE(game.place("crate"), 120, 0);
    }

    void passesWhatDoesNotBlockIt_data()
    {
        QTest::addColumn<QString>("properties");
        QTest::addColumn<int>("end");
        QTest::newRow("one of its tags") << "'blockedBy': 'door, wall '" << 80;
        QTest::newRow("other tags") << "'blockedBy': 'door, walls'" << 300;
        QTest::newRow("a ghost") << "'ghost': true" << 300;
    }
    void passesWhatDoesNotBlockIt()
    {
        QFETCH(QString, properties);
        QFETCH(int, end);
        Game game({wall("wall", 100, 0, 20, 900), ball("'velocity': [300, 0], " + properties.toStdString())});
        game.step(60);
        QCOMPARE(qRound(game.place("ball").x), end);
    }

    void aWallTakesItsParentsTurnAndScale()
    {
        Game game({object("room", {at(200, 0, "'rotation': 90, 'scale': 2")}),
                   object("wall", {at(0, 0), {"Body", "'size': [300, 10]"}}, "'parent': 'room'"),
                   ball("'velocity': [300, 0]")});
        game.step(60);
        COMPARE_PLACE(game.place("ball"), 180, 0);
    }

    void isNotStoppedByItsOwnChild()
    {
        Game game({ball("'velocity': [60, 0]"), object("shield", {at(10, 0), {"Body"}}, "'parent': 'ball'")});
        game.step(60);
        COMPARE_PLACE(game.place("ball"), 60, 0);
    }

    void leavesAWallThatAppearedOnIt()
    {
        Game game({wall("wall", 5, 0, 20, 900), ball("'velocity': [60, 0]")});
        game.step();
        COMPARE_PLACE(game.place("ball"), -15, 0);
    }

    void aBatSendsTheBallByWhereItStruck()
    {
        Game game({object("bat", {at(100, 0), {"Body", "'size': [10, 100], 'curve': 60"}}),
                   ball("'velocity': [200, 0], 'bounce': 1", 0, 25)});
        game.step(40);
        COMPARE_PLACE(game.get<Body>("ball").velocity, -100 * std::numbers::sqrt3, 100);
    }

    void dragAndTheSpeedLimitSlowIt()
    {
        Game game({ball("'drag': 1, 'maxSpeed': 100")});
        Body& body = game.get<Body>("ball");
        body.launchAt({0, -7}, 500);
        game.step();
        COMPARE_PLACE(body.velocity, 0, -100);
        game.step(60);
        QCOMPARE(qRound(body.velocity.y), -37);
    }

    void aWallThatIsGoneOrOffNoLongerBlocks()
    {
        Game game({wall("a", 50, 0, 20, 90), wall("b", 100, 0, 20, 90), wall("c", 200, 0, 20, 90),
                   ball("'velocity': [300, 0]")});
        game.world.destroy(game.world.find("a"));
        game.world.setActive(game.world.find("b"), false);
        game.world.setActive(game.world.find("c"), false);
        game.step();
        game.world.setActive(game.world.find("c"), true);
        game.step(60);
        COMPARE_PLACE(game.place("ball"), 180, 0);
    }

    void absurdNumbersHarmNoOtherBody()
    {
        Game game({object("wild", {at(1e308, 1e308),
                                   {"Body", "'velocity': [1e308, 0], 'gravity': [1e308, 0], 'size': [-5, 0]"}}),
                   wall("wall", 100, 0, 20, 900), ball("'velocity': [300, 0]")});
        game.step(200);
        COMPARE_PLACE(game.place("ball"), 80, 0);
    }

    void aZoneNoticesTaggedBodiesComingAndGoing()
    {
        Game game(
            {object("zone", {at(100, 0), {"TriggerZone", "'size': [40, 400], 'tags': 'hero'", {"entered", "exited"}}}),
             ball("'velocity': [100, 0]", 0, 100),
             object("hero", {at(0, 0), {"Body", "'size': [20, 20], 'velocity': [100, 0]"}, {"Tag", "'tag': 'hero'"}})});
        game.step(41);
        QCOMPARE(game.takeLog(), "");
        game.step(30);
        QCOMPARE(game.takeLog(), "zone entered hero");
        game.world.setTimeScale(0);
        game.step(5);
        game.world.setTimeScale(1);
        game.step(30);
        QCOMPARE(game.takeLog(), "zone exited hero");
    }

    void aZoneMissesNothingFast()
    {
        Game still({object("zone", {at(100, 0), {"TriggerZone", "'size': [1, 40]", {"entered", "exited"}}}),
                    ball("'velocity': [60000, 0]")});
        still.step(2);
        QCOMPARE(still.takeLog(), "zone entered ball; zone exited ball");

        Game flying({object("zone", {at(-100, 0),
                                     {"TriggerZone", "'size': [1, 1]", {"entered"}},
                                     {"Body", "'velocity': [60000, 0], 'ghost': true"}}),
                     ball("")});
        flying.step(2);
        QCOMPARE(flying.takeLog(), "zone entered ball");
    }

    void aBodyThatIsSwitchedOffLeavesTheZone()
    {
        Game game({object("zone", {{"TriggerZone", "", {"entered", "exited"}}}), ball("")});
        game.step();
        game.world.setActive(game.world.find("ball"), false);
        game.step();
        QCOMPARE(game.takeLog(), "zone entered ball; zone exited ball");
    }

    void onlyTheEditorShowsAZone()
    {
        const Project project = projectOf({{"Main.scene.json", fileOf("main", {object("zone", {{"TriggerZone"}})})}});
        QCOMPARE(World::sketch(project.wiring("main"), builtIns()).at(0).marks.size(), 1U);
        QVERIFY(Game(project).world.picture().empty());
    }

    void manyBodiesAreNotQuadratic()
    {
        const auto nanosecondsEach = [](int side) {
            Game game({},
                      {{"Ball.prefab.json", fileOf("ball", {object("ball", {at(0, 0),
                                                                            {"Body", "'size': [10, 10], 'bounce': 1"},
                                                                            {"TriggerZone", "'size': [20, 20]"}})})}});
            for (int row = 0; row < side; ++row) {
                for (int column = 0; column < side; ++column)
                    game.world.component<Body>(game.world.spawn("ball", {column * 30.0, row * 30.0}))
                        ->launch(game.world.random(0, 360), 200);
            }
            qint64 fastest = INT64_MAX;
            for (int round = 0; round < 8; ++round) {
                QElapsedTimer timer;
                timer.start();
                game.step();
                fastest = std::min(fastest, timer.nsecsElapsed());
            }
            return fastest / side / side;
        };
        // With 64 times the bodies, comparing every pair would make each 64 times as dear.
        const qint64 few = nanosecondsEach(12);
        const qint64 many = nanosecondsEach(96);
        QVERIFY2(many < few * 16, fmt::format("{} ns against {} ns", many, few).c_str());
    }
};

CUEWIRE_TEST(BodyTest)

} // namespace cuewire::test

#include "BodyTest.moc"

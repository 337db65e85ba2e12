#include "components/Game.h"

#include "cuewire/components/Body.h"

#include <QTest>

namespace cuewire::test {

using namespace components;

class SteeringTest : public QObject {
    Q_OBJECT

private slots:
    void aPointerTellsItsObjectFromTheRest()
    {
        Game game({object(
            "tile",
            {at(100, 0), {"Shape"}, {"Pointer", "", {"pressed", "released", "moved", "entered", "left", "clicked"}}})});
        game.click({0, 0});
        QCOMPARE(game.takeLog(), "tile pressed (0, 0); tile released (0, 0)");
        game.click({100, 0});
        QCOMPARE(game.takeLog(), "tile entered; tile pressed (100, 0); tile released (100, 0); tile clicked (100, 0)");
        game.point({1, 2});
        QCOMPARE(game.takeLog(), "tile left; tile moved (1, 2)");
    }

    void theButtonOnTopIsClickedCountingItsParentsLayer()
    {
        Game game({object("menu", {at(0, 0, "'layer': 5")}),
                   object("front", {{"Button", "", {"clicked"}}}, "'parent': 'menu'"),
                   object("back", {at(0, 0, "'layer': 1"), {"Button", "", {"clicked"}}})});
        game.click({0, 0});
        QCOMPARE(game.takeLog(), "front clicked");
    }

    void keysMoveAsFastAslantAsStraight()
    {
        Game game({object("hero", {at(0, 0), {"KeyboardMover", "'speed': 100"}})});
        game.hold("Left", 60);
        COMPARE_PLACE(game.place("hero"), -100, 0);
        game.world.key({"S", true});
        game.hold("D", 60);
        QVERIFY(std::abs((game.place("hero") - Vector2{-100, 0}).length() - 100) < 0.01);
    }

    void keysLeaveAnAxisWithoutKeysToTheBody()
    {
        Game game({object("hero", {at(0, 0),
                                   {"Body", "'velocity': [0, 10]"},
                                   {"KeyboardMover", "'speed': 100, 'upKey': '', 'downKey': ''"}})});
        game.hold("D", 60);
        game.hold("Up", 60);
        COMPARE_PLACE(game.place("hero"), 100, 20);
    }

    void leaningOnAWallIsOneHit()
    {
        Game game({object("wall", {at(100, 0), {"Body"}}),
                   object("hero", {at(0, 0), {"Body", "", {"hit"}}, {"KeyboardMover"}})});
        game.hold("D", 60);
        COMPARE_PLACE(game.place("hero"), 20, 0);
        QCOMPARE(game.takeLog(), "hero hit wall");
    }

    void thePointerAndTheKeysTakeTurns()
    {
        Game game({object("bat", {at(0, 0),
                                  {"Body"},
                                  {"KeyboardMover", "'speed': 60"},
                                  {"PointerMover", "'axes': 'vertical', 'speed': 60"}})});
        game.point({300, 100});
        game.step(30);
        COMPARE_PLACE(game.place("bat"), 0, 30);
        game.hold("W", 10);
        game.step(60);
        COMPARE_PLACE(game.place("bat"), 0, 20);
        game.point({300, 50.5});
        game.step(60);
        COMPARE_PLACE(game.place("bat"), 0, 50.5);
    }

    void aFollowerKeepsItsDistanceAndGivesUpOnWhatIsGone()
    {
        Game game({object("prey", {at(100, 0)}),
                   object("wolf", {at(0, 0), {"Body"}, {"Follower", "'target': {'object': 'prey'}, 'distance': 25"}})});
        game.step(60);
        COMPARE_PLACE(game.place("wolf"), 75, 0);
        game.get<Transform>("prey").move({500, 0});
        game.step(5);
        game.world.destroy(game.world.find("prey"));
        game.step(60);
        COMPARE_PLACE(game.place("wolf"), 85, 0);
    }

    void anAimerAllowsForItsParentsTurn()
    {
        Game game({object("tank", {at(10, 10, "'rotation': 30")}),
                   object("gun", {at(0, 0), {"Aimer"}}, "'parent': 'tank'"),
                   object("eye", {at(20, 20), {"Aimer", "'target': {'object': 'tank'}"}})});
        game.point({10, 200});
        game.step();
        QCOMPARE(game.get<Transform>("gun").rotation, 60.0);
        QCOMPARE(game.get<Transform>("eye").rotation, -135.0);
    }
};

CUEWIRE_TEST(SteeringTest)

} // namespace cuewire::test

#include "SteeringTest.moc"

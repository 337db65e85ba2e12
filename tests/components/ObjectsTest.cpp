#include "components/Game.h"

#include "cuewire/components/Body.h"
#include "cuewire/components/Counter.h"
#include "cuewire/components/Decimal.h"
#include "cuewire/components/Flag.h"
#include "cuewire/components/ProgressBar.h"
#include "cuewire/components/SceneLoader.h"
#include "cuewire/components/SetMember.h"
#include "cuewire/components/Sound.h"
#include "cuewire/components/Spawner.h"
#include "cuewire/components/TextValue.h"

#include <QTest>

namespace cuewire::test {

using namespace components;

class ObjectsTest : public QObject {
    Q_OBJECT

    static Files dart()
    {
        return {{"Dart.prefab.json", fileOf("dart", {object("dart", {at(0, 0), {"Body", "'ghost': true"}})})}};
    }

private slots:
    void aSpawnerFansOutFromWhereItPoints()
    {
        Game game(
            {object("gun", {at(10, 0, "'rotation': 90"),
                            {"Spawner", "'prefab': 'dart', 'count': 3, 'spread': 270, 'speed': 60", {"spawned"}}})},
            dart());
        game.get<Spawner>("gun").spawn();
        game.step(60);
        QCOMPARE(game.takeLog().count("gun spawned dart"), 3);
        const auto darts = game.world.findAll("/dart");
        COMPARE_PLACE(game.world.poseOnStage(darts.at(0)).position, 70, 0);
        COMPARE_PLACE(game.world.poseOnStage(darts.at(1)).position, 10, 60);
        QCOMPARE(game.world.poseOnStage(darts.at(2)).rotation, 180.0);
    }

    void aSpawnerScattersWithinItsArea()
    {
        Game game({object("cloud", {{"Spawner", "'prefab': 'dart', 'count': 50, 'area': [100, 0]"}})}, dart());
        game.get<Spawner>("cloud").spawnAt({200, 7});
        std::set<double> places;
        for (const ObjectRef each : game.world.findAll("/dart"))
            places.insert(game.world.poseOnStage(each).position.x);
        QCOMPARE(places.size(), 50U);
        QVERIFY(*places.begin() >= 150 && *places.rbegin() <= 250);
    }

    void tappingATriggerFiresButNoFasterThanHolding()
    {
        Game game({object("gun", {{"Spawner", "'prefab': 'dart', 'interval': 0.5", {"spawned"}}})}, dart());
        Spawner& gun = game.get<Spawner>("gun");
        gun.start();
        game.step(120);
        QCOMPARE(game.takeLog().count("spawned"), 4);
        for (int i = 0; i < 120; ++i) {
            gun.start();
            gun.stop();
            game.step();
        }
        QCOMPARE(game.takeLog().count("spawned"), 4);
    }

    void aTapDuringAPauseIsForgotten()
    {
        Game game({object("gun", {{"Spawner", "'prefab': 'dart'", {"spawned"}}})}, dart());
        game.world.setTimeScale(0);
        game.get<Spawner>("gun").start();
        game.get<Spawner>("gun").stop();
        game.world.setTimeScale(1);
        game.step(5);
        QCOMPARE(game.takeLog(), "");
    }

    void aSpawnerWithoutAPrefabSaysSo()
    {
        Game game({object("gun", {{"Spawner", "'running': true"}})});
        game.step(30);
        QCOMPARE(game.takeErrors().count("has no prefab"), 1);
    }

    void aLoaderLoadsUnloadsSwitchesAndRestarts()
    {
        using Ids = std::vector<Id>;
        Game game({object("door", {{"SceneLoader", "'scene': 'cave', 'loadOnStart': true"}})},
                  {{"Cave.scene.json", fileOf("cave", {object("exit", {{"SceneLoader"}})})},
                   {"Gold.variable.json", "{'format': 1, 'id': 'gold', 'type': 'int'}"}});
        QCOMPARE(game.world.loadedScenes(), (Ids{"main", "cave"}));
        game.get<SceneLoader>("door").unload();
        QCOMPARE(game.world.loadedScenes(), Ids{"main"});
        game.world.setValue("gold", std::int64_t{9});
        game.get<SceneLoader>("door").switchScene();
        QCOMPARE(game.world.loadedScenes(), Ids{"cave"});
        QCOMPARE(game.number("gold"), 9);

        QVERIFY_THROWS_EXCEPTION(Failure, game.get<SceneLoader>("exit").switchScene());
        game.get<SceneLoader>("exit").restart();
        QCOMPARE(game.world.loadedScenes(), (Ids{"main", "cave"}));
        QCOMPARE(game.number("gold"), 0);
    }

    void aMemberIsInItsSetWhileActive()
    {
        Game game({object("spy", {{"SetMember", "'set': 'red'"}})},
                  {{"Red.set.json", "{'format': 1, 'id': 'red'}"}, {"Blue.set.json", "{'format': 1, 'id': 'blue'}"}});
        QCOMPARE(game.world.membersOf("red").size(), 1U);
        game.get<SetMember>("spy").moveTo("blue");
        QCOMPARE(game.world.membersOf("red").size(), 0U);
        QCOMPARE(game.world.membersOf("blue").size(), 1U);
        game.world.setActive(game.world.find("spy"), false);
        QCOMPARE(game.world.membersOf("blue").size(), 0U);
    }

    void aCounterCalculatesAndSignalsOnlyChanges()
    {
        Game game({object("n", {{"Counter", "'value': 7", {"changed"}}})});
        Counter& counter = game.get<Counter>("n");
        counter.add(0);
        counter.multiply(-3);
        counter.divide(2);
        counter.clamp(0, 5);
        counter.reset();
        QVERIFY_THROWS_EXCEPTION(Failure, counter.multiply(INT64_MAX));
        QVERIFY_THROWS_EXCEPTION(Failure, counter.divide(0));
        QCOMPARE(game.takeLog(), "n changed -21; n changed -10; n changed 0; n changed 7");
    }

    void aDecimalRefusesWhatIsNotFinite()
    {
        Game game({object("n", {{"Decimal", "'value': 10", {"changed"}}})});
        Decimal& decimal = game.get<Decimal>("n");
        decimal.divide(4);
        decimal.subtract(0.25);
        QVERIFY_THROWS_EXCEPTION(Failure, decimal.multiply(1e308));
        QVERIFY_THROWS_EXCEPTION(Failure, decimal.divide(0));
        QCOMPARE(game.takeLog(), "n changed 2.5; n changed 2.25");
    }

    void aFlagAndATextSignalChanges()
    {
        Game game({object("safe", {{"Flag", "", {"changed"}}, {"TextValue", "'value': 'A'", {"changed"}}})});
        game.get<Flag>("safe").toggle();
        game.get<TextValue>("safe").append(std::int64_t{4});
        game.get<TextValue>("safe").reset();
        QCOMPARE(game.takeLog(), "safe changed true; safe changed A4; safe changed A");
    }

    void aBarFillsFromTheLeftAndNoFurtherThanFull()
    {
        Game game({object("bar", {{"ProgressBar", "'value': 25"}})});
        const auto marks = [&] { return game.world.picture().at(0).marks; };
        QCOMPARE(marks().at(1).size.x, 50.0);
        QCOMPARE(marks().at(1).center.x, -75.0);
        game.get<ProgressBar>("bar").value = 500;
        QCOMPARE(marks().at(1).size.x, 200.0);
        game.get<ProgressBar>("bar").value = -1;
        QCOMPARE(marks().size(), 1U);
    }

    void aSpriteFadesWithItsParent()
    {
        Game game({object("fog", {at(0, 0, "'opacity': 0.5")}),
                   object("cat", {at(0, 0, "'opacity': 0.5"), {"Sprite", "'image': 'Cat.svg'"}}, "'parent': 'fog'")});
        const Mark mark = game.world.picture().at(0).marks.at(0);
        QCOMPARE(mark.form, Mark::Form::Image);
        QCOMPARE(mark.text, "Cat.svg");
        QCOMPARE(mark.color.alpha, 0.25);
    }

    void aSoundPlaysUnlessDisabled()
    {
        Game game({object("bell", {{"Sound", "'file': 'Bell.wav', 'playOnStart': true"}}),
                   object("off", {{"Sound", "'file': 'Off.wav'", {}, ", 'enabled': false"}})});
        game.get<Sound>("bell").play();
        game.get<Sound>("off").play();
        QCOMPARE(game.sounds, (std::vector<std::string>{"Bell.wav", "Bell.wav"}));
    }

    void everythingIsExplainedAndStartsInRange()
    {
        for (const ComponentType& type : builtIns().catalog().types()) {
            QVERIFY2(type.help.ends_with('.') && type.category != "Game", type.name.c_str());
            for (const PropertyInfo& property : type.properties)
                QVERIFY2(!property.options.help.empty() && !whyNotAllowed(property, property.initial),
                         property.name.c_str());
            for (const MethodInfo& method : type.methods)
                QVERIFY2(!method.help.empty(), method.name.c_str());
            for (const OutputInfo& output : type.outputs)
                QVERIFY2(!output.help.empty(), output.name.c_str());
        }
    }

    void everyComponentRunsAsItIsAdded()
    {
        std::vector<Part> parts;
        for (const ComponentType& type : builtIns().catalog().types())
            parts.push_back({type.name});
        Game game({object("all", parts)});
        game.click({0, 0});
        game.hold("W", 200);
        game.world.restart();
        game.step();
        QCOMPARE(game.world.errorCount(), 0U);
    }
};

CUEWIRE_TEST(ObjectsTest)

} // namespace cuewire::test

#include "ObjectsTest.moc"

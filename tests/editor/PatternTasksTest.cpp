#include "Studio.h"

namespace cuewire::test {

class PatternTasksTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void definesAPayloadAndBindsItsFields()
    {
        Studio studio(smallGame());
        studio.click("create");
        studio.chooseInMenu("StructGameEvent");
        studio.enter("Damage");
        studio.click("add-field");
        studio.enter("amount");
        studio.click("add-field");
        studio.enter("by");
        studio.click("field-type 1");
        studio.pick("Text");

        studio.drag(Hands::rowAt("assets", "Damage"), Hands::rowAt("hierarchy", "Score"));
        QVERIFY(!Hands::offered().contains("Counter · Add (payload · by)"));
        studio.pick("Counter · Add (payload · amount)");
        studio.click("add-condition:on-damage*");
        studio.pick("payload · by");
        studio.enterIn("conditions>text", "Orc");

        studio.clickRow("assets", "Damage");
        const auto before = studio.snapshot();
        studio.enterIn("field-name 0", "points");
        QVERIFY(studio.links().contains("Score, on Damage → Score · Counter · Add (payload · points)"));
        QCOMPARE(studio.problems(), QStringList());
        QVERIFY(studio.undoesInOneGoTo(before));

        studio.enterIn("raiser>points>number", "4");
        QTRY_COMPARE(Hands::rowsOf("trace").filter("skipped: “” == “Orc” is false").size(), 1);
        studio.enterIn("raiser>by>text", "Orc");
        QTRY_COMPARE(Hands::rowsOf("trace").filter("Score · Counter · Add (4)").size(), 1);
    }

    void editsConditionsAlternativesAndElse()
    {
        Studio studio(smallGame());
        studio.clickRow("hierarchy", "Score");
        studio.click("add-condition:on-hit");
        studio.pick("payload");
        studio.click("op");
        studio.pick(">");
        studio.enterIn("conditions>number", "10");
        studio.click("conditions>more");
        studio.chooseInMenu("Or…");
        studio.pick("Health");
        studio.click("add-else:on-hit");
        studio.pick("Health");
        studio.pick("Subtract (payload)");
        QCOMPARE(studio.problems(), QStringList());

        studio.session().raise("hit", 10);
        studio.session().raise("hit", 2);
        QTRY_COMPARE(Hands::rowsOf("trace").filter(QRegularExpression("Subtract|Add")),
                     QStringList({"Health · Subtract (10) | wired on Score", "Score · Counter · Add (2)"}));
    }

    void editsWhenAndToWhomALinkRaises()
    {
        Studio studio(smallGame());
        studio.clickRow("hierarchy", "Fire");
        studio.click("when:raise");
        studio.pick("After a delay");
        studio.enterIn("seconds:raise>number", "-1");
        QCOMPARE(studio.entry("raise").data(Key::Delay), Data(1));
        studio.enterIn("seconds:raise>number", "0,5");
        studio.click("to:raise");
        studio.pick("An object and its children");
        studio.click("addressee:raise>source");
        studio.pick("Score");
        QVERIFY(
            studio.links().contains("Fire, on Button · Clicked → Raise Hit (3) to Score and its children after 0.5 s"));
        QCOMPARE(studio.problems(), QStringList());
    }

    void makesAPrefabAndOverridesOneLink()
    {
        Studio studio(smallGame());
        const QStringList links = studio.links();
        const auto plain = studio.snapshot();
        studio.click(Hands::rowAt("hierarchy", "Score"), Qt::RightButton);
        studio.chooseInMenu("Make Prefab");
        QCOMPARE(studio.steps, 2);
        QVERIFY(studio.document().assets().at("Score.prefab.json"));
        QCOMPARE(studio.links(), links);
        QVERIFY(studio.undoesInOneGoTo(plain));

        studio.drag(Hands::rowAt("assets", "Score"), studio.onStage({0, 0}));
        const auto inherited = studio.snapshot();
        studio.steps = 0;
        studio.clickRow("hierarchy", "Score");
        studio.click("enabled:score/add");
        QCOMPARE(studio.steps, 2);
        QCOMPARE(studio.links().filter("Add"), QStringList({"Score, on Hit → Score · Counter · Add (payload) (off)",
                                                            "Score 2, on Hit → Score 2 · Counter · Add (payload)"}));
        QCOMPARE(studio.snapshot().at("Score.prefab.json"), inherited.at("Score.prefab.json"));
        QVERIFY(studio.undoesInOneGoTo(inherited));
        const auto overridden = studio.snapshot();
        studio.click("revert:score*");
        QVERIFY(studio.snapshot() == inherited);
        QVERIFY(studio.undoesInOneGoTo(overridden));
    }

    void exposesAParameterAndSetsItOnAnInstance()
    {
        Files files = smallGame();
        files["Graze.event.json"] = "{'format': 1, 'id': 'graze', 'type': 'IntGameEvent'}";
        Studio studio(files);
        studio.click(Hands::rowAt("hierarchy", "Score"), Qt::RightButton);
        studio.chooseInMenu("Make Prefab");
        studio.click("open-prefab");
        studio.clickRow("hierarchy", "Score");
        studio.click("menu:on-hit");
        studio.chooseInMenu("Expose Event as a Parameter…");
        studio.enter("Counts");
        studio.click("tab:Main>show");
        studio.clickRow("hierarchy", "Score");
        studio.click("argument Counts>choice");
        QVERIFY(!Hands::offered().contains("Ping"));
        studio.pick("Graze");
        QVERIFY(studio.links().contains("Score, on Graze → Score · Counter · Add (payload)"));
    }

    void appliesAnInstancesChangesToItsPrefab()
    {
        Files files = smallGame();
        files["Door.prefab.json"] =
            R"({'format': 1, 'id': 'door', 'parameters': {'start': [{'entry': 'a', 'property': 'value'}]},
            'objects': [{'id': 'top', 'components': [{'id': 'at', 'type': 'Transform'},
            {'id': 'a', 'type': 'Counter'}, {'id': 'b', 'type': 'Counter'}, {'id': 'knob', 'type': 'Button', 'outputs': {'clicked': [
                {'id': 'in', 'target': 'a', 'method': 'reset'}, {'id': 'out', 'target': 'a', 'method': 'reset'}]}}]}]})";
        files["Main.scene.json"] = R"({'format': 1, 'id': 'main', 'objects': [
            {'id': 'east', 'name': 'East', 'prefab': 'door', 'arguments': {'start': 1}, 'overrides': {
                'at': {'properties': {'position': [5, 5], 'scale': 2}}, 'a': {'properties': {'value': 2}},
                'in': {'target': 'east/b'}, 'out': {'target': 'tally', 'enabled': false}}},
            {'id': 'west', 'name': 'West', 'prefab': 'door'},
            {'id': 'hall', 'name': 'Hall', 'components': [{'id': 'tally', 'type': 'Counter'}]}]})";
        Studio studio(files);
        const auto before = studio.snapshot();
        const QStringList eastBefore = studio.links().filter("East, on");
        studio.clickRow("hierarchy", "East");
        studio.click("apply:east/in");
        QCOMPARE(studio.entry("west/in").text(Key::Target), "west/b");
        QVERIFY(!studio.entry("west/at").has(Key::Properties));
        QVERIFY(studio.undoesInOneGoTo(before));

        studio.clickRow("hierarchy", "East");
        studio.click("apply:east");
        QCOMPARE(studio.entry("west/at").data(Key::Properties), Data::map({{"scale", 2}}));
        QVERIFY(studio.entry("west/out").flag(Key::Enabled) && !studio.entry("west/a").has(Key::Properties));
        QCOMPARE(studio.entry("east/a").data(Key::Properties)["value"], Data(2));
        QCOMPARE(studio.entry("east/at").data(Key::Properties)["position"], Data::list({5, 5}));
        QCOMPARE(studio.links().filter("East, on"), eastBefore);
        QCOMPARE(studio.problems(), QStringList());
        studio.click("apply:east");
        QVERIFY(studio.window().toast().message().startsWith("Nothing here can go into the prefab."));
    }

    void aPrefabsLinkCountsItsInstances()
    {
        Studio studio(smallGame());
        studio.click(Hands::rowAt("hierarchy", "Score"), Qt::RightButton);
        studio.chooseInMenu("Make Prefab");
        const Address inPrefab{studio.document().assets().at("Score.prefab.json")->id(), "add"};
        studio.session().raise("hit", 1);
        QTRY_COMPARE(studio.session().tally().countOf(inPrefab).value_or(LinkCount()).invoked, 1U);
    }

    void theHierarchyCountsWhatIsSpawned()
    {
        Files files = smallGame();
        files["Orb.prefab.json"] =
            R"({'format': 1, 'id': 'orb', 'objects': [{'id': 'top', 'name': 'Orb', 'components': [
            {'id': 'w', 'type': 'GameEventListener', 'listeners': [{'id': 'l', 'event': 'hit', 'responses': [
                {'id': 'pop', 'target': 'self', 'method': 'destroy'}]}]}]}]})";
        files["Main.scene.json"] = R"({'format': 1, 'id': 'main', 'objects': [{'id': 'nest', 'components': [
            {'id': 'w', 'type': 'GameEventListener', 'listeners': [{'id': 'l', 'event': 'ping', 'responses': [
                {'id': 'lay', 'asset': 'orb', 'method': 'spawn', 'args': [[0, 0]]}]}]}]}]})";
        Studio studio(files);
        studio.session().raise("ping", {});
        studio.session().raise("ping", {});
        QTRY_COMPARE(Hands::rowsOf("spawned"), QStringList("Orb  ×2 | spawned"));
        studio.clickRow("spawned", "Orb");
        studio.enterIn("inspector>note:*", "Edited in play");
        studio.session().raise("ping", {});
        QTRY_COMPARE(Hands::rowsOf("spawned"), QStringList("Orb  ×3 | spawned"));
        studio.session().raise("hit", 1);
        QTRY_COMPARE(Hands::rowsOf("spawned"), QStringList("Orb  ×0 | spawned"));
        studio.click("play");
        QVERIFY(!Hands::tryFind("spawned"));
    }

    void repointsAMissingPrefabAndMarksWhatIsAddedOrExposed()
    {
        Files files = smallGame();
        files["Door.prefab.json"] =
            R"({'format': 1, 'id': 'door', 'parameters': {'start': [{'entry': 'c', 'property': 'value'}]},
            'objects': [{'id': 'top', 'name': 'Top', 'components': [{'id': 'c', 'type': 'Counter'}]}]})";
        files["Main.scene.json"] = R"({'format': 1, 'id': 'main', 'objects': [
            {'id': 'east', 'name': 'East', 'prefab': 'gone', 'components': [{'id': 'own', 'type': 'Flag'}]}]})";
        Studio studio(files);
        const auto before = studio.snapshot();
        studio.clickRow("hierarchy", "East");
        studio.click("choose-prefab");
        studio.pick("Door");
        QCOMPARE(studio.problems(), QStringList());
        QVERIFY(Hands::tryFind("card:own>added") && !Hands::tryFind("card:east/c>added"));
        QVERIFY(studio.undoesInOneGoTo(before));
        studio.click("open-prefab");
        studio.clickRow("hierarchy", "Top");
        QCOMPARE(Hands::textOf("exposed value>parameter"), "Parameter: start");
    }

    void revertsOnlyAnOverrideOfSomethingGone()
    {
        Files files = smallGame();
        files["Door.prefab.json"] =
            "{'format': 1, 'id': 'door', 'objects': [{'id': 'top', 'components': [{'id': 'c', 'type': 'Counter'}]}]}";
        files["Main.scene.json"] =
            "{'format': 1, 'id': 'main', 'objects': [{'id': 'east', 'name': 'East', 'prefab': 'door', "
            "'overrides': {'gone': {'enabled': false}, 'c': {'enabled': false}}}]}";
        Studio studio(files);
        studio.clickRow("hierarchy", "East");
        studio.click("drop-stale");
        QCOMPARE(studio.problems(), QStringList());
        QVERIFY(!studio.entry("east/c").flag(Key::Enabled));
    }

    void anEventsNameUnderResponseRaisesIt()
    {
        Studio studio(smallGame());
        studio.clickRow("hierarchy", "Fire");
        studio.click("add-response:button*");
        studio.enter("Hit");
        studio.enter("9");
        QVERIFY(studio.links().contains("Fire, on Button · Clicked → Raise Hit (9)"));
    }

    void filtersTheTraceByBus()
    {
        Studio studio(smallGame());
        studio.clickRow("assets", "Ping");
        studio.enterIn("bus-name", "audio");
        studio.click("raiser>raise");
        studio.session().raise("hit", 1);
        QTRY_COMPARE(Hands::rowsOf("trace").size(), 3);
        studio.click("trace-dock>bus");
        studio.pick("audio");
        QCOMPARE(Hands::rowsOf("trace").size(), 1);
        QVERIFY(Hands::rowsOf("trace")[0].contains("Ping"));
        studio.clickRow("assets", "Hit");
        studio.click("buses");
        studio.pick("audio");
        QCOMPARE(Hands::textOf("bus-name"), "audio");
    }
};

CUEWIRE_TEST(PatternTasksTest)

} // namespace cuewire::test

#include "PatternTasksTest.moc"

#include "Studio.h"

#include <QApplication>

namespace cuewire::test {

class WiringTasksTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void createsAnEventInFourSteps()
    {
        Studio studio(smallGame());
        const auto before = studio.snapshot();
        const QWidget& assets = Hands::find("assets");
        studio.click(assets.mapToGlobal(QPoint(60, assets.height() - 10)), Qt::RightButton);
        studio.chooseInMenu("Create");
        studio.chooseInMenu("IntGameEvent");
        studio.enter("PlayerHurt");
        QCOMPARE(studio.steps, 4);

        const AssetPtr made = studio.document().assets().at("PlayerHurt.event.json");
        QVERIFY(made);
        QCOMPARE(made->root.text(Key::Type), "IntGameEvent");
        QVERIFY(made->id().starts_with("player-hurt-"));
        QVERIFY(studio.undoesInOneGoTo(before));
    }

    void refusesANameAsItIsTyped()
    {
        Studio studio(smallGame());
        const auto before = studio.snapshot();
        studio.click("create");
        studio.chooseInMenu("GameEvent");
        studio.enter("ping");
        QVERIFY(Hands::textOf("verdict").contains("already"));
        studio.enter("a/b");
        QVERIFY(Hands::textOf("verdict").contains("cannot hold"));
        QVERIFY(studio.snapshot() == before);
    }

    void wiresByDraggingOntoTheHierarchy()
    {
        Studio studio(smallGame());
        const auto before = studio.snapshot();
        studio.drag(Hands::rowAt("assets", "Hit"), Hands::rowAt("hierarchy", "Box"));
        QVERIFY(!Hands::offered().contains("Shape · Set Color (payload)"));
        studio.pick("Logger · Log (payload)");
        QCOMPARE(studio.steps, 2);
        QVERIFY(studio.links().contains("Box, on Hit → Box · Logger · Log (payload)"));
        QVERIFY(studio.undoesInOneGoTo(before));
    }

    void wiresByDraggingOntoTheStage()
    {
        Studio studio(smallGame());
        studio.drag(Hands::rowAt("assets", "Ping"), studio.onStage({200, 100}));
        QCOMPARE(Hands::offered().filter("(payload"), QStringList());
        studio.enter("destroy");
        QCOMPARE(studio.steps, 2);
        QVERIFY(studio.links().contains("Box, on Ping → Box · Destroy"));
    }

    void aHiddenObjectThatShowsItselfListensWhileInactive()
    {
        Studio studio(smallGame());
        studio.drag(Hands::rowAt("assets", "Ping"), Hands::rowAt("hierarchy", "Menu"));
        studio.pick("Set Active (on)");
        QVERIFY(studio.entry("menu").children.at(0).children.at(0).flag(Key::WhileInactive));
        QCOMPARE(studio.problems(), QStringList());
    }

    void aLabelOnAVariableIsSynced()
    {
        Studio studio(smallGame());
        studio.drag(Hands::rowAt("assets", "Health"), Hands::rowAt("hierarchy", "Score"));
        studio.pick("Label · Show (payload)");
        QVERIFY(studio.entry("wiring").children.at(1).flag(Key::Sync));
    }

    void wiresInTheInspectorByKeyboardAlone()
    {
        Studio studio(smallGame());
        studio.press(QKeySequence("Ctrl+2"));
        studio.type("Box");
        studio.press(QKeySequence("Ctrl+Shift+A"));
        studio.enter("listener");
        QVERIFY(Hands::offered().contains("Hit"));
        studio.enter("Hit");
        studio.press(Qt::Key_Return);
        studio.enter("Score");
        studio.enter("subtract payload");
        QCOMPARE(studio.links().filter("Box"), QStringList("Box, on Hit → Score · Counter · Subtract (payload)"));

        studio.tabTo("source");
        studio.press(Qt::Key_Return);
        QVERIFY(!Hands::offered().contains("Score · Label · Text"));
        studio.enter("constant");
        studio.press(QKeySequence("Shift+Backtab"));
        studio.enter("5");
        const auto chooseInLinkMenu = [&](const char* letter) {
            studio.tabTo("menu:subtract*");
            studio.press(Qt::Key_Return);
            studio.press(QKeySequence(letter));
        };
        chooseInLinkMenu("U");
        studio.tabTo("enabled:subtract*");
        studio.press(Qt::Key_Space);
        const QString on = "Box, on Hit → Score · Counter · Subtract (5)";
        QCOMPARE(studio.links().filter("Box"), QStringList({on, on + " (off)"}));
        studio.press(QKeySequence("Alt+Up"));
        QCOMPARE(studio.links().filter("Box"), QStringList({on + " (off)", on}));

        const auto before = studio.snapshot();
        chooseInLinkMenu("O");
        studio.enter("Menu");
        QCOMPARE(studio.links().filter("Menu, on Hit → Score · Counter · Subtract (5)").size(), 1);
        QVERIFY(studio.undoesInOneGoTo(before));
    }

    void reordersResponsesByTheirGrips()
    {
        Studio studio(filesWith(object("Bell", hears("ping", says("a") + says("b") + says("c")))));
        studio.clickRow("hierarchy", "Bell");
        const auto gripOf = [](const QString& link) {
            const QWidget& grip = Hands::find("grip:" + link);
            return grip.mapToGlobal(grip.rect().center());
        };
        const auto order = [&] {
            std::string ids;
            for (const LinkRow& link : studio.document().scene()->links)
                ids += link.entry->id;
            return ids;
        };
        studio.drag(gripOf("a"), gripOf("b"));
        QCOMPARE(order(), "bac");
        studio.drag(gripOf("a"), gripOf("b"));
        QCOMPARE(order(), "abc");
        studio.drag(gripOf("a"), gripOf("a") + QPoint(0, 30));
        QCOMPARE(order(), "abc");
        studio.drag(gripOf("b"), gripOf("c"));
        QCOMPARE(order(), "acb");
        studio.press(QKeySequence("Ctrl+Z"));
        QCOMPARE(order(), "abc");
    }

    void playsRaisesAndLightsUpInThreeSteps()
    {
        Studio studio(smallGame());
        const auto before = studio.snapshot();
        studio.clickRow("assets", "Hit");
        studio.click("play");
        studio.enterIn("raiser>number", "42");
        QCOMPARE(studio.steps, 3);
        QTRY_COMPARE(Hands::rowsOf("listeners"), QStringList("Score | Counter · Add (payload) | 1×"));
        QVERIFY(Hands::rowsOf("hierarchy").contains("Score | 1×"));
        QCOMPARE(Hands::rowsOf("trace").filter("Score · Counter · Add (42)").size(), 1);

        studio.click(studio.onStage({-200, 150}));
        studio.clickRow("hierarchy", "Score");
        QTRY_COMPARE(Hands::textOf("count:add"), "Invoked 2 times");
        studio.click("play");
        QVERIFY(studio.snapshot() == before);
        QVERIFY(!studio.window().isWindowModified());
    }

    void showsWhoRaisesAndHearsInDeliveryOrderInEveryScene()
    {
        Files files = smallGame();
        files["Hud.scene.json"] = R"({'format': 1, 'id': 'hud', 'objects': [{'id': 'bar', 'name': 'Bar', 'components': [
            {'id': 'w', 'type': 'GameEventListener', 'listeners': [{'id': 'first', 'event': 'hit', 'priority': 5,
                'responses': [{'id': 'hide', 'target': 'self', 'method': 'destroy'}]}]}]}]})";
        Studio studio(files);
        studio.clickRow("assets", "Hit");
        QCOMPARE(Hands::rowsOf("raisers"), QStringList("Fire, on Button · Clicked | Raise Hit (3) | in Main"));
        QCOMPARE(Hands::rowsOf("listeners"),
                 QStringList({"1. Bar | Destroy | in Hud", "2. Score | Counter · Add (payload) | in Main"}));
        studio.clickRow("listeners", "1. Bar");
        QCOMPARE(studio.document().sceneId(), "hud");
        QCOMPARE(Hands::textOf("event:first"), "Hit");
    }

    void showsWhatCanCallAnObject()
    {
        Studio studio(smallGame());
        studio.click(studio.onStage({-200, -100}));
        QCOMPARE(Hands::rowsOf("callers"), QStringList("Score, on Hit | Score · Counter · Add (payload) | in Main"));
        QCOMPARE(Hands::textOf("called-on"), "Called on Hit");
        studio.clickRow("hierarchy", "Box");
        QVERIFY(Hands::tryFind("callers-none") && !Hands::tryFind("called-on"));
    }

    void renamingAndMovingAnEventBreakNothing()
    {
        Files files = smallGame();
        files["Events/Other.event.json"] = "{'format': 1, 'id': 'other', 'type': 'GameEvent'}";
        Studio studio(files);
        const QByteArray scene = studio.fileOnDisk("Main.scene.json");
        const QByteArray event = studio.fileOnDisk("Hit.event.json");
        const auto before = studio.snapshot();
        studio.clickRow("assets", "Hit");
        studio.enterIn("inspector>name", "Struck");
        QCOMPARE(studio.steps, 2);
        QVERIFY(studio.undoesInOneGoTo(before));
        studio.drag(Hands::rowAt("assets", "Struck"), Hands::rowAt("assets", "Events"));
        studio.press(QKeySequence("Ctrl+S"));

        QCOMPARE(studio.problems(), QStringList());
        QCOMPARE(studio.fileOnDisk("Events/Struck.event.json"), event);
        QCOMPARE(studio.fileOnDisk("Hit.event.json"), QByteArray());
        QCOMPARE(studio.fileOnDisk("Main.scene.json"), scene);
    }

    void deletingAnEventShowsItsUsesAndPointsThemAtAnother()
    {
        Files files = smallGame();
        files["Graze.event.json"] = "{'format': 1, 'id': 'graze', 'type': 'IntGameEvent'}";
        Studio studio(files);
        const auto before = studio.snapshot();
        studio.clickRow("assets", "Hit");
        studio.steps = 0;
        studio.press(Qt::Key_Delete);
        QCOMPARE(Hands::rowsOf("usages").size(), 2);
        QCOMPARE(Hands::rowsOf("replacements"), QStringList("Graze | IntGameEvent"));
        studio.clickRow("replacements", "Graze");
        QCOMPARE(studio.steps, 2);

        QCOMPARE(studio.links(), QStringList({"Score, on Graze → Score · Counter · Add (payload)",
                                              "Fire, on Button · Clicked → Raise Graze (3)"}));
        studio.awaitWorkspace();
        QVERIFY(studio.undoesInOneGoTo(before));
    }
};

CUEWIRE_TEST(WiringTasksTest)

} // namespace cuewire::test

#include "WiringTasksTest.moc"

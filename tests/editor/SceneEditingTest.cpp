#include "Studio.h"

#include "cuewire/schema/Literals.h"

#include <QApplication>

namespace cuewire::test {

class SceneEditingTest : public QObject {
    Q_OBJECT

    static Vector2 positionOf(const Studio& studio, const Id& transform)
    {
        return toValue(studio.entry(transform).data(Key::Properties)["position"], Type::Vector2)
            .value_or(Vector2())
            .get<Vector2>();
    }
    static QStringList objectNames()
    {
        return Hands::rowsOf("hierarchy").replaceInStrings(QRegularExpression(" \\|.*"), "");
    }

private Q_SLOTS:
    void aDragOnTheStageIsOneEdit()
    {
        Studio studio(smallGame());
        const auto before = studio.snapshot();
        studio.drag(studio.onStage({200, 100}), studio.onStage({300, -50}));
        QVERIFY((positionOf(studio, "box-at") - Vector2{300, -50}).length() < 3);
        QVERIFY(studio.undoesInOneGoTo(before));
    }

    void aBandSelectsSeveral()
    {
        Studio studio(smallGame());
        studio.drag(studio.onStage({-400, -200}), studio.onStage({0, 220}));
        studio.press(Qt::Key_Delete);
        QCOMPARE(objectNames(), QStringList({"Box", "Menu"}));
    }

    void reparentingKeepsThePlaceOnTheStage()
    {
        Studio studio(smallGame());
        const auto before = studio.snapshot();
        studio.drag(Hands::rowAt("hierarchy", "Score"), Hands::rowAt("hierarchy", "Box"));
        QCOMPARE(studio.entry("score").text(Key::Parent), "box");
        QVERIFY(positionOf(studio, "score-at") == (Vector2{-400, -200}));
        QVERIFY(studio.undoesInOneGoTo(before));
    }

    void reordersBetweenRows()
    {
        Studio studio(smallGame());
        studio.drag(Hands::rowAt("hierarchy", "Fire"),
                    Hands::rowAt("hierarchy", "Box") - QPoint(0, editor::controlHeight() / 2 - 3));
        QCOMPARE(objectNames(), QStringList({"Score", "Fire", "Box", "Menu"}));
        studio.press(QKeySequence("Alt+Up"));
        QCOMPARE(objectNames(), QStringList({"Fire", "Score", "Box", "Menu"}));
    }

    void renamesDuplicatesAndDeletes()
    {
        Studio studio(smallGame());
        studio.clickRow("hierarchy", "Score");
        studio.press(Qt::Key_F2);
        studio.enter("<b>Points</b>");
        studio.press(QKeySequence("Ctrl+D"));
        QVERIFY(studio.links().contains("<b>Points</b> 2, on Hit → <b>Points</b> 2 · Counter · Add (payload)"));
        studio.press(Qt::Key_Delete);
        QCOMPARE(objectNames(), QStringList({"<b>Points</b>", "Box", "Menu", "Fire"}));
    }

    void deletingATargetSaysWhatThatBroke()
    {
        Studio studio(smallGame());
        studio.document().change("Retarget", [](Draft& draft) {
            draft.set({"main", "add"}, Key::Target, "logger");
            draft.set({"main", "add"}, Key::Method, "log");
        });
        studio.clickRow("hierarchy", "Box");
        studio.press(Qt::Key_Delete);
        QVERIFY(studio.window().toast().message().startsWith("That broke 1 link."));
    }

    void undoWorksFromInsideAField()
    {
        Studio studio(smallGame());
        const auto before = studio.snapshot();
        studio.clickRow("hierarchy", "Box");
        studio.enterIn("property:box-at position>x", "12.5");
        QCOMPARE(positionOf(studio, "box-at").x, 12.5);
        QCOMPARE(QApplication::focusWidget()->objectName(), "x");
        QVERIFY(studio.undoesInOneGoTo(before));
    }

    void typingIsKeptWhenTheSelectionMovesOn()
    {
        Studio studio(smallGame());
        studio.clickRow("hierarchy", "Box");
        studio.click("property:logger prefix>text");
        studio.type("box: ");
        studio.clickRow("hierarchy", "Score");
        QCOMPARE(studio.entry("logger").data(Key::Properties)["prefix"].text(), "box: ");
        QCOMPARE(Hands::textOf("inspector>name"), "Score");
    }

    void cutAndPasteKeepsTheLinksToAnObject()
    {
        Studio studio(smallGame());
        studio.document().change("Aim", [](Draft& draft) {
            draft.set({"main", "raise"}, Key::To, Data().with("object", "score"));
        });
        studio.clickRow("hierarchy", "Score");
        studio.press(QKeySequence("Ctrl+X"));
        QCOMPARE(studio.problems().size(), 1);
        studio.press(QKeySequence("Ctrl+V"));
        QCOMPARE(studio.problems(), QStringList());
    }

    void aFieldTakesADroppedAssetOrObject()
    {
        Studio studio(smallGame());
        studio.clickRow("hierarchy", "Score");
        const auto middleOf = [](const QString& name) {
            return Hands::find(name).mapToGlobal(Hands::find(name).rect().center());
        };
        studio.drag(Hands::rowAt("assets", "Health"), middleOf("event:on-hit"));
        QCOMPARE(studio.entry("on-hit").text(Key::Event), "health");
        studio.drag(Hands::rowAt("assets", "Main"), middleOf("event:on-hit"));
        QCOMPARE(studio.entry("on-hit").text(Key::Event), "health");
    }

    void anObjectWithNoIdCannotBeMistakenForItsScene()
    {
        Files files = smallGame();
        files["Main.scene.json"] = "{'format': 1, 'id': 'main', 'objects': [{'name': 'Nameless', 'components': [{'id': "
                                   "'c', 'type': 'Countr'}]}]}";
        Studio studio(files);
        const auto before = studio.snapshot();
        studio.clickRow("hierarchy", "Nameless");
        studio.press(Qt::Key_Delete);
        studio.clickRow("problems", "Countr");
        studio.onStage({});
        QVERIFY(studio.snapshot() == before);
        QVERIFY(studio.document().selectedObjects().empty());
    }

    void managesFoldersAndFiltersAssets()
    {
        Studio studio(smallGame());
        studio.click("create");
        studio.chooseInMenu("Folder");
        studio.enter("Events");
        studio.drag(Hands::rowAt("assets", "Ping"), Hands::rowAt("assets", "Events"));
        studio.clickRow("assets", "Ping");
        studio.press(QKeySequence("Ctrl+D"));
        studio.clickRow("assets", "Events");
        studio.press(Qt::Key_F2);
        studio.enter("Signals");
        QVERIFY(studio.document().assets().at("Signals/Ping 2.event.json"));
        studio.click("assets-dock>filter");
        studio.type("intgame");
        QCOMPARE(Hands::rowsOf("assets"), QStringList("Hit | 1 → 1"));
    }
};

CUEWIRE_TEST(SceneEditingTest)

} // namespace cuewire::test

#include "SceneEditingTest.moc"

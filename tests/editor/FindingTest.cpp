#include "Studio.h"

#include <QApplication>
#include <QHeaderView>
#include <QTableView>

namespace cuewire::test {

class FindingTest : public QObject {
    Q_OBJECT

    static constexpr auto ctrl = Qt::ControlModifier;

    /// Nothing raises Ping, and nothing hears Bell.
    static Files twoScenes()
    {
        Files files = smallGame();
        files["Bell.event.json"] = "{'format': 1, 'id': 'bell', 'type': 'IntGameEvent'}";
        files["Cave.scene.json"] = R"({'format': 1, 'id': 'cave', 'objects': [
            {'id': 'bat', 'name': 'Bat', 'components': [{'id': 'bat-count', 'type': 'Counter'},
                {'id': 'bat-wiring', 'type': 'GameEventListener', 'listeners': [{'id': 'on-ping', 'event': 'ping', 'responses': [
                    {'id': 'feed', 'target': 'bat-count', 'method': 'add', 'args': [5]},
                    {'id': 'ring', 'raise': 'bell', 'args': [9]}]}]}]},
            {'id': 'troll', 'name': 'Cave <b>Troll</b>', 'components': [{'id': 'troll-count', 'type': 'Counter'}]}]})";
        return files;
    }

    static Files withMisspeltMethods()
    {
        Files files = twoScenes();
        for (const char* scene : {"Main.scene.json", "Cave.scene.json"})
            files[scene].replace(files[scene].find("'method': 'add'"), 15, "'method': 'ad'");
        return files;
    }

    static QStringList linkColumn(int column)
    {
        const QAbstractItemModel& model = *Hands::find<QTableView>("links").model();
        QStringList cells;
        for (int row = 0; row < model.rowCount(); ++row)
            cells << model.index(row, column).data().toString();
        return cells;
    }
    static QStringList arguments() { return linkColumn(5); }

    static void selectLinks(Studio& studio, const QString& first, const QString& second)
    {
        studio.clickTab("Links");
        studio.clickRow("links", first);
        studio.click(Hands::rowAt("links", second), Qt::LeftButton, ctrl);
    }

    static void showOnly(Studio& studio, const QString& label)
    {
        studio.click("links-dock>show");
        studio.pick(label);
    }

    static void sortBy(Studio& studio, int column)
    {
        const QHeaderView& header = *Hands::find<QTableView>("links").horizontalHeader();
        studio.click(header.mapToGlobal(QPoint(header.sectionViewportPosition(column) + 15, header.height() / 2)));
    }

private Q_SLOTS:
    void theTableListsSortsFiltersAndJumps()
    {
        Studio studio(twoScenes());
        studio.clickTab("Links");
        QCOMPARE(Hands::rowsOf("links"), QStringList({"Hears | Ping | Bat | Counter · Add | 5 | Cave",
                                                      "Hears | Ping | Bat | Raise Bell | 9 | Cave",
                                                      "Hears | Hit | Score | Counter · Add | payload | Main",
                                                      "Clicked (Button) | Hit | Fire | Raise Hit | 3 | Main"}));
        sortBy(studio, 5);
        QCOMPARE(arguments(), QStringList({"3", "5", "9", "payload"}));
        studio.clickRow("links", "5");
        QCOMPARE(studio.document().sceneId(), "cave");
        studio.enterIn("card:feed>number", "10");
        QCOMPARE(arguments(), QStringList({"3", "9", "10", "payload"}));
        QCOMPARE(Hands::find<QTableView>("links").selectionModel()->selectedRows().value(0).row(), 2);
        studio.enterIn("links-dock>filter", "raise cave");
        QCOMPARE(arguments(), QStringList("9"));
        QCOMPARE(Hands::textOf("link-count"), "1 of 4 links");
    }

    void theFiltersFindLooseEndsAndFollowEdits()
    {
        Studio studio(twoScenes());
        studio.clickTab("Links");
        showOnly(studio, "Never heard");
        QCOMPARE(arguments(), QStringList("9"));
        showOnly(studio, "Never raised");
        QCOMPARE(arguments(), QStringList({"5", "9"}));
        studio.document().change("Raise", [](Draft& draft) { draft.set({"main", "raise"}, Key::Raise, "ping"); });
        QCOMPARE(arguments(), QStringList("payload"));
        showOnly(studio, "Broken");
        QCOMPARE(arguments(), QStringList("3"));
        studio.press(QKeySequence("Ctrl+Z"));
        QCOMPARE(arguments(), QStringList());
        showOnly(studio, "Not invoked");
        studio.session().raise("hit", 1);
        QTRY_COMPARE(arguments(), QStringList({"5", "9", "3"}));
    }

    void linksOfTwoScenesAreSwitchedAndDeletedTogether()
    {
        Studio studio(twoScenes());
        const auto before = studio.snapshot();
        selectLinks(studio, "5", "payload");
        QCOMPARE(Hands::textOf("inspector>count"), "2 links in 2 scenes");
        studio.press(Qt::Key_Space);
        QCOMPARE(studio.links().filter("(off)").size(), 2);
        QVERIFY(studio.undoesInOneGoTo(before));
        const auto switchedOff = studio.snapshot();
        studio.press(Qt::Key_Delete);
        QCOMPARE(arguments(), QStringList({"9", "3"}));
        QVERIFY(studio.undoesInOneGoTo(switchedOff));
        studio.press(Qt::Key_Delete);
        QCOMPARE(studio.entry("bat").kind, Kind::Object);
    }

    void linksGetAnotherEventTargetAndValueTogether()
    {
        Studio studio(twoScenes());
        auto before = studio.snapshot();
        selectLinks(studio, "5", "payload");
        studio.click(Hands::rowAt("links", "5"), Qt::RightButton);
        studio.chooseInMenu("Change Event Heard…");
        studio.pick("Bell");
        QCOMPARE(studio.links().filter("on Bell").size(), 2);
        QVERIFY(studio.links().contains("Bat, on Ping → Raise Bell (9)"));
        QVERIFY(studio.undoesInOneGoTo(before));

        before = studio.snapshot();
        studio.click("edit-links");
        studio.chooseInMenu("Change Value");
        studio.enter("12");
        QCOMPARE(studio.links().filter("Add (12)").size(), 2);
        QVERIFY(studio.undoesInOneGoTo(before));

        studio.click("inspector>target>choice");
        studio.pick("Cave <b>Troll</b>");
        QVERIFY(studio.links().contains("Bat, on Bell → Cave <b>Troll</b> · Counter · Add (12)"));
        QVERIFY(studio.links().contains("Score, on Bell → Score · Counter · Add (12)"));
        QCOMPARE(studio.problems(), QStringList());
    }

    void linksAreCopiedToAnObjectInAnotherScene()
    {
        Studio studio(twoScenes());
        const auto before = studio.snapshot();
        selectLinks(studio, "payload", "5");
        studio.click(Hands::rowAt("links", "9"), Qt::LeftButton, ctrl);
        studio.press(QKeySequence("Ctrl+C"));
        studio.press(QKeySequence("Ctrl+K"));
        studio.enter("troll");
        studio.press(QKeySequence("Ctrl+V"));
        QCOMPARE(studio.links().filter(QRegularExpression("^Cave")).replaceInStrings("Cave <b>Troll</b>", "T"),
                 QStringList({"T, on Hit → T · Counter · Add (payload)", "T, on Ping → T · Counter · Add (5)",
                              "T, on Ping → Raise Bell (9)"}));
        QCOMPARE(studio.entry("troll").children.size(), 2);
        QVERIFY(studio.undoesInOneGoTo(before));
    }

    void repairsOneLinkInTwoSteps()
    {
        Studio studio(withMisspeltMethods());
        const auto before = studio.snapshot();
        studio.clickRow("problems", "Score, on Hit");
        QCOMPARE(Hands::textOf("fixes>message"), studio.problems().filter("Score, on Hit").value(0));
        QCOMPARE(Hands::textOf("fix 1>one"), "Call Add");
        studio.click("fix 1>one");
        QCOMPARE(studio.steps, 2);
        QVERIFY(studio.links().contains("Score, on Hit → Score · Counter · Add (payload)"));
        QCOMPARE(Hands::rowsOf("problems").filter("method").size(), 1);
        QVERIFY(studio.undoesInOneGoTo(before));
    }

    void repairsAllLikeItInTwoSteps()
    {
        Studio studio(withMisspeltMethods());
        const auto before = studio.snapshot();
        studio.clickRow("problems", "Score, on Hit");
        studio.click("fix 1>all");
        QCOMPARE(studio.steps, 2);
        QCOMPARE(Hands::rowsOf("problems").filter("method"), QStringList());
        QVERIFY(studio.undoesInOneGoTo(before));
    }

    void thePaletteReachesAnythingInTwoSteps_data()
    {
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QString>("reached");
        QTest::newRow("event") << "bell"
                               << "main: bell ";
        QTest::newRow("scene") << "cave"
                               << "cave: cave ";
        QTest::newRow("object") << "Fir"
                                << "main: main fire";
        QTest::newRow("object elsewhere") << "troll"
                                          << "cave: cave troll";
        QTest::newRow("by its scene") << "bat cave"
                                      << "cave: cave bat";
        QTest::newRow("initials") << "cbtr"
                                  << "cave: cave troll";
        QTest::newRow("command") << "project sett"
                                 << "main: @project ";
    }

    void thePaletteReachesAnythingInTwoSteps()
    {
        QFETCH(QString, typed);
        QFETCH(QString, reached);
        Studio studio(twoScenes());
        studio.press(QKeySequence("Ctrl+K"));
        studio.enter(typed);
        QCOMPARE(studio.steps, 2);
        const Address selected = studio.document().selection().at(0);
        QCOMPARE(QString::fromStdString(studio.document().sceneId() + ": " + selected.asset + ' ' + selected.entry),
                 reached);
    }

    void theSearchFieldReachesMenusThatFillAsTheyOpen()
    {
        Studio studio(twoScenes());
        const auto before = studio.snapshot();
        QVERIFY(Hands::find("search-anything").width() <= 230);
        studio.click("search-anything");
        studio.enter("create progress");
        QCOMPARE(studio.steps, 2);
        QVERIFY(Hands::rowsOf("hierarchy").contains("Progress Bar"));
        QVERIFY(studio.undoesInOneGoTo(before));

        studio.press(QKeySequence("Ctrl+K"));
        studio.enter("zzzz");
        QCOMPARE(Hands::rowsOf("findings"), QStringList());
        studio.press(Qt::Key_Escape);
        QVERIFY(!QApplication::activePopupWidget());
    }

    void severalObjectsAreEditedTogether()
    {
        Studio studio(smallGame());
        auto before = studio.snapshot();
        studio.clickRow("hierarchy", "Score");
        studio.click(Hands::rowAt("hierarchy", "Fire"), Qt::LeftButton, ctrl);
        QCOMPARE(Hands::textOf("shared:Transform>position>x"), "-200");
        QCOMPARE(Hands::textOf("shared:Transform>position>y"), "");
        QVERIFY(!Hands::tryFind("shared:Counter"));
        studio.enterIn("shared:Transform>position>x", "40");
        const auto along = [&](const char* id, int axis) {
            return studio.entry(id).data(Key::Properties)["position"].items()[axis].number();
        };
        QVERIFY(along("score-at", 0) == 40 && along("fire-at", 0) == 40);
        QVERIFY(along("score-at", 1) == -100 && along("fire-at", 1) == 150);
        QVERIFY(studio.undoesInOneGoTo(before));

        before = studio.snapshot();
        studio.click("add-component");
        studio.pick("Counter");
        QCOMPARE(studio.entry("score").children.size(), 4);
        QVERIFY(Hands::tryFind("shared:Counter"));
        QVERIFY(studio.undoesInOneGoTo(before));

        studio.click(Hands::rowAt("hierarchy", "Menu"), Qt::LeftButton, ctrl);
        QCOMPARE(Hands::find("inspector>active").accessibleDescription(), "Mixed");
        studio.click("inspector>active");
        QVERIFY(studio.entry("menu").flag(Key::Active));
        studio.click("inspector>active");
        QVERIFY(!studio.entry("menu").flag(Key::Active) && !studio.entry("score").flag(Key::Active));
    }

    void anUndoGoesToWhatItChangedAndFlashesIt()
    {
        Studio studio(twoScenes());
        studio.clickRow("hierarchy", "Box");
        studio.document().change("Change Value", [](Draft& draft) {
            draft.set({"cave", "feed"}, Key::Args, Data::list({6}));
        });
        studio.press(QKeySequence("Ctrl+Z"));
        QCOMPARE(studio.document().sceneId(), "cave");
        QCOMPARE(Hands::textOf("card:feed>number"), "5");
        Hands::find("card:feed>flash");
        QTRY_VERIFY(!Hands::tryFind("flash"));
    }
};

CUEWIRE_TEST(FindingTest)

} // namespace cuewire::test

#include "FindingTest.moc"

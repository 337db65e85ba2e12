#include "Studio.h"

#include "cuewire/project/FileSource.h"
#include "editor/canvas/Canvas.h"
#include "editor/canvas/Exporting.h"
#include "editor/ui/Notices.h"

#include <QXmlStreamReader>
#include <fmt/format.h>

namespace cuewire::test {

class GraphTest : public QObject {
    Q_OBJECT

    static editor::Canvas& canvas() { return Hands::find<editor::Canvas>("graph"); }
    static QPoint onScreen(QPointF inDiagram) { return canvas().mapToGlobal(canvas().toWidget(inDiagram).toPoint()); }

    /// "Title" is a node's header, and "Title>Row" the row that starts so.
    static editor::Port locate(const QString& place, bool isOut)
    {
        const auto& nodes = canvas().diagram.nodes;
        for (int node = 0; node < std::ssize(nodes); ++node) {
            if (nodes[node].title != place.section('>', 0, 0))
                continue;
            if (!place.contains('>'))
                return {node, editor::Port::header, isOut};
            for (int row = 0; row < std::ssize(nodes[node].rows); ++row) {
                if (nodes[node].rows[row].text.startsWith(place.section('>', 1)))
                    return {node, row, isOut};
            }
        }
        throw std::runtime_error("The graph has no " + place.toStdString());
    }
    static QPoint outOf(const QString& place) { return onScreen(canvas().diagram.placeOf(locate(place, true))); }
    static QPoint into(const QString& place) { return onScreen(canvas().diagram.placeOf(locate(place, false))); }
    static QPoint middleOf(const QString& place)
    {
        const editor::Port port = locate(place, false);
        return onScreen(canvas().diagram.rowBox(port.node, port.row).center());
    }
    static QPoint emptySpot() { return canvas().mapToGlobal(QPoint(canvas().width() / 2, canvas().height() - 25)); }
    static void fitAll(Studio& studio)
    {
        studio.click("fit-graph");
        --studio.steps;
    }

    static QStringList titles()
    {
        QStringList all;
        for (const editor::DiagramNode& node : canvas().diagram.nodes)
            all << node.title;
        all.sort();
        return all;
    }
    static std::map<QString, QPointF> positions()
    {
        std::map<QString, QPointF> all;
        for (const editor::DiagramNode& node : canvas().diagram.nodes)
            all[node.key] = node.box.topLeft();
        return all;
    }
    static const editor::DiagramWire& wireInto(const QString& place)
    {
        return *std::ranges::find(canvas().diagram.wires, locate(place, false), &editor::DiagramWire::to);
    }

    static Files withHud()
    {
        Files files = smallGame();
        files["Hud.scene.json"] = R"({'format': 1, 'id': 'hud', 'objects': [{'id': 'bar', 'name': 'Bar', 'components': [
            {'id': 'w', 'type': 'GameEventListener', 'listeners': [{'id': 'l', 'event': 'ping', 'responses': [
                {'id': 'hide', 'target': 'self', 'method': 'destroy'}, {'id': 'typo', 'target': 'self', 'method': 'destry'}]}]}]}]})";
        return files;
    }

private Q_SLOTS:
    void showsRaisersEventsAndListenersFromLeftToRight()
    {
        Studio studio(withHud());
        QCOMPARE(titles(), QStringList({"Bar", "Box", "Fire", "Health", "Hit", "Menu", "Ping", "Score"}));
        QVERIFY(outOf("Fire>Button · Clicked").x() < into("Hit").x());
        QVERIFY(outOf("Hit").x() < into("Score>Counter · Add (payload)").x());
        QVERIFY(wireInto("Bar>Destry").isDashed && wireInto("Bar>Destry").tone == editor::Tone::Bad);
        QVERIFY(!wireInto("Bar>Destroy").isDashed);
        const editor::Port broken = locate("Bar>Destry", false);
        QCOMPARE(canvas().diagram.nodes[broken.node].rows[broken.row].note, "no such method");
    }

    void theSamplesAreArrangedWithoutOverlap()
    {
        for (const char* sample : {"BossArena", "Monsters", "Pong"}) {
            Studio studio;
            studio.editor().openSample(sample);
            studio.awaitWorkspace();
            studio.click("scope");
            studio.pick("Whole project");
            const auto& nodes = canvas().diagram.nodes;
            QVERIFY(nodes.size() > 10);
            for (const editor::DiagramNode& node : nodes)
                QCOMPARE(std::ranges::count_if(
                             nodes, [&](const editor::DiagramNode& other) { return other.box.intersects(node.box); }),
                         1);
            QCOMPARE(titles().filter("Monster  ×20").isEmpty(), QString(sample) != "Monsters");
        }
    }

    void aWireGoesRoundTheBoxBetweenItsEnds()
    {
        Studio studio(smallGame());
        studio.drag(outOf("Fire>Button · Clicked"), middleOf("Score"));
        studio.pick("Counter · Reset");
        const editor::Diagram& diagram = canvas().diagram;
        const editor::DiagramWire& wire = wireInto("Score>Counter · Reset");
        const QRectF between = diagram.nodes[locate("Hit", false).node].box;
        const auto crosses = [&](const QPainterPath& path) {
            return QPainterPathStroker().createStroke(path).intersects(between);
        };
        QVERIFY(crosses(editor::curveBetween(diagram.placeOf(wire.from), diagram.placeOf(wire.to))));
        QVERIFY(!crosses(diagram.pathOf(wire)));
    }

    void wiresAnEventToAnObjectInTwoSteps()
    {
        Studio studio(smallGame());
        const auto before = studio.snapshot();
        studio.drag(outOf("Hit"), middleOf("Box"));
        studio.pick("Logger · Log (payload)");
        QCOMPARE(studio.steps, 2);
        QVERIFY(studio.links().contains("Box, on Hit → Box · Logger · Log (payload)"));
        QVERIFY(wireInto("Box>Logger · Log").isSelected);
        QVERIFY(studio.undoesInOneGoTo(before));
    }

    void takesAnEventDraggedFromAssets()
    {
        Studio studio(smallGame());
        studio.drag(Hands::rowAt("assets", "Ping"), middleOf("Menu"));
        studio.pick("Set Active (on)");
        QCOMPARE(studio.steps, 2);
        QVERIFY(studio.links().contains("Menu, on Ping → Menu · Set Active (true)"));
    }

    void wiresAnOutputToAnEventAndAnEventToAVariable()
    {
        Studio studio(smallGame());
        studio.drag(outOf("Score>Counter · Changed"), middleOf("Ping"));
        QVERIFY(studio.links().contains("Score, on Counter · Changed → Raise Ping"));
        fitAll(studio);
        const auto before = studio.snapshot();
        studio.drag(outOf("Hit"), middleOf("Health"));
        studio.pick("Subtract (payload)");
        QVERIFY(studio.links().contains("Rules, on Hit → Health · Subtract (payload)"));
        QCOMPARE(studio.problems(), QStringList());
        QVERIFY(studio.undoesInOneGoTo(before));
    }

    void aDropOnEmptySpaceSearchesOrCreates()
    {
        Studio studio(smallGame());
        studio.drag(outOf("Fire>Button · Clicked"), emptySpot());
        studio.enter("new GameEvent");
        studio.enter("Boom");
        QVERIFY(studio.links().contains("Fire, on Button · Clicked → Raise Boom"));
        fitAll(studio);
        studio.drag(outOf("Boom"), emptySpot());
        studio.enter("new logger");
        studio.pick("Logger · Log…");
        QVERIFY(studio.links().contains("Logger, on Boom → Logger · Log (“”)"));
    }

    void refusesAWireThatDoesNotFitAndSaysWhy()
    {
        Studio studio(withHud());
        const auto before = studio.snapshot();
        studio.drag(outOf("Ping"), into("Score>Counter · Add"));
        QCOMPARE(studio.window().toast().message(),
                 "Score · Counter · Add (payload) does not fit: Ping carries no value.");
        studio.drag(outOf("Fire>Button · Clicked"), middleOf("Bar"));
        QVERIFY2(studio.window().toast().message().startsWith("Bar is in Hud, and this link in Main."),
                 qPrintable(studio.window().toast().message()));
        studio.drag(outOf("Hit"), middleOf("Hit"));
        QCOMPARE(studio.window().toast().message(), "An event that raises itself would never stop.");
        QVERIFY(studio.snapshot() == before);
    }

    void dragsEitherEndOfAWireElsewhere()
    {
        Studio studio(smallGame());
        const auto before = studio.snapshot();
        studio.drag(into("Score>Counter · Add"), middleOf("Box"));
        studio.pick("Logger · Log (payload)");
        QCOMPARE(studio.entry("add").text(Key::Target), "logger");
        QVERIFY(studio.undoesInOneGoTo(before));

        fitAll(studio);
        studio.drag(outOf("Hit"), middleOf("Health"));
        QVERIFY(studio.links().contains("Score, on Health → Box · Logger · Log (payload)"));
        QCOMPARE(studio.links().size(), 2);
    }

    void aWireThatWouldLoseItsConditionOrHasNoIdStays()
    {
        Files files = smallGame();
        files["Main.scene.json"] =
            R"({'format': 1, 'id': 'main', 'objects': [{'id': 'bar', 'name': 'Bar', 'components': [
            {'id': 'b', 'type': 'Button', 'outputs': {'clicked': [{'id': 'raise', 'raise': 'hit', 'args': [1]}]}},
            {'id': 'w', 'type': 'GameEventListener', 'listeners': [
                {'id': 'l', 'event': 'ping', 'once': true, 'responses': [{'id': 'go', 'target': 'self', 'method': 'destroy'}]},
                {'id': 'm', 'event': 'health', 'responses': [{'target': 'self', 'method': 'setActive', 'args': [true]}]}]}]}]})";
        Studio studio(files);
        const auto before = studio.snapshot();
        studio.click((outOf("Ping") + into("Bar>Destroy")) / 2);
        studio.drag(outOf("Ping"), middleOf("Bar>Button · Clicked"));
        QVERIFY(studio.window().toast().message().contains("listens once"));
        studio.drag(into("Bar>this object"), middleOf("Hit"));
        QVERIFY(studio.window().toast().message().contains("no id of its own"));
        QVERIFY(studio.snapshot() == before);
    }

    void deleteRemovesTheSelectedWireAndSelectionIsShared()
    {
        Studio studio(smallGame());
        studio.clickRow("assets", "Hit");
        QVERIFY(canvas().diagram.nodes[locate("Hit", false).node].isSelected);
        studio.click((outOf("Fire>Button · Clicked") + into("Hit")) / 2);
        QCOMPARE(Hands::textOf("method:raise"), "Hit");
        studio.press(Qt::Key_Delete);
        QCOMPARE(studio.links(), QStringList("Score, on Hit → Score · Counter · Add (payload)"));
    }

    void deletingAWireInCodeKeepsItsComponent()
    {
        Files files = smallGame();
        files["Game.components.json"] =
            "{'format': 1, 'id': 'game', 'types': [{'id': 'bell', 'name': 'Bell', 'properties': "
            "[{'name': 'ring', 'type': 'event', 'role': 'hears', 'payload': 'none'}]}]}";
        files["Main.scene.json"] =
            "{'format': 1, 'id': 'main', 'objects': [{'id': 'tower', 'name': 'Tower', 'components': "
            "[{'id': 'chime', 'type': 'Bell', 'properties': {'ring': 'ping'}}]}]}";
        Studio studio(files);
        studio.click((outOf("Ping") + into("Tower>Bell")) / 2);
        studio.press(Qt::Key_Delete);
        QVERIFY(!studio.entry("chime").has(Key::Properties));
    }

    void positionsStayPutAndNeverTouchTheProject()
    {
        Studio studio(smallGame());
        const QByteArray scene = studio.fileOnDisk("Main.scene.json");
        const auto arranged = positions();
        studio.drag(middleOf("Hit"), middleOf("Hit") + QPoint(10, -45));
        const auto moved = positions();
        QVERIFY(moved != arranged);
        studio.click("arrange");
        QVERIFY(positions() == arranged);
        studio.click("arrange");
        QVERIFY(positions() == moved);
        QVERIFY(!studio.window().isWindowModified());

        studio.clickRow("assets", "Hit");
        studio.enterIn("inspector>name", "Hurt");
        studio.press(QKeySequence("Ctrl+S"));
        QVERIFY(positions() == moved);
        studio.editor().showWelcome();
        studio.editor().open(studio.folder());
        studio.awaitWorkspace();
        QVERIFY(positions() == moved);
        QCOMPARE(studio.fileOnDisk("Main.scene.json"), scene);
        QCOMPARE(QDir(studio.folder()).entryList(QDir::AllEntries | QDir::NoDotAndDotDot | QDir::Hidden).size(),
                 std::ssize(smallGame()));
    }

    void filtersByTextSceneAndBus()
    {
        Files files = withHud();
        files["Ping.event.json"] = "{'format': 1, 'id': 'ping', 'type': 'GameEvent', 'bus': 'ui'}";
        Studio studio(files);
        studio.click("wiring>filter");
        studio.type("counter");
        QCOMPARE(titles(), QStringList({"Hit", "Score"}));
        studio.press(Qt::Key_Escape);
        studio.click("graph-bus");
        studio.pick("ui");
        QCOMPARE(titles(), QStringList({"Bar", "Ping"}));
        studio.click("graph-bus");
        studio.pick("All buses");
        studio.click("scope");
        studio.pick("Main");
        QCOMPARE(titles(), QStringList({"Box", "Fire", "Hit", "Menu", "Score"}));
    }

    void aLargeProjectOpensOnTheSelectionsNeighbourhood()
    {
        Files files = withHud();
        for (int number = 0; number < 300; ++number)
            files[fmt::format("More/E{}.event.json", number)] =
                fmt::format("{{'format': 1, 'id': 'e{}', 'type': 'GameEvent'}}", number);
        Studio studio(files);
        QCOMPARE(titles(), QStringList({"Fire", "Hit", "Score"}));
        studio.clickRow("assets", "Ping");
        QCOMPARE(titles(), QStringList({"Bar", "Ping"}));
    }

    void inPlayWiresCountAndSilentOnesDim()
    {
        Files files = smallGame();
        Studio studio(files);
        studio.session().raise("hit", 4);
        studio.session().raise("hit", 5);
        QTRY_COMPARE(wireInto("Score>Counter · Add").badge, "2");
        QVERIFY(wireInto("Score>Counter · Add").pulsedAt >= 0);
        QVERIFY(wireInto("Hit").isDim);
        QCOMPARE(canvas().diagram.nodes[locate("Hit", false).node].subtitle, "2×, last 5");
        QVERIFY(Hands::tryFind("stage"));
    }

    void aSmallGraphStaysTidyAndInViewUntilItIsTouched()
    {
        Studio studio(smallGame());
        studio.drag(Hands::rowAt("assets", "Ping"), Hands::rowAt("hierarchy", "Box"));
        studio.pick("Destroy");
        QVERIFY(outOf("Ping").x() < into("Box>Destroy").x());
        QVERIFY(QRectF(canvas().rect()).contains(canvas().toWidget(canvas().diagram.bounds().topLeft())));
        QVERIFY(QRectF(canvas().rect()).contains(canvas().toWidget(canvas().diagram.bounds().bottomRight())));
        const auto tidy = positions();
        studio.click("arrange");
        QVERIFY(positions() == tidy);

        studio.drag(middleOf("Ping"), middleOf("Ping") + QPoint(0, 20));
        const auto byHand = positions();
        studio.drag(Hands::rowAt("assets", "Health"), Hands::rowAt("hierarchy", "Box"));
        studio.pick("Logger · Log (payload)");
        QVERIFY(positions() == byHand);

        studio.press(QKeySequence("Ctrl+K"));
        studio.enter("Arrange the Graph");
        QVERIFY(outOf("Health").x() < into("Box>Logger").x());
    }

    void escapePutsBackWhatIsBeingMoved()
    {
        Studio studio(smallGame());
        const auto before = positions();
        QWindow* window = studio.window().windowHandle();
        const QPoint from = window->mapFromGlobal(middleOf("Hit"));
        QTest::mousePress(window, Qt::LeftButton, {}, from);
        QTest::mouseMove(window, from + QPoint(0, 64));
        QVERIFY(positions() != before);
        studio.press(Qt::Key_Escape);
        QTest::mouseRelease(window, Qt::LeftButton, {}, from + QPoint(0, 64));
        QVERIFY(positions() == before);
    }

    void aLongConditionIsWrittenOutOnAShortWire()
    {
        Studio studio(smallGame());
        studio.document().change("Add Condition", [](Draft& draft) {
            const Data health = Data::map({{"from", "variable"}, {"asset", "health"}});
            draft.set({"main", "raise"}, Key::If,
                      Data::list({Data::map({{"left", health}, {"op", ">="}, {"right", 123456789}})}));
        });
        Hands::settle();
        QCOMPARE(editor::exportArtwork(editor::artworkOf(canvas().diagram), studio.folder() + "/graph.svg"), QString());
        const QByteArray svg = studio.fileOnDisk("graph.svg");
        QVERIFY(svg.contains("123456789") && !svg.contains("…"));
    }

    void exportsWithUsersTextAsText()
    {
        Studio studio(smallGame());
        studio.document().change("Rename", [](Draft& draft) {
            draft.set({"main", "box"}, Key::Name, "<a>&\x01</svg>");
        });
        Hands::settle();
        QCOMPARE(editor::exportArtwork(editor::artworkOf(canvas().diagram), studio.folder() + "/graph.svg"), QString());
        QStringList texts;
        QXmlStreamReader svg(studio.fileOnDisk("graph.svg"));
        while (!svg.atEnd()) {
            if (svg.readNext() == QXmlStreamReader::StartElement && svg.name() == u"text")
                texts << svg.readElementText();
        }
        QVERIFY2(!svg.hasError(), qPrintable(svg.errorString()));
        QVERIFY(texts.contains("<a>& </svg>") && texts.contains("Counter · Add (payload)"));

        QCOMPARE(editor::exportArtwork(editor::artworkOf(canvas().diagram), studio.folder() + "/graph.png"), QString());
        QVERIFY(QImage(studio.folder() + "/graph.png").width() > canvas().diagram.bounds().width());
    }

    void keepsSeveralScenesOpen()
    {
        Studio studio(withHud());
        studio.click(middleOf("Bar"));
        QCOMPARE(Hands::rowsOf("hierarchy").size(), 1);
        studio.click("tab:Main>show");
        QCOMPARE(Hands::rowsOf("hierarchy").size(), 4);
        studio.click("tab:Main>close");
        QCOMPARE(studio.document().sceneId(), "hud");
        QVERIFY(!Hands::tryFind("tab:Main"));
    }
};

CUEWIRE_TEST(GraphTest)

} // namespace cuewire::test

#include "GraphTest.moc"

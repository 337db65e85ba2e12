#include "Charting.h"

#include "cuewire/wiring/Words.h"
#include "editor/canvas/Canvas.h"
#include "editor/ui/Strings.h"

namespace cuewire::test {

class MachineDrawingTest : public QObject {
    Q_OBJECT

    static QString selectedResponse(const Studio& studio)
    {
        const Address& link = studio.document().selection().at(0);
        return editor::qs(
            responseText(*studio.document().project().wiring(link.asset), *studio.document().project().entry(link)));
    }
    static QString parentOfState(const QString& name)
    {
        const int parent = Charting::state(name).parent;
        return parent < 0 ? QString() : Charting::view().chart.states[parent].name;
    }

private Q_SLOTS:
    void drawsAMachineFromNothing()
    {
        Charting studio;
        studio.click("create");
        studio.chooseInMenu("State Machine");
        studio.enter("Door");
        const Id door = studio.document().selection().at(0).asset;

        auto before = studio.snapshot();
        studio.steps = 0;
        studio.doubleClick(Charting::spot(0.8, 0.25));
        studio.enter("Open");
        QCOMPARE(studio.steps, 2);
        QVERIFY(studio.undoesInOneGoTo(before));

        before = studio.snapshot();
        studio.steps = 0;
        studio.drag(Charting::edgeOf("Idle"), Charting::titleOf("Open"));
        studio.pick("Alarm");
        QCOMPARE(studio.steps, 2);
        QVERIFY(studio.undoesInOneGoTo(before));

        before = studio.snapshot();
        studio.steps = 0;
        studio.drag(Charting::edgeOf("Open"), Charting::spot(0.8, 0.7));
        studio.enter("Closing");
        studio.pick("After a time");
        QCOMPARE(studio.steps, 3);
        QVERIFY(studio.undoesInOneGoTo(before));

        before = studio.snapshot();
        studio.drag(Charting::edgeOf("Closing"), Charting::titleOf("Idle"));
        studio.pick("New event…");
        studio.enter("Shut");
        QVERIFY(studio.undoesInOneGoTo(before));
        QCOMPARE(studio.transitions(door),
                 QStringList({"Idle → Open on Alarm", "Open → Closing after 1 s", "Closing → Idle on Shut"}));
        QCOMPARE(studio.problems(), QStringList());
    }

    void nestsRenamesAndRetargetsByHand()
    {
        Charting studio;
        const auto before = studio.snapshot();
        studio.drag(Charting::titleOf("Idle"), Charting::titleOf("Move"));
        QCOMPARE(parentOfState("Idle"), "Move");
        QVERIFY(Charting::state("Move").box.contains(Charting::state("Idle").box));
        QVERIFY(studio.undoesInOneGoTo(before));
        studio.click("fit-chart");
        studio.drag(Charting::titleOf("Idle"), Charting::spot(0.06, 0.92));
        QCOMPARE(parentOfState("Idle"), "");

        studio.doubleClick(Charting::titleOf("Run"));
        studio.enter("Sprint");
        studio.click(Charting::labelFrom("Walk"));
        const auto& arrows = Charting::view().chart.arrows;
        const QPointF head = std::ranges::find(arrows, true, &editor::ChartArrow::isSelected)->path.pointAtPercent(1);
        studio.drag(Charting::view().mapToGlobal(Charting::view().toWidget(head).toPoint()), Charting::titleOf("Idle"));
        studio.doubleClick(Charting::labelFrom("Move"));
        studio.pick("Shout");
        QCOMPARE(studio.transitions(),
                 QStringList({"Move → Idle on Shout", "Walk → Idle on Alarm", "Sprint → Walk on Stop"}));
    }

    void copiesPastesDeletesAndArranges()
    {
        Charting studio;
        const auto before = studio.snapshot();
        studio.click(Charting::titleOf("Move"));
        studio.press(QKeySequence::Copy);
        studio.click(Charting::spot(0.03, 0.05));
        // With nothing on the chart selected, Delete must not mean the machine's file.
        studio.press(Qt::Key_Delete);
        QCOMPARE(studio.snapshot(), before);
        studio.press(QKeySequence::Paste);
        QCOMPARE(studio.transitions().size(), 6);
        QVERIFY(!Charting::state("Move 2").box.intersects(Charting::state("Move").box));
        QVERIFY(studio.undoesInOneGoTo(before));

        studio.click("arrange-states");
        const editor::Statechart& chart = Charting::view().chart;
        for (const editor::ChartState& state : chart.states) {
            for (const editor::ChartArrow& arrow : chart.arrows)
                QVERIFY2(!state.children.empty() || !state.box.intersects(arrow.labelBox),
                         qPrintable(arrow.label + " covers " + state.name));
        }
        studio.click(Charting::titleOf("Idle"));
        studio.press(Qt::Key_Delete);
        QCOMPARE(studio.transitions().size(), 4);
    }

    void editsAStateAndATransitionInTheInspector()
    {
        Charting studio;
        studio.click(Charting::titleOf("Idle"));
        studio.click("add-response:idle");
        studio.pick("Raise an event");
        studio.pick("Alarm");
        QCOMPARE(selectedResponse(studio), "Raise Alarm to this machine");
        studio.click("add-response:idle exit");
        studio.pick("Fear");
        studio.pick("Reset");
        QCOMPARE(selectedResponse(studio), "Fear · Reset");

        studio.click("add-transition");
        studio.pick("Run");
        studio.pick("As soon as a condition holds");
        studio.click("add-condition:*");
        studio.pick("Fear");
        QCOMPARE(studio.transitions().last(), "Idle → Run when Fear == 0");
        studio.click("target 0");
        studio.pick("Walk");
        QCOMPARE(studio.transitions().last(), "Idle → Walk when Fear == 0");
        QCOMPARE(studio.problems(), QStringList());
    }

    void givesAMachineSlotsAndAnObjectAMachine()
    {
        Charting studio;
        const auto before = studio.snapshot();
        studio.drag(Hands::rowAt("assets", "Guard"), Hands::rowAt("hierarchy", "Cook"));
        QCOMPARE(Hands::textOf("bind:steps"), "Cook · Counter");
        QVERIFY(studio.undoesInOneGoTo(before));
        studio.click("bind:steps");
        studio.pick("Bo · Counter");
        QCOMPARE(Hands::textOf("bind:steps"), "Bo · Counter");

        studio.clickRow("assets", "Guard");
        studio.click("add-slots");
        studio.pick("Button");
        studio.enter("Gong");
        studio.enterIn("part-name:fear", "Nerve");
        studio.clickRow("hierarchy", "Ada");
        QCOMPARE(Hands::textOf("property:ada-brain fear>number"), "5");
        // The scene has only one button, so every guard has found it.
        QCOMPARE(studio.problems(), QStringList());
    }

    void oneMenuHasEveryWayToSend()
    {
        Files files = guardFiles();
        files["Cue.variable.json"] = "{'format': 1, 'id': 'cue', 'type': 'string', 'initial': 'Stop'}";
        Charting studio(files);
        const auto send = [&](const Address& link, const QStringList& picks) {
            studio.document().select({link});
            Hands::settle();
            studio.click("to:" + editor::qs(link.entry));
            for (const QString& label : picks)
                studio.pick(label);
            return selectedResponse(studio);
        };
        const Address ring{"main", "ring"};
        QCOMPARE(send(ring, {"All machines on an object"}), "Raise Alarm to the machines on Ada");
        QCOMPARE(send(ring, {"A named machine on an object"}), "Raise Alarm to the machine “Guard” on Ada");
        QCOMPARE(send(ring, {"An object and its children"}), "Raise Alarm to Ada and its children");
        QCOMPARE(send(ring, {"One machine", "Bo · Guard"}), "Raise Alarm to Bo · Guard");
        studio.click("add-addressee>add");
        studio.pick("Ada · Guard");
        QCOMPARE(selectedResponse(studio), "Raise Alarm to Bo · Guard, Ada · Guard");
        QCOMPARE(send(ring, {"Objects on a path"}), "Raise Alarm to “/**”");
        QCOMPARE(send(ring, {"Everyone"}), "Raise Alarm");
        QCOMPARE(send(ring, {"The event named by a text", "The event named by Cue"}), "Raise the event named by Cue");
        const Address cry{"guard", "cry"};
        QCOMPARE(send(cry, {"The host machine"}), "Raise Shout to the host machine");
        QCOMPARE(send(cry, {"This machine"}), "Raise Shout to this machine");
        QCOMPARE(send(cry, {"Next frame"}), "Raise Shout to this machine next frame");
        QCOMPARE(send(cry, {"Fire an output directly", "Tired"}), "Fire Tired");
        QCOMPARE(studio.problems(), QStringList());
    }

    void exportsItsChart()
    {
        Charting studio;
        Hands::whenDialogShows([&] { studio.enter(studio.folder() + "/chart.svg"); });
        studio.click("export-chart");
        QTRY_VERIFY(studio.fileOnDisk("chart.svg").contains(">Walk<"));
        QVERIFY(studio.fileOnDisk("chart.svg").contains(">Alarm<"));
    }

    void showsUpInTheOtherPanels()
    {
        Studio studio(guardFiles());
        QStringList rows;
        for (const editor::DiagramNode& node : Hands::find<editor::Canvas>("graph").diagram.nodes) {
            for (const editor::DiagramRow& row : node.title == "Guard" ? node.rows : std::vector<editor::DiagramRow>())
                rows << row.text;
            QVERIFY2(node.title != "Guard" || node.aside.startsWith("on "), qPrintable(node.aside));
        }
        rows.sort();
        QCOMPARE(rows, QStringList({"Move → Idle", "Run → Walk", "Run, on entry", "Walk → Run"}));

        studio.clickRow("assets", "Stop");
        studio.clickRow("listeners", "Run → Walk");
        QVERIFY(Hands::tryFind("chart"));
        QCOMPARE(Hands::textOf("path"), "Run → Walk");

        studio.clickRow("hierarchy", "Ada");
        QCOMPARE(Hands::rowsOf("callers").size(), 2);
        QCOMPARE(Hands::textOf("called-on"), "Called by Guard");

        studio.clickTab("Links");
        QCOMPARE(Hands::rowsOf("links").filter("Guard").size(), 4);

        studio.clickTab("Wiring");
        studio.press(QKeySequence("Ctrl+K"));
        studio.enter("Idle");
        QVERIFY(Charting::state("Idle").isSelected);
    }
};

CUEWIRE_TEST(MachineDrawingTest)

} // namespace cuewire::test

#include "MachineDrawingTest.moc"

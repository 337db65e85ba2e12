#include "Charting.h"

#include "editor/trace/StateLanes.h"

namespace cuewire::test {

class MachinePlayTest : public QObject {
    Q_OBJECT

    static void play(Charting& studio)
    {
        studio.click("play");
        Hands::require(QTest::qWaitFor([] { return Charting::activeStates() == "Move Walk"; }, 10'000),
                       "The machine did not start");
    }
    static void raise(Charting& studio, const Id& event)
    {
        const std::uint64_t before = studio.session().tally().timesRaised(event);
        const std::uint32_t frame = studio.session().frame();
        Hands::require(QTest::qWaitFor([&] { return studio.session().frame() > frame + 1; }, 10'000),
                       "The run stands still");
        studio.session().raise(event, {});
        Hands::require(QTest::qWaitFor([&] { return studio.session().tally().timesRaised(event) > before; }, 10'000),
                       "It was not raised");
    }
    static void watch(Charting& studio, const QString& name)
    {
        studio.click("instance");
        studio.pick(name);
    }

private Q_SLOTS:
    void showsTheStatesOfThePickedInstance()
    {
        Charting studio;
        play(studio);
        studio.click(studio.onStage({}));
        QTRY_COMPARE(Charting::activeStates(), "Move Run");
        QCOMPARE(std::ranges::find(Charting::view().chart.arrows, true, &editor::ChartArrow::isLast)->id, "hurry");
        watch(studio, "Bo · Guard");
        QCOMPARE(Charting::activeStates(), "Move Walk");
        studio.clickRow("hierarchy", "Ada");
        QCOMPARE(Charting::activeStates(), "Move Run");
        QCOMPARE(Hands::textOf("states:ada-brain"), "Run");

        // An edit during play changes neither the states nor who is watched.
        watch(studio, "Bo · Guard");
        studio.click(Charting::titleOf("Idle"));
        studio.enterIn("name", "Rest");
        raise(studio, "stop");
        QCOMPARE(Charting::activeStates(), "Rest");
        QCOMPARE(studio.session().log().states().machines().size(), 2U);
    }

    void lanesLeadBackToEarlierStates()
    {
        Charting studio;
        play(studio);
        for (const char* event : {"alarm", "stop", "stop"})
            raise(studio, event);
        studio.click("pause");
        const auto& lanes = Hands::find<editor::StateLanes>("lanes");
        const auto spans = lanes.spans();
        QStringList names;
        for (const auto& span : spans)
            names << span.name + QString::number(span.box.top() / editor::lineHeight());
        QCOMPARE(names.join(' '), "Move0 Walk1 Run1 Walk1 Idle0");
        studio.click(lanes.mapToGlobal(spans[2].box.center()));
        QTRY_COMPARE(Charting::activeStates(), "Move Run");
        studio.click("now");
        QCOMPARE(Charting::activeStates(), "Idle");
    }

    void stopsAtAState()
    {
        Charting studio;
        studio.click(Charting::titleOf("Run"));
        studio.press(Qt::Key_F9);
        QVERIFY(Charting::state("Run").hasStopMark);
        play(studio);
        watch(studio, "Bo · Guard");
        studio.session().raise("alarm", {});
        QTRY_VERIFY(Charting::state("Run").isCurrent);
        QTRY_COMPARE(Hands::textOf("instance"), "Ada · Guard");
        QCOMPARE(studio.session().tally().countOf({"guard", "count"}).value_or(LinkCount()).invoked, 0U);
        QTRY_COMPARE(Hands::rowsOf("trace").last(), "Enter Run | stopped on entering, in Ada · Guard");
    }

    void countsATransitionAndStopsAtIt()
    {
        Charting studio;
        const auto hurry = [] {
            return *std::ranges::find(Charting::view().chart.arrows, "hurry", &editor::ChartArrow::id);
        };
        play(studio);
        raise(studio, "alarm");
        raise(studio, "stop");
        QCOMPARE(hurry().count, "2×");

        studio.click(Charting::labelFrom("Walk"));
        QVERIFY(Hands::textOf("taken").startsWith("Taken 2×"));
        studio.steps = 0;
        studio.click("breakpoint");
        QCOMPARE(studio.steps, 1);
        QVERIFY(hurry().hasStopMark);
        studio.session().raise("alarm", {});
        QTRY_VERIFY(hurry().isCurrent);
        QCOMPARE(Charting::activeStates(), "Move Walk");
        QCOMPARE(hurry().count, "2×");
        studio.click("breakpoint");
        studio.click("pause");
        QTRY_COMPARE(hurry().count, "4×");
    }

    void saysWhyATransitionWasNotTaken()
    {
        Charting studio;
        play(studio);
        raise(studio, "alarm");
        raise(studio, "stop");
        studio.click(Charting::labelFrom("Move"));
        QVERIFY2(Hands::textOf("why").contains("consumed by state Run"), qPrintable(Hands::textOf("why")));
        studio.click("why:rest");
        QTRY_VERIFY(Hands::textOf("reason").contains("consumed by state Run"));

        raise(studio, "stop");
        QTRY_VERIFY(Hands::tryFind("taken") && !Hands::tryFind("inspector>why"));
        studio.click(Charting::labelFrom("Run"));
        QVERIFY2(Hands::textOf("why").endsWith("when state Run was not active: Ada · Guard was in Walk."),
                 qPrintable(Hands::textOf("why")));
    }
};

CUEWIRE_TEST(MachinePlayTest)

} // namespace cuewire::test

#include "MachinePlayTest.moc"

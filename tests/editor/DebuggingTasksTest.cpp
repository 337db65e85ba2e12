#include "Studio.h"

#include "editor/trace/TimelineBar.h"
#include "editor/watch/Plot.h"
#include "support/SceneText.h"

#include <QAbstractItemModelTester>
#include <QElapsedTimer>

namespace cuewire::test {
namespace {

/// Space raises Hit (3), which Score adds up and takes from Health. Alarm wants more than 10.
Files gameToDebug()
{
    Files files = smallGame();
    const std::string key =
        "'properties': {'key': 'Space'}, 'outputs': {'pressed': [" + raises("swing", "hit", "'args': [3]") + "]}";
    files["Main.scene.json"] = withObjects(
        "main", object("Hero", {}, {}, component("keys", "KeyPublisher", key)) +
                    object("Score",
                           hears("hit", calls("add", "Score-count", "add", payload) +
                                            changes("hurt", "health", "subtract", payload) +
                                            calls("show", "label", "show", payload)),
                           {}, component("at", "Transform") + component("label", "Label")) +
                    object("Alarm", hears("hit", says("ring"),
                                          "'if': [{'left': {'from': 'payload'}, 'op': '>', 'right': 10}]")));
    return files;
}

std::uint64_t invokesOf(const Studio& studio, const Id& link)
{
    return studio.session().tally().countOf({"main", link}).value_or(LinkCount()).invoked;
}

Id stopOf(const Studio& studio)
{
    const Address stop = studio.session().stoppedAt().value_or(Address());
    return stop.isAsset() ? stop.asset : stop.entry;
}

void playAndSwing(Studio& studio)
{
    studio.click("play");
    Hands::require(QTest::qWaitFor([&] { return studio.session().frame() > 2; }), "It does not play");
    studio.press(Qt::Key_Space);
}

} // namespace

class DebuggingTasksTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void tellsWhyItFiredFromARowOrALinkInOneStep()
    {
        Studio studio(gameToDebug());
        playAndSwing(studio);
        const QPoint row = Hands::rowAt("trace", "Counter · Add (3)");
        studio.steps = 0;
        studio.click(row);
        QCOMPARE(studio.steps, 1);
        QVERIFY2(Hands::textOf("why>origin").contains("the key Space"), qPrintable(Hands::textOf("why>origin")));
        QCOMPARE(Hands::textOf("why>cause 1"), "Raise Hit (3)");
        QCOMPARE(Hands::textOf("why>cause 3"), "Score · Counter · Add (3)");

        studio.click("close-why");
        studio.clickTab("Watch");
        studio.click("why:hurt");
        QTRY_COMPARE(Hands::textOf("why>cause 3"), "Health · Subtract (3)");
        studio.click("why>cause 1");
        QCOMPARE(studio.document().selection().at(0).entry, "swing");
    }

    void tellsWhyItDidNotInOneStepAlsoAfterStop()
    {
        Studio studio(gameToDebug());
        studio.clickRow("hierarchy", "Alarm");
        studio.click("play");
        studio.steps = 0;
        studio.click("why:ring");
        QCOMPARE(studio.steps, 1);
        QTRY_COMPARE(Hands::textOf("why>reason"),
                     "Hit has never been raised. Hero, on Key Publisher · Pressed, could raise it.");
        studio.session().raise("hit", 3);
        QTRY_VERIFY(Hands::textOf("why>reason").endsWith("3 > 10 is false."));
        studio.click("close-why");
        studio.click("play");
        studio.click("why:ring");
        QTRY_VERIFY(Hands::textOf("why>reason").endsWith("3 > 10 is false."));
    }

    void stopsAtALinkAndStepsByLinkAndFrame()
    {
        Studio studio(gameToDebug());
        studio.clickRow("hierarchy", "Score");
        studio.steps = 0;
        studio.click("breakpoint:add");
        QCOMPARE(studio.steps, 1);
        QVERIFY(!studio.window().isWindowModified());
        playAndSwing(studio);
        QTRY_COMPARE(stopOf(studio), "add");
        const std::uint32_t frame = studio.session().frame();
        QTRY_COMPARE(Hands::textOf("count:add"), "Stopped before it runs");

        studio.click("step-link");
        QTRY_COMPARE(stopOf(studio), "hurt");
        QCOMPARE(studio.session().lastValueOf("health"), "10");
        studio.press(Qt::Key_F11);
        QTRY_COMPARE(stopOf(studio), "show");
        QCOMPARE(studio.session().lastValueOf("health"), "7");
        QVERIFY(Hands::rowsOf("trace").last().endsWith("stopped before it runs"));
        QCOMPARE(Hands::rowsOf("trace").filter("nobody heard").size(), 1);
        studio.click("step");
        QTRY_VERIFY(Hands::rowsOf("trace").last().contains("skipped"));
        studio.click("step");
        QTRY_COMPARE(studio.session().frame(), frame + 1);
        studio.click("pause");
        QTRY_VERIFY(studio.session().frame() > frame + 5);
    }

    void aValueSetAtAStopIsNotBlamedOnTheStoppedLink()
    {
        Studio studio(gameToDebug());
        studio.clickRow("hierarchy", "Score");
        studio.click("breakpoint:show");
        playAndSwing(studio);
        QTRY_COMPARE(stopOf(studio), "show");
        studio.clickTab("Watch");
        studio.enterIn("variable:health>number", "50");
        QTRY_COMPARE(studio.session().lastValueOf("health"), "50");
        studio.clickTab("Trace");
        studio.click(Hands::rowAt("trace", "Health (50)"));
        QVERIFY2(Hands::textOf("why>origin").contains("with Health (50)"), qPrintable(Hands::textOf("why>origin")));
        studio.click("pause");
        QTRY_VERIFY(Hands::rowsOf("trace").last().contains("skipped"));
    }

    void stopsAtAnEventOnlyWhenItsConditionHolds()
    {
        Studio studio(gameToDebug());
        studio.clickRow("assets", "Hit");
        const QWidget& dot = Hands::find("inspector>breakpoint");
        studio.click(dot.mapToGlobal(dot.rect().center()), Qt::RightButton);
        studio.enter("10");
        QVERIFY(studio.session().hasBreakpoint({"hit"}));
        studio.awaitWorkspace();
        studio.enterIn("raiser>number", "4");
        QTRY_COMPARE(invokesOf(studio, "show"), 1U);
        studio.enterIn("raiser>number", "40");
        QTRY_COMPARE(stopOf(studio), "hit");
        QCOMPARE(invokesOf(studio, "add"), 1U);

        studio.editor().open(studio.folder());
        studio.awaitWorkspace();
        QTRY_VERIFY(!studio.session().isPlaying());
        QCOMPARE(studio.session().breakpoints().at({"hit"}).value, Data(10));
    }

    void deletingWhatIsStoppedAtAndStoppingThereAreSafe()
    {
        Studio studio(gameToDebug());
        studio.session().toggleBreakpoint({"main", "add"});
        playAndSwing(studio);
        QTRY_COMPARE(stopOf(studio), "add");
        QTRY_COMPARE(Hands::textOf("count:add"), "Stopped before it runs");
        QCOMPARE(invokesOf(studio, "add"), 0U);
        Hands::settle();
        studio.click("why:add");
        QVERIFY(Hands::textOf("why>origin").contains("Space"));
        studio.clickRow("hierarchy", "Score");
        studio.press(Qt::Key_Delete);
        QTRY_COMPARE(Hands::textOf("why>reason"), "This link is no longer in the project.");
        studio.click("pause");
        studio.session().raise("hit", 20);
        QTRY_COMPARE(invokesOf(studio, "ring"), 1U);
        studio.press(QKeySequence("Ctrl+Z"));
        studio.session().raise("hit", 20);
        QTRY_COMPARE(stopOf(studio), "add");
        studio.click("play");
        QVERIFY(!studio.session().isPlaying() && !studio.session().stoppedAt());
        playAndSwing(studio);
        QTRY_COMPARE(stopOf(studio), "add");
    }

    void goesBackAlongTheTimelineInOneStep()
    {
        Studio studio(gameToDebug());
        studio.document().select({{"main", "Score-count"}});
        playAndSwing(studio);
        QTRY_COMPARE(Hands::textOf("live:Score-count value"), "Now: 3");
        const std::uint32_t between = studio.session().frame() + 5;
        QTRY_VERIFY(studio.session().frame() > between + 5);
        studio.session().raise("hit", 5);
        QTRY_COMPARE(Hands::textOf("live:Score-count value"), "Now: 8");
        const auto shownText = [&] { return studio.session().picture().at(0).marks.at(0).text; };
        const auto& timeline = Hands::find<editor::TimelineBar>("timeline");
        studio.steps = 0;
        studio.click(timeline.mapToGlobal(timeline.pointOf(between)));
        QCOMPARE(studio.steps, 1);
        QVERIFY(studio.session().isPaused());
        QCOMPARE(shownText(), "3");
        QCOMPARE(studio.session().lastValueOf("health"), "7");
        QTRY_COMPARE(Hands::textOf("live:Score-count value"), QString("Frame %1: 3").arg(studio.session().frame()));
        studio.press(Qt::Key_Home);
        QCOMPARE(studio.session().lastValueOf("health"), "10");
        studio.click("now");
        QCOMPARE(shownText(), "5");
    }

    void rewiresWhilePlayingWithNoFurtherStep()
    {
        Studio studio(gameToDebug());
        playAndSwing(studio);
        QTRY_COMPARE(invokesOf(studio, "add"), 1U);
        studio.steps = 0;
        const auto before = studio.snapshot();
        studio.drag(Hands::rowAt("assets", "Hit"), Hands::rowAt("hierarchy", "Hero"));
        studio.pick("Logger · Log (payload)");
        QCOMPARE(studio.steps, 2);
        studio.session().raise("hit", 4);
        QTRY_COMPARE(Hands::rowsOf("trace").filter("Hero · Logger · Log (4)").size(), 1);
        QCOMPARE(invokesOf(studio, "add"), 2U);
        QCOMPARE(studio.session().lastValueOf("health"), "3");
        studio.click("play");
        QVERIFY(studio.links().contains("Hero, on Hit → Hero · Logger · Log (payload)"));
        QVERIFY(studio.undoesInOneGoTo(before));
    }

    void watchesChangesAndPlotsAVariable()
    {
        Studio studio(gameToDebug());
        studio.clickTab("Watch");
        playAndSwing(studio);
        QTRY_COMPARE(Hands::textOf("variable:health>number"), "7");
        studio.enterIn("variable:health>number", "50");
        QTRY_COMPARE(studio.session().lastValueOf("health"), "50");
        QCOMPARE(Hands::find<editor::Plot>("variable:health>plot").steps().size(), 3);
        QTRY_VERIFY(Hands::rowsOf("hot").value(0).startsWith("Hit | 1 | "));
        QVERIFY(!studio.window().isWindowModified());
    }

    void filtersFoldsSavesAndReopensTheTrace()
    {
        Studio studio(gameToDebug());
        studio.click("play");
        for (int i = 0; i < 10; ++i)
            studio.session().raise("ping", {});
        studio.session().raise("hit", 20);
        QTRY_COMPARE(invokesOf(studio, "ring"), 1U);
        QCOMPARE(Hands::rowsOf("trace").filter("7 more like those above").size(), 1);
        studio.click("only-object");
        studio.pick("Alarm");
        QCOMPARE(Hands::rowsOf("trace").filter("Ping").size(), 0);
        studio.click("only-object");
        studio.pick("All objects");
        const QStringList whole = Hands::rowsOf("trace");

        const QString path = studio.folder() + "/run.jsonl";
        for (const char* button : {"save-trace", "open-trace"}) {
            Hands::whenDialogShows([&] { studio.enter(path); });
            studio.click(button);
            studio.awaitWorkspace();
        }
        QVERIFY(studio.session().showsSavedTrace());
        QCOMPARE(Hands::rowsOf("trace"), whole);
        studio.clickRow("trace", "Counter · Add (20)");
        QCOMPARE(studio.document().selection().at(0).entry, "add");
        studio.click("only-event");
        studio.pick("Ping");
        studio.clickRow("trace", "more like");
        QCOMPARE(Hands::rowsOf("trace").size(), 10);
    }

    void staysResponsiveAtAHundredThousandInvocationsASecond()
    {
        std::string objects =
            object("Clock", {}, {},
                   component("life", "Lifecycle", "'outputs': {'updated': [" + raises("tick", "ping") + "]}"));
        for (int i = 0; i < 170; ++i) {
            std::string links;
            for (int link = 0; link < 10; ++link)
                links += calls(fmt::format("add{}-{}", i, link), fmt::format("o{}-count", i), "add", "1");
            objects += object(fmt::format("o{}", i), hears("ping", links));
        }
        Files files = smallGame();
        files["Main.scene.json"] = withObjects("main", objects);
        Studio studio(files);
        qDeleteAll(studio.window().findChildren<QAbstractItemModelTester*>());
        studio.click("play");
        QTRY_VERIFY(invokesOf(studio, "tick") > 0);
        for (const bool folding : {true, false}) {
            QElapsedTimer clock;
            clock.start();
            const std::uint64_t before = invokesOf(studio, "tick");
            qint64 last = 0;
            qint64 longest = 0;
            QTimer probe;
            connect(&probe, &QTimer::timeout, this, [&] {
                const qint64 now = clock.elapsed();
                longest = std::max(longest, now - std::exchange(last, now));
            });
            probe.start(1);
            QEventLoop loop;
            QTimer::singleShot(3000, &loop, &QEventLoop::quit);
            loop.exec();
            qInfo("%s: %llu invocations a second; the longest wait for the window was %lld ms",
                  folding ? "folded" : "unfolded",
                  static_cast<qulonglong>((invokesOf(studio, "tick") - before) * 1701 * 1000 / clock.elapsed()),
                  longest);
            // Generous, for a busy machine.
            QCOMPARE_LT(longest, 500);
            probe.stop();
            studio.click("fold-repeats");
        }
        QCOMPARE_LT(studio.session().log().end() - studio.session().log().first(), 2 * TraceLog::mostRecords);
    }
};

CUEWIRE_TEST(DebuggingTasksTest)

} // namespace cuewire::test

#include "DebuggingTasksTest.moc"

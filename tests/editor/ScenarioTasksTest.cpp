#include "Studio.h"

#include "cuewire/report/TraceJson.h"
#include "editor/canvas/Canvas.h"
#include "editor/commands/ScenarioRuns.h"
#include "support/SceneText.h"
#include "support/Summaries.h"

namespace cuewire::test {
namespace {

constexpr int patience = 30'000;

Files gameWith(std::string_view steps)
{
    Files files = smallGame();
    files["Tests/Try.test.json"] = asset("try", fmt::format("'scene': 'main', 'steps': [{}]", steps));
    return files;
}

editor::ScenarioRuns& runsOf(const Studio& studio)
{
    return editor::ScenarioRuns::of(studio.document());
}

QString stepsOf(const Studio& studio)
{
    return jsonOf(studio.document().assets().find("try")->root.data(Key::Steps));
}

QString traceOfReplay(const Studio& studio, const AssetPtr& asset)
{
    const Project& project = studio.document().project();
    const TestBed bed = testBedFor(project, studio.document().registry());
    const Scenario scenario = readScenario(project, asset);
    Replay replay(bed, scenario);
    for (const ScenarioStep& step : scenario.steps)
        Hands::require(static_cast<bool>(replay.give(step)), "A step was refused");
    return shown(replay.log().asJsonLines());
}

} // namespace

class ScenarioTasksTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void savesWhatWasPlayedInTwoSteps()
    {
        Studio studio(smallGame());
        studio.clickTab("Scenarios");
        studio.click("save-play");
        QVERIFY(studio.window().toast().message().startsWith("Press Play"));

        studio.click("play");
        QTRY_VERIFY_WITH_TIMEOUT(studio.session().frame() > 2, patience);
        studio.click(studio.onStage({-200, 150}));
        studio.session().raise("hit", 4);
        studio.session().setVariable("health", 6);
        QTRY_COMPARE_WITH_TIMEOUT(studio.session().tally().timesRaised("health"), 1U, patience);
        QTRY_COMPARE_WITH_TIMEOUT(studio.session().tally().timesRaised("hit"), 2U, patience);
        studio.click("play");
        const auto before = studio.snapshot();

        studio.steps = 0;
        studio.click("save-play");
        studio.enter("Two Hits");
        QCOMPARE(studio.steps, 2);
        QTRY_COMPARE_WITH_TIMEOUT(Hands::rowsOf("scenario-list").filter("Two Hits").size(), 1, patience);
        const AssetPtr saved = studio.document().assets().at("Tests/Two Hits.test.json");
        QTRY_VERIFY_WITH_TIMEOUT(runsOf(studio).resultOf(*saved), patience);
        QVERIFY(runsOf(studio).resultOf(*saved)->passed());
        QVERIFY(!studio.window().toast().message().contains("differs"));
        QCOMPARE(traceOfReplay(studio, saved), shown(studio.session().log().asJsonLines()));
        QVERIFY(jsonOf(saved->root.data(Key::Steps))
                    .contains("{'expect':'invoked','link':'add','times':2,'with':[[3],[4]]}"));
        QVERIFY(studio.fileOnDisk("Tests/Two Hits.test.json").contains("invoked"));
        QVERIFY(studio.undoesInOneGoTo(before));
    }

    void aFailureLeadsToItsLinkAndCanBeAccepted()
    {
        Studio studio(gameWith("{'raise': 'ping'}, {'expect': 'invoked', 'link': 'add'}"));
        studio.press(QKeySequence("Ctrl+T"));
        QTRY_VERIFY_WITH_TIMEOUT(Hands::tryFind("failure 1"), patience);
        QCOMPARE(Hands::textOf("failure 1>found"), "It was never invoked.");
        QVERIFY(Hands::textOf("failure 1>reason").startsWith("Hit has never been raised"));
        studio.click("failure 1>go");
        QCOMPARE(studio.document().selection(), (std::vector<Address>{{"main", "add"}}));
        studio.click("failure 1>edit");
        QCOMPARE(Hands::textOf("step 2>step-test"), "At least once");
        studio.click("failure 1>accept");
        QTRY_VERIFY_WITH_TIMEOUT(Hands::tryFind("outcome>passed"), patience);
        QCOMPARE(stepsOf(studio), "[{'raise':'ping'},{'expect':'invoked','link':'add','times':0}]");
    }

    void writesStepsWithoutJson()
    {
        Studio studio(gameWith({}));
        studio.clickTab("Scenarios");
        studio.clickRow("scenario-list", "Try");
        studio.click("add-input");
        studio.pick("Raise an event");
        studio.pick("Hit");
        studio.enterIn("step 1>number", "5");
        studio.click("add-expectation");
        studio.pick("A link fires, or never does");
        studio.enter("counter add");
        studio.click("step 2>step-test");
        studio.pick("Exactly");
        studio.click("add-call");
        studio.enterIn("call 1>number", "5");
        studio.click("add-expectation");
        studio.pick("A property has a value");
        studio.enter("counter value");
        const auto before = studio.snapshot();
        studio.enterIn("step 3>number", "5");
        QVERIFY(studio.undoesInOneGoTo(before));
        studio.click("step-up");
        QCOMPARE(stepsOf(studio),
                 "[{'raise':'hit','value':5},{'expect':'property','component':'counter','name':'value','value':5},"
                 "{'expect':'invoked','link':'add','times':1,'with':[[5]]}]");
        studio.click("run-one");
        QTRY_VERIFY_WITH_TIMEOUT(Hands::tryFind("outcome>passed"), patience);

        studio.clickRow("step-list", "Raise Hit");
        studio.press(QKeySequence::Delete);
        QVERIFY(stepsOf(studio).startsWith("[{'expect':'property'"));
    }

    void aLongRunLeavesTheWindowFreeAndCanBeCancelled()
    {
        Files files = gameWith("{'raise': 'ping'}, {'step': 1000000}");
        std::string busy;
        for (int link = 0; link < 200; ++link)
            busy += calls(fmt::format("count{}", link), "a-count", "add", "1");
        files["Main.scene.json"] =
            withObjects("main", object("a", hears("ping", busy + raises("again", "ping", "'delay': 'nextFrame'"))));
        Studio studio(files);
        studio.press(QKeySequence("Ctrl+T"));
        QTRY_COMPARE(Hands::textOf("run-all"), "Cancel");
        studio.click("run-all");
        QVERIFY(!runsOf(studio).isBusy());
        QVERIFY(!runsOf(studio).resultOf(*studio.document().assets().find("try")));
    }

    void coverageListsAndColoursWhatIsNotReached()
    {
        Studio studio(gameWith("{'raise': 'hit', 'value': 1}"));
        studio.clickTab("Scenarios");
        studio.click("coverage");
        QTRY_VERIFY_WITH_TIMEOUT(Hands::tryFind("unreached"), patience);
        QCOMPARE(Hands::rowsOf("unreached"), QStringList("Fire, on Button · Clicked → Raise Hit | Main"));
        const auto count = [](editor::Tone tone) {
            return std::ranges::count(Hands::find<editor::Canvas>("graph").diagram.wires, tone,
                                      &editor::DiagramWire::tone);
        };
        QTRY_COMPARE(count(editor::Tone::Warning), 1);
        QCOMPARE(count(editor::Tone::Good), 1);
        studio.clickRow("unreached", "Fire");
        QCOMPARE(studio.document().selection(), (std::vector<Address>{{"main", "raise"}}));
        studio.click("coverage");
        QTRY_COMPARE(count(editor::Tone::Warning), 0);
    }

    void aWarningIsSilencedFromProblems()
    {
        Files files = smallGame();
        files["Cave.scene.json"] = withObjects("cave", object("bat", hears("ping", says("squeak"))));
        Studio studio(files);
        const auto before = studio.snapshot();
        studio.clickTab("Problems");
        studio.clickRow("problems", "Ping has listeners");
        QCOMPARE(Hands::textOf("fix 1>one"), "The game's code raises it");
        studio.click("fix 1>one");
        QTRY_COMPARE(Hands::rowsOf("problems"), QStringList());
        QVERIFY(studio.undoesInOneGoTo(before));
    }
};

CUEWIRE_TEST(ScenarioTasksTest)

} // namespace cuewire::test

#include "ScenarioTasksTest.moc"

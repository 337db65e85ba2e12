#include "Linked.h"
#include "cuewire/components/BuiltIns.h"
#include "cuewire/report/Silence.h"
#include "support/Samples.h"
#include "support/Snippets.h"
#include "support/TestRunner.h"

#include <QTest>

namespace cuewire::test {
namespace {

using Status = live::EditorEnd::Status;

std::string addingOnPing(const char* amount)
{
    return object("a", hears("ping", calls("add", "a-count", "add", amount)));
}

/// Its event property adds a listener and a link to the rows, where its type is known.
struct Siren {
    std::int64_t volume = 3;
    EventField<> soundsOn;
    void sound() { ++volume; }
};

} // namespace

class AttachedGameTest : public QObject {
    Q_OBJECT

private slots:
    void playsAsEverWithNoEditor()
    {
        Linked game(assetsWith(addingOnPing("1")));
        QCOMPARE(game.link->advance(0.05), 3);
        game.world.raise("ping");
        QCOMPARE(game.count("a"), 1);
        QVERIFY(!game.link->isAttached() && !game.link->isPaused() && game.troubles.empty());
    }

    void theManualsSnippetRuns()
    {
        const MeetingPlace place;
        World world(assetsWith(object("a")), builtIns());
        const double elapsedSeconds = 0.05;

        LiveLink link(world);
        world.loadScene();
        link.advance(elapsedSeconds);

        QCOMPARE(world.frame(), 3U);
        QCOMPARE(snippetsMissing("docs/live-link.md", {"tests/link"}), QStringList());
    }

    void showsTheSameTraceAsTheGamesOwn_data()
    {
        QTest::addColumn<QString>("sample");
        const std::filesystem::path root = CUEWIRE_SOURCE_DIR;
        for (const char* place : {"assets/samples", "tests/cases"}) {
            for (const auto& file : std::filesystem::recursive_directory_iterator(root / place)) {
                const auto folder = QString::fromStdString(file.path().parent_path().lexically_relative(root).string());
                // Those make a million records.
                if (file.path().filename() == projectFileName && !folder.contains("runaway"))
                    QTest::newRow(qPrintable(folder)) << folder;
            }
        }
    }

    void showsTheSameTraceAsTheGamesOwn()
    {
        QFETCH(QString, sample);
        const Project project = projectAt(sample.toStdString());
        TraceLog own;
        Linked game(project.assets(), builtIns(),
                    {.onTrace = [&](TraceBatch& batch) { own.add(batch); }, .tracing = true});
        game.play(20);
        game.attach(projectAt(sample.toStdString()).assets());
        QCOMPARE(game.editor->filesSent(), 0U);
        for (const AssetPtr& event : project.assets().ofKind({Kind::Event})) {
            game.editor->send(RaiseRequest{event->id(), {}});
            game.editor->send(KeyInput{"Space", game.world.frame() % 2 == 0});
            game.play(15);
        }
        QCOMPARE(game.editor->failure(), "");
        QCOMPARE(game.shown.log.end(), own.end());
        QVERIFY(own.end() > game.shown.log.first() || project.assets().ofKind({Kind::Event}).empty());
        QVERIFY(own.asJsonLines().ends_with(game.shown.log.asJsonLines()));

        game.editor->send(Control::Pause);
        game.play();
        const Snapshot& last = game.shown.history.snapshots().back();
        QCOMPARE(last.frame, game.world.frame());
        QVERIFY(*last.variables == game.world.inspector().variables());
        const auto isSame = [](const Figure& a, const Figure& b) {
            return a.name == b.name && a.pose.position == b.pose.position && a.marks.size() == b.marks.size();
        };
        QVERIFY(std::ranges::equal(*last.picture, game.world.picture(), isSame));
    }

    void anEditedDeclarationReachesTheGame()
    {
        const auto declaring = [](const char* method) {
            const std::string types =
                fmt::format("'types': [{{'id': 'horn', 'name': 'Horn', 'methods': [{{'name': '{}'}}]}}]", method);
            return assetsWith(object("a", hears("ping", calls("it", "horn", method)), {}, component("horn", "Horn")),
                              {{"Game.components.json", asset("types", types)}});
        };
        Linked game(declaring("toot"));
        game.attach(declaring("toot"));
        game.world.raise("ping");
        game.editor->send(RewireRequest{declaring("blare")});
        game.editor->send(RaiseRequest{"ping", {}});
        game.play();
        QCOMPARE(game.words(), "Ping | a · Horn · Toot | Ping | a · Horn · Blare");
    }

    void carriesEveryKindOfValue()
    {
        Linked game(assetsWith(object("a")));
        game.attach(game.world.assets());
        const Struct inner{{{"who", game.world.find("a")}, {"text", std::string("é\0\n", 4)}}};
        for (const Value& value :
             {Value(true), Value(INT64_MIN), Value(INT64_MAX), Value(-0.1), Value(Vector2{1, 1e300}),
              Value(Vector3{1, 2, 3}), Value(Color{0.1, 0.2, 0.3, 0.4}), Value(Struct{{{"inner", inner}}})}) {
            game.world.raise("anything", value);
            game.play();
            QVERIFY(game.shown.tally.eventCountOf("anything").lastRaise.values[0] == value);
        }
    }

    void raisesSetsAndRewiresBeforeTheNextFrame()
    {
        Linked game(assetsWith(addingOnPing("1")));
        game.attach(assetsWith(addingOnPing("1")));
        game.editor->send(RaiseRequest{"ping", {}});
        game.editor->send(RewireRequest{assetsWith(addingOnPing("10"))});
        game.editor->send(RaiseRequest{"ping", {}});
        game.editor->send(SetRequest{"health", 4});
        game.editor->send(RaiseRequest{"nothing", {}});
        game.play();
        QCOMPARE(game.count("a"), 11);
        QCOMPARE(game.world.valueOf("health"), Value(std::int64_t{4}));
        QCOMPARE(game.words(), "Ping | a · Counter · Add (1) | Ping | a · Counter · Add (10) | Health (4)");
        QCOMPARE(game.shown.tally.countOf({"main", "add"})->invoked, 2U);
        QCOMPARE(game.shown.rest.refusals.size(), 1U);
    }

    void aGameWithOtherFilesTakesTheEditorsAndKeepsItsOwn()
    {
        Linked game(assetsWith(addingOnPing("1"), {{"Extra.event.json", asset("extra", "'type': 'GameEvent'")}}));
        const Files added{{"New.event.json", asset("new", "'type': 'GameEvent'")}};
        game.attach(assetsWith(object("b", hears("new", says("hello"))) + addingOnPing("5"), added));
        QCOMPARE(game.editor->filesSent(), 2U);
        game.world.raise("ping");
        game.world.raise("new");
        game.editor->send(RewireRequest{assetsWith(addingOnPing("5"))});
        game.play();
        game.world.raise("extra");
        game.play();
        QCOMPARE(game.words(), "Ping | a · Counter · Add (5) | New | b · Logger · Log (“.”) | . | Extra");
        QVERIFY(!game.world.assets().find("new"));
    }

    void rowsMeanTheSameWithTypesThatOnlyTheGameKnows()
    {
        Registry registry = builtInComponents();
        registry.add<Siren>("Siren").property<&Siren::volume>("volume").hears<&Siren::soundsOn, &Siren::sound>(
            "soundsOn", "sound");
        const std::string objects =
            object("first", {}, {}, component("siren", "Siren", "'properties': {'soundsOn': 'ping'}")) +
            addingOnPing("2");
        Linked game(assetsWith(objects), registry);
        game.attach(assetsWith(objects));
        game.editor->send(Control::Pause);
        game.editor->send(RaiseRequest{"ping", {}});
        game.play();
        QCOMPARE(game.words(), "Ping | first · Siren · Sound | a · Counter · Add (2)");
        QCOMPARE(*game.shown.history.snapshots().back().property({"main", "siren"}, "volume"), Value(std::int64_t{4}));
    }

    void joinsARunThatHasSpawnedDestroyedAndBeenRewired()
    {
        const Files prefab{{"Orb.prefab.json", withObjects("orb", object("ball", hears("ping", says("glow"))))}};
        const Assets edited = assetsWith(object("z") + object("a", hears("pong", says("it"))), prefab);
        Linked game(assetsWith(object("a"), prefab));
        const ObjectRef gone = game.world.spawn("orb");
        const ObjectRef kept = game.world.spawn("orb");
        game.world.destroy(gone);
        game.world.rewire(edited);
        game.world.destroy(game.world.spawn("orb"));
        game.world.raise("pong");
        game.play(7);

        game.attach(edited);
        game.world.raise("touched", gone);
        game.world.raise("touched", kept);
        game.world.raise("touched", game.world.find("a"));
        game.world.spawn("orb");
        game.world.raise("ping");
        game.editor->send(LinkQuestion{{"main", "it"}});
        game.play();
        QCOMPARE(game.words().section(" | ", 0, 2), "Touched (a destroyed object) | Touched (ball) | Touched (a)");
        QCOMPARE(game.shown.tally.countOf({"orb", "glow"})->invoked, 2U);
        QCOMPARE(game.shown.log.legend()
                     .wordsFor(game.shown.log.at(game.shown.log.end() - 3).record(),
                               game.shown.log.at(game.shown.log.end() - 3).values())
                     .remark,
                 "logged by ball");
        const WiringPtr scene = compile(edited.find("main"), edited, builtIns().catalog());
        QCOMPARE(
            explainSilence({*scene,
                            scene->find("it").row,
                            game.shown.rest.answers.at(0).second,
                            game.shown.tally,
                            game.shown.log.legend(),
                            {}})
                .sentence,
            "Pong has not been raised since the editor attached in frame 7, and nothing in the project raises it.");
    }

    void listsListenersInCodeAndLeavesTheirOrder()
    {
        Linked game(assetsWith(addingOnPing("1")));
        std::int64_t seen = 0;
        const auto ping = game.world.event("ping");
        ping.registerListener([&] { seen = game.count("a"); }, {.name = "Camera"});
        ping.registerListener([] {}, {.priority = 5, .name = "Music"}).setEnabled(false);
        const Assets same = assetsWith(addingOnPing("1"));
        game.attach(same);
        game.editor->send(RewireRequest{same});
        game.editor->send(Control::Pause);
        game.editor->send(RaiseRequest{"ping", {}});
        game.play();
        QCOMPARE(seen, 1);
        QCOMPARE(game.words(), "Ping | a · Counter · Add (1) | Camera");
        const std::vector<CodeListenerState> expected{{"ping", "Music", 5, 1, 0, 0}, {"ping", "Camera", 0, 1, 1, 1}};
        QVERIFY(game.shown.rest.codeListeners == expected);
    }

    void theGamesOwnSinkStillGetsOnlyItsMessagesAtOnce()
    {
        std::vector<std::string> got;
        const auto onTrace = [&](TraceBatch& batch) {
            for (const Record& record : batch.records)
                got.push_back(toText(batch.valuesOf(record)[0]));
        };
        Linked game(assetsWith(object("a", hears("ping", says("it", "'hello'")))), builtIns(), {.onTrace = onTrace});
        game.attach(game.world.assets());
        game.world.raise("ping");
        QCOMPARE(got, std::vector<std::string>{"hello"});
    }

    void pausesWithoutBlockingAndStepsOneFrame()
    {
        Linked game(assetsWith(object("a")));
        game.attach(game.world.assets());
        game.editor->send(Control::Pause);
        QCOMPARE(game.play(5), 0);
        QVERIFY(game.link->isPaused());
        game.editor->send(Control::StepFrame);
        QCOMPARE(game.play(5), 1);
        QCOMPARE(game.shown.rest.state.controls, 2U);
        game.editor.reset();
        QCOMPARE(game.play(5), 5);
        QVERIFY(!game.link->isAttached() && game.troubles.empty());
    }

    void stopsAtABreakpointAndDoesNotRushAfterIt()
    {
        const Assets assets = assetsWith(
            object("a", hears("ping", calls("one", "a-count", "add", "1") + calls("two", "a-count", "add", "10"))));
        Linked game(assets);
        game.attach(assets, {{{"main", "one"}, {}}});
        std::vector<std::pair<Id, std::int64_t>> stops;
        game.atStop = [&] {
            game.pollEditor();
            const RunState& state = game.shown.rest.state;
            if (!state.halt || state.controls != stops.size())
                return;
            stops.emplace_back(state.halt->address.entry, game.count("a"));
            game.editor->send(stops.size() == 1 ? Control::StepLink : Control::Continue);
        };
        game.world.raise("ping");
        QVERIFY((stops == std::vector<std::pair<Id, std::int64_t>>{{"one", 0}, {"two", 1}}));
        QCOMPARE(game.count("a"), 11);
        QCOMPARE(game.link->advance(30), 1);
        QCOMPARE(game.link->advance(30), 15);
    }

    void theHistoryFollowsAGameBackToAnEarlierFrame()
    {
        History history;
        for (const std::uint32_t frame : {1U, 5U, 9U, 3U, 4U})
            history.add({frame});
        QVERIFY(std::ranges::equal(history.snapshots(), std::array{1U, 3U, 4U}, {}, &Snapshot::frame));
    }

    void tellsTheEditorThatItQuit()
    {
        Linked game(assetsWith(object("a")));
        game.attach(game.world.assets());
        game.world.raise("ping");
        game.link.reset();
        game.pollEditor();
        QCOMPARE(game.editor->status(), Status::Quit);
        QCOMPARE(game.words(), "Ping");
    }
};

CUEWIRE_TEST(AttachedGameTest)

} // namespace cuewire::test

#include "AttachedGameTest.moc"

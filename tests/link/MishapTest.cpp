#include "Linked.h"
#include "cuewire/report/TraceTree.h"
#include "support/Property.h"
#include "support/Samples.h"
#include "support/TestRunner.h"

#include <QTest>

namespace cuewire::test {
namespace {

namespace fs = std::filesystem;
using Ending = live::EditorEnd::Status;

Assets twoSteps()
{
    return assetsWith(
        object("a", hears("ping", calls("one", "a-count", "add", "1") + calls("two", "a-count", "add", "10"))));
}

std::string headerFor(std::uint32_t size)
{
    std::string header;
    for (const std::uint32_t word : {size, ~size}) {
        for (unsigned shift = 0; shift < 32; shift += 8)
            header += static_cast<char>(word >> shift);
    }
    return header;
}

std::string framed(const std::string& body)
{
    return headerFor(static_cast<std::uint32_t>(body.size())) + body;
}

/// A first report with a little of everything, as a game sends it to an editor that has none of its files.
std::string firstReportBytes()
{
    const std::string ifLarge = "'if': [{'left': {'from': 'payload'}, 'op': '>', 'right': 5}]";
    const std::string machine = asset(
        "guard",
        "'states': [{'id': 'idle', 'transitions': [{'id': 'go', 'event': 'hit', 'target': 'run'}]}, {'id': 'run'}]");
    const std::string links =
        says("it", payload) + says("big", payload, ifLarge) + raises("tell", "ping", "'to': {'object': 'self'}");
    const std::string objects =
        object("a", hears("hit", links), {}, component("brain", "StateMachine", "'properties': {'machine': 'guard'}"));
    Report report;
    World world(assetsWith(objects, {{"Guard.machine.json", machine}}), builtIns(),
                {.onTrace = [&](TraceBatch& batch) { appendBatch(report.trace, batch); }, .tracing = true});
    report.census = world.inspector().census();
    world.loadScene();
    world.raise("hit", 1);
    world.flushTrace();
    report.snapshots.push_back(
        {.instances = std::make_shared<std::vector<InstanceState>>(world.inspector().instances())});
    live::SenderMemory memory;
    memory.world = &world;
    std::string bytes;
    live::encodeMessage(report, memory, bytes);
    return bytes;
}

/// The number of bytes that its trace makes as JSON, or nothing if it is refused.
std::optional<std::size_t> show(std::string_view bytes)
{
    try {
        live::ReceiverMemory memory;
        live::Message message = live::decodeMessage(bytes, memory);
        Shown shown;
        if (auto* report = std::get_if<Report>(&message)) {
            live::ReportCheck().pass(*report);
            shown.take(std::move(*report));
        }
        return shown.log.asJsonLines().size();
    } catch (const live::Broken&) {
        return std::nullopt;
    }
}

} // namespace

class MishapTest : public QObject {
    Q_OBJECT

private slots:
    void theSocketIsThisUsersAlone()
    {
        const MeetingPlace place;
        fs::path path;
        {
            const auto doorway = live::Doorway::open("game");
            path = doorway->path();
            QCOMPARE(fs::status(path).permissions(), fs::perms::owner_read | fs::perms::owner_write);
            QCOMPARE(fs::status(path.parent_path()).permissions(), fs::perms::owner_all);
            QCOMPARE(live::Doorway::open("game").error().reason, "Another editor is already waiting for this game.");
            QVERIFY(!live::Doorway::open("sub/game"));
            // A second name for the socket outlasts its listener, as the first does after a crash.
            fs::create_hard_link(path, path.parent_path() / "stale");
        }
        QVERIFY(!fs::exists(path));
        QVERIFY(!*live::Socket::connect("stale"));
        QVERIFY(live::Doorway::open("stale"));

        fs::permissions(path.parent_path(), fs::perms::others_exec, fs::perm_options::add);
        QVERIFY(live::Doorway::open("game").error().reason.find("only you can open") != std::string::npos);
        QVERIFY(!live::Socket::connect("game"));
    }

    void aBreakpointResumesWhenTheEditorGoes()
    {
        Linked game(twoSteps());
        game.attach(twoSteps(), {{{"main", "one"}, {}}});
        game.atStop = [&] { game.editor.reset(); };
        game.world.raise("ping");
        QVERIFY(!game.editor);
        QCOMPARE(game.count("a"), 11);
        QCOMPARE(game.play(3), 3);

        game.attach(twoSteps());
        game.world.raise("ping");
        game.play();
        QCOMPARE(game.shown.tally.countOf({"main", "two"})->invoked, 1U);
    }

    void aBreakpointResumesWhenTheEditorHangs()
    {
        Linked game(twoSteps());
        game.options.patience = std::chrono::milliseconds(800);
        game.attach(twoSteps(), {{{"main", "two"}, {}}});
        game.world.raise("ping");
        QCOMPARE(game.count("a"), 11);
        QCOMPARE(game.play(), 1);
        QCOMPARE(game.troubles.at(0), "The editor stopped answering, so the game went on without it.");
        QCOMPARE(game.editor->failure(), game.troubles.at(0));
    }

    void keysThatAnEditorHeldAreReleasedWhenItGoes()
    {
        Linked game(twoSteps());
        game.attach(twoSteps());
        game.editor->send(KeyInput{"Left", true});
        game.play();
        QVERIFY(game.world.isKeyDown("Left"));
        game.editor.reset();
        game.play(2);
        QVERIFY(!game.world.isKeyDown("Left"));
    }

    void anEditorThatFallsBehindIsLetGo()
    {
        Linked game(twoSteps());
        game.attach(twoSteps());
        const std::string megabyte(std::size_t{1} << 20U, 'x');
        int frames = 0;
        for (; game.link->isAttached() && frames < 200; ++frames) {
            game.world.raise("word", megabyte);
            QCOMPARE(game.link->advance(game.world.stepSeconds()), 1);
        }
        QVERIFY(frames > 60 && frames < 70);
        game.link->advance(0);
        QCOMPARE(game.troubles.at(0), "The editor has fallen more than 64 MB behind.");
    }

    void aStalledGameIsKeptAndGetsTheLastEdit()
    {
        Linked game(twoSteps());
        game.attach(twoSteps());
        for (int i = 0; i < 1200; ++i)
            game.editor->send(RaiseRequest{"pong", {}});
        game.editor->send(RewireRequest{assetsWith(object("b"))});
        QVERIFY(QTest::qWaitFor([&] { return game.pollEditor(), game.editor->status() == Ending::Stalled; }, 20'000));
        QCOMPARE(game.shown.rest.refusals,
                 std::vector<std::string>{"The game is not answering, so that was not sent."});
        QVERIFY(game.until([&] { return game.world.find("b") && game.shown.tally.timesRaised("pong") == 1000; }));
        QCOMPARE(game.editor->status(), Ending::Attached);
    }

    void aGameOfAnotherProjectIsLeftAlone()
    {
        Linked game(twoSteps());
        game.attach(sampleProject("Pong").assets());
        QVERIFY(game.editor->failure().starts_with("The game runs another project"));
        QVERIFY(game.until([&] { return !game.troubles.empty(); }));
        QVERIFY(!game.world.assets().at("Scenes/Court.scene.json"));
    }

    void eitherEndSaysWhatIsWrongWithTheBytes_data()
    {
        QTest::addColumn<bool>("greets");
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, bool greets, const std::string& bytes, const char* expected) {
            QTest::newRow(name) << greets << QByteArray::fromStdString(bytes) << expected;
        };
        row("text", false, "Hello, is anybody there?", "bytes that are no message");
        row("version", false, framed("Cuewire 0.0.7 (link 0)"), " has Cuewire 0.0.7 (link 0)");
        row("no greeting", false, framed("x"), "no greeting");
        row("too large", true, headerFor(200U << 20U), "more than 128 MB");
        row("unknown message", true, framed({"\0\x63", 2}), "out of range");
        row("cut short", true, framed({"\0\x04", 2}), "cut short");
        row("out of turn", true, framed({"\0\x03\x02\x00", 4}), "out of turn");
    }

    void eitherEndSaysWhatIsWrongWithTheBytes()
    {
        QFETCH(bool, greets);
        QFETCH(QByteArray, bytes);
        QFETCH(QString, expected);
        // What the other end sent first is a greeting that it accepts.
        const auto answer = [&](const live::Socket& socket) {
            std::string heard(100, '\0');
            socket.read(heard.data(), heard.size());
            socket.write((greets ? heard.substr(0, 8 + heard[0]) : "") + bytes.toStdString());
        };

        Linked game(twoSteps());
        const std::string name = live::linkNameFor(game.world.assets());
        const auto doorway = live::Doorway::open(name);
        game.link.emplace(game.world, game.options);
        const auto falseEditor = doorway->accept();
        answer(*falseEditor);
        QCOMPARE(game.play(2), 2);
        QVERIFY2(QString::fromStdString(game.troubles.at(0)).contains(expected), game.troubles[0].c_str());
        game.link.reset();

        const auto second = live::Doorway::open("second");
        const auto falseGame = live::Socket::connect("second");
        live::EditorEnd editor(*second->accept(), {twoSteps(), {}});
        answer(**falseGame);
        editor.poll();
        QCOMPARE(editor.status(), Ending::Failed);
        QVERIFY2(QString::fromStdString(editor.failure()).contains(expected), editor.failure().c_str());
    }

    void aDamagedReportIsRefusedOrCanBeShown()
    {
        const std::string sound = firstReportBytes();
        QVERIFY(show(sound).value_or(0) > 500);
        int refused = 0;
        int shown = 0;
        const auto judge = [&](std::size_t place, char byte) {
            std::string damaged = sound;
            damaged[place] = byte;
            ++(show(damaged) ? shown : refused);
        };
        // The records come first, and the values of the snapshot last.
        for (std::size_t place = 0; place < 250; ++place) {
            judge(place, static_cast<char>(sound[place] + 1));
            judge(place, '\0');
        }
        QVERIFY(holdsForRandomCases(150, [&](Dice& dice) {
            judge(sound.size() - 1 - dice.below(sound.size()), static_cast<char>(dice.roll()));
            return show(sound.substr(0, dice.below(sound.size()))) ? "a report that is cut short was taken" : "";
        }));
        QVERIFY(refused > 50 && shown > 50);
    }
};

CUEWIRE_TEST(MishapTest)

} // namespace cuewire::test

#include "MishapTest.moc"

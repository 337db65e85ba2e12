#include "Studio.h"

#include "editor/canvas/Canvas.h"
#include "editor/run/GameLink.h"
#include "editor/ui/Notices.h"

#include <QStandardPaths>

#include <csignal>

namespace cuewire::test {
namespace {

constexpr int gamePatience = 20'000;
const QString gameProgram = CUEWIRE_BIN_DIR "/linked-game";

editor::GameLink& linkIn(const Studio& studio)
{
    return *studio.window().findChild<editor::GameLink*>();
}

void chooseForGame(Studio& studio, const QString& command)
{
    studio.click("game");
    studio.chooseInMenu(command);
}

void startWith(Studio& studio, const QString& command)
{
    Hands::whenDialogShows([&] { studio.enterIn("command", command); });
    chooseForGame(studio, "Start Game");
    Hands::activate(studio.window());
}

QString outputOfStartedGame()
{
    const QDir cache(QStandardPaths::writableLocation(QStandardPaths::CacheLocation));
    const QString newest = cache.entryList({"project-*"}, QDir::Dirs, QDir::Time).value(0);
    QFile file(cache.filePath(newest + "/game-output.txt"));
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QString();
}

} // namespace

/// The real editor, and a real game in a process of its own.
class LiveLinkTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void startsRewiresAndOutlivesAGame()
    {
        Studio studio(smallGame());
        const QByteArray settings = studio.fileOnDisk("cuewire.json");
        startWith(studio, '"' + gameProgram + "\" .");
        QTRY_COMPARE_WITH_TIMEOUT(Hands::textOf("game"), "Attached", gamePatience);
        QTRY_VERIFY(studio.session().frame() > 2);
        studio.session().raise("hit", 3);
        QTRY_COMPARE(Hands::rowsOf("trace").filter("Sparks (3)").size(), 1);
        const editor::Diagram& graph = Hands::find<editor::Canvas>("graph").diagram;
        QTRY_COMPARE(graph.nodes.back().title, "Game code");
        QCOMPARE(graph.nodes.back().rows.at(0).text, "Sparks");
        QTRY_COMPARE(graph.wires.back().badge, "1");
        studio.clickRow("assets", "Hit");
        QCOMPARE(Hands::textOf("code-listener 1"), "Sparks");

        studio.drag(Hands::rowAt("assets", "Hit"), Hands::rowAt("hierarchy", "Box"));
        studio.pick("Logger · Log (payload)");
        studio.session().raise("hit", 4711);
        QTRY_COMPARE(outputOfStartedGame(), "4711\n");
        QTRY_COMPARE(Hands::rowsOf("trace").filter("Box · Logger · Log (4711)").size(), 1);

        // The edit is not saved, and still reaches the next game.
        const qint64 first = linkIn(studio).processId();
        studio.press(QKeySequence("Ctrl+R"));
        QTRY_COMPARE_WITH_TIMEOUT(Hands::textOf("game"), "Attached", gamePatience);
        const auto game = static_cast<pid_t>(linkIn(studio).processId());
        QVERIFY(game > 0 && game != first);
        studio.session().toggleBreakpoint({"main", "add"});
        studio.session().raise("hit", 5);
        QTRY_COMPARE(studio.session().stoppedAt(), Address("main", "add"));
        studio.press(Qt::Key_F8);
        QTRY_COMPARE(outputOfStartedGame(), "5\n");

        kill(game, SIGKILL);
        QTRY_COMPARE(studio.window().toast().message(), "The game crashed, or was killed. It last said: 5");
        QCOMPARE(Hands::textOf("game"), "Game gone");
        QVERIFY(!studio.session().isPlaying());
        QCOMPARE(Hands::rowsOf("trace").filter("Box · Logger · Log (5)").size(), 1);
        QVERIFY(studio.window().isWindowModified());
        QCOMPARE(studio.fileOnDisk("cuewire.json"), settings);
    }

    void rewiresTheSdlSampleAndOutlivesIt()
    {
        Studio studio;
        std::filesystem::copy(CUEWIRE_SOURCE_DIR "/assets/samples/Fireflies", studio.folder().toStdString(),
                              std::filesystem::copy_options::recursive);
        studio.editor().open(studio.folder());
        studio.awaitWorkspace();
        qputenv("SDL_VIDEODRIVER", "dummy");
        qputenv("SDL_AUDIODRIVER", "dummy");
        startWith(studio, "\"" CUEWIRE_BIN_DIR "/fireflies\" . --link");
        QTRY_COMPARE_WITH_TIMEOUT(Hands::textOf("game"), "Attached", gamePatience);
        QTRY_VERIFY_WITH_TIMEOUT(studio.session().frame() > 2, gamePatience);
        const Data worthThree = Data().with("struct", Data::map({{"place", Data::list({0, 0})}, {"points", 3}}));
        studio.session().raise("scored", worthThree);
        QTRY_VERIFY_WITH_TIMEOUT(outputOfStartedGame().endsWith("Score 3\n"), gamePatience);

        studio.document().change("Reward", [](Draft& draft) {
            draft.set({"meadow", "add-points"}, Key::Args, Data::list({1000}));
        });
        const std::uint32_t edited = studio.session().frame();
        QTRY_VERIFY_WITH_TIMEOUT(studio.session().frame() > edited + 10, gamePatience);
        studio.session().raise("scored", worthThree);
        QTRY_VERIFY_WITH_TIMEOUT(outputOfStartedGame().endsWith("Score 1003\n"), gamePatience);

        const auto game = static_cast<pid_t>(linkIn(studio).processId());
        QVERIFY(game > 0);
        kill(game, SIGKILL);
        QTRY_COMPARE(Hands::textOf("game"), "Game gone");
        QVERIFY(studio.document().hasUnsavedWork());
    }

    void attachesInMidRunAndLetsTheGamePlayOn()
    {
        Studio studio(smallGame());
        QProcess game;
        game.start(gameProgram, {studio.folder()});
        QVERIFY(game.waitForStarted());
        const auto id = static_cast<pid_t>(game.processId());
        chooseForGame(studio, "Wait for Game");
        QTRY_COMPARE_WITH_TIMEOUT(Hands::textOf("game"), "Attached", gamePatience);

        kill(id, SIGSTOP);
        studio.session().toggleBreakpoint({"hit"});
        studio.session().raise("hit", 2);
        QTRY_COMPARE_WITH_TIMEOUT(Hands::textOf("game"), "Stalled", gamePatience);
        kill(id, SIGCONT);
        QTRY_COMPARE(studio.session().stoppedAt(), Address("hit"));
        QCOMPARE(Hands::textOf("game"), "Attached");
        const std::uint32_t stoppedIn = studio.session().frame();

        studio.click("play");
        QTRY_COMPARE(Hands::textOf("game"), "Game");
        chooseForGame(studio, "Wait for Game");
        QTRY_COMPARE_WITH_TIMEOUT(Hands::textOf("game"), "Attached", gamePatience);
        QVERIFY(studio.session().tally().joinedAt() > stoppedIn);
        QCOMPARE(*studio.session().shown().property({"main", "counter"}, "value"), Value(std::int64_t{2}));

        game.kill();
        QVERIFY(game.waitForFinished());
        QTRY_COMPARE(Hands::textOf("game"), "Gone, waiting…");
    }

    void saysWhyAGameDidNotStart()
    {
        Studio studio(smallGame());
        startWith(studio, "./no-such-game");
        QTRY_VERIFY(studio.window().toast().message().startsWith("The game could not be started from "));
        QCOMPARE(Hands::textOf("game"), "Game gone");

        Hands::whenDialogShows([&] { studio.enterIn("command", "\"" CUEWIRE_BIN_DIR "/cuewire\" --version"); });
        chooseForGame(studio, "How to Start the Game…");
        Hands::activate(studio.window());
        studio.press(QKeySequence("Ctrl+F5"));
        QTRY_VERIFY(studio.window().toast().message().startsWith("The game ended without attaching."));
    }
};

CUEWIRE_TEST(LiveLinkTest)

} // namespace cuewire::test

#include "LiveLinkTest.moc"

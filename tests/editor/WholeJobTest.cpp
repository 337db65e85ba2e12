#include "Studio.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

namespace cuewire::test {

class WholeJobTest : public QObject {
    Q_OBJECT

    static void createEvent(Studio& studio, const QString& type, const QString& name)
    {
        studio.click("create");
        studio.chooseInMenu(type);
        studio.enter(name);
    }

    static void addObject(Studio& studio, const QString& preset)
    {
        studio.click("add-object");
        studio.chooseInMenu(preset);
    }

    static void makeKeysRaise(Studio& studio, const QString& event)
    {
        studio.click("add-response:*");
        studio.pick("Raise an event");
        studio.pick(event);
    }

    /// Each invoked link as "response(args)".
    static QStringList invokedIn(const QByteArray& trace)
    {
        QStringList invoked;
        for (const QByteArray& line : trace.split('\n')) {
            const QJsonObject record = QJsonDocument::fromJson(line).object();
            if (record["kind"] == "invoke")
                invoked << record["response"].toString() +
                               QJsonDocument(record["args"].toArray()).toJson(QJsonDocument::Compact);
        }
        return invoked;
    }

    /// Presses a key in the real player's window, and saves its trace.
    static QByteArray traceOfPlayer(const QString& project, const QString& tracePath)
    {
        const auto xdotool = [](const QStringList& arguments) { return QProcess::execute("xdotool", arguments) == 0; };
        const auto inWindow = [&](const QString& title, const QStringList& arguments) {
            return xdotool(QStringList{"search", "--sync", "--onlyvisible", "--name", title, "windowfocus", "--sync",
                                       "sleep", "0.5"}) &&
                   xdotool(arguments);
        };
        QProcess player;
        player.start(CUEWIRE_BIN_DIR "/cuewire-player", {project});
        const bool driven = inWindow("Cuewire Player", {"key", "a", "sleep", "0.5", "key", "ctrl+s"}) &&
                            inWindow("Save Trace", {"key", "ctrl+a", "type", tracePath}) && xdotool({"key", "Return"});
        QFile trace(tracePath);
        const bool saved =
            driven && QTest::qWaitFor([&] { return trace.exists(); }, 10'000) && trace.open(QIODevice::ReadOnly);
        player.kill();
        player.waitForFinished();
        return saved ? trace.readAll() : QByteArray();
    }

private Q_SLOTS:
    void fromAnEmptyProjectToThePlayer()
    {
        Studio studio;
        Hands::whenDialogShows([&] { studio.enterIn("place", studio.folder()); });
        studio.click("new");
        studio.awaitWorkspace();
        const QString project = studio.folder() + "/My Game";

        createEvent(studio, "GameEvent", "Started");
        createEvent(studio, "IntGameEvent", "Scored");
        addObject(studio, "Label");
        studio.drag(Hands::rowAt("assets", "Scored"), Hands::rowAt("hierarchy", "Label"));
        studio.pick("Label · Show (payload)");
        studio.drag(Hands::rowAt("assets", "Started"), Hands::rowAt("hierarchy", "Label"));
        studio.pick("Logger · Log…");
        studio.enterIn("arg:log*>text", "go");
        addObject(studio, "Key Publisher");
        makeKeysRaise(studio, "Started");
        makeKeysRaise(studio, "Scored…");
        studio.enterIn("arg:raise*>number", "42");
        studio.press(QKeySequence("Ctrl+S"));
        QVERIFY(!studio.window().isWindowModified());
        QCOMPARE(studio.problems(), QStringList());

        QProcess play;
        play.start(CUEWIRE_BIN_DIR "/cuewire",
                   {"play", project, "--raise", "Started", "--raise", "Scored=7", "--trace", "jsonl"});
        QVERIFY(play.waitForFinished());
        QCOMPARE(play.exitCode(), 0);
        QCOMPARE(invokedIn(play.readAllStandardOutput()),
                 QStringList({"Label · Logger · Log[\"go\"]", "Label · Show[7]"}));

        QCOMPARE(
            invokedIn(traceOfPlayer(project, studio.folder() + "/trace.jsonl")),
            QStringList({"Raise Started[]", "Label · Logger · Log[\"go\"]", "Raise Scored[42]", "Label · Show[42]"}));
    }
};

CUEWIRE_TEST(WholeJobTest)

} // namespace cuewire::test

#include "WholeJobTest.moc"

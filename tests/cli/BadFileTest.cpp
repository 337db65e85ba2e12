#include "Program.h"
#include "support/SceneText.h"
#include "support/Summaries.h"
#include "support/TempFolder.h"
#include "support/TestRunner.h"

#include <QTest>

namespace cuewire::test {

class BadFileTest : public QObject {
    Q_OBJECT

private slots:
    void isLocatedAndLeftAlone_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("code");
        QTest::addColumn<int>("line");
        const QByteArray conflict = "{\n<<<<<<< ours\n\"format\": 1\n=======\n>>>>>>> theirs\n}";
        QTest::newRow("unreadable") << "Bad.event.json" << QByteArray() << "unreadable" << 1;
        QTest::newRow("cut off") << "In/Bad.scene.json" << QByteArray("{\n\"format\": 1,\n\"objects\": [") << "syntax"
                                 << 3;
        QTest::newRow("merge conflict") << "Bad.prefab.json" << conflict << "syntax" << 2;
        QTest::newRow("newer format") << "Bad.event.json" << QByteArray("{\n\"format\": 2}") << "newer-format" << 2;
        QTest::newRow("binary") << "Bad.set.json" << QByteArray("\x89PNG\r\n\x1A\n") << "syntax" << 1;
        QTest::newRow("the project's own") << "cuewire.json" << conflict << "syntax" << 2;
    }

    void isLocatedAndLeftAlone()
    {
        QFETCH(QString, file);
        QFETCH(QByteArray, bytes);
        QFETCH(QString, code);
        QFETCH(int, line);
        const TempFolder project(filesWith(object("a", hears("ping", says("sound")))));
        const std::string path = file.toStdString();
        // Permissions would not stop root, but a link to nowhere stops everyone.
        if (bytes.isNull())
            std::filesystem::create_symlink("nowhere", project.path(path));
        else
            project.write(path, bytes.toStdString());
        const QString place = QString("%1:%2: error: ").arg(file).arg(line);

        const Outcome checked = runCuewire("check", project.path());
        QVERIFY2(checked.out.startsWith(place) && checked.out.endsWith('[' + code + "]\n1 error, 0 warnings.\n"),
                 qPrintable(checked.out));
        const Outcome played = runCuewire("play", project.path(), {"--raise", "Ping", "--trace", "jsonl"});
        const auto records = played.jsonLines();
        QCOMPARE(records.size(), 4);
        QVERIFY(records[0]["code"] == code.toStdString() && records[0]["file"] == path && records[0]["line"] == line);
        QCOMPARE(jsonOf(records[2]["link"]), "'sound'");
        const Outcome listed = runCuewire("links", project.path());
        QVERIFY(listed.out.contains("1 link\n"));
        const Outcome formatted = runCuewire("fmt", project.path());
        QVERIFY2(formatted.err.contains(place), qPrintable(formatted.err));
        QVERIFY(formatted.out.contains("Main.scene.json"));
        QCOMPARE(project.read(path), bytes.toStdString());
        for (const Outcome& outcome : {checked, played, listed, formatted})
            QCOMPARE(outcome.status, 1);
    }

    void aSceneThatCannotBeReadSaysWhy()
    {
        const TempFolder project(filesWith({}, {{"Main.scene.json", "{\n'format': 1,"}}));
        for (const QStringList& options : {QStringList(), QStringList{"--scene", "Main"}}) {
            const Outcome outcome = runCuewire("play", project.path(), options);
            QVERIFY2(outcome.out.contains("cut off") && outcome.out.contains("Main.scene.json:2"),
                     qPrintable(outcome.out));
            QCOMPARE(outcome.status, 1);
        }
    }

    void anEventWithErrorsIsTheProjectsFault()
    {
        const TempFolder project(filesWith({}, {{"Hit.event.json", asset("hit", "'type': 'intgameevent'")}}));
        const Outcome outcome = runCuewire("play", project.path(), {"--raise", "Hit=1"});
        QVERIFY2(outcome.err.contains("Hit.event.json has errors"), qPrintable(outcome.err));
        QCOMPARE(outcome.status, 1);
    }

    void usersTextCannotSteerTheTerminal()
    {
        const std::string text = R"('a\u001b[2J\u009b\r\nforged')";
        const TempFolder project(
            filesWith(object("a", hears("ping", says("r", text) + calls("lost", "a-log", "x\\u001b")),
                             "'name': " + text + ", " + text + ": 1"),
                      {{"E\x1B\n.event.json", asset("e", "'type': " + text)}}));
        for (const QString call :
             {"play --raise Ping", "play --trace off", "play --raise \x1B", "check", "links", "fmt"}) {
            const QStringList words = call.split(' ');
            const Outcome outcome = runCuewire(words[0], project.path(), words.mid(1));
            const QString all = outcome.out + outcome.err;
            QVERIFY2(all.contains("\\u001b"), qPrintable(all));
            QVERIFY2(!all.contains(QRegularExpression("[\\x1b\\x{9b}\\r]|\\nforged")), qPrintable(call));
        }
        const auto records = runCuewire("play", project.path(), {"--raise", "Ping", "--trace", "jsonl"}).jsonLines();
        QCOMPARE(shown(records.back()["text"].text()), "a\x1B[2J\u009B\r\nforged");
    }

    void aFileNameThatIsNotUtf8StillGivesJson()
    {
        const TempFolder project(filesWith({}, {{"T\xFCr.set.json", "{"}}));
        const Data report = runCuewire("check", project.path(), {"--json"}).json();
        QCOMPARE(report["problems"].items().size(), 1);
        QCOMPARE(shown(report["problems"].items()[0]["file"].text()), "T\uFFFDr.set.json");
    }
};

CUEWIRE_TEST(BadFileTest)

} // namespace cuewire::test

#include "BadFileTest.moc"

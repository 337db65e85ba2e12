#include "Program.h"
#include "support/TempFolder.h"
#include "support/TestRunner.h"

#include <QTest>

namespace cuewire::test {

class GenerateTest : public QObject {
    Q_OBJECT

    const Files m_files{{"cuewire.json", "{'format': 1}"},
                        {"Half done.scene.json", "{"},
                        {"Hit.event.json", "{'format': 1, 'id': 'hit', 'type': 'IntGameEvent'}"}};

    static Outcome generateInto(const TempFolder& folder, std::string_view header)
    {
        return runCuewire("generate", folder.path(), {"--output", QString::fromStdString(toUtf8(folder.path(header)))});
    }

private Q_SLOTS:
    void printsTheHeader()
    {
        const TempFolder folder(m_files);
        const Outcome outcome = runCuewire("generate", folder.path(), {"--namespace", "a::b"});
        QCOMPARE(outcome.status, 0);
        QVERIFY(outcome.out.contains("namespace a::b::events {"));
        QVERIFY(outcome.out.contains("cuewire::EventHandle<std::int64_t> hit(cuewire::World& world)"));
        QCOMPARE(runCuewire("generate", folder.path(), {"--namespace", "a b"}).status, 2);
    }

    void writesOnlyWhatHasChanged()
    {
        const TempFolder folder(m_files);
        const auto header = folder.path("made/Handles.h");
        QCOMPARE(generateInto(folder, "made/Handles.h").status, 0);
        const auto earlier = last_write_time(header) - std::chrono::hours(1);
        last_write_time(header, earlier);
        QCOMPARE(generateInto(folder, "made/Handles.h").status, 0);
        QVERIFY(last_write_time(header) == earlier);

        remove(folder.path("Hit.event.json"));
        QCOMPARE(generateInto(folder, "made/Handles.h").status, 0);
        QVERIFY(folder.read("made/Handles.h").find("hit(") == std::string::npos);
    }

    void neverReplacesAnotherFile()
    {
        const TempFolder folder(m_files);
        folder.write("Game.h", "int mine;");
        const Outcome outcome = generateInto(folder, "Game.h");
        QCOMPARE(outcome.status, 1);
        QVERIFY(outcome.err.contains("is no generated header"));
        QCOMPARE(folder.read("Game.h"), "int mine;");
    }

    void refusesABrokenAsset_data()
    {
        QTest::addColumn<QString>("text");
        QTest::newRow("syntax") << "{";
        QTest::newRow("no type") << "{'format': 1, 'id': 'x'}";
        QTest::newRow("no id") << "{'format': 1, 'type': 'GameEvent'}";
        QTest::newRow("unknown type") << "{'format': 1, 'id': 'x', 'type': 'Int'}";
        QTest::newRow("same id") << "{'format': 1, 'id': 'hit', 'type': 'GameEvent'}";
        QTest::newRow("bad field") << "{'format': 1, 'id': 'x', 'type': 'StructGameEvent', 'fields': [{'name': 'a'}]}";
    }

    void refusesABrokenAsset()
    {
        QFETCH(QString, text);
        const TempFolder folder(m_files);
        folder.write("Wrong.event.json", asJson(text.toStdString()));
        const Outcome outcome = generateInto(folder, "Handles.h");
        QCOMPARE(outcome.status, 1);
        QVERIFY2(outcome.err.contains("/Wrong.event.json:1: error: "), qPrintable(outcome.err));
        QVERIFY(!exists(folder.path("Handles.h")));
    }
};

CUEWIRE_TEST(GenerateTest)

} // namespace cuewire::test

#include "GenerateTest.moc"

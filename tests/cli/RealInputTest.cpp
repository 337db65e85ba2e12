#include "Program.h"
#include "support/DeepScene.h"
#include "support/Summaries.h"
#include "support/TempFolder.h"
#include "support/TestRunner.h"

#include "cuewire/format/Reader.h"
#include "cuewire/format/Writer.h"
#include "cuewire/project/ProjectFolder.h"

#include <QStringEncoder>
#include <QTest>

namespace cuewire::test {
namespace {

QString whatEveryCommandSays(const std::filesystem::path& project)
{
    QString said;
    for (const QString call : {"check", "links --json", "graph", "play --raise Größe=1.5 --step 2 --trace jsonl"}) {
        const QStringList words = call.split(' ');
        const Outcome outcome = runCuewire(words[0], project, words.mid(1));
        said += QString::number(outcome.status) + outcome.err + outcome.out;
    }
    return said;
}

/// With two gigabytes of address space.
Outcome runCapped(const QString& command, const TempFolder& project, const QStringList& options = {})
{
    const QString program = CUEWIRE_BIN_DIR "/cuewire";
    return runProgram("sh", QStringList{"-c", R"(ulimit -v 2000000; exec "$@")", "sh", program, command,
                                        shown(toUtf8(project.path()))} +
                                options);
}

std::string repeated(std::string_view text, int times)
{
    return QByteArray(text.data(), std::ssize(text)).repeated(times).toStdString();
}

/// The scene holds `fan` to the power of `levels` copies of the object.
Files nestedCopies(int levels, int fan, const std::string& innermost)
{
    Files prefabs{{"P0.prefab.json", withObjects("p0", innermost)}};
    for (int level = 1; level <= levels; ++level) {
        std::string objects = "{'id': 'top'},";
        for (int copy = 0; copy < fan; ++copy)
            objects += instance(fmt::format("i{}", copy), fmt::format("p{}", level - 1), "'parent': 'top'");
        prefabs[fmt::format("P{}.prefab.json", level)] = withObjects(fmt::format("p{}", level), objects);
    }
    return filesWith(instance("all", fmt::format("p{}", levels)), prefabs);
}

} // namespace

class RealInputTest : public QObject {
    Q_OBJECT

private slots:
    void aProjectAsPeopleKeepItBehavesLikeACleanOne()
    {
        namespace fs = std::filesystem;
        const TempFolder clean(filesWith(
            object("door", hears("size", says("tell", payload)), "'name': 'Tür 1'"),
            {{"Café Noir/Größe.event.json", asset("size", "'type': 'FloatGameEvent', 'ignore': ['never-raised']")}}));
        QCOMPARE(runCuewire("fmt", clean.path()).status, 0);
        const QString expected = whatEveryCommandSays(clean.path());
        QVERIFY2(expected.startsWith("0No problems.") && expected.contains(R"("text":"1.5")"), qPrintable(expected));

        const auto encode = [](QStringConverter::Encoding encoding) {
            return [encoding](const QString& text) -> QByteArray {
                return QStringEncoder(encoding, QStringConverter::Flag::WriteBom)(text);
            };
        };
        const std::vector<std::function<QByteArray(QString)>> habits{
            encode(QStringConverter::Utf8), encode(QStringConverter::Utf16LE), encode(QStringConverter::Utf16BE),
            [](QString text) { return text.replace("\n", "\r\n").toUtf8(); },
            [](QString text) { return text.replace(QRegularExpression("(\n *[]}])"), ",\\1").toUtf8(); },
            // With its keys sorted.
            [](const QString& text) { return QByteArray::fromStdString(writeData(*readData(text.toStdString()))); }};
        for (const auto& habit : habits) {
            const TempFolder outer;
            const std::string root = "Mes jeux/Été 2/";
            for (const auto& [path, text] : clean.contents()) {
                outer.write(root + path, habit(shown(text)).toStdString());
                outer.write(root + pathIn(folderOf(path), "._" + std::string(fileNameOf(path))), {"\0\5\26\7", 4});
                for (const char* suffix : {".orig", "~", ".bak"})
                    outer.write(root + path + suffix, text);
            }
            fs::create_directory_symlink("..", outer.path(root + "Café Noir/Up"));
            fs::create_directory_symlink("Café Noir", outer.path(root + "Again"));
            fs::create_symlink("Hen", outer.path(root + "Egg"));
            fs::create_symlink("Egg", outer.path(root + "Hen"));
            QCOMPARE(whatEveryCommandSays(outer.path(root)).remove(QRegularExpression(R"("line":\d+)")),
                     QString(expected).remove(QRegularExpression(R"("line":\d+)")));

            QCOMPARE(runCuewire("fmt", outer.path(root)).status, 0);
            ProjectFolder folder(outer.path(root));
            const TempFolder copy;
            QVERIFY(folder.saveAs(folder.load(builtIns().catalog()), copy.path()));
            for (const auto& [path, text] : clean.contents())
                QCOMPARE(copy.read(path), text);
        }
    }

    void aHierarchyTenThousandDeep()
    {
        const TempFolder project(deepScene(10'000));
        for (const char* command : {"check", "fmt", "links", "graph"})
            QCOMPARE(runCuewire(command, project.path()).status, 0);
        const auto records = runCuewire("play", project.path(),
                                        {"--raise", "Ping", "--to", "/o0/**/Last", "--step", "1", "--trace", "jsonl"})
                                 .jsonLines();
        QCOMPARE(records.size(), 3);
        QCOMPARE(records.back()["text"].text(), "bottom");
    }

    void spawningWithoutEndIsTooLarge()
    {
        std::string counters;
        for (int number = 0; number < 2000; ++number)
            counters += component(fmt::format("c{}", number), "Counter");
        const TempFolder project(filesWith(
            object("a", {}, {},
                   component("maker", "Spawner", "'properties': {'prefab': 'fat', 'count': 10000, 'running': true}")),
            {{"Fat.prefab.json", withObjects("fat", object("top", {}, {}, counters))}}));
        const Outcome outcome = runCapped("play", project, {"--step", "1", "--trace", "off"});
        QVERIFY2(outcome.err.contains("too-large") && outcome.err.contains("8,000,000"), qPrintable(outcome.err));
        QCOMPARE(outcome.status, 1);
    }

    void aPrefabThatKeepsSpawningItselfIsTooLarge()
    {
        const std::string spawner =
            component("maker", "Spawner", "'properties': {'prefab': 'cell', 'count': 1000, 'running': true}");
        const TempFolder project(filesWith(
            instance("first", "cell"), {{"Cell.prefab.json", withObjects("cell", object("top", {}, {}, spawner))}}));
        const Outcome outcome = runCapped("play", project, {"--step", "2", "--trace", "off"});
        QVERIFY2(outcome.err.contains("too-large") && outcome.err.contains("500,000"),
                 qPrintable(outcome.err.left(500)));
        QCOMPARE(outcome.status, 1);
    }

    void aFullWorldRefusesOneSpawnForEachRaise()
    {
        const std::string splits = hears("ping", changes("split", "cell", "spawn", "[0, 0]"));
        const TempFolder project(filesWith(
            instance("first", "cell"),
            {{"Cell.prefab.json",
              withObjects("cell", "{'id': 'top', 'components': [" +
                                      component("wiring", "GameEventListener", "'listeners': [" + splits + "]") +
                                      "]}")}}));
        QStringList options{"--trace", "off"};
        // The nineteenth doubling passes the limit.
        for (int raise = 0; raise < 20; ++raise)
            options << "--raise"
                    << "ping";
        QCOMPARE(runCapped("play", project, options).err.count("too-large"), 2);
    }

    void whatWouldNotFitInMemoryIsTooLarge_data()
    {
        QTest::addColumn<QString>("cause");
        QTest::addColumn<Files>("files");
        const auto withScene = [](const std::string& keys) {
            return filesWith({}, {{"Main.scene.json", asset("main", keys)}});
        };
        QTest::newRow("nesting") << "nest more than 64" << withScene("'x': " + repeated("[", 1'000'000));
        QTest::newRow("brackets") << "8,000,000 brackets" << withScene("'x': [" + repeated("[],", 8'000'000) + "]");
        QTest::newRow("prefab entries") << "entries" << nestedCopies(2, 2000, "{'id': 'top'}");
        QTest::newRow("prefab text") << "512 MiB"
                                     << nestedCopies(2, 100, "{'id': 'top', 'note': '" + repeated("x", 500'000) + "'}");
    }

    void whatWouldNotFitInMemoryIsTooLarge()
    {
        QFETCH(QString, cause);
        QFETCH(Files, files);
        const Outcome outcome = runCapped("check", TempFolder(files));
        QVERIFY2(outcome.out.contains("[too-large]") && outcome.out.contains(cause),
                 qPrintable(outcome.err + outcome.out.left(300)));
        QCOMPARE(outcome.status, 1);
    }
};

CUEWIRE_TEST(RealInputTest)

} // namespace cuewire::test

#include "RealInputTest.moc"

#include "Importing.h"

#include "support/MemorySource.h"
#include "support/Property.h"

#include "cuewire/unity/Yaml.h"

#include <fmt/format.h>

namespace cuewire::test::unity {

using cuewire::unity::Topic;

class BadInputTest : public QObject {
    Q_OBJECT

    static UnityProject small()
    {
        return UnityProject()
            .add("Door.prefab", object(10, "Door") +
                                    relay(12, 10, "Pong", {call(local(13), "Dim", 4, "m_FloatArgument: 1")}) +
                                    component(13, 10, "Lamp"))
            .add("Main.unity", object(10, "O") + relay(12, 10, "Ping", {call(asset("Pong"), "Raise")}) +
                                   instance(1, "Door", changedCall(12, "answer", 0, local(5), "Flash"), 10) +
                                   stripped(114, 5, 1, 13));
    }

    static constexpr auto allPlayed = "12.signal.answer.0 1/12.signal.answer.0";

private slots:
    void oneDocumentNeverSpoilsTheNext()
    {
        using namespace cuewire::unity;
        const std::array<std::string_view, 9> values{
            "plain", "'open", "[1, 2", "a\n...\nmore: 1", "a\n---\nmore: 1", "|\n    a\n\n", "'a\xE2\x80\xA8z'",
            "b\xFF", "c\r"};
        const auto documentWith = [](std::string_view value) {
            return fmt::format("\n--- !u!114 &1\nMonoBehaviour:\n  m_Name: {}", value);
        };
        for (const std::string_view first : values) {
            for (const std::string_view second : values) {
                const Documents alone = readDocuments(documentWith(second), Reading::Everything);
                const Documents all = readDocuments(documentWith(first) + documentWith(second) + documentWith("last"),
                                                    Reading::Everything);
                QCOMPARE(all.all.at(1).body["m_Name"].text, alone.all.at(0).body["m_Name"].text);
                QCOMPARE(all.all.at(2).body["m_Name"].text, "last");
            }
        }
        const std::string third = documentWith("a") + documentWith("b") + documentWith("c\n  bad: x: y");
        QCOMPARE(readDocuments(third, Reading::Everything).faults,
                 std::vector<std::string>{"11: mapping values are not allowed in this context"});
    }

    void aBadFileIsNamedAndTheRestImports_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QString>("advice");
        QTest::newRow("binary") << QByteArray("\0\0\0\x9f\0\0", 6)
                                << "Asset Serialization to Force Text, and import again.\n    - Assets/Bad.prefab\n";
        QTest::newRow("LFS") << QByteArray("version https://git-lfs.github.com/spec/v1\noid sha256:0\n")
                             << "`git lfs pull`";
        QTest::newRow("merge") << QByteArray("%YAML 1.1\n<<<<<<< HEAD\n=======\n>>>>>>> other\n")
                               << "Finish the merge, and import again.\n    - Assets/Bad.prefab:2\n";
        QTest::newRow("empty") << QByteArray() << "Assets/Bad.prefab: It is not in Unity's format.";
        QTest::newRow("damaged") << QByteArray("%YAML 1.1\n--- !u!114 &1\nMonoBehaviour:\n  m_Name: A\n  x: ]\n")
                                 << "Assets/Bad.prefab:5: ";
        QTest::newRow("deep") << "%YAML 1.1\n--- !u!1 &1\nGameObject:\n  m_Name: " + QByteArray(100'000, '[')
                              << "nests more than 64 deep";
    }

    void aBadFileIsNamedAndTheRestImports()
    {
        QFETCH(QByteArray, content);
        QFETCH(QString, advice);
        UnityProject source = small()
                                  .add("Bad.prefab", "")
                                  .add("Other.unity", instance(1, "Bad") + stripped(114, 5, 1, 13) + object(10, "O") +
                                                          button(12, 10, {call(local(5), "Go")}));
        source.files["Assets/Bad.prefab"] = content.toStdString();
        const Importing result(source);
        QVERIFY2(shown(result.imported.report.text()).contains(advice), result.imported.report.text().c_str());
        QCOMPARE(result.played({"Ping"}), allPlayed);
    }

    void aMissingMetaFileBreaksNothingForCertain()
    {
        UnityProject source = small();
        source.files.erase("Assets/Pong.asset.meta");
        const Importing result(source);
        QCOMPARE(result.notes(Topic::NoMeta), "Assets/Pong.asset");
        QCOMPARE(result.imported.report.events, 2U);
        QCOMPARE(problemCodes(result.project), "unknown-method");
    }

    void filesAsPeopleSaveThemReadTheSame()
    {
        UnityProject source = small();
        for (auto& [path, text] : source.files)
            text = "\xEF\xBB\xBF" + shown(text).replace("\n", "\r\n").toStdString();
        auto meta = source.files.extract("Assets/Lamp.cs.meta");
        meta.key() = "Assets/lamp.cs.meta";
        source.files.insert(std::move(meta));
        QCOMPARE(standardLayoutOf(Importing(source).project), standardLayoutOf(Importing(small()).project));
    }

    void namesStayInsideTheProjectAndApart()
    {
        std::string assets;
        FileId id = 0;
        for (const char* name : {"../../up", "/etc/x", "C:\\x", "..", "NUL", "ping", ".hidden", "a\\tb"})
            assets += component(++id, 0, "Signal", fmt::format("m_Name: '{}'", name));
        const Importing result(UnityProject().add(
            "Many.asset", assets + component(++id, 0, "Signal", "m_Name: " + std::string(999, 'x'))));
        std::set<QString> paths;
        for (const auto& file : result.imported.files) {
            QVERIFY2(!shown(file.path).contains(QRegularExpression(R"([/\\:]|^\.|^NUL\.|.{200})")), file.path.c_str());
            QVERIFY(paths.insert(shown(file.path).toLower()).second);
        }
        QCOMPARE(std::ranges::distance(result.project.assets().ofKind({Kind::Event})), 11);
    }

    void cancellingGivesNothing()
    {
        int steps = 0;
        const MemorySource source(small().files);
        QVERIFY(cuewire::unity::importProject(source, builtIns().catalog(), [&](double) { return ++steps > 0; }));
        for (int last = 1; last <= steps; ++last) {
            int step = 0;
            QVERIFY(
                !cuewire::unity::importProject(source, builtIns().catalog(), [&](double) { return ++step < last; }));
            QCOMPARE(step, last);
        }
    }

    void anyDamageGivesAReadableProject()
    {
        const UnityProject whole = small();
        QVERIFY(holdsForRandomCases(300, [&](Dice& dice) {
            UnityProject source = whole;
            for (int cuts = dice.below(6); cuts > 0; --cuts) {
                std::string& text = std::next(source.files.begin(), dice.below(source.files.size()))->second;
                const std::string piece = text.substr(dice.below(text.size() + 1), dice.below(40));
                text.replace(dice.below(text.size() + 1), dice.below(20), piece);
            }
            const Importing result(source);
            for (const Problem& problem : result.project.problems()) {
                if (problem.code == code::syntax || problem.code == code::invalidValue ||
                    problem.code == code::duplicateId)
                    return problem.message;
            }
            return std::string();
        }));
    }
};

CUEWIRE_TEST(BadInputTest)

} // namespace cuewire::test::unity

#include "BadInputTest.moc"

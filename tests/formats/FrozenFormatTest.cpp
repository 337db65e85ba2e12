#include "support/Summaries.h"
#include "support/TestRunner.h"
#include "support/WithLua.h"

#include "cuewire/format/Reader.h"
#include "cuewire/format/Writer.h"
#include "cuewire/report/TraceJson.h"
#include "cuewire/scenario/Testing.h"

#include <QTest>

#include <fstream>

// The files under 1/ stand for what users have saved, so they never change. A new key gets a new file beside them, in
// a scene that is not played.

namespace cuewire::test {
namespace {

/// The keys that programs rely on. The readable names beside them may be reworded.
std::string withLastingKeys(const std::string& line)
{
    const Data record = *readData(line);
    JsonLine lasting;
    for (const char* key : {"seq", "frame", "kind", "cause", "event", "value", "sender", "link", "file", "object",
                            "args", "text", "machine", "state", "count", "code"}) {
        if (!record[key].isNull())
            lasting.add(key, record[key]);
    }
    return lasting.text() + '\n';
}

} // namespace

class FrozenFormatTest : public QObject {
    Q_OBJECT

    const FolderSource m_source{pathFromUtf8(CUEWIRE_SOURCE_DIR "/tests/formats/1")};
    const Project m_project{withLua().catalog(), m_source};

private slots:
    void opensWhole()
    {
        for (const std::string& path : m_source.list().files) {
            const AssetPtr asset = m_project.assets().at(path);
            QVERIFY2(path == "trace.jsonl" || (asset && !asset->fault), path.c_str());
        }
        QStringList inDamaged;
        for (const Problem& problem : m_project.problems()) {
            if (problem.file == "Scenes/Damaged.scene.json")
                inDamaged << shown(problem.code.name);
            else
                QVERIFY2(!problem.isError() && problem.code != code::unknownKey &&
                             problem.code != code::unknownComponent,
                         (problem.file + ": " + problem.message).c_str());
        }
        inDamaged.sort();
        QCOMPARE(inDamaged.join(' '), "invalid-value merge-conflict merge-conflict missing-event missing-target "
                                      "unknown-component unknown-key");
    }

    void isWrittenBackTheSame()
    {
        for (const AssetPtr& asset : m_project.assets().all())
            QCOMPARE(shown(writeAsset(asset->root)), shown(*m_source.read(asset->path)));
    }

    void givesTheRecordedTrace()
    {
        const TestBed bed = testBedFor(m_project, withLua());
        const Scenario scenario = readScenario(m_project, m_project.assets().find("everything"));
        QVERIFY(runScenario(bed, scenario).passed());
        std::string trace;
        Replay replay(bed, scenario, [&](const TraceBatch& batch, const Legend& legend) {
            for (const QString& line : shown(toJsonLines(batch, legend)).split('\n', Qt::SkipEmptyParts))
                trace += withLastingKeys(line.toStdString());
        });
        for (const ScenarioStep& step : scenario.steps)
            QVERIFY(replay.give(step));
        replay.world().flushTrace();
        if (const auto recorded = m_source.read("trace.jsonl"); !recorded || trace != *recorded) {
            std::ofstream(CUEWIRE_BIN_DIR "/../trace.jsonl", std::ios::binary) << trace;
            QFAIL("The trace differs from tests/formats/1/trace.jsonl. It is in the build folder, as trace.jsonl.");
        }
    }

    void usesEveryKey()
    {
        // These two are the same on every kind.
        const auto placeOf = [](Kind kind, Key key) {
            return std::pair(key == Key::Ignore || key == Key::Conflicts ? Kind::Scene : kind, key);
        };
        std::set<std::pair<Kind, Key>> used;
        for (const AssetPtr& asset : m_project.assets().all()) {
            used.emplace(asset->kind(), Key::Format);
            forEachEntry(asset->root, [&](const Entry& entry) {
                used.emplace(entry.kind, Key::Id);
                for (const Field& field : entry.fields)
                    used.insert(placeOf(entry.kind, field.key));
                for (const Entry& child : entry.children)
                    used.emplace(entry.kind, child.list);
            });
        }
        QStringList missing;
        for (int number = 0; number < static_cast<int>(Kind::Stray); ++number) {
            const auto kind = static_cast<Kind>(number);
            for (const Key key : keysOf(kind)) {
                if (!used.contains(placeOf(kind, key)))
                    missing << shown(nounFor(kind)) + '.' + shown(infoOf(key).name);
            }
        }
        QCOMPARE(missing.join(' '), "");
    }
};

CUEWIRE_TEST(FrozenFormatTest)

} // namespace cuewire::test

#include "FrozenFormatTest.moc"

#include "cuewire/scenario/Recording.h"
#include "Trial.h"
#include "cuewire/format/Reader.h"
#include "cuewire/format/Writer.h"
#include "support/Samples.h"
#include "support/TestRunner.h"

#include <QTest>

#include <random>

namespace cuewire::test {
namespace {

Data recordedSteps(const Project& project, const Id& scene, const GivenInputs& inputs, std::uint32_t lastFrame)
{
    const Entry root = Entry::make(Kind::Scenario, "try",
                                   {{Key::Scene, scene}, {Key::Steps, stepsFor(inputs, lastFrame, project.assets())}});
    const auto recording = record(testBedFor(project, builtIns()),
                                  readScenario(project, std::make_shared<Asset>(Asset{"Try.test.json", root})));
    return recording ? recording->steps : Data(recording.error().reason);
}

} // namespace

class RecordingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void expectsWhatTheInputsDoAndDropsIdleMoves()
    {
        const GivenInputs inputs{{2, PointerInput{PointerInput::Phase::Move, {1, 2}}},
                                 {5, RaiseRequest{"hit", {}}},
                                 {5, SetRequest{"health", 4}}};
        QCOMPARE(jsonOf(recordedSteps(projectOf(smallArena()), "main", inputs, 7)),
                 "[{'step':5},{'raise':'hit','value':0},{'set':'health','value':4},{'step':2},"
                 "{'expect':'invoked','link':'add','times':1,'with':[[0]]},{'expect':'invoked','link':'hurt','times':1,"
                 "'with':[[0]]},"
                 "{'expect':'order','links':['add','hurt']},{'expect':'variable','value':4,'variable':'health'}]");
    }

    void randomPlayOfASamplePassesOnceSavedAndRead_data()
    {
        QTest::addColumn<QString>("sample");
        for (const char* sample : {"BossArena", "Monsters", "Pong"})
            QTest::newRow(sample) << sample;
    }
    void randomPlayOfASamplePassesOnceSavedAndRead()
    {
        QFETCH(const QString, sample);
        Project project = sampleProject(sample.toStdString());
        std::mt19937 random(7);
        const std::array keys{"Space", "D", "W", "S", "D", "C"};
        GivenInputs inputs;
        for (std::uint32_t frame = 0; frame < 300; frame += static_cast<std::uint32_t>(random() % 8)) {
            inputs.emplace_back(frame, KeyInput{keys.at(random() % keys.size()), random() % 3 > 0});
            const Vector2 at{static_cast<double>(random() % 800) - 400.5, static_cast<double>(random() % 400) - 200};
            inputs.emplace_back(frame, PointerInput{static_cast<PointerInput::Phase>(random() % 3), at});
        }
        const Id scene = (*project.assets().startScene())->id();
        const Data steps = recordedSteps(project, scene, inputs, 300);
        project.put(
            readAsset("Try.test.json", Kind::Scenario,
                      writeAsset(Entry::make(Kind::Scenario, "try", {{Key::Scene, scene}, {Key::Steps, steps}}))));
        const TestResult result = resultOf(project);
        QVERIFY2(result.passed(), failureText(result).c_str());
        QVERIFY(result.expectations > 8);
        QCOMPARE(problemLines(project), "");
    }
};

CUEWIRE_TEST(RecordingTest)

} // namespace cuewire::test

#include "RecordingTest.moc"

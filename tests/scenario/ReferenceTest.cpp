#include "Trial.h"
#include "cuewire/edit/AssetEdits.h"
#include "cuewire/edit/PrefabEdits.h"
#include "cuewire/edit/SceneEdits.h"
#include "cuewire/edit/StructEdits.h"
#include "cuewire/project/Usages.h"
#include "support/Playing.h"
#include "support/TestRunner.h"

#include <QTest>

namespace cuewire::test {
namespace {

bool edit(Project& project, const std::function<void(Draft&)>& command)
{
    IdMaker ids;
    Draft draft(project, ids);
    command(draft);
    const auto change = std::move(draft).finish("");
    return change && applyEdits(project, change->edits);
}

} // namespace

class ReferenceTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aScenarioIsReadAgainWheneverItsSceneIsCompiledAgain()
    {
        Project project = projectOf(withScenario("{'step': 1}", filesWith(object("ear", hears("ping", says("a"))))));
        const AssetPtr scenario = project.assets().ofKind({Kind::Scenario}).at(0);
        const WiringPtr before = project.wiring(scenario);
        project.take("Pong.event.json");
        QCOMPARE(project.wiring(scenario), before);
        project.take("Ping.event.json");
        QVERIFY(project.wiring(scenario) != before);
    }

    void checkFinds_data()
    {
        QTest::addColumn<QString>("step");
        QTest::addColumn<QString>("code");
        const auto row = [](const char* step, const char* code) { QTest::newRow(step) << step << code; };
        row("{'raise': 'pnig'}", "missing-event");
        row("{'raise': 'hit'}", "type-mismatch");
        row("{'raise': 'ping', 'value': 1}", "type-mismatch");
        row("{'raise': 'ping', 'to': 'door'}", "invalid-value");
        row("{'raise': 'ping', 'step': 1}", "invalid-value");
        row("{'raise': 'ping', 'vaule': 1}", "unknown-key");
        row("{'set': 'ping', 'value': 1}", "missing-target");
        row("{'press': 4}", "invalid-value");
        row("{'pointer': 'tap', 'position': [0, 0]}", "invalid-value");
        row("{'pointer': 'move'}", "type-mismatch");
        row("{'step': -1}", "invalid-value");
        row("{'step': 1.5}", "invalid-value");
        row("{'step': 9223372036854775807}", "too-large");
        row("7", "invalid-value");
        row("{'expect': 'fired', 'link': 'add'}", "invalid-value");
        row("{'expect': 'invoked', 'link': 'gone'}", "missing-target");
        row("{'expect': 'invoked', 'link': 'door'}", "missing-target");
        row("{'expect': 'invoked', 'link': 'cave:add'}", "missing-target");
        row("{'expect': 'invoked', 'link': 'add', 'with': [1]}", "invalid-value");
        row("{'expect': 'invoked', 'link': 'add', 'with': [[1, 2]]}", "type-mismatch");
        row("{'expect': 'invoked', 'link': 'add', 'op': '>'}", "invalid-value");
        row("{'expect': 'order', 'links': ['add', 'gone']}", "missing-target");
        row("{'expect': 'order'}", "invalid-value");
        row("{'expect': 'variable', 'variable': 'health', 'value': 'full'}", "type-mismatch");
        row("{'expect': 'variable', 'variable': 'health', 'op': '=', 'value': 1}", "invalid-value");
        row("{'expect': 'property', 'component': 'score-count', 'name': 'vlaue', 'value': 1}", "missing-method");
        row("{'expect': 'active', 'object': 'door', 'value': 1}", "invalid-value");
        row("{'expect': 'state', 'machine': 'score-count', 'state': 'idle'}", "type-mismatch");
    }
    void checkFinds()
    {
        QFETCH(const QString, step);
        QFETCH(const QString, code);
        const Project project = projectOf(withScenario("{'step': 1}, " + step.toStdString()));
        QCOMPARE(problemCodes(project), code);
        QVERIFY(project.problems()[0].message.starts_with("Step 2: "));
        QCOMPARE(resultOf(project).isBroken, code != "unknown-key");
    }

    void deletingALinkBreaksTheScenarioAtOnce()
    {
        Project project = projectOf(withScenario("{'expect': 'invoked', 'link': 'ring', 'times': 0}"));
        QCOMPARE(problemCodes(project), "");
        QVERIFY(edit(project, [](Draft& draft) { draft.remove({"main", "ring"}); }));
        QVERIFY(problemLines(project).endsWith("Step 1: The link “ring” is not in Main. Choose another."));
    }

    void isAUsageAndFollowsAReplacement()
    {
        Project project = projectOf(withScenario("{'raise': 'boom'}, {'expect': 'raised', 'event': 'boom'}"));
        QCOMPARE(usagesOf(project, "boom").back().address(), Address{"try"});
        QCOMPARE(usagesOf(project, "main").front().address(), Address{"try"});
        QVERIFY(edit(project, [&](Draft& draft) { deleteAsset(draft, *project.assets().find("boom"), "pong"); }));
        QCOMPARE(jsonOf(project.entry({"try"})->data(Key::Steps)),
                 "[{'raise':'pong'},{'expect':'raised','event':'pong'}]");
    }

    void survivesANewPrefabAndARenamedField()
    {
        Project project = projectOf(withScenario(
            "{'raise': 'damage', 'value': {'struct': {'amount': 1, 'victim': {'object': 'door'}}}},"
            "{'raise': 'boom'}, {'expect': 'invoked', 'link': 'fall'}, {'expect': 'active', 'object': 'wall'}"));
        QVERIFY(edit(project, [](Draft& draft) { renameStructField(draft, {"damage"}, 0, "harm"); }));
        QVERIFY(edit(project, [](Draft& draft) { makePrefab(draft, {"main", "wall"}, {}); }));
        QCOMPARE(problemLines(project), "");
        QVERIFY(resultOf(project).passed());
    }

    void aBrokenScenarioIsNothingToAGame()
    {
        Files files = withScenario("{'raise': 'gone'}");
        files["Torn.test.json"] = "{";
        QCOMPARE(Playing(projectOf(files).assets()).words(), "");
    }
};

CUEWIRE_TEST(ReferenceTest)

} // namespace cuewire::test

#include "ReferenceTest.moc"

#include "support/DataParts.h"
#include "support/Playing.h"
#include "support/Property.h"
#include "support/Summaries.h"
#include "support/TempFolder.h"
#include "support/TestRunner.h"

#include "cuewire/format/Reader.h"
#include "cuewire/format/Writer.h"
#include "cuewire/report/TraceJson.h"
#include "cuewire/report/TraceText.h"
#include "cuewire/wiring/Words.h"

#include <QTest>

namespace cuewire::test {
namespace {

Files everyFeature()
{
    const std::string health = "{'from': 'variable', 'asset': 'health'}";
    const std::string bat = object("top",
                                   hears("hit", calls("hurt", "life", "add", payload) +
                                                    raises("cry", "pong", "'delay': 0.02, 'to': {'children': 'self'}")),
                                   {},
                                   component("life", "Counter",
                                             "'properties': {'value': 1}, 'outputs': {'changed': [" +
                                                 changes("join", "enemies", "add", "{'from': 'self'}") + "]}")) +
                            "{'id': 'wing', 'parent': 'top'}";
    const std::string listeners =
        hears("ping", changes("make", "bat", "spawnWith", "[1, 2], 3") +
                          raises("send", "damage",
                                 "'args': [{'struct': {'amount': {'from': 'random', 'min': 1, 'max': " + health +
                                     "}, 'victim': {'object': 'b'}}}], 'to': {'components': ['a-wiring']}")) +
        hears("damage",
              response("found",
                       "'target': {'from': 'payload', 'field': 'victim'}, 'component': 'Counter', 'method': 'reset'"),
              "'if': [{'any': [{'left': {'from': 'count', 'asset': 'enemies'}, 'op': '<', 'right': 9}]}], 'else': [" +
                  calls("stop", "b/base/cry", "cancel") + "]") +
        hears("*", response("pass", "'raise': {'from': 'event'}, 'to': {'path': '/**/w*'}"), "'on': 'b'") +
        hears("health", says("bar", "{'from': 'property', 'target': 'b/base/life', 'name': 'value'}"), "'sync': true") +
        hears("enemies", response("each", "'target': {'from': 'members', 'asset': 'enemies'}, 'method': 'destroy'") +
                             response("quiet", "'bus': 'audio', 'method': 'hold'"));
    return filesWith(
        object("a", listeners) + instance("b", "big", "'parent': 'a', 'overrides': {'base/hurt': {'args': [2]}}"),
        {{"Bat.prefab.json", withObjects("bat", bat,
                                         "'parameters': {'life': [{'entry': 'life', 'property': 'value'}], 'on': "
                                         "[{'entry': 'on-hurt', 'key': 'event'}]}")},
         {"Big.prefab.json", withObjects("big", instance("base", "bat", "'arguments': {'life': 5, 'on': 'hit'}"))},
         {"Pong.event.json", asset("pong", "'type': 'GameEvent', 'bus': 'audio', 'replay': 2")}});
}

/// Plays it, with every record and link put into words. Gives the first error that is not one of the model's own.
std::string foreignErrorIn(const Project& project)
{
    Legend legend;
    Tally tally;
    std::string trace;
    const auto take = [&](TraceBatch& batch) {
        legend.learn(batch);
        tally.add(batch);
        trace += toJsonLines(batch, legend);
        trace += toText(TraceTree(batch), legend);
    };
    World world(project.assets(), builtIns(), {.onTrace = take, .tracing = true});
    failureOf([&] { world.loadScene("Main"); });
    failureOf([&] { world.raise("Ping"); });
    failureOf([&] { world.raise("Hit", 1); });
    for (int frame = 0; frame < 3; ++frame)
        world.step();
    trace += toText(tally);
    const std::size_t at = trace.find(R"("code":"exception")");
    return at == std::string::npos ? "" : trace.substr(at, 300);
}

} // namespace

class DamagedProjectTest : public QObject {
    Q_OBJECT

private slots:
    void theSoundProjectHasNoProblem() { QCOMPARE(problemLines(projectOf(everyFeature())), ""); }

    void anyValueAnywhereIsSurvived()
    {
        std::map<std::string, Data> sound;
        std::vector<Data> spares{{}, "", "self", "*", -1, 1e300, INT64_MAX, Data::list({}), Data::map({})};
        const std::size_t oddOnes = spares.size();
        for (const auto& [path, text] : everyFeature())
            collectParts(sound[path] = *readData(asJson(text)), spares);
        static constexpr std::array paths{
            "Main.scene.json", "Main.scene.json",   "Main.scene.json", "Bat.prefab.json",      "Bat.prefab.json",
            "Big.prefab.json", "Damage.event.json", "Pong.event.json", "Health.variable.json", "cuewire.json"};

        QVERIFY(holdsForRandomCases(1000, [&](Dice& dice) -> std::string {
            auto damaged = sound;
            std::string changed;
            for (int count = 1 + dice.below(3); count > 0; --count) {
                Data& file = damaged[dice.pick(paths)];
                std::vector<Data> parts;
                collectParts(file, parts);
                int part = dice.below(parts.size());
                file = withPartReplaced(file, part, spares[dice.below(dice.oneIn(3) ? oddOnes : spares.size())]);
                changed += writeData(file) + '\n';
            }
            Files files;
            for (const auto& [path, data] : damaged)
                files[path] = writeData(data);
            const Project project = projectOf(files);
            for (const Problem& problem : project.problems()) {
                if (!files.contains(problem.file) || problem.line != 1)
                    return changed + "misplaces " + problem.message;
            }
            const std::string error = foreignErrorIn(project);
            return error.empty() ? "" : changed + error;
        }));
    }
};

CUEWIRE_TEST(DamagedProjectTest)

} // namespace cuewire::test

#include "DamagedProjectTest.moc"

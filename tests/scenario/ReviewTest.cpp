#include "cuewire/project/Review.h"
#include "Trial.h"
#include "cuewire/edit/SafeFixes.h"
#include "cuewire/format/Reader.h"
#include "support/TempFolder.h"
#include "support/TestRunner.h"

#include <QTest>

namespace cuewire::test {
namespace {

QString reviewed(const Project& project, const std::filesystem::path& root = {})
{
    QStringList found;
    for (const Problem& problem : Reviewer().review(project, root))
        found << shown(problem.code.name) + ':' +
                     shown(problem.address.isAsset() ? problem.address.asset : problem.address.entry);
    return found.join(' ');
}

QString reviewedWithPingHeard(std::string_view objects, Files more = {})
{
    return reviewed(
        projectOf(filesWith(object("ear", hears("ping", says("heard"))) + std::string(objects), std::move(more))));
}

std::string onKey(std::string_view responses)
{
    return object("keys", {}, {},
                  component("key", "KeyPublisher", fmt::format("'outputs': {{'pressed': [{}]}}", responses)));
}

} // namespace

class ReviewTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void warnsOfAnEventThatIsHeardAndNeverRaised()
    {
        QCOMPARE(reviewedWithPingHeard({}), "never-raised:ping");
        QCOMPARE(reviewedWithPingHeard(onKey(raises("go", "ping"))), "");
        QCOMPARE(
            reviewed(projectOf(withScenario("{'raise': 'ping'}", filesWith(object("ear", hears("ping", says("a"))))))),
            "never-raised:ping");
    }

    void raisesNoFalseAlarm()
    {
        const std::string byName = onKey(response("go", "'raise': {'from': 'variable', 'asset': 'next'}"));
        const auto next = [](std::string_view name) {
            return Files{{"Next.variable.json", asset("next", fmt::format("'type': 'string', 'initial': '{}'", name))}};
        };
        QCOMPARE(reviewedWithPingHeard(byName, next("Ping")), "");
        QCOMPARE(reviewedWithPingHeard(byName, next("Boom")), "never-raised:ping");
        QCOMPARE(reviewedWithPingHeard({}, next("Ping")), "never-raised:ping");
        QCOMPARE(reviewedWithPingHeard(
                     object("own", {}, {}, component("lever", "Lever", "'properties': {'pulled': 'ping'}"))),
                 "unknown-component:lever");
        const auto withField = [](std::string_view role) {
            return reviewedWithPingHeard(
                object("own", {}, {}, component("lever", "Lever", "'properties': {'pulled': 'ping'}")),
                {{"Game.components.json",
                  asset("game", fmt::format("'types': [{{'id': 'a', 'name': 'Lever', 'properties': [{{'name': "
                                            "'pulled', 'type': 'event', {}}}]}}]",
                                            role))}});
        };
        QCOMPARE(withField("'role': 'raises'"), "");
        QCOMPARE(withField(""), "");
        QCOMPARE(withField("'role': 'hears'"), "never-raised:ping");
        QCOMPARE(reviewedWithPingHeard({}, {{"Torn.scene.json", "{"}}), "syntax:");
    }

    void aScriptMayRaiseWhatItNamesOrSpellsOut()
    {
        const auto warnsWith = [](const char* script) {
            return reviewedWithPingHeard({}, {{"Bell.lua", script}}).contains("never-raised");
        };
        QVERIFY(warnsWith("function ring() raise('Boom') end"));
        QVERIFY(!warnsWith("function ring() raise('Ping') end"));
        QVERIFY(!warnsWith("function ring(vowel) raise('P' .. vowel .. 'ng') end"));
        QVERIFY(!warnsWith("function ring(vowel) world.raise (('P%sng'):format(vowel)) end"));
        QVERIFY(!warnsWith("local send = world.raise function ring(vowel) send('P' .. vowel .. 'ng') end"));
        QVERIFY(!warnsWith("function ring(parts) world.raise(table.concat(parts)) end"));
        QVERIFY(warnsWith("function ring(n) world.raise('Boom', 'level ' .. n) self:raise('rung') end"));
    }

    void warnsOfImagesAndSoundsThatAreNotInTheFolder()
    {
        const auto sprite = [](const std::string& id, std::string_view file, std::string_view more = {}) {
            return object(
                id, {}, {},
                component(id + "-art", "Sprite", fmt::format("'properties': {{'image': '{}'}}{}", file, more)));
        };
        const TempFolder disk({{"game/Art/Hero.svg", "<svg/>"}, {"Outside.svg", "<svg/>"}});
        const auto warningsFor = [&](const std::string& objects) {
            const Files prefab{{"Orb.prefab.json", withObjects("orb", sprite("orb", "Art/Orb.svg"))}};
            return reviewed(projectOf(filesWith(objects, prefab)), disk.path("game"));
        };
        QCOMPARE(warningsFor(instance("one", "orb")), "missing-file:orb-art");
        disk.write("game/Art/Orb.svg", "<svg/>");
        QCOMPARE(warningsFor(sprite("a", "Art/Hero.svg") + sprite("b", "") + instance("one", "orb")), "");
        QCOMPARE(warningsFor(sprite("a", "Art/Heor.svg")), "missing-file:a-art");
        QCOMPARE(warningsFor(sprite("a", "Art/Heor.svg", ", 'ignore': ['missing-file']")), "");
        QCOMPARE(warningsFor(sprite("a", "../Outside.svg")), "missing-file:a-art");
        QCOMPARE(warningsFor(instance("one", "orb", "'overrides': {'orb-art': {'properties': {'image': 'No.png'}}}")),
                 "missing-file:one/orb-art");
        QCOMPARE(warningsFor(object("a", {}, {}, component("horn", "Sound")) +
                             onKey(calls("swap", "horn", "setFile", "'No.wav'"))),
                 "missing-file:swap");
    }

    void fixesFormerNames()
    {
        Project project = projectOf(filesWith(
            object("a", hears("ping", calls("pull", "lever", "yank")), {}, component("lever", "Handle")),
            {{"Game.components.json", asset("game", "'types': [{'id': 'a', 'name': 'Lever', 'formerly': ['Handle'],"
                                                    "'methods': [{'name': 'pull', 'formerly': ['yank']}]}]")}}));
        QCOMPARE(problemCodes(project), "former-name former-name");
        QVERIFY(!applySafeFixes(project).empty());
        QCOMPARE(problemCodes(project), "");
    }

    void silencesEachWarningAtItsPlaceAlone()
    {
        Project project = projectOf(filesWith(
            object("menu", hears("ping", calls("wake", "menu", "setActive", "true")), "'active': false, 'colour': 1") +
            object("loop", hears("pong", raises("again", "pong")), "'colour': 2")));
        QCOMPARE(Reviewer().review(project).size(), 5U);
        for (std::size_t left = 5; left > 0; --left) {
            const Problem problem = Reviewer().review(project).at(0);
            IdMaker ids;
            Draft draft(project, ids);
            const Fix fix = fixesFor(project, problem).back();
            QVERIFY(fix.silences);
            fix.apply(draft, {&problem, 1});
            QVERIFY(applyEdits(project, std::move(draft).finish("")->edits));
            QCOMPARE(Reviewer().review(project).size(), left - 1);
        }
    }

    void anErrorCannotBeSilenced()
    {
        const Project project = projectOf(
            filesWith(onKey(response("bad", "'target': 'gone', 'method': 'destroy', 'ignore': ['missing-target']"))));
        QCOMPARE(reviewed(project), "unknown-key:bad missing-target:bad");
        QVERIFY(std::ranges::none_of(fixesFor(project, Reviewer().review(project)[1]), &Fix::silences));
    }

    void fixesOnlyWhatNeedsNoGuess()
    {
        Project project = projectOf(filesWith(
            object("menu",
                   hears("Ping", calls("wake", "menu", "SetActive", "true") + changes("heal", "Health", "Add", "1")),
                   "'active': false") +
            object("guess", hears("pnig", calls("slip", "guess-count", "ad", "1"))) + "{'name': 'No id'},"));
        QCOMPARE(applySafeFixes(project).size(), 6U);
        QCOMPARE(problemCodes(project), "missing-event missing-method");
        QVERIFY(project.entry({"main", "on-wake"})->flag(Key::WhileInactive));
        QCOMPARE(shown(project.entry({"main", "heal"})->text(Key::Asset)), "health");
        QVERIFY(applySafeFixes(project).empty());
    }

    void givesIdsToManyFilesAndTheirPrefabs()
    {
        Files files{{"P.prefab.json", withObjects("p", "{'id': 'my top'}")}};
        for (int i = 0; i < 5; ++i)
            files[fmt::format("S{}.scene.json", i)] = withObjects(
                fmt::format("s{}", i),
                "{'name': 'A'}, {'name': 'B'}," + instance("i", "p", "'overrides': {'my top': {'active': false}}"));
        Project project = projectOf(filesWith({}, files));
        QCOMPARE(applySafeFixes(project).size(), 6U);
        QCOMPARE(problemCodes(project), "");
        QVERIFY(!project.entry({"s4", "i"})->flag(Key::Active));
    }

    void aKeptReadingFollowsEdits()
    {
        Project project = projectOf(filesWith(object("ear", hears("ping", says("heard")))));
        Reviewer reviewer;
        const auto warnsWith = [&](const char* path, Kind kind, const char* text) {
            project.put(readAsset(path, kind, text));
            return std::ranges::count(reviewer.review(project), code::neverRaised, &Problem::code) > 0;
        };
        QVERIFY(warnsWith("A.lua", Kind::Script, "world.raise(world.get('Name'))"));
        QVERIFY(!warnsWith("A.lua", Kind::Script, "world.raise('Ping')"));
        QVERIFY(warnsWith("A.lua", Kind::Script, "world.raise(world.get('Name'))"));
        QVERIFY(!warnsWith("Name.variable.json", Kind::Variable,
                           R"({"format": 1, "id": "name", "type": "string", "initial": "Ping"})"));
        QVERIFY(warnsWith("Name.variable.json", Kind::Variable, R"({"format": 1, "id": "name", "type": "string"})"));
    }

    void leavesRepeatedIdsToTheDesigner()
    {
        Project project = projectOf(
            filesWith(object("twin") + object("twin"), {{"Copy.event.json", asset("ping", "'type': 'GameEvent'")}}));
        QVERIFY(applySafeFixes(project).empty());
    }
};

CUEWIRE_TEST(ReviewTest)

} // namespace cuewire::test

#include "ReviewTest.moc"

#include "support/Playing.h"
#include "support/Summaries.h"
#include "support/TestRunner.h"

#include "cuewire/components/BuiltIns.h"
#include "cuewire/format/Reader.h"
#include "cuewire/project/GameComponents.h"
#include "support/TempFolder.h"

#include <QTest>

namespace cuewire::test {
namespace {

constexpr std::string_view healthMembers =
    "'properties': [{'name': 'max', 'type': 'int', 'initial': 10},"
    "  {'name': 'onDied', 'type': 'event', 'role': 'raises', 'payload': 'int'},"
    "  {'name': 'onHit', 'type': 'event', 'role': 'hears', 'method': 'hit'},"
    "  {'name': 'onRest', 'type': 'event', 'role': 'hears'}, {'name': 'other', 'type': 'event'}],"
    "'methods': [{'name': 'heal', 'parameters': [{'name': 'amount', 'type': 'int'}], 'formerly': ['cure']}],"
    "'outputs': [{'name': 'died', 'payload': 'int'}]";

Files declaring(std::string_view keys)
{
    return {{"Game.components.json",
             asset("game", fmt::format("'types': [{{'id': 'health', 'name': 'Health', {}}}]", keys))}};
}

std::string withHealth(const std::string& responses, std::string_view keys = {}, std::string_view type = "Health")
{
    return object("a", hears("ping", responses), {}, component("life", type, keys));
}

const std::string saysMax = says("max", "{'from': 'property', 'target': 'life', 'name': 'max'}");

struct Health {
    int max = 10;
    Output<int> died;
    EventField<> onHit;
    void heal(int amount) { max += amount; }
    void hit() { died(max); }
};

Registry withHealthInCode(std::string_view methodName = "heal")
{
    Registry registry = builtInComponents();
    registry.add<Health>("Health", "Combat", "Takes hits.")
        .formerly("Life")
        .property<&Health::max>("max", {.minimum = 1})
        .hears<&Health::onHit, &Health::hit>("onHit", "hit")
        .output<&Health::died>("died")
        .method<&Health::heal>(std::string(methodName), {"amount"})
        .formerly("cure");
    return registry;
}

Files described(Files files, const Registry& registry)
{
    const auto changes = describeComponents(projectOf(files, registry));
    for (const FileChange& change : *changes)
        files[change.path] = *change.content;
    return files;
}

} // namespace

class DeclaredTest : public QObject {
    Q_OBJECT

private slots:
    void aStandInKeepsItsPropertiesAndRecordsCalls()
    {
        const std::string scene =
            withHealth(saysMax + calls("heal", "life", "heal", "3") + calls("set", "life", "setMax", "7"),
                       "'properties': {'onHit': 'hit', 'onRest': 'pong', 'other': 'word', 'onDied': 'hit'}");
        QCOMPARE(problemLines(projectOf(filesWith(scene, declaring(healthMembers)))), "");
        Playing run(scene, declaring(healthMembers));
        QCOMPARE(run.raise("ping"), "max(10) heal(3) set(7)");
        QCOMPARE(run.raise("ping"), "max(7) heal(3) set(7)");
        QCOMPARE(run.raise("hit", std::int64_t{1}), "life");
        QCOMPARE(run.raise("pong"), "life");
    }

    void aStandInSaysSoOnceWhenNothingTracesIt()
    {
        const Project project =
            projectOf(filesWith(withHealth(calls("heal", "life", "heal", "3")), declaring(healthMembers)));
        QStringList logs;
        World world(project.assets(), builtIns(), {.onTrace = [&](TraceBatch& batch) {
                        for (const Value& value : batch.values)
                            logs << shown(toText(value));
                    }});
        world.loadScene();
        world.raise("ping");
        world.raise("ping");
        QCOMPARE(logs, {"Health is a stand-in, so heal did nothing."});
    }

    void linksAreCheckedAgainstTheDeclaration()
    {
        const auto codesFor = [](const std::string& scene, std::string_view more = {}) {
            return problemCodes(projectOf(filesWith(scene, declaring(std::string(more) + std::string(healthMembers)))));
        };
        QCOMPARE(codesFor(withHealth(calls("x", "life", "heal", "'much'"))), "type-mismatch");
        QCOMPARE(codesFor(withHealth(calls("x", "life", "revive"))), "missing-method");
        QCOMPARE(codesFor(withHealth(calls("x", "life", "cure", "1"))), "former-name");
        QCOMPARE(codesFor(withHealth(saysMax, "'properties': {'onDied': 'word'}")), "type-mismatch");
        QCOMPARE(codesFor(withHealth(saysMax, {}, "Life"), "'formerly': ['Life'],"), "former-name");
        QCOMPARE(codesFor(withHealth(calls("x", "life", "revive", "1, 'a'")), "'partial': true,"), "unknown-method");
    }

    void anUnlistedMethodOfAPartialTypePlays()
    {
        Playing run(withHealth(calls("x", "life", "revive", "1, 2") + says("after")), declaring("'partial': true"));
        QCOMPARE(run.raise("ping"), "x(1,2) after");
    }

    void whatIsWrongInADeclarationIsToldAndTheRestStands()
    {
        const Project project = projectOf(filesWith(
            withHealth(calls("x", "life", "heal")),
            declaring("'properties': [{'name': 'a', 'type': 'integer'}, {'name': 'b', 'type': 'int', 'initial': 'x'},"
                      "{'name': 'c', 'type': 'event', 'role': 'sings'}, 7],"
                      "'methods': [{'name': 'heal', 'paramters': []}, {'name': 'heal'}], 'outputs': 3")));
        QCOMPARE(problemCodes(project), "invalid-value unknown-key invalid-value invalid-value type-mismatch "
                                        "invalid-value invalid-value");
        QVERIFY(problemLines(project).contains("Health, property “a”: “integer” is not a type."));
    }

    void aTypeHasALimitedNumberOfMembers()
    {
        const auto withMethods = [](int count) {
            std::string methods;
            for (int i = 1; i <= count; ++i)
                methods += fmt::format("{{'name': 'm{}'}},", i);
            return declaring("'methods': [" + methods + "]");
        };
        Playing run(withHealth(calls("x", "life", "m255")), withMethods(255));
        QCOMPARE(run.raise("ping"), "x");
        QCOMPARE(problemCodes(projectOf(withMethods(256))), "too-large");
    }

    void aNameDeclaredTwiceNamesBothFiles()
    {
        Files files = declaring(healthMembers);
        files["Other.components.json"] = asset("other", "'types': [{'id': 'h', 'name': 'Health'}]");
        QCOMPARE(problemLines(projectOf(files)), "Other.components.json:1: “Health” is declared both here and in "
                                                 "Game.components.json, line 1. Rename or remove one.");
    }

    void editingADeclarationRecompilesItsUsersOnly()
    {
        Files files = declaring(healthMembers);
        files["Plain.scene.json"] = withObjects("plain", object("b"));
        Project project = projectOf(filesWith(withHealth(calls("x", "life", "revive")), files));
        QCOMPARE(problemCodes(project), "missing-method");
        const WiringPtr plain = project.wiring("plain");
        const WiringPtr stale = project.wiring("main");
        const auto [path, text] = *declaring("'methods': [{'name': 'revive'}]").begin();
        project.put(readAsset(path, Kind::Declarations, asJson(text)));
        QCOMPARE(problemCodes(project), "");
        QVERIFY(project.wiring("plain") == plain);
        QVERIFY(findNamed(stale->components.back().type->methods, "heal"));
        project.take(path);
        QCOMPARE(problemCodes(project), "missing-method unknown-component");
    }

    void anEditedDeclarationReachesTheRun()
    {
        const std::string found =
            says("found", "{'from': 'property', 'target': {'from': 'self'}, 'component': 'Health', 'name': 'max'}");
        const std::string scene =
            withHealth(found + calls("set", "life", "setMax", "7") + calls("x", "life", "revive"));
        Playing run(scene, declaring(healthMembers));
        QCOMPARE(run.raise("ping"), "!missing-method found(10) set(7)");
        const Files edited =
            declaring("'properties': [{'name': 'first', 'type': 'bool'}, {'name': 'max', 'type': 'int', "
                      "'initial': 10}], 'methods': [{'name': 'revive'}]");
        run.world().rewire(projectOf(filesWith(scene, edited)).assets());
        QCOMPARE(run.raise("ping"), "found(7) set(7) x");
    }

    void theGamesOwnClassWinsAndIsCompared()
    {
        const Registry registry = withHealthInCode();
        const std::string scene = withHealth(calls("old", "life", "cure", "5") + saysMax, {}, "Life");
        Playing run(scene, declaring(healthMembers), registry);
        QCOMPARE(run.raise("ping"), "old(5) max(15)");
        const Files differing = declaring("'methods': [{'name': 'heal'}, {'name': 'revive'}]");
        QCOMPARE(problemLines(projectOf(differing, registry)),
                 "Game.components.json:1: The game's “Health” is used in place of this declaration, and differs. Its "
                 "method “heal” takes a whole number, but the declared one takes nothing. It has no method “revive” "
                 "yet.");
    }

    void whatTheGameWritesReadsBackAsTheSameType()
    {
        const Registry registry = withHealthInCode();
        const Files files = described({}, registry);
        const Project inEditor = projectOf(files);
        QCOMPARE(problemLines(inEditor), "");
        QCOMPARE(problemLines(projectOf(files, registry)), "");
        QCOMPARE(inEditor.catalog().types().size(), registry.catalog().types().size());
        const Entry read = declarationOf(*inEditor.catalog().find("Health"));
        const Entry registered = declarationOf(*registry.catalog().find("Health"));
        for (const Key key : keysOf(Kind::Declaration))
            QCOMPARE(jsonOf(read.written(key)), jsonOf(registered.written(key)));
        QVERIFY(describeComponents(projectOf(files, registry))->empty());
    }

    void writingKeepsWhatDesignersDeclaredAndDropsWhatTheCodeLost()
    {
        Files files{{"Ours.components.json",
                     asset("ours", "'types': [{'id': 'h', 'name': 'Life', 'methods': [{'name': 'revive'}, {'name': "
                                   "'cure'}]}, {'id': 's', 'name': 'Shield'}]")}};
        const auto methodsIn = [&](std::string_view type) {
            const Project project = projectOf(files);
            QStringList names;
            for (const MethodInfo& method : project.catalog().find(type)->methods)
                names << shown(method.name);
            return names.join(' ');
        };
        files = described(files, withHealthInCode());
        QCOMPARE(files.size(), 1);
        QCOMPARE(methodsIn("Health"), "setEnabled hit heal revive setMax");
        files = described(files, withHealthInCode("mend"));
        QCOMPARE(methodsIn("Health"), "setEnabled hit mend revive setMax");
        files = described(files, builtIns());
        QCOMPARE(methodsIn("Health"), "setEnabled revive");
        QCOMPARE(methodsIn("Shield"), "setEnabled");
    }

    void whatADesignerSavedSinceTheGameOpenedIsKept()
    {
        const Registry registry = withHealthInCode();
        const TempFolder folder(declaring("'methods': []"));
        const Project opened(registry.catalog(), FolderSource(folder.path()));
        folder.write("Game.components.json", asJson(declaring("'methods': [{'name': 'revive'}]").begin()->second));
        QVERIFY(writeComponents(opened, folder.path()));
        const QString written = shown(folder.read("Game.components.json"));
        QVERIFY(written.contains("revive") && written.contains("heal"));
    }

    void anUnreadableDeclarationIsNotWrittenOver()
    {
        const Registry registry = withHealthInCode();
        const TempFolder folder({{"Game.components.json", "{ broken"}});
        QVERIFY(!writeComponents(Project(registry.catalog(), FolderSource(folder.path())), folder.path()));
        QCOMPARE(folder.read("Game.components.json"), "{ broken");
    }

    void aMachineCallsADeclaredTypeThroughItsSlot()
    {
        Files files = declaring(healthMembers);
        files["Guard.machine.json"] =
            asset("guard", "'slots': [{'id': 'body', 'type': 'Health'}], 'states': [{'id': 'idle', 'onEnter': [" +
                               calls("rest", "body", "heal", "4") + "]}]");
        const std::string scene = object(
            "a", {}, {},
            component("life", "Health") +
                component("brain", "StateMachine", "'properties': {'machine': 'guard'}, 'bindings': {'body': 'life'}"));
        Playing run(scene, files);
        QVERIFY(run.words().contains("rest(4)"));
        const auto unserved = unservedLinks(projectOf(filesWith(scene, files)));
        QCOMPARE(unserved.size(), 1);
        QCOMPARE(unserved[0].file, "Guard.machine.json");
    }

    void theGameCanAskWhichLinksItCannotServe()
    {
        const Files files = filesWith(withHealth(calls("heal", "life", "heal", "1") +
                                                     calls("revive", "life", "revive") + saysMax + says("fine") +
                                                     says("guarded", "1",
                                                          "'if': [{'left': {'from': 'property', 'target': 'life', "
                                                          "'name': 'max'}, 'op': '>', 'right': 0}]"),
                                                 "'outputs': {'died': [" + says("dead") + "]}"),
                                      declaring(healthMembers));
        const auto unservedWith = [&](const Registry& registry) {
            QStringList ids;
            for (const Problem& problem : unservedLinks(projectOf(files, registry)))
                ids << shown(problem.address.entry);
            return ids.join(' ');
        };
        QCOMPARE(unservedWith(builtIns()), "heal revive max guarded dead");
        QCOMPARE(unservedWith(withHealthInCode()), "revive");
    }
};

CUEWIRE_TEST(DeclaredTest)

} // namespace cuewire::test

#include "DeclaredTest.moc"

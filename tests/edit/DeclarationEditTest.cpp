#include "Editing.h"
#include "support/TestRunner.h"

#include "cuewire/edit/DeclarationEdits.h"
#include "cuewire/edit/Fixes.h"

#include <QTest>

namespace cuewire::test {
namespace {

const Address declaredHealth{"game", "health"};

/// Health is used by a scene, by a prefab with a parameter, and by an instance's overrides.
Editing usingHealth(std::string_view type = "Health", std::string_view method = "heal")
{
    const std::string readsMax =
        fmt::format("{{'from': 'property', 'target': {{'from': 'self'}}, 'component': '{}', 'name': 'max'}}", type);
    const auto wired = [&](const std::string& id) {
        return object(
            id,
            hears("ping", calls("heal", "life", method, readsMax) +
                              calls("set", "life", "setMax", "{'from': 'property', 'target': 'life', 'name': 'max'}")),
            {}, component("life", type, "'properties': {'max': 3}, 'outputs': {'died': [" + says("dead") + "]}"));
    };
    const std::string overrides =
        fmt::format("'overrides': {{'life': {{'properties': {{'max': 9}}}}, 'set': {{'method': '{}'}}}}", method);
    return Editing(
        wired("a") + instance("east", "unit", overrides),
        {{"Unit.prefab.json",
          withObjects("unit", wired("top"), "'parameters': {'Most': [{'entry': 'life', 'property': 'max'}]}")},
         {"Game.components.json",
          asset("game",
                "'types': [{'id': 'health', 'name': 'Health', 'formerly': ['Life'],"
                "'properties': [{'name': 'max', 'type': 'int'},"
                "  {'name': 'onHit', 'type': 'event', 'role': 'hears', 'method': 'heal'}],"
                "'methods': [{'name': 'heal', 'parameters': [{'name': 'by', 'type': 'int'}], 'formerly': ['cure']}],"
                "'outputs': [{'name': 'died'}]}]")}});
}

} // namespace

class DeclarationEditTest : public QObject {
    Q_OBJECT

private slots:
    void theFirstDeclarationMakesItsFile()
    {
        Editing editing(object("a"));
        Address made;
        QCOMPARE(editing.apply([&](Draft& draft) { made = declareType(draft, " health bar"); }), "");
        QCOMPARE(editing.apply([&](Draft& draft) { addMember(draft, made, Key::DeclaredMethods); }), "");
        QCOMPARE(
            editing.apply([&](Draft& draft) { renameMember(draft, made, Key::DeclaredMethods, 0, "Take damage"); }),
            "");
        QCOMPARE(editing.apply([&](Draft& draft) { declareType(draft, "Shield"); }), "");
        QCOMPARE(editing.apply([&](Draft& draft) { declareType(draft, "counter"); }),
                 "There is already a component named “Counter”.");
        QCOMPARE(editing.project.assets().ofKind({Kind::Declarations}).size(), 1);
        QVERIFY(findNamed(editing.project.catalog().find("HealthBar")->methods, "takeDamage"));
        QCOMPARE(problemLines(editing.project), "");
        while (editing.undo()) {
        }
        QVERIFY(!editing.project.catalog().find("HealthBar"));
    }

    void renamingBreaksNothing()
    {
        Editing editing = usingHealth();
        QCOMPARE(problemLines(editing.project), "");
        const QString before = standardLayoutOf(editing.project);
        for (const auto& [list, name] : {std::pair(Key::DeclaredProperties, "top"),
                                         {Key::DeclaredMethods, "mend"},
                                         {Key::DeclaredOutputs, "fell"}}) {
            QCOMPARE(editing.apply([list = list, name = name](Draft& draft) {
                renameMember(draft, declaredHealth, list, 0, name);
            }),
                     "");
            QCOMPARE(problemLines(editing.project), "");
        }
        QCOMPARE(editing.apply([](Draft& draft) { renameType(draft, declaredHealth, "Vigour"); }), "");
        QCOMPARE(problemLines(editing.project), "");
        QCOMPARE(editing.value(inMain("east/life"), Key::Properties), "{'top':9}");
        QVERIFY(!standardLayoutOf(editing.project)
                     .contains(QRegularExpression("\"(max|setMax|died|Health)\"|method\": \"heal")));
        while (editing.undo()) {
        }
        QCOMPARE(standardLayoutOf(editing.project), before);
    }

    void oneFixRewritesEveryFormerName()
    {
        Editing editing = usingHealth("Life", "cure");
        const auto problems = editing.project.problems();
        QCOMPARE(problems.at(0).code.name, "former-name");
        QVERIFY(!hasErrors(problems));
        const Fix fix = fixesFor(editing.project, problems[0]).at(0);
        QCOMPARE(editing.apply([&](Draft& draft) { fix.apply(draft, {problems.data(), 1}); }), "");
        QCOMPARE(standardLayoutOf(editing.project), standardLayoutOf(usingHealth().project));
    }
};

CUEWIRE_TEST(DeclarationEditTest)

} // namespace cuewire::test

#include "DeclarationEditTest.moc"

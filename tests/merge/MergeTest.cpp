#include "support/SceneText.h"
#include "support/Summaries.h"
#include "support/TempFolder.h"
#include "support/TestRunner.h"

#include "cuewire/edit/Fixes.h"
#include "cuewire/format/Reader.h"
#include "cuewire/format/Writer.h"
#include "cuewire/merge/Merge.h"
#include "cuewire/merge/Order.h"

#include <QTest>

namespace cuewire::test {
namespace {

using Text = std::string;

Text sceneOf(const Text& objects)
{
    return withObjects("main", objects);
}

Text gateHearing(const Text& responses, const Text& more = {})
{
    return sceneOf(object("gate", hears("ping", says("first") + responses), "'name': 'Gate'") + more);
}

Text plain(const Text& id, const Text& keys = {})
{
    return fmt::format("{{'id': '{}', {}}},", id, keys);
}

Text objectsInOrder(std::string_view ids)
{
    Text objects;
    for (const char id : ids)
        objects += plain({id});
    return sceneOf(objects);
}

Text counterWith(const Text& properties)
{
    return sceneOf(
        plain("a", "'components': [" + component("c", "Counter", "'properties': {" + properties + "}") + "]"));
}

Text machineOf(const Text& states)
{
    return asset("main", "'states': [" + states + "]");
}

Text typeWith(const Text& keys)
{
    return asset("main", "'types': [" + plain("door", "'name': 'Door', " + keys) + "]");
}

Text scenarioOf(const Text& frames)
{
    Text steps;
    for (const char each : frames)
        steps += fmt::format("{{'step': {}}},", each);
    return asset("main", "'steps': [" + steps + "]");
}

QString laidOut(Kind kind, const Text& text)
{
    const Asset read = readAsset({}, kind, asJson(text));
    return shown(read.fault ? read.fault->message + text : writeAsset(read.root));
}

} // namespace

class MergeTest : public QObject {
    Q_OBJECT

    static void addVersions()
    {
        for (const char* name : {"base", "ours", "theirs"})
            QTest::addColumn<Text>(name);
    }

    static Result<MergedFile> mergeVersions(Kind& kind)
    {
        QFETCH(Text, base);
        QFETCH(Text, ours);
        QFETCH(Text, theirs);
        ours = asJson(ours);
        theirs = asJson(theirs);
        kind = kindOfContent({&ours, &theirs});
        return mergeFiles(asJson(base), ours, theirs);
    }

private slots:
    void merges_data()
    {
        addVersions();
        QTest::addColumn<Text>("expected");
        QTest::newRow("links on one listener") << gateHearing({}) << gateHearing(says("a")) << gateHearing(says("b"))
                                               << gateHearing(says("a") + says("b"));
        QTest::newRow("one link added by both")
            << gateHearing({}) << gateHearing(says("s")) << gateHearing(says("b") + says("s"))
            << gateHearing(says("b") + says("s"));
        QTest::newRow("moves of different entries")
            << objectsInOrder("abcde") << objectsInOrder("bacde") << objectsInOrder("abced") << objectsInOrder("baced");
        QTest::newRow("one move by both, and another")
            << objectsInOrder("abcde") << objectsInOrder("bacde") << objectsInOrder("baced") << objectsInOrder("baced");
        QTest::newRow("both delete") << gateHearing(says("a")) << gateHearing({}) << gateHearing(says("b"))
                                     << gateHearing(says("b"));
        QTest::newRow("properties") << counterWith("'a': 1, 'b': 1") << counterWith("'a': 2, 'b': 1")
                                    << counterWith("'a': 1, 'c': 3") << counterWith("'a': 2, 'c': 3");
        QTest::newRow("a link's values") << gateHearing(calls("r", "x", "m", "1, 1"))
                                         << gateHearing(calls("r", "x", "m", "2, 1"))
                                         << gateHearing(calls("r", "y", "m", "1, 3"))
                                         << gateHearing(calls("r", "y", "m", "2, 3"));
        QTest::newRow("an override back to the default")
            << sceneOf(plain("a")) << sceneOf(plain("a", "'overrides': {'x': {'if': null}}"))
            << sceneOf(plain("a", "'overrides': {'x': {'once': true}}"))
            << sceneOf(plain("a", "'overrides': {'x': {'if': null, 'once': true}}"));
        QTest::newRow("unknown keys, strays and missing ids")
            << sceneOf("7, {'name': 'A'},") << sceneOf("7, {'name': 'A'}, {'name': 'B', 'x': null},")
            << sceneOf("8, 7, {'name': 'A'}, {'name': 'C'},")
            << sceneOf("8, 7, {'name': 'A'}, {'name': 'B', 'x': null}, {'name': 'C'},");
        QTest::newRow("a repeated id") << sceneOf(plain("a") + plain("a"))
                                       << sceneOf(plain("a", "'name': 'A'") + plain("a"))
                                       << sceneOf(plain("a") + plain("a", "'name': 'B'"))
                                       << sceneOf(plain("a", "'name': 'A'") + plain("a", "'name': 'B'"));
        QTest::newRow("both add the file")
            << Text() << sceneOf(plain("a")) << sceneOf(plain("b")) << sceneOf(plain("a") + plain("b"));
        QTest::newRow("a new id for the file")
            << asset("a") << asset("b") << asset("a", "'note': 'x'") << asset("b", "'note': 'x'");
        QTest::newRow("the project") << Text("{'format': 1}") << Text("{'format': 1, 'name': 'A'}")
                                     << Text("{'format': 1, 'seed': 2}")
                                     << Text("{'format': 1, 'name': 'A', 'seed': 2}");
        QTest::newRow("where a state is drawn")
            << machineOf(plain("s") + plain("t")) << machineOf(plain("s", "'position': [1, 1]"))
            << machineOf(plain("s", "'position': [2, 2]") + plain("t", "'position': [3, 3]"))
            << machineOf(plain("s", "'position': [1, 1]"));
        QTest::newRow("declared members")
            << typeWith("'properties': [{'name': 'a', 'type': 'int'}]")
            << typeWith("'properties': [{'name': 'a', 'type': 'float'}, {'name': 'z'}], 'formerly': ['A']")
            << typeWith("'properties': [{'name': 'b'}, {'name': 'a', 'type': 'int', 'note': 'n'}], 'formerly': ['B']")
            << typeWith("'properties': [{'name': 'b'}, {'name': 'a', 'type': 'float', 'note': 'n'}, {'name': 'z'}], "
                        "'formerly': ['A', 'B']");
        QTest::newRow("a scenario's steps")
            << scenarioOf("11213") << scenarioOf("91218") << scenarioOf("117135") << scenarioOf("917185");
    }

    void merges()
    {
        QFETCH(Text, expected);
        Kind kind{};
        const auto merged = mergeVersions(kind);
        QVERIFY2(merged, merged ? "" : merged.error().reason.c_str());
        QCOMPARE(laidOut(kind, merged->text), laidOut(kind, expected));
        QCOMPARE(merged->conflicts, 0U);
    }

    void conflicts_data()
    {
        addVersions();
        QTest::addColumn<QString>("message");
        QTest::newRow("a name") << sceneOf(plain("a")) << sceneOf(plain("a", "'name': 'X'"))
                                << sceneOf(plain("a", "'name': 'Y'"))
                                << "X: You both changed Name. Yours is “X”, and theirs is “Y”. Choose one.";
        QTest::newRow("a property") << counterWith("'value': 1") << counterWith("'value': 2") << counterWith({})
                                    << "a · Counter: You both changed Value. Yours is 2, and theirs is the default.";
        QTest::newRow("a method, with its values")
            << gateHearing(calls("r", "gate-count", "add", "1")) << gateHearing(calls("r", "gate-count", "set", "1"))
            << gateHearing(calls("r", "gate-count", "reset"))
            << "Yours is Gate · Counter · Set (1), and theirs is Gate · Counter · Reset.";
        QTest::newRow("a call that becomes a raise")
            << gateHearing(calls("r", "gate-count", "reset")) << gateHearing(calls("r", "gate-count", "reset", "1"))
            << gateHearing(raises("r", "boom")) << "theirs is Raise Boom.";
        QTest::newRow("a link added to what the other deleted")
            << gateHearing({}, plain("kid", "'parent': 'gate'")) << sceneOf({})
            << gateHearing(says("b"), plain("kid", "'parent': 'gate'"))
            << "Gate: You deleted this object, but they changed it";
        QTest::newRow("a new link to what the other deleted")
            << gateHearing({}, object("hud")) << gateHearing({})
            << gateHearing(calls("r", "hud-count", "reset"), object("hud"))
            << "hud: You deleted this object, but they still use it.";
        QTest::newRow("a new child of what the other deleted")
            << sceneOf(plain("a")) << sceneOf(plain("a") + plain("b", "'parent': 'a/inner'")) << sceneOf({})
            << "a: They deleted this object, but you changed it";
        QTest::newRow("a new transition to a deleted state")
            << machineOf(plain("s") + plain("t")) << machineOf(plain("s"))
            << machineOf(plain("s", "'transitions': [{'id': 'go', 'target': ['t']}]") + plain("t"))
            << "State t: You deleted this state, but they still use it.";
        QTest::newRow("a loop of parents")
            << sceneOf(plain("a") + plain("b")) << sceneOf(plain("a", "'parent': 'b'") + plain("b"))
            << sceneOf(plain("a") + plain("b", "'parent': 'a'")) << "would put it inside itself";
        const auto linkIn = [](const Text& where) {
            const auto list = [&](const Text& name) {
                return "'" + name + "': [" + (name == where ? says("r") : "") + "]";
            };
            return machineOf(plain("s", list("onEnter") + ", " + list("onExit") + ", 'transitions': [" +
                                            plain("go", list("responses")) + "]"));
        };
        QTest::newRow("a place") << linkIn("onEnter") << linkIn("responses") << linkIn("onExit")
                                 << "they moved it elsewhere";
        for (const auto& [base, ours, theirs] : {std::array{"abcde", "cabde", "abdec"},
                                                 {"abcde", "abdec", "cabde"},
                                                 {"abc", "bac", "acb"},
                                                 {"abc", "acb", "bac"}})
            QTest::addRow("an order: %s or %s", ours, theirs)
                << objectsInOrder(base) << objectsInOrder(ours) << objectsInOrder(theirs) << "they moved it elsewhere";
        QTest::newRow("the order of links")
            << gateHearing(says("a") + says("b") + says("c")) << gateHearing(says("b") + says("a") + says("c"))
            << gateHearing(says("a") + says("c") + says("b")) << "they moved it elsewhere";
        QTest::newRow("a declared member")
            << typeWith("'methods': [{'name': 'open'}]") << typeWith("'methods': []")
            << typeWith("'methods': [{'name': 'open', 'note': 'x'}]") << "You both changed Methods · Open.";
        QTest::newRow("a field's type") << asset("main", "'fields': [{'name': 'a', 'type': 'int'}]")
                                        << asset("main", "'fields': [{'name': 'a', 'type': 'bool'}]")
                                        << asset("main", "'fields': [{'name': 'a', 'type': 'float'}]")
                                        << "Fields · A · Type.";
        QTest::newRow("a step") << scenarioOf("123") << scenarioOf("143") << scenarioOf("153")
                                << "You both changed Steps.";
        QTest::newRow("the file's id") << Text() << asset("a") << asset("b") << "You both changed Id.";
    }

    /// Nothing but the one conflict tells the sides apart, so choosing one must give it back.
    void conflicts()
    {
        QFETCH(QString, message);
        Kind kind{};
        const auto merged = mergeVersions(kind);
        QCOMPARE(merged->conflicts, 1U);
        for (const std::size_t side : {0U, 1U}) {
            const Text path = "Main" + Text(suffixOf(kind));
            Project project = projectOf(filesWith({}));
            project.take("Main.scene.json");
            project.put(readAsset(path, kind, merged->text));
            const auto problems = project.problems();
            QCOMPARE(std::ranges::count(problems, code::mergeConflict, &Problem::code), 1);
            const Problem& problem = *std::ranges::find(problems, code::mergeConflict, &Problem::code);
            QVERIFY2(shown(problem.message).contains(message), problem.message.c_str());

            IdMaker ids(1);
            Draft draft(project, ids);
            fixesFor(project, problem).at(side).apply(draft, {&problem, 1});
            QVERIFY(applyEdits(project, std::move(draft).finish({})->edits));
            QFETCH(Text, ours);
            QFETCH(Text, theirs);
            const QString settled = shown(writeAsset(project.assets().at(path)->root));
            // Their new reference is a change of its own, and stays.
            if (side == 0 && message.contains("still use it"))
                QVERIFY(problemCodes(project).contains("missing-target"));
            else
                QCOMPARE(settled, laidOut(kind, side == 0 ? ours : theirs));
        }
    }

    void orderKeepsBothSidesMoves()
    {
        QCOMPARE(mergeOrder({1, 2, 3}, {3, 1, 2}, {1, 2, 3, 4}), (Numbers{3, 1, 2, 4}));
        QCOMPARE(mergeOrder({1, 2, 3, 4, 5}, {2, 1, 3, 4, 5}, {1, 2, 3, 5, 4}), (Numbers{2, 1, 3, 5, 4}));
        QCOMPARE(mergeOrder({1, 2, 3, 4, 5}, {3, 1, 2, 4, 5}, {1, 2, 4, 5, 3}), (Numbers{3, 1, 2, 4, 5}));
        QCOMPARE(mergeOrder({1, 2}, {1, 2, 3}, {1, 4}), (Numbers{1, 2, 3, 4}));
    }

    void aVeryDeepHierarchyMerges()
    {
        Text objects = plain("o0");
        for (int i = 1; i < 10'000; ++i)
            objects += plain(fmt::format("o{}", i), fmt::format("'parent': 'o{}'", i - 1));
        const auto merged = mergeFiles(asJson(sceneOf(objects)), asJson(sceneOf({})),
                                       asJson(sceneOf(objects + plain("leaf", "'parent': 'o9999'"))));
        QCOMPARE(merged->conflicts, 1U);
        QCOMPARE(readAsset({}, Kind::Scene, merged->text).root.children.size(), 10'001U);
    }

    void aSideThatSaysItAllKeepsItsBytes()
    {
        const Text base = asJson(sceneOf(plain("a")));
        const Text changed = "\xEF\xBB\xBF" + asJson(sceneOf(plain("a") + "\r\n" + plain("b")));
        QCOMPARE(mergeFiles(base, changed, base + "\n")->text, changed);
        QCOMPARE(mergeFiles(base, base + "\n", changed)->text, changed);
    }
};

CUEWIRE_TEST(MergeTest)

} // namespace cuewire::test

#include "MergeTest.moc"

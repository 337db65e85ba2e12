#include "support/Playing.h"
#include "support/Summaries.h"
#include "support/TestRunner.h"

#include <QTest>

namespace cuewire::test {
namespace {

Files doorAndHouse()
{
    const std::string door =
        object("top",
               hears("ping", calls("open", "hinge-count", "add", "1") + calls("shut", "top", "setActive", "true")),
               "'name': 'Door'", component("sign", "Label", "'properties': {'text': 'Door', 'textSize': 10}")) +
        object("hinge", {}, "'parent': 'top'");
    const std::string parameters = "'parameters': {'trigger': [{'entry': 'on-open', 'key': 'event'}], 'title': "
                                   "[{'entry': 'sign', 'property': 'text'}]}";
    return {
        {"Door.prefab.json", withObjects("door", door, parameters)},
        {"Gate.prefab.json",
         withObjects(
             "gate",
             instance(
                 "base", "door",
                 "'name': 'Gate', 'overrides': {'open': {'args': [2]}, 'sign': {'properties': {'textSize': 20}}}"))},
        {"House.prefab.json",
         withObjects("house", object("walls") +
                                  instance("front", "gate",
                                           "'parent': 'walls', 'overrides': {'base/shut': {'target': 'walls'}}"))}};
}

QString keyOf(const Project& project, const char* entry, Key key)
{
    const Entry* found = project.entry({"main", entry});
    return found ? jsonOf(found->data(key)) : "absent";
}

} // namespace

class PrefabTest : public QObject {
    Q_OBJECT

private slots:
    void anInstanceIsItsPrefabWithChanges()
    {
        const Project project = projectOf(
            filesWith(instance("plain", "door") +
                          instance("east", "door",
                                   "'name': 'East', 'arguments': {'trigger': 'pong', 'title': 'Exit'}, 'overrides': "
                                   "{'shut': {'enabled': false}, 'sign': {'properties': {'align': 'left'}}}"),
                      doorAndHouse()));
        QCOMPARE(problemLines(project), "");
        QCOMPARE(keyOf(project, "plain", Key::Name), "'Door'");
        QCOMPARE(keyOf(project, "plain/on-open", Key::Event), "'ping'");
        QCOMPARE(keyOf(project, "east/top", Key::Name), "'East'");
        QCOMPARE(keyOf(project, "east/on-open", Key::Event), "'pong'");
        QCOMPARE(keyOf(project, "east/open", Key::Target), "'east/hinge-count'");
        QCOMPARE(keyOf(project, "east/shut", Key::Enabled), "false");
        QCOMPARE(keyOf(project, "east/sign", Key::Properties), "{'align':'left','text':'Exit','textSize':10}");
    }

    void theOutermostOverrideWins()
    {
        Files files = filesWith(
            instance("a", "house") +
                instance("b", "house", "'overrides': {'front/base/open': {'args': [3], 'target': 'c-count'}}") +
                object("c"),
            doorAndHouse());
        const Project project = projectOf(files);
        QCOMPARE(keyOf(project, "a/front/base/sign", Key::Properties), "{'text':'Door','textSize':20}");
        QCOMPARE(keyOf(project, "a/front/base/top", Key::Name), "'Gate'");
        QCOMPARE(keyOf(project, "a/front/base/shut", Key::Target), "'a/walls'");
        Playing run(project.assets());
        QCOMPARE(run.raise("ping"),
                 "a/front/base/open(2) a/front/base/shut(true) b/front/base/open(3) b/front/base/shut(true)");
        QCOMPARE(run.count("a/front/base/hinge"), 2);
        QCOMPARE(run.count("c"), 3);
    }

    void anInstanceCanGainChildrenAndComponents()
    {
        Playing run(object("knob", hears("ping", says("child")), "'parent': 'east/hinge'") +
                        instance("east", "door",
                                 "'components': [" +
                                     component("own", "GameEventListener",
                                               "'listeners': [" + hears("ping", says("added")) + "]") +
                                     "]"),
                    doorAndHouse());
        QCOMPARE(run.raise("ping"), "east/open(1) east/shut(true) added child");
        QVERIFY(run.world().find("/Door/hinge/knob"));
    }

    void theRestRunsBesideAFault_data()
    {
        QTest::addColumn<QString>("keys");
        QTest::addColumn<QString>("code");
        QTest::addColumn<QString>("says");
        QTest::newRow("override of something gone") << "'overrides': {'creak': {'enabled': false}}"
                                                    << "missing-target"
                                                    << "no longer has";
        QTest::newRow("argument for nothing") << "'arguments': {'speed': 1}"
                                              << "missing-target"
                                              << "no parameter";
        QTest::newRow("override of the structure") << "'overrides': {'hinge': {'parent': ''}}"
                                                   << "invalid-value"
                                                   << "cannot be overridden";
        QTest::newRow("override that is no group") << "'overrides': {'shut': 1}"
                                                   << "invalid-value"
                                                   << "group of keys";
        QTest::newRow("override that breaks a link") << "'overrides': {'shut': {'args': [1]}}"
                                                     << "type-mismatch"
                                                     << "true or false";
    }

    void theRestRunsBesideAFault()
    {
        QFETCH(QString, keys);
        QFETCH(QString, code);
        QFETCH(QString, says);
        const Project project =
            projectOf(filesWith(instance("east", "door", "\n" + keys.toStdString()), doorAndHouse()));
        QCOMPARE(problemCodes(project), code);
        const QString line = problemLines(project);
        QVERIFY2(line.startsWith("Main.scene.json:3: ") && line.contains(says), qPrintable(line));
        QVERIFY(Playing(project.assets()).raise("ping").contains("east/open(1)"));
    }

    void aFaultInAPrefabIsToldOnce()
    {
        const Project project =
            projectOf(filesWith(instance("a", "bad") + instance("b", "bad"),
                                {{"Bad.prefab.json", withObjects("bad", object("top", hears("gone", says("r"))))}}));
        QCOMPARE(problemCodes(project), "missing-event");
        QVERIFY(problemLines(project).startsWith("Bad.prefab.json:6: "));
    }

    void aPrefabThatContainsItselfIsLeftOut()
    {
        const Project project = projectOf(filesWith(instance("a", "hen") + object("b", hears("ping", says("rest"))),
                                                    {{"Hen.prefab.json", withObjects("hen", instance("top", "egg"))},
                                                     {"Egg.prefab.json", withObjects("egg", instance("top", "hen"))}}));
        QCOMPARE(problemCodes(project), "parent-cycle parent-cycle parent-cycle");
        QVERIFY(problemLines(project).contains(
            "Main.scene.json:2: a: A prefab contains itself: Hen contains Egg contains Hen"));
        QCOMPARE(Playing(project.assets()).raise("ping"), "!parent-cycle rest");
    }

    void anIllFormedPrefabIsReported_data()
    {
        QTest::addColumn<QString>("objects");
        QTest::newRow("empty") << "";
        QTest::newRow("two tops") << "{'id': 'a'}, {'id': 'b'}";
        QTest::newRow("no top") << "{'id': 'a', 'parent': 'a'}";
        QTest::newRow("top without an id") << "{'name': 'A'}";
        QTest::newRow("top named self") << "{'id': 'self'}";
        QTest::newRow("stray") << "3";
    }

    void anIllFormedPrefabIsReported()
    {
        QFETCH(QString, objects);
        const Project project = projectOf(filesWith(instance("a", "bad") + object("b", hears("ping", says("rest"))),
                                                    {{"Bad.prefab.json", withObjects("bad", objects.toStdString())}}));
        QVERIFY2(problemLines(project).startsWith("Bad.prefab.json:"), qPrintable(problemLines(project)));
        QVERIFY(Playing(project.assets()).raise("ping").endsWith("rest"));
    }

    void smallFilesCannotAskForGigabytes()
    {
        Files files;
        for (int level = 0; level < 3; ++level) {
            std::string objects = "{'id': 'top'},";
            for (int i = 0; i < 200; ++i)
                objects +=
                    instance(fmt::format("i{}", i), level == 2 ? "" : fmt::format("p{}", level + 1), "'parent': 'top'");
            files[fmt::format("P{}.prefab.json", level)] = withObjects(fmt::format("p{}", level), objects);
        }
        QCOMPARE(Playing(instance("a", "p0"), files).words(), "!too-large");
    }

    void onlyWhatNestsTooDeepIsRefused()
    {
        Files files;
        for (int level = 0; level < 40; ++level)
            files[fmt::format("P{}.prefab.json", level)] =
                withObjects(fmt::format("p{}", level), instance("i", level == 39 ? "" : fmt::format("p{}", level + 1)));
        QCOMPARE(Playing(instance("deep", "p0") + instance("shallow", "p30"), files).words(), "!too-large");
    }
};

CUEWIRE_TEST(PrefabTest)

} // namespace cuewire::test

#include "PrefabTest.moc"

#include "Editing.h"
#include "support/TestRunner.h"

#include "cuewire/edit/AssetEdits.h"
#include "cuewire/edit/IdRepair.h"

#include <QTest>

namespace cuewire::test {
namespace {

QString pathsIn(const Project& project, std::string_view folder)
{
    QStringList paths;
    for (const AssetPtr& each : project.assets().all()) {
        if (isInFolder(each->path, folder))
            paths += shown(each->path);
    }
    return paths.join(' ');
}

Entry plainEvent()
{
    return Entry::make(Kind::Event, {}, {{Key::Type, "GameEvent"}});
}

} // namespace

class AssetEditTest : public QObject {
    Q_OBJECT

private slots:
    void aNewProjectHasNoProblem()
    {
        IdMaker ids(1);
        const Project project = newProject(builtIns().catalog(), ids, "Demo");
        QCOMPARE(problemLines(project), "");
        QCOMPARE(shown((*project.assets().startScene())->path), "Main.scene.json");
    }

    void idsAreReadableAndValid()
    {
        IdMaker ids(1);
        QVERIFY(shown(ids.make("PlayerHurt!")).contains(QRegularExpression("^player-hurt-[0-9a-z]{6}$")));
        QVERIFY(shown(ids.makeLike("door-7f3k2m")).contains(QRegularExpression("^door-[0-9a-z]{6}$")));
        for (const char* name : {"", "self", "門", "a/b", "-"})
            QVERIFY2(isValidId(ids.make(name)), name);
    }

    void namesThatNoDiskShouldHoldAreRefused()
    {
        Editing editing("");
        const QString before = standardLayoutOf(editing.project);
        for (const char* name : {"", "a/b", "..", "a:b", ".hidden", "end.", "end ", "NUL", "com1.x", "con .x", "LPT²",
                                 "CONIN$", "a\nb", "pING"})
            QVERIFY2(!editing.apply([&](Draft& draft) { createAsset(draft, {}, name, plainEvent()); }).isEmpty(), name);
        QCOMPARE(standardLayoutOf(editing.project), before);
        QCOMPARE(editing.apply([&](Draft& draft) { createAsset(draft, {}, "Tür öffnet", plainEvent()); }), "");
        QCOMPARE(shown(editing.file(editing.last.subjects.at(0).asset).name()), "Tür öffnet");
    }

    void renamingChangesOneFile()
    {
        Editing editing(object("a", hears("ping", says("r"))));
        const std::uint64_t revision = editing.file("main").revision;
        QCOMPARE(editing.apply([&](Draft& draft) { moveAsset(draft, editing.file("ping"), {}, "PING"); }), "");
        QVERIFY(editing.apply([&](Draft& draft) { moveAsset(draft, editing.file("ping"), {}, "pong"); })
                    .contains("already"));
        QCOMPARE(editing.file("ping").path, "PING.event.json");
        QCOMPARE(editing.file("main").revision, revision);
        QCOMPARE(problemLines(editing.project), "");
    }

    void aDuplicateHasItsOwnIdAndName()
    {
        Editing editing = busyProject();
        for (int twice = 0; twice < 2; ++twice)
            QCOMPARE(editing.apply([&](Draft& draft) { duplicateAsset(draft, editing.file("door")); }), "");
        QCOMPARE(pathsIn(editing.project, "Things"),
                 "Things/Door 2.prefab.json Things/Door 3.prefab.json Things/Door.prefab.json Things/Gate.prefab.json");
        QCOMPARE(problemLines(editing.project), "");
    }

    void foldersMoveAndGoWithWhatIsInThem()
    {
        Editing editing("");
        editing.apply([](Draft& draft) { createFolder(draft, {}, "A"); });
        editing.apply([](Draft& draft) { createFolder(draft, "A", "Inner"); });
        editing.apply([](Draft& draft) { createFolder(draft, {}, "AB"); });
        editing.apply([&](Draft& draft) { moveAsset(draft, editing.file("main"), "A/Inner", "Main"); });
        QCOMPARE(editing.apply([](Draft& draft) { moveFolder(draft, "A", "A/Inner", "A"); }),
                 "A folder cannot go inside itself.");
        QCOMPARE(editing.apply([](Draft& draft) { moveFolder(draft, "A", "AB", "C"); }), "");
        QCOMPARE(pathsIn(editing.project, "AB"), "AB/C/Inner/Main.scene.json");
        QCOMPARE(editing.apply([](Draft& draft) { deleteFolder(draft, "AB/C"); }), "");
        QVERIFY(std::ranges::equal(editing.project.folders(), std::array{"AB"}));
        QVERIFY(!editing.project.assets().find("main"));
        QCOMPARE(problemLines(editing.project), "");
    }

    void deletingLeavesBrokenLinksToBeSeen()
    {
        Editing editing(object("a", hears("ping", says("r"))));
        editing.apply([&](Draft& draft) { deleteAsset(draft, editing.file("ping")); });
        QCOMPARE(editing.value(inMain("on-r"), Key::Event), "'ping'");
        QCOMPARE(problemCodes(editing.project), "missing-event");
    }

    void deletingCanRetargetEveryUse()
    {
        const std::string door = withObjects(
            "door", object("top", hears("ping", says("in")) + hears("boom", raises("out", "boom", "'delay': 1"))),
            "'parameters': {'trigger': [{'entry': 'on-out', 'key': 'event'}], 'title': [{'entry': 'top-log', "
            "'property': 'prefix'}]}");
        Editing editing(
            object("a", hears("ping", says("text", "'ping'") + raises("send", "ping", "'delay': 1") +
                                          changes("stop", "ping", "cancel"))) +
                instance("i", "door",
                         "'arguments': {'trigger': 'ping', 'title': 'ping'}, 'overrides': {'out': {'raise': 'ping'}}"),
            {{"Door.prefab.json", door}});
        QCOMPARE(editing.apply([&](Draft& draft) { deleteAsset(draft, editing.file("ping"), "pong"); }), "");
        QCOMPARE(problemLines(editing.project), "");
        QCOMPARE(editing.value(inMain("i/on-in"), Key::Event), "'pong'");
        QCOMPARE(editing.value(inMain("i"), Key::Arguments), "{'title':'ping','trigger':'pong'}");
        QCOMPARE(editing.value(inMain("text"), Key::Args), "['ping']");
    }

    void replacementsFit()
    {
        const Editing editing = busyProject();
        const auto idsFor = [&](const char* id) {
            QStringList ids;
            for (const AssetPtr& each : replacementsFor(editing.project, editing.file(id)))
                ids += shown(each->id());
            return ids.join(' ');
        };
        QCOMPARE(idsFor("ping"), "boom pong");
        QCOMPARE(idsFor("hit"), "");
        QCOMPARE(idsFor("gate"), "door");
        // Its variant would come to be an instance of itself.
        QCOMPARE(idsFor("door"), "");
    }

    void aFileThatCannotBeReadIsLeftAsItIs()
    {
        Editing editing("", {{"In/Bad.set.json", "{"}, {"In/A.set.json", asset("a")}});
        const QString before = standardLayoutOf(editing.project);
        const AssetPtr bad = editing.project.assets().at("In/Bad.set.json");
        QVERIFY(editing.apply([&](Draft& draft) { moveAsset(draft, *bad, {}, "Good"); }).contains("cannot be read"));
        QVERIFY(editing.apply([&](Draft& draft) { duplicateAsset(draft, *bad); }).contains("cannot be read"));
        QVERIFY(editing.apply([](Draft& draft) { deleteFolder(draft, "In"); }).contains("cannot be read"));
        QCOMPARE(standardLayoutOf(editing.project), before);
    }

    void repairingIds_data()
    {
        QTest::addColumn<QString>("objects");
        QTest::addColumn<QString>("hierarchy");
        QTest::newRow("missing") << "{'name': 'A', 'components': [{'type': 'Logger'}]}, {'id': 7, 'name': 'B'}"
                                 << "A B";
        QTest::newRow("repeated") << "{'id': 'a', 'name': 'A'}, {'id': 'a', 'name': 'B'}, {'id': 'c', 'parent': 'a'}"
                                  << "A(c) B";
        QTest::newRow("invalid") << "{'id': 'my door', 'name': 'A'}, {'id': 'c', 'parent': 'my door'}"
                                 << "A(c)";
        QTest::newRow("invalid instance")
            << "{'id': 'my door', 'prefab': 'door', 'name': 'A'}, {'id': 'c', 'parent': 'my door/hinge'}"
            << "A(hinge(c))";
    }

    void repairingIds()
    {
        QFETCH(QString, objects);
        QFETCH(QString, hierarchy);
        Editing editing(objects.toStdString(),
                        {{"Door.prefab.json", withObjects("door", "{'id': 'top'}, {'id': 'hinge', 'parent': 'top'}")}});
        QVERIFY(hasIdTrouble(editing.project, editing.file("main")));
        QCOMPARE(editing.apply([&](Draft& draft) { repairIds(draft, editing.file("main")); }), "");
        QCOMPARE(problemLines(editing.project), "");
        QCOMPARE(editing.hierarchy(), hierarchy);
        QVERIFY(!hasIdTrouble(editing.project, editing.file("main")));
    }

    void repairingAPrefabKeepsItsParameters()
    {
        Editing editing(
            "", {{"P.prefab.json", withObjects("p", "{'id': 'my top'}",
                                               "'parameters': {'on': [{'entry': 'my top', 'key': 'active'}]}")}});
        editing.apply([&](Draft& draft) { repairIds(draft, editing.file("p")); });
        QCOMPARE(problemLines(editing.project), "");
    }

    void onlyWhatOthersCanSeeOfAnEventCompilesThemAgain()
    {
        Editing editing(object("a", hears("hit", calls("r", "a-count", "add", payload))) +
                        object("b", hears("health", says("s"))));
        const WiringPtr scene = editing.project.wiring("main");
        editing.apply([](Draft& draft) {
            draft.set({"hit"}, Key::Note, "Ouch");
            draft.set({"health"}, Key::Initial, "full");
        });
        QCOMPARE(editing.project.wiring("main"), scene);
        QCOMPARE(editing.value({"hit"}, Key::Note), "'Ouch'");
        QCOMPARE(problemCodes(editing.project), "type-mismatch");
        QVERIFY(editing.undo());
        QCOMPARE(problemCodes(editing.project), "");

        editing.apply([](Draft& draft) { draft.set({"hit"}, Key::Type, "StringGameEvent"); });
        QCOMPARE(problemCodes(editing.project), "type-mismatch");
        QCOMPARE(editing.project.useCounts("hit").hears, 1U);
    }

    void repairingACopiedFileLeavesTheOriginalItsId()
    {
        Editing editing(object("a", hears("ping", says("r"))),
                        {{"Copy.event.json", asset("ping", "'type': 'GameEvent'")}});
        editing.apply([&](Draft& draft) { repairIds(draft, *editing.project.assets().at("Copy.event.json")); });
        QCOMPARE(problemLines(editing.project), "");
        QCOMPARE(editing.file("ping").path, "Ping.event.json");
    }
};

CUEWIRE_TEST(AssetEditTest)

} // namespace cuewire::test

#include "AssetEditTest.moc"

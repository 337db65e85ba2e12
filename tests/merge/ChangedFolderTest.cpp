#include "support/SceneText.h"
#include "support/Summaries.h"
#include "support/TempFolder.h"
#include "support/TestRunner.h"

#include "cuewire/edit/Fixes.h"
#include "cuewire/merge/AssetsMerge.h"
#include "cuewire/project/ProjectFolder.h"

#include <QTest>

namespace cuewire::test {

class ChangedFolderTest : public QObject {
    Q_OBJECT

    /// "PATH:ID" for each, with its note, and ! for a conflict.
    static QString mergedFiles(const Files& base, const Files& ours, const Files& theirs)
    {
        Project project = projectOf(ours);
        if (!applyEdits(project,
                        mergeAssets(projectOf(base).assets(), project.assets(), projectOf(theirs).assets()).edits()))
            return "refused";
        QStringList files;
        for (const AssetPtr& each : project.assets().ofKind({Kind::Set})) {
            files << shown(fmt::format("{}:{}{}{}", each->name(), each->id(), each->root.text(Key::Note),
                                       each->root.has(Key::Conflicts) ? "!" : ""));
        }
        return files.join(' ');
    }

private slots:
    void filesAreFollowedByTheirIds()
    {
        const Files a{{"A.set.json", asset("a")}};
        const Files noted{{"A.set.json", asset("a", "'note': '+'")}};
        const Files moved{{"B.set.json", asset("a")}};
        QCOMPARE(mergedFiles(a, noted, moved), "B:a+");
        QCOMPARE(mergedFiles(a, moved, noted), "B:a+");
        QCOMPARE(mergedFiles(a, moved, {}), "");
        QCOMPARE(mergedFiles(a, noted, {}), "A:a+!");
        QCOMPARE(mergedFiles(a, {}, noted), "A:a+!");
        QCOMPARE(mergedFiles({}, a, noted), "A:a+");
        QCOMPARE(mergedFiles({}, a, {{"A.set.json", asset("b")}}), "A 2:a A:b");
        QCOMPARE(mergedFiles(a, noted, {{"A.set.json", asset("b")}, {"B.set.json", asset("a")}}), "A:b B:a+");
    }

    void ofTwoScriptsOfOneNameOursMakesWay()
    {
        const auto merged = [](const Files& base, const Files& theirs) {
            Project project = projectOf({{"Door.lua", "ours"}});
            const AssetsMerge merge =
                mergeAssets(projectOf(base).assets(), project.assets(), projectOf(theirs).assets());
            if (!applyEdits(project, merge.edits()))
                return QString("refused");
            QStringList scripts;
            for (const AssetPtr& each : project.assets().ofKind({Kind::Script}))
                scripts << shown(fmt::format("{}:{}", each->name(), each->root.text(Key::Source)));
            return scripts.join(' ');
        };
        QCOMPARE(merged({}, {{"Door.lua", "theirs"}}), "Door 2:ours Door:theirs");
        QCOMPARE(merged({{"Door.lua", "old"}}, {{"Door.lua", "theirs"}}), "Door 2:ours Door:theirs");
        QCOMPARE(merged({{"Door.lua", "old"}}, {{"Door.lua", "theirs"}, {"Door 2.lua", "more"}}),
                 "Door 2:more Door 3:ours Door:theirs");
        QCOMPARE(merged({}, {{"Door.lua", "ours"}}), "Door:ours");
    }

    void redoingAScriptLeavesOneThatHasArrivedAlone()
    {
        const Project ours = projectOf({{"Door.lua", "ours"}});
        const Project none = projectOf({});
        Assets expected = none.assets();
        Edits edits;
        edits.emplace_back(AddAsset{*ours.assets().at("Door.lua")});
        QVERIFY(!carryOver(edits, expected, projectOf({{"Door.lua", "theirs"}})));
    }

    void aFileThatWasDeletedStaysForANewUse()
    {
        const auto with = [](Files files, const std::string& listeners) {
            files["Main.scene.json"] = withObjects("main", object("o", listeners));
            return files;
        };
        const Files set{{"A.set.json", asset("a")}};
        const std::string use = hears("a", says("r"));
        QCOMPARE(mergedFiles(with(set, {}), with(set, use), with({}, {})), "A:a!");
        QCOMPARE(mergedFiles(with(set, use), with(set, use + hears("x", says("s"))), with({}, use)), "");
    }

    void theCopyGetsTheNewId_data()
    {
        QTest::addColumn<std::string>("original");
        QTest::addColumn<std::string>("copy");
        QTest::addColumn<int>("hoursOlder");
        QTest::newRow("named after its id") << std::string("PlayerHurt") << std::string("A") << 1;
        QTest::newRow("named as a copy") << std::string("Ouch") << std::string("Copy of Ouch") << 1;
        QTest::newRow("numbered") << std::string("Ouch") << std::string("Ouch (1)") << 1;
        QTest::newRow("newer") << std::string("Z/Ouch") << std::string("A/Ouch") << -1;
        QTest::newRow("newer, and last") << std::string("A") << std::string("Z") << -1;
    }

    void theCopyGetsTheNewId()
    {
        QFETCH(std::string, original);
        QFETCH(std::string, copy);
        QFETCH(int, hoursOlder);
        const Id id = "player-hurt-7f3k2m";
        original += ".event.json";
        copy += ".event.json";
        const TempFolder folder({{"cuewire.json", "{'format': 1}"},
                                 {original, asset(id, "'type': 'GameEvent'")},
                                 {copy, asset(id, "'type': 'GameEvent'")},
                                 {"Main.scene.json", withObjects("main", object("o", hears(id, says("r"))))}});
        last_write_time(folder.path(copy), last_write_time(folder.path(original)) - std::chrono::hours(hoursOlder));
        // From the file's own problem, and from that of the listener.
        for (const std::size_t clicked : {0U, 1U}) {
            Project project = ProjectFolder(folder.path()).load(builtIns().catalog());
            const Problem problem = project.problems().at(clicked);
            IdMaker ids(1);
            Draft draft(project, ids);
            fixesFor(project, problem).at(0).apply(draft, {&problem, 1});
            QVERIFY(applyEdits(project, std::move(draft).finish({})->edits));
            QCOMPARE(problemLines(project), "");
            QCOMPARE(project.assets().find(id)->path, original);
        }
    }
};

CUEWIRE_TEST(ChangedFolderTest)

} // namespace cuewire::test

#include "ChangedFolderTest.moc"

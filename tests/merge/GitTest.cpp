#include "Repository.h"
#include "support/SceneText.h"
#include "support/Summaries.h"
#include "support/TestRunner.h"

#include <QTest>

namespace cuewire::test {
namespace {

const std::string arenaFile = "My Game/Arena.scene.json";

std::string arenaWith(const std::string& listeners, const std::string& name = "Gate")
{
    return withObjects("arena", object("gate", listeners, "'name': '" + name + "'"));
}

Files committedGame()
{
    return {{"My Game/cuewire.json", "{'format': 1}"},
            {"My Game/.gitattributes", "*.png binary"},
            {"My Game/BossDefeated.event.json", asset("boss-7f3k2m", "'type': 'GameEvent'")},
            {arenaFile, arenaWith(hears("boss-7f3k2m", says("r")))}};
}

} // namespace

class GitTest : public QObject {
    Q_OBJECT

    static QString at(const TempFolder& folder, std::string_view file) { return shown(toUtf8(folder.path(file))); }

    static Outcome mergeIn(const TempFolder& folder)
    {
        return runCuewire({"merge", at(folder, "base"), at(folder, "ours"), at(folder, "theirs")});
    }

private slots:
    void mergeLeavesItsResultInOurs()
    {
        const TempFolder folder({{"base", arenaWith(hears("e", says("r")))},
                                 {"ours", arenaWith(hears("e", says("r") + says("mine")))},
                                 {"theirs", arenaWith(hears("e", says("r") + says("yours")))}});
        QCOMPARE(mergeIn(folder).status, 0);
        QVERIFY(shown(folder.read("ours")).contains(QRegularExpression("mine.*\n.*yours")));
        QCOMPARE(folder.contents().size(), 3U);
        QCOMPARE(runCuewire({"merge", at(folder, "base"), at(folder, "ours"), at(folder, "gone")}).status, 2);
    }

    void whatCannotBeReadIsLeftAsItIs()
    {
        for (const char* side : {"base", "ours", "theirs"}) {
            for (const auto& [text, code] :
                 {std::pair("{'format': 2, 'id': 'arena'}", "newer-format"), std::pair("{'format': 1,", "syntax")}) {
                Files files{{"base", arenaWith({})}, {"ours", arenaWith({}, "A")}, {"theirs", arenaWith({}, "B")}};
                files[side] = text;
                const TempFolder folder(files);
                const Files before = folder.contents();
                const Outcome outcome = mergeIn(folder);
                QCOMPARE(outcome.status, 1);
                QVERIFY2(outcome.err.contains(code), qPrintable(outcome.err));
                QVERIFY(folder.contents() == before);
            }
        }
    }

    void aConflictStopsGitAndFailsCheckInAFileThatStillPlays()
    {
        const Repository repository(committedGame(), "My Game");
        repository.commitOn("theirs", {{arenaFile, arenaWith(hears("boss-7f3k2m", says("r") + says("new")))}});
        repository.commitOn("main", {{arenaFile, arenaWith({})}});
        const Outcome merge = repository.git({"merge", "theirs"});
        QCOMPARE(merge.status, 1);
        QVERIFY2(merge.err.contains("Gate's listener for BossDefeated: You deleted this listener"),
                 qPrintable(merge.err));
        QVERIFY(repository.git({"status", "--short"}).out.startsWith("UU"));
        QCOMPARE(repository.git({"diff", "--cached"}).status, 0);

        const Outcome check = runCuewire("check", repository.path("My Game"));
        QCOMPARE(check.status, 1);
        QVERIFY(check.out.contains("[merge-conflict]"));
        QVERIFY(runCuewire("play", repository.path("My Game"), {"--raise", "BossDefeated", "--trace", "jsonl"})
                    .out.contains("\"link\":\"new\""));
    }

    void everyWayToCompareTellsTheSame()
    {
        const Repository repository(committedGame(), "My Game");
        const TempFolder original(committedGame());
        const QString game = at(repository, "My Game");
        QCOMPARE(runCuewire({"diff", game}).out, "No changes.\n");
        repository.write(arenaFile, asJson(arenaWith({})));
        const QString told = "Arena.scene.json\n  Gate no longer listens to BossDefeated.\n";
        QCOMPARE(runCuewire({"diff", game}).out, told);
        QCOMPARE(runCuewire({"diff", at(original, "My Game"), game}).out, told);
        QVERIFY(runCuewire({"diff", at(original, arenaFile), at(repository, arenaFile)}).out.endsWith(told));
        QCOMPARE(repository.git({"diff"}).out, "My Game/" + told);
        repository.commitOn("main", {});
        QCOMPARE(runCuewire({"diff", at(repository, arenaFile), "--against", "HEAD~"}).out, told);
        QCOMPARE(runCuewire({"diff", game, "--against", "no such; revision"}).status, 2);
    }

    void gitTellsOfFilesMovedAddedDeletedAndBroken()
    {
        const Repository repository(committedGame(), "My Game");
        repository.git({"mv", "My Game/BossDefeated.event.json", "My Game/Won.event.json"});
        repository.git({"rm", shown(arenaFile)});
        repository.commitOn("main", {{"My Game/Cut.set.json", "{"}});
        const Outcome diff = repository.git({"diff", "HEAD~"});
        QCOMPARE(diff.status, 0);
        for (const char* part : {"The scene Arena was deleted.", "BossDefeated was renamed to Won.", "cannot be read"})
            QVERIFY2(diff.out.contains(part), qPrintable(diff.out));
    }

    void filesOutsideAProjectGoByIds()
    {
        const TempFolder folder({{"a", arenaWith(hears("won", says("r")))}, {"b", arenaWith({}, "Red\\u001b[31m")}});
        const QString out = runCuewire({"diff", at(folder, "a"), at(folder, "b")}).out;
        QVERIFY2(out.contains("Gate no longer listens to won.") && !out.contains('\x1b'), qPrintable(out));
    }

    void settingUpKeepsOtherAttributesAndCanBeRepeated()
    {
        const Repository repository(committedGame(), "My Game");
        QVERIFY(repository.read("My Game/.gitattributes").starts_with("*.png binary\ncuewire.json merge=cuewire"));
        QVERIFY(repository.git({"check-attr", "merge", "My Game/A/B.machine.json"}).out.endsWith("cuewire\n"));
        QCOMPARE(runCuewire("git-setup", repository.path("My Game")).status, 0);
        QCOMPARE(repository.git({"status", "--short"}).out, "");
    }
};

CUEWIRE_TEST(GitTest)

} // namespace cuewire::test

#include "GitTest.moc"

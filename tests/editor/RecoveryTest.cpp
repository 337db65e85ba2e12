#include "Studio.h"

#include "cuewire/edit/AssetEdits.h"
#include "editor/document/Personal.h"
#include "editor/shell/Reopening.h"

#include <QApplication>
#include <QDirIterator>
#include <QProcess>
#include <QStandardPaths>

namespace cuewire::test {
namespace {

QDir unsavedFolder()
{
    return {editor::personalFolder("unsaved")};
}

QStringList keptFiles()
{
    return unsavedFolder().entryList({"*.work"});
}

/// Closes the project and leaves behind what a kill would have.
void closeAsIfKilled(Studio& studio)
{
    Hands::require(QTest::qWaitFor([] { return keptFiles().size() == 1; }, 20'000), "The edits were not kept");
    const QString kept = unsavedFolder().filePath(keptFiles().constFirst());
    QFile::copy(kept, kept + ".copy");
    studio.answerNext("Discard");
    studio.editor().showWelcome();
    Hands::require(QFile::rename(kept + ".copy", kept), "Discarding left the edits behind");
}

void reopen(Studio& studio, const QString& answer)
{
    studio.answerNext(answer);
    studio.editor().open(studio.folder());
    studio.awaitWorkspace();
}

void editInEveryWay(Studio& studio)
{
    studio.document().change("Edit", [&](Draft& draft) {
        draft.set({"main", "box"}, Key::Name, "Crate");
        createFolder(draft, {}, "Empty");
        createAsset(draft, {}, "Größe", Entry::make(Kind::Set, {}));
        moveAsset(draft, *draft.project.assets().find("hit"), {}, "Struck");
        deleteAsset(draft, *draft.project.assets().find("ping"));
    });
}

} // namespace

class RecoveryTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void cleanup() { unsavedFolder().removeRecursively(); }

    void aKilledEditorsEditsAreOfferedBack()
    {
        Studio studio(smallGame());
        studio.editor().showWelcome();
        QProcess other;
        other.start(CUEWIRE_BIN_DIR "/cuewire-editor", {studio.folder()});
        QCOMPARE(QProcess::execute("xdotool",
                                   {"search", "--sync", "--onlyvisible", "--name", "^Game", "windowfocus", "--sync"}),
                 0);
        // Keys that come before it has seen its focus are dropped.
        const auto addsAnObject = [] {
            QProcess::execute("xdotool", {"key", "ctrl+shift+n"});
            return QTest::qWaitFor([] { return !keptFiles().isEmpty(); }, 2000);
        };
        QVERIFY(QTest::qWaitFor(addsAnObject, 60'000));
        QVERIFY(editor::projectWithLeftWork().isEmpty());
        studio.answerNext("Cancel");
        studio.editor().open(studio.folder());
        QVERIFY2(studio.lastMessage.contains("already open in another Cuewire window"), qPrintable(studio.lastMessage));
        QVERIFY(!studio.editor().workspace());

        other.kill();
        QVERIFY(other.waitForFinished());
        QCOMPARE(editor::projectWithLeftWork(), studio.folder());
        reopen(studio, "Restore");
        QVERIFY2(studio.lastMessage.contains("Main.scene.json"), qPrintable(studio.lastMessage));
        QVERIFY(studio.document().scene()->objects.size() > 4);
        QVERIFY(studio.window().isWindowModified());
    }

    void everyKindOfEditComesBackAsOneStep()
    {
        Studio studio(smallGame());
        const auto saved = studio.snapshot();
        editInEveryWay(studio);
        const auto edited = studio.snapshot();
        closeAsIfKilled(studio);
        reopen(studio, "Ask Me Next Time");
        QVERIFY(studio.snapshot() == saved);
        reopen(studio, "Restore");
        QVERIFY(studio.snapshot() == edited);
        QVERIFY(studio.document().project().folders().contains("Empty"));
        QCOMPARE(keptFiles().size(), 1);
        QVERIFY(studio.undoesInOneGoTo(saved));
        QVERIFY(studio.document().save());
        QCOMPARE(keptFiles(), QStringList());
        QVERIFY(studio.fileOnDisk("Struck.event.json").contains("hit"));
    }

    void restoredEditsAreMergedWithWhatWasPulledSince()
    {
        Studio studio(smallGame());
        editInEveryWay(studio);
        closeAsIfKilled(studio);
        studio.writeFile("Moved/Main.scene.json", studio.fileOnDisk("Main.scene.json").replace("Menu", "Options"));
        QVERIFY(QFile::remove(studio.folder() + "/Main.scene.json"));
        reopen(studio, "Restore");
        QCOMPARE(studio.entry("box").text(Key::Name), "Crate");
        QCOMPARE(studio.entry("menu").text(Key::Name), "Options");
        QCOMPARE(studio.document().scene()->asset->path, "Moved/Main.scene.json");
        QCOMPARE(studio.problems(), QStringList());
    }

    void twoEditorsLoseNoneOfEachOthersWork()
    {
        Studio studio(smallGame());
        editor::Editor second(builtIns());
        studio.answerNext("Open Anyway");
        second.open(studio.folder());
        const auto rename = [](editor::Document& document, const char* id) {
            return document.change("Rename", [&](Draft& draft) { draft.set({"main", id}, Key::Name, "Renamed"); });
        };
        QVERIFY(rename(studio.document(), "box") && rename(second.workspace()->document(), "menu"));
        QVERIFY(studio.document().save() && second.workspace()->document().save());
        QCOMPARE(studio.fileOnDisk("Main.scene.json").count("Renamed"), 2);
    }

    void discardedEditsAndUndoneOnesAreNotKept()
    {
        Studio studio(smallGame());
        editInEveryWay(studio);
        closeAsIfKilled(studio);
        reopen(studio, "Discard");
        QCOMPARE(keptFiles(), QStringList());
        editInEveryWay(studio);
        QTRY_COMPARE_WITH_TIMEOUT(keptFiles().size(), 1, 20'000);
        studio.document().undoStack().undo();
        QTRY_COMPARE_WITH_TIMEOUT(keptFiles(), QStringList(), 20'000);
    }

    void deletedAssetsGoToTheTrashAndMovedOnesDoNot()
    {
        const QString data = QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation);
        QDir(data + "/Trash").removeRecursively();
        Studio studio(smallGame());
        const QByteArray deleted = studio.fileOnDisk("Ping.event.json");
        editInEveryWay(studio);
        QVERIFY(studio.document().save());
        QCOMPARE(QDir(data + "/Trash/files").entryList(QDir::Files), QStringList("Ping.event.json"));
        QCOMPARE(studio.fileOnDisk(data + "/Trash/files/Ping.event.json"), deleted);
        QVERIFY(studio.fileOnDisk(data + "/Trash/info/Ping.event.json.trashinfo")
                    .contains(studio.folder().toUtf8() + "/Ping.event.json"));
        QCOMPARE(studio.fileOnDisk("Ping.event.json"), "");
    }

    void withNoTrashADeletedAssetIsKeptElsewhere()
    {
        const QString trash = QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/Trash";
        QDir(trash).removeRecursively();
        Studio studio(smallGame());
        studio.writeFile(trash, "A file is in the way.");
        const QByteArray deleted = studio.fileOnDisk("Ping.event.json");
        editInEveryWay(studio);
        QVERIFY(studio.document().save());
        QFile::remove(trash);
        QDirIterator kept(editor::personalFolder("deleted"), QDir::Files, QDirIterator::Subdirectories);
        QCOMPARE(studio.fileOnDisk(kept.next()), deleted);
    }
};

CUEWIRE_TEST(RecoveryTest)

} // namespace cuewire::test

#include "RecoveryTest.moc"

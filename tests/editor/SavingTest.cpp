#include "Studio.h"

#include <QDir>
#include <QDockWidget>

namespace cuewire::test {

class SavingTest : public QObject {
    Q_OBJECT

    static void renameBox(Studio& studio)
    {
        studio.clickRow("hierarchy", "Box");
        studio.enterIn("inspector>name", "Crate");
    }

private Q_SLOTS:
    void closingWithUnsavedWorkAsks()
    {
        Studio studio(smallGame());
        renameBox(studio);
        studio.answerNext("Cancel");
        QVERIFY(!studio.window().close());
        QVERIFY(studio.lastMessage.contains("Save your changes to Game?"));
        QVERIFY(!studio.fileOnDisk("Main.scene.json").contains("Crate"));
        studio.answerNext("Save");
        QVERIFY(studio.window().close());
        QVERIFY(studio.fileOnDisk("Main.scene.json").contains("Crate"));
    }

    void savingTakesWhatIsStillBeingTyped()
    {
        Studio studio(smallGame());
        studio.clickRow("hierarchy", "Box");
        studio.click("inspector>name");
        studio.type("es");
        studio.press(QKeySequence("Ctrl+S"));
        QVERIFY(studio.fileOnDisk("Main.scene.json").contains("Boxes"));
    }

    void savingTakesAnAssetsNewNameAsItIsTyped()
    {
        Studio studio(smallGame());
        studio.clickRow("assets", "Ping");
        studio.press(Qt::Key_F2);
        studio.type("Pong");
        studio.press(QKeySequence("Ctrl+S"));
        QVERIFY(!studio.fileOnDisk("Pong.event.json").isEmpty());
    }

    void aCopyCannotGoInsideAProjectAndTakesNewFilesAlong()
    {
        Studio studio(smallGame());
        QVERIFY(!studio.document().saveAs(pathFromUtf8(studio.folder().toStdString()) / "Copy"));
        studio.writeFile("Pulled.event.json", "{}");
        const QTemporaryDir elsewhere;
        QVERIFY(studio.document().saveAs(pathFromUtf8(elsewhere.path().toStdString())));
        QVERIFY(studio.document().save());
        QVERIFY(QFile::exists(elsewhere.filePath("Pulled.event.json")));
    }

    void aFailedSaveSaysWhyAndKeepsTheWork()
    {
        Studio studio(smallGame());
        renameBox(studio);
        QVERIFY(QFile::setPermissions(studio.folder() + "/Main.scene.json", QFile::ReadOwner));
        studio.answerNext("Cancel");
        studio.press(QKeySequence("Ctrl+S"));
        QVERIFY2(studio.lastMessage.contains("Main.scene.json") && studio.lastMessage.contains("read-only"),
                 qPrintable(studio.lastMessage));
        QVERIFY(studio.window().isWindowModified());
        QCOMPARE(studio.entry("box").text(Key::Name), "Crate");
    }

    void aProjectWhoseFolderHasGoneCanOnlyBeSavedElsewhere()
    {
        Studio studio(smallGame());
        renameBox(studio);
        QVERIFY(QDir(studio.folder()).removeRecursively());
        studio.answerNext("Cancel");
        studio.press(QKeySequence("Ctrl+S"));
        QVERIFY2(studio.lastMessage.contains("moved or deleted"), qPrintable(studio.lastMessage));
        QVERIFY(studio.document().hasUnsavedWork());
        const QTemporaryDir elsewhere;
        QVERIFY(studio.document().saveAs(pathFromUtf8(elsewhere.path().toStdString())));
        QVERIFY(QFile::exists(elsewhere.filePath("cuewire.json")));
        QVERIFY(studio.document().diskProblems().empty());
    }

    void aFileThatHasBecomeConflictedIsNotOverwritten()
    {
        Studio studio(smallGame());
        renameBox(studio);
        const QByteArray conflicted = "{\n<<<<<<< HEAD\n}\n";
        studio.writeFile("Main.scene.json", conflicted);
        studio.answerNext("Cancel");
        studio.press(QKeySequence("Ctrl+S"));
        QVERIFY2(studio.lastMessage.contains("merge conflict"), qPrintable(studio.lastMessage));
        QCOMPARE(studio.fileOnDisk("Main.scene.json"), conflicted);
    }

    void anUnreadableFileIsAProblemAndTheRestOpens()
    {
        Files files = smallGame();
        files["Cut.scene.json"] = "{'format': 1,\n'id': 'cut', 'obj";
        Studio studio(files);
        QCOMPARE(Hands::rowsOf("problems"),
                 QStringList("The file is cut off: it ends before its last closing brace. | Cut, line 2"));
        studio.clickRow("problems", "cut off");
        QCOMPARE(Hands::textOf("fault>place"), "Cut.scene.json, line 2");
        renameBox(studio);
        studio.press(QKeySequence("Ctrl+S"));
        QCOMPARE(studio.fileOnDisk("Cut.scene.json"), "{\"format\": 1,\n\"id\": \"cut\", \"obj");
    }

    void aSampleOpensAsACopy()
    {
        Studio studio;
        studio.clickRow("samples", "Publisher and subscriber");
        studio.awaitWorkspace();
        QVERIFY(studio.document().isCopy());
        Hands::whenDialogShows([&] { studio.enterIn("place", studio.folder()); });
        studio.press(QKeySequence("Ctrl+S"));
        QVERIFY(studio.fileOnDisk("Publisher and subscriber/Events/NumberSent.event.json").contains("IntGameEvent"));
        QVERIFY(!studio.document().isCopy());
    }

    void docksAndRecentProjectsAreRemembered()
    {
        Studio studio(smallGame());
        studio.window().addDockWidget(Qt::LeftDockWidgetArea, &Hands::find<QDockWidget>("inspector-dock"));
        studio.press(QKeySequence("Ctrl+W"));
        QTRY_VERIFY(studio.editor().welcome());
        Hands::activate(*studio.editor().welcome());
        studio.clickRow("recent", "Game");
        studio.awaitWorkspace();
        QCOMPARE(studio.window().dockWidgetArea(&Hands::find<QDockWidget>("inspector-dock")), Qt::LeftDockWidgetArea);
    }
};

CUEWIRE_TEST(SavingTest)

} // namespace cuewire::test

#include "SavingTest.moc"

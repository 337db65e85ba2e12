#include "Studio.h"

#include "editor/ui/Notices.h"

#include <QDir>
#include <QSaveFile>

namespace cuewire::test {

class ReloadTest : public QObject {
    Q_OBJECT

    static constexpr int patience = 20'000;

    /// In place, as many text editors write.
    static void editScene(Studio& studio, const QByteArray& from, const QByteArray& to)
    {
        QByteArray text = studio.fileOnDisk("Main.scene.json");
        Hands::require(text.contains(from), "The scene does not say " + from);
        studio.writeFile("Main.scene.json", text.replace(from, to));
    }

    static void editSceneAndReload(Studio& studio, const QByteArray& from, const QByteArray& to)
    {
        editScene(studio, from, to);
        studio.document().reload();
        Hands::settle();
    }

    static void rename(Studio& studio, const QString& from, const QString& to)
    {
        studio.clickRow("hierarchy", from);
        studio.enterIn("inspector>name", to);
    }

    static void setOnBox(Studio& studio, const char* property, const Data& value)
    {
        studio.document().change("Set", [&](Draft& draft) { draft.setProperty({"main", "box-at"}, property, value); });
    }

    static std::string nameOf(const Studio& studio, const Id& id) { return Id(studio.entry(id).text(Key::Name)); }
    static bool has(Studio& studio, const char* path) { return studio.document().assets().at(path) != nullptr; }

private Q_SLOTS:
    void filesWrittenInPlaceOrReplacedAreFollowed()
    {
        Studio studio(smallGame());
        studio.clickRow("hierarchy", "Box");
        QByteArray name = "\"Box\"";
        for (const bool replaces : {false, true, false, true}) {
            const QByteArray before = std::exchange(name, name.chopped(1) + "x\"");
            if (replaces) {
                QSaveFile file(studio.folder() + "/Main.scene.json");
                QVERIFY(file.open(QIODevice::WriteOnly));
                file.write(studio.fileOnDisk("Main.scene.json").replace(before, name));
                QVERIFY(file.commit());
            } else {
                editScene(studio, before, name);
            }
            QTRY_COMPARE_WITH_TIMEOUT('"' + nameOf(studio, "box") + '"', name.toStdString(), patience);
        }
        QTRY_COMPARE(Hands::textOf("inspector>name"), "Boxxxxx");
        QVERIFY(studio.document().selection() == (std::vector<Address>{{"main", "box"}}));
        QVERIFY(!studio.window().isWindowModified());
        QCOMPARE(studio.document().undoStack().count(), 0);
    }

    void filesAddedMovedAndDeletedAreFollowed()
    {
        Studio studio(smallGame());
        studio.clickRow("assets", "Hit");
        QDir folder(studio.folder());
        QVERIFY(folder.mkdir("Events") && folder.rename("Hit.event.json", "Events/Hurt.event.json"));
        QVERIFY(folder.remove("Ping.event.json"));
        QTRY_VERIFY_WITH_TIMEOUT(has(studio, "Events/Hurt.event.json") && !has(studio, "Ping.event.json"), patience);
        QCOMPARE(studio.document().selectedAsset()->name(), "Hurt");

        studio.writeFile("Events/Won.event.json", R"({"format": 1, "id": "won", "type": "GameEvent"})");
        QTRY_VERIFY_WITH_TIMEOUT(has(studio, "Events/Won.event.json"), patience);
        QVERIFY(QDir(folder.filePath("Events")).removeRecursively());
        QTRY_VERIFY_WITH_TIMEOUT(studio.document().project().folders().empty(), patience);
        QVERIFY(!studio.document().hasUnsavedWork());
    }

    void unsavedEditsAndTheirUndoSurvive()
    {
        Studio studio(smallGame());
        rename(studio, "Box", "Crate");
        setOnBox(studio, "rotation", 45);
        editSceneAndReload(studio, "[200, 100]", "[7, 8]");
        const auto transform = [&] { return studio.entry("box-at").data(Key::Properties); };
        const Data theirs = Data().with("position", Data::list({7, 8}));
        QVERIFY(transform() == theirs.with("rotation", 45));
        QVERIFY(studio.window().toast().message().contains("merged with your unsaved edits"));

        studio.document().undoStack().undo();
        QVERIFY(transform() == theirs);
        editSceneAndReload(studio, "\"Menu\"", "\"Options\"");
        studio.document().undoStack().undo();
        QCOMPARE(nameOf(studio, "box") + nameOf(studio, "menu"), "BoxOptions");
        QTRY_VERIFY(!studio.document().hasUnsavedWork());
        studio.document().undoStack().redo();
        studio.document().undoStack().redo();
        QCOMPARE(nameOf(studio, "box") + nameOf(studio, "menu"), "CrateOptions");
        QVERIFY(transform() == theirs.with("rotation", 45));
        QVERIFY(studio.document().selection() == (std::vector<Address>{{"main", "box"}}));
        QTRY_VERIFY(studio.document().hasUnsavedWork());
    }

    void undoingAnEditThatHasArrivedOnDiskIsUnsavedWork()
    {
        Studio studio(smallGame());
        rename(studio, "Box", "Crate");
        studio.document().change("Note", [](Draft& draft) { draft.set({"ping"}, Key::Note, "mine"); });
        editSceneAndReload(studio, "\"Box\"", "\"Crate\"");
        studio.document().undoStack().undo();
        QTRY_VERIFY(!studio.document().hasUnsavedWork());
        studio.document().undoStack().undo();
        Hands::settle();
        QCOMPARE(nameOf(studio, "box"), "Box");
        QVERIFY(studio.document().hasUnsavedWork());
    }

    void aStepThatTheDiskHasOvertakenIsPassedOver()
    {
        Studio studio(smallGame());
        rename(studio, "Menu", "Options");
        rename(studio, "Box", "Crate");
        QVERIFY(studio.document().save());
        editSceneAndReload(studio, "Crate", "Chest");
        studio.document().undoStack().undo();
        QVERIFY(studio.window().toast().message().contains("passed over"));
        studio.document().undoStack().undo();
        QCOMPARE(nameOf(studio, "box") + nameOf(studio, "menu"), "ChestMenu");
    }

    void savingMergesWhatWasNotNoticedYet()
    {
        Studio studio(smallGame());
        rename(studio, "Box", "Crate");
        editScene(studio, "\"Menu\"", "\"Options\"");
        QVERIFY(studio.document().save());
        const QByteArray saved = studio.fileOnDisk("Main.scene.json");
        QVERIFY(saved.contains("Crate") && saved.contains("Options"));
    }

    void aConflictIsChosenInProblems()
    {
        Studio studio(smallGame());
        rename(studio, "Box", "Crate");
        editSceneAndReload(studio, "\"Box\"", "\"Chest\"");
        const auto conflicted = studio.snapshot();
        studio.clickRow("problems", "You both changed Name");
        QCOMPARE(Hands::textOf("fix 1>one") + Hands::textOf("fix 2>one"), "Yours: “Crate”Theirs: “Chest”");
        studio.click("fix 2>one");
        QCOMPARE(nameOf(studio, "box"), "Chest");
        QCOMPARE(studio.problems(), QStringList());
        QVERIFY(studio.undoesInOneGoTo(conflicted));
    }

    void aCopiedFileGetsANewIdInOneClick()
    {
        Studio studio(smallGame());
        studio.writeFile("Another.event.json", studio.fileOnDisk("Hit.event.json"));
        studio.document().reload();
        studio.window().showPanel("problems");
        Hands::settle();
        studio.clickRow("problems", "both have the id");
        studio.click("fix 1>one");
        QCOMPARE(studio.document().assets().find("hit")->name(), "Hit");
        QCOMPARE(studio.problems(), QStringList());
    }

    void aRunTakesTheChangeAndCarriesOn()
    {
        Studio studio(smallGame());
        studio.document().select({{"main", "counter"}});
        studio.click("play");
        QTRY_VERIFY_WITH_TIMEOUT(studio.session().frame() > 2, patience);
        studio.session().raise("hit", 3);
        QTRY_COMPARE(Hands::textOf("live:counter value"), "Now: 3");
        editSceneAndReload(studio, R"([{"from": "payload"}])", "[100]");
        studio.session().raise("hit", 3);
        QTRY_COMPARE(Hands::textOf("live:counter value"), "Now: 103");
    }

    void aScriptIsFollowedAndNeverRewritten()
    {
        Studio studio(smallGame());
        for (const char* source : {"-- one\r\n", "-- two\r\n"}) {
            studio.writeFile("Spin.lua", source);
            QTRY_VERIFY_WITH_TIMEOUT(has(studio, "Spin.lua") &&
                                         studio.document().assets().at("Spin.lua")->root.text(Key::Source) == source,
                                     patience);
        }
        QVERIFY(studio.document().folder().changesFor(studio.document().assets()).empty());
    }

    void aFileInTheMiddleOfAnEditStaysAsItWas()
    {
        Studio studio(smallGame());
        studio.clickRow("hierarchy", "Box");
        editSceneAndReload(studio, "\"Menu\"", "Options");
        QTRY_VERIFY(Hands::rowsOf("problems").join("").contains("as it was before. | Main, line 10"));
        QCOMPARE(studio.document().selection().size(), 1U);
        editSceneAndReload(studio, "Options", "\"Options\"");
        QCOMPARE(nameOf(studio, "menu"), "Options");
        QTRY_COMPARE(Hands::rowsOf("problems").filter("line 10"), QStringList());
    }

    void aFileThatGoesAndComesBackKeepsItsUnsavedEdits()
    {
        Studio studio(smallGame());
        rename(studio, "Box", "Crate");
        QByteArray scene = studio.fileOnDisk("Main.scene.json");
        QVERIFY(QFile::remove(studio.folder() + "/Main.scene.json"));
        studio.document().reload();
        QVERIFY(studio.document().assets().find("main")->root.has(Key::Conflicts));
        studio.writeFile("Main.scene.json", scene.replace("\"Menu\"", "\"Options\""));
        studio.document().reload();
        QCOMPARE(nameOf(studio, "box") + nameOf(studio, "menu"), "CrateOptions");
        QVERIFY(!studio.document().assets().find("main")->root.has(Key::Conflicts));
    }
};

CUEWIRE_TEST(ReloadTest)

} // namespace cuewire::test

#include "ReloadTest.moc"

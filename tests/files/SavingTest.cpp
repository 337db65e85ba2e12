#include "support/SceneText.h"
#include "support/Summaries.h"
#include "support/TempFolder.h"
#include "support/TestRunner.h"

#include "cuewire/project/Disk.h"
#include "cuewire/project/FileSaving.h"
#include "cuewire/project/ProjectFolder.h"
#include "cuewire/project/ProjectPlace.h"

#include <QTest>

#include <future>

namespace cuewire::test {
namespace {

namespace fs = std::filesystem;

struct OnDisk {
    TempFolder disk;
    ProjectFolder folder{disk.path()};
    Project project = folder.load(builtIns().catalog());

    explicit OnDisk(Files more = {}) : disk(filesWith(object("a"), std::move(more))) {}

    void setNote(const char* path, const char* note)
    {
        Asset asset = project.take(path);
        asset.root.set(Key::Note, note);
        project.put({asset.path, asset.root});
    }

    void move(const char* from, const char* to)
    {
        Asset asset = project.take(from);
        asset.path = to;
        project.put(asset);
    }
    /// The reason, if it is refused.
    QString save(bool overwrite = false)
    {
        const auto saved = folder.save(project, overwrite);
        return saved ? QString() : shown(saved.error().reason);
    }
};

} // namespace

class SavingTest : public QObject {
    Q_OBJECT

private slots:
    void onlyWhatWasEditedIsWritten()
    {
        OnDisk place;
        Files expected = place.disk.contents();
        // A hard link keeps the old file, so it shows whether that was replaced whole or written in place.
        const TempFolder elsewhere;
        for (const char* file : {"Ping.event.json", "Pong.event.json", "Boom.event.json"})
            fs::create_hard_link(place.disk.path(file), elsewhere.path(file));
        place.setNote("Ping.event.json", "edited");
        place.setNote("Pong.event.json", "edited");
        place.setNote("Pong.event.json", "");
        QCOMPARE(place.save(), "");
        QCOMPARE(elsewhere.read("Ping.event.json"), expected["Ping.event.json"]);
        QVERIFY(fs::equivalent(place.disk.path("Pong.event.json"), elsewhere.path("Pong.event.json")));
        QVERIFY(fs::equivalent(place.disk.path("Boom.event.json"), elsewhere.path("Boom.event.json")));
        expected["Ping.event.json"] =
            asJson("{\n  'format': 1,\n  'id': 'ping',\n  'type': 'GameEvent',\n  'note': 'edited'\n}\n");
        QVERIFY(place.disk.contents() == expected);
    }

    void movingKeepsTheBytesAndFoldersFollow()
    {
        OnDisk place(Files{{"Old/Tür.set.json", asset("x")}, {"Art/door.png", "pixels"}});
        Files expected = place.disk.contents();
        place.move("Old/Tür.set.json", "New/Inner/Tor.set.json");
        place.project.take("Ping.event.json");
        for (const char* folder : {"New", "New/Inner", "Empty"})
            place.project.addFolder(folder);
        for (const char* folder : {"Old", "Art"})
            place.project.removeFolder(folder);
        QCOMPARE(place.save(), "");
        expected["New/Inner/Tor.set.json"] = expected.extract("Old/Tür.set.json").mapped();
        expected.erase("Ping.event.json");
        QVERIFY(place.disk.contents() == expected);
        QVERIFY(fs::is_directory(place.disk.path("Empty")));
        QVERIFY(!fs::exists(place.disk.path("Old")));
    }

    void twoFilesCanSwapNames()
    {
        OnDisk place;
        Files expected = place.disk.contents();
        place.move("Ping.event.json", "Spare.event.json");
        place.move("Pong.event.json", "Ping.event.json");
        place.move("Spare.event.json", "Pong.event.json");
        QCOMPARE(place.save(), "");
        std::swap(expected["Ping.event.json"], expected["Pong.event.json"]);
        QVERIFY(place.disk.contents() == expected);
    }

    void aChangeOnDiskIsOverwrittenOnlyOnRequest()
    {
        OnDisk place;
        place.setNote("Ping.event.json", "mine");
        place.setNote("Boom.event.json", "mine");
        place.disk.write("Ping.event.json", asJson(asset("ping", "'note': 'theirs'")));
        place.disk.write("Pong.event.json", asJson(asset("pong", "'note': 'theirs'")));
        const Files before = place.disk.contents();
        QCOMPARE(place.save(), "Ping.event.json has changed on disk since it was opened.");
        QVERIFY(place.disk.contents() == before);
        QCOMPARE(place.save(true), "");
        QVERIFY(shown(place.disk.read("Ping.event.json")).contains("mine"));
        QVERIFY(shown(place.disk.read("Pong.event.json")).contains("theirs"));
    }

    void aNewFileOnDiskOrADeletedOneConflictsToo()
    {
        OnDisk place;
        place.move("Ping.event.json", "New.event.json");
        place.disk.write("New.event.json", asJson(asset("theirs")));
        place.disk.write("Ping.event.json", asJson(asset("ping", "'note': 'theirs'")));
        QCOMPARE(place.save().count("has changed on disk"), 2);
    }

    void whatAnotherSavesWhileThisWaitsIsNotOverwritten()
    {
        for (const bool formats : {false, true}) {
            OnDisk place;
            place.setNote("Ping.event.json", "mine");
            auto lock = std::make_unique<FolderLock>(place.disk.path());
            auto waiting = std::async(std::launch::async, [&] {
                return formats ? bool(place.folder.format(place.project)) : bool(place.folder.save(place.project));
            });
            QVERIFY(waiting.wait_for(std::chrono::milliseconds(100)) == std::future_status::timeout);
            place.disk.write("Ping.event.json", asJson(asset("ping", "'note': 'theirs'")));
            const Files theirs = place.disk.contents();
            lock.reset();
            QVERIFY(!waiting.get());
            QVERIFY(place.disk.contents() == theirs);
        }
    }

    void aProjectWhoseFolderHasGoneIsSavedWholeElsewhere()
    {
        OnDisk place(Files{{"Scripts/Door.lua", "-- door"}});
        place.setNote("Ping.event.json", "mine");
        place.project.addFolder("New");
        fs::remove_all(place.disk.path());
        QVERIFY(place.save(true).contains("moved or deleted"));
        QVERIFY(!fs::exists(place.disk.path()));

        const TempFolder elsewhere;
        QVERIFY(place.folder.saveAs(place.project, elsewhere.path()));
        QVERIFY(findProject(elsewhere.path()));
        const Project reopened = ProjectFolder(elsewhere.path()).load(builtIns().catalog());
        QCOMPARE(standardLayoutOf(reopened), standardLayoutOf(place.project));
        QVERIFY(reopened.folders() == place.project.folders());
        QCOMPARE(place.save(), "");
    }

    void aDeletedAssetIsDiscardedThoughItsNameIsReused()
    {
        const TempFolder shared({{"Linked.set.json", asset("linked")}});
        const Files sharedBefore = shared.contents();
        OnDisk place(Files{{"Door.lua", "-- old"}});
        fs::create_symlink(shared.path("Linked.set.json"), place.disk.path("Linked.set.json"));
        place.project = place.folder.load(builtIns().catalog());
        Files expected;
        for (const char* path : {"Ping.event.json", "Door.lua", "Linked.set.json"}) {
            expected[path] = place.disk.read(path);
            place.project.take(path);
        }
        place.move("Pong.event.json", "Ping.event.json");
        place.move("Hit.event.json", "Pong.event.json");
        expected["Hit.event.json"] = place.disk.read("Hit.event.json");
        place.project.put({"Door.lua", Entry::make(Kind::Script, {}, {{Key::Source, "-- new"}})});
        place.project.put({"Linked.set.json", Entry::make(Kind::Set, "new")});
        place.setNote("Boom.event.json", "mine");

        const Files before = place.disk.contents();
        const Discard failsLast = [](const fs::path& file) {
            if (file.filename() == "Hit.event.json")
                throw std::system_error(std::make_error_code(std::errc::no_space_on_device));
        };
        QVERIFY(!place.folder.save(place.project, false, failsLast));
        QVERIFY(place.disk.contents() == before);

        Files discarded;
        const Discard note = [&](const fs::path& file) { discarded[toUtf8(file.filename())] = readWholeFile(file); };
        QVERIFY(place.folder.save(place.project, false, note));
        QVERIFY(discarded == expected);
        QVERIFY(shared.contents() == sharedBefore);
        QCOMPARE(standardLayoutOf(ProjectFolder(place.disk.path()).load(builtIns().catalog())),
                 standardLayoutOf(place.project));
        QVERIFY(place.folder.changesFor(place.project.assets()).empty());
    }

    void whatCannotBeReadIsNeverReplaced()
    {
        for (const char* theirs : {"<<<<<<< HEAD\n{", "{\"format\": 2}"}) {
            OnDisk place(Files{{"Cut.scene.json", "{'format': 1,"}});
            place.setNote("Ping.event.json", "mine");
            place.disk.write("Ping.event.json", theirs);
            const Files before = place.disk.contents();
            QVERIFY(place.save(true).contains("left alone"));
            QVERIFY(place.disk.contents() == before);
        }
    }

    void aFailedSaveChangesNothingAndCanBeRepeated()
    {
        OnDisk place;
        place.setNote("Boom.event.json", "mine");
        place.project.take("Pong.event.json");
        place.project.addFolder("New");
        place.project.addFolder("New/Inner");
        place.move("Hit.event.json", "New/Inner/Hit.event.json");
        place.setNote("Word.event.json", "mine");
        const Files before = place.disk.contents();
        fs::permissions(place.disk.path("Word.event.json"), fs::perms::owner_read);
        QCOMPARE(place.save(), "Word.event.json cannot be written: it is read-only.");
        QVERIFY(place.disk.contents() == before);

        fs::permissions(place.disk.path("Word.event.json"), fs::perms::owner_all);
        QCOMPARE(place.save(), "");
        QCOMPARE(standardLayoutOf(ProjectFolder(place.disk.path()).load(builtIns().catalog())),
                 standardLayoutOf(place.project));
        QCOMPARE(fs::status(place.disk.path("Word.event.json")).permissions(), fs::perms::owner_all);
    }

    void aFailureHalfWayIsWalkedBack()
    {
        const TempFolder disk({{"changed", "old"}, {"removed", "old"}, {"folder/inside", "old"}});
        const Files before = disk.contents();
        const std::array<FileChange, 4> changes{
            {{"changed", "new"}, {"removed", {}}, {"added", "new"}, {"folder", "new"}}};
        const auto saved = saveFiles(disk.path(), changes);
        QVERIFY(!saved);
        QVERIFY(saved.error().reason.starts_with("folder cannot be written"));
        QVERIFY(disk.contents() == before);
    }

    void linksAreFollowedOnceAndWrittenThrough()
    {
        const TempFolder shared({{"Shared.set.json", asset("shared")}});
        OnDisk place;
        fs::create_symlink(shared.path("Shared.set.json"), place.disk.path("Shared.set.json"));
        fs::create_directory_symlink(place.disk.path(), place.disk.path("Loop"));
        place.disk.write(".git/Hidden.set.json", "{");
        place.project = place.folder.load(builtIns().catalog());
        QCOMPARE(problemLines(place.project), "");
        place.setNote("Shared.set.json", "mine");
        QCOMPARE(place.save(), "");
        QVERIFY(fs::is_symlink(place.disk.path("Shared.set.json")));
        QVERIFY(shown(shared.read("Shared.set.json")).contains("mine"));
    }

    void aFileTooLargeIsNotRead()
    {
        const TempFolder disk(filesWith({}, {{"Huge.scene.json", ""}}));
        fs::resize_file(disk.path("Huge.scene.json"), FolderSource::largestFile + 1);
        QCOMPARE(problemCodes(ProjectFolder(disk.path()).load(builtIns().catalog())), "too-large");
    }

    void savingElsewhereTakesEverythingAlong()
    {
        OnDisk place(Files{{"Cut.scene.json", "{"}, {"Art/door.png", "pixels"}});
        const Files before = place.disk.contents();
        const TempFolder copy;
        QVERIFY(!place.folder.saveAs(place.project, place.disk.path()));
        QVERIFY(place.folder.saveAs(place.project, copy.path()));
        QVERIFY(copy.contents() == before);
        place.setNote("Ping.event.json", "mine");
        QCOMPARE(place.save(), "");
        QVERIFY(place.disk.contents() == before);
        QVERIFY(shown(copy.read("Ping.event.json")).contains("mine"));
    }
};

CUEWIRE_TEST(SavingTest)

} // namespace cuewire::test

#include "SavingTest.moc"

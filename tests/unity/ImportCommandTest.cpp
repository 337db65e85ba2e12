#include "Importing.h"

#include "cli/Program.h"
#include "cuewire/project/Disk.h"
#include "cuewire/unity/Folders.h"
#include "support/TempFolder.h"

#include <future>

namespace cuewire::test::unity {

class ImportCommandTest : public QObject {
    Q_OBJECT

    static UnityProject game(std::string_view method = "Flash")
    {
        return UnityProject().add("Scenes/Main.unity", object(10, "O") +
                                                           relay(12, 10, "Ping", {call(local(13), method)}) +
                                                           component(13, 10, "Lamp"));
    }

    /// A Unity project in "unity", and its import in "out".
    struct Folders : TempFolder {
        Folders() { update(game()); }
        void update(const UnityProject& project) const
        {
            std::filesystem::remove_all(path("unity"));
            for (const auto& [file, text] : project.files)
                write("unity/" + file, text);
        }
        Outcome import(const QStringList& options = {}, std::string_view from = "unity",
                       std::string_view to = "out") const
        {
            return runCuewire(QStringList{"import", "unity", shown(toUtf8(path(from))), shown(toUtf8(path(to)))} +
                              options);
        }
        void edit(std::string_view file, const QString& from, const QString& to) const
        {
            write(file, shown(read(file)).replace(from, to).toStdString());
        }
    };

    static constexpr std::string_view scene = "out/Scenes/Main.scene.json";

private slots:
    void aBrokenLinkImportsAndFailsTheCheck()
    {
        const Folders folders;
        QCOMPARE(folders.import().status, 0);
        QCOMPARE(runCuewire("check", folders.path("out")).status, 0);
        QVERIFY(runCuewire("fmt", folders.path("out")).out.contains("Rewrote 0 files"));

        folders.update(game("Flush"));
        const Outcome again = folders.import();
        QCOMPARE(again.status, 0);
        QVERIFY(again.out.contains("Wrote 1 file.") && again.out.contains("1 call in scenes"));
        const Outcome check = runCuewire("check", folders.path("out"));
        QCOMPARE(check.status, 1);
        QVERIFY(check.out.contains("Did you mean “Flash”?"));
    }

    void importingAgainChangesNothing()
    {
        const Folders folders;
        folders.import();
        const Files before = folders.contents();
        QVERIFY(folders.import().out.contains("Wrote 0 files."));
        QCOMPARE(folders.contents(), before);
    }

    void anEditIsNeverSilentlyLost()
    {
        const Folders folders;
        folders.import();
        folders.edit(scene, "\"O\"", "\"Mine\"");
        QVERIFY(folders.import().out.contains("Kept the edits in Scenes/Main.scene.json"));

        folders.update(game("Flicker").addAsset("Pang", "Signal"));
        const Files before = folders.contents();
        const Outcome refused = folders.import();
        QCOMPARE(refused.status, 1);
        QVERIFY(refused.err.contains("Scenes/Main.scene.json") && refused.err.contains("--overwrite"));
        QCOMPARE(folders.contents(), before);

        QCOMPARE(folders.import({"--keep-edits"}).status, 0);
        QVERIFY(shown(folders.read(scene)).contains("Mine") && folders.contents().contains("out/Pang.event.json"));
        QVERIFY(folders.import({"--overwrite"}).out.contains("Replaced the edits in Scenes/Main.scene.json"));
        QVERIFY(shown(folders.read(scene)).contains("Flicker"));
    }

    void anEditSavedWhileTheImportWaitsIsNotLost()
    {
        const Folders folders;
        folders.import();
        const Importing changed(game("Flicker"));
        auto lock = std::make_unique<FolderLock>(folders.path("out"));
        auto waiting = std::async(std::launch::async, [&] {
            return bool(writeImport(changed.imported, folders.path("out"), cuewire::unity::OnConflict::Refuse));
        });
        QVERIFY(waiting.wait_for(std::chrono::milliseconds(100)) == std::future_status::timeout);
        folders.edit(scene, "\"O\"", "\"Mine\"");
        lock.reset();
        QVERIFY(!waiting.get());
        QVERIFY(shown(folders.read(scene)).contains("Mine"));
    }

    void filesAreFollowedWhenTheyMoveOrGo()
    {
        const Folders folders;
        folders.import();
        std::filesystem::rename(folders.path(scene), folders.path("out/Mine.scene.json"));
        folders.edit("out/Mine.scene.json", "\n", "\r\n");
        folders.write("out/Own.event.json", asJson("{'format': 1, 'id': 'own', 'type': 'GameEvent'}"));
        UnityProject changed = game("Flicker").addAsset("Moved/Ping", "Signal");
        std::erase_if(changed.files, [](const auto& file) { return file.first.starts_with("Assets/P"); });
        folders.update(changed);
        QCOMPARE(folders.import().status, 0);
        QStringList paths;
        for (const auto& [path, text] : folders.contents()) {
            if (path.ends_with("event.json") || path.ends_with("scene.json"))
                paths << shown(path);
        }
        QCOMPARE(paths.join(' '), "out/Mine.scene.json out/Moved/Ping.event.json out/Own.event.json");
        QVERIFY(shown(folders.read("out/Mine.scene.json")).contains("Flicker"));
    }

    void anotherProjectsFilesAreNotReplaced()
    {
        const Folders folders;
        folders.write("out/Ping.event.json", asJson("{'format': 1, 'id': 'mine', 'type': 'GameEvent'}"));
        const Files before = folders.contents();
        QCOMPARE(folders.import().status, 1);
        QCOMPARE(folders.contents(), before);
    }

    void wrongFoldersAreRefused()
    {
        const Folders folders;
        folders.write("unity/ProjectSettings/ProjectVersion.txt", "");
        const Files before = folders.contents();
        const Outcome inside = folders.import({}, "unity/Assets");
        QCOMPARE(inside.status, 2);
        QVERIFY(inside.err.contains("is no Unity project") && inside.err.contains("Did you mean"));
        QCOMPARE(folders.import({}, "nowhere").status, 2);
        QCOMPARE(folders.import({"--scripts", "nowhere"}).status, 2);
        QCOMPARE(folders.import({}, "unity", "unity").status, 2);
        QCOMPARE(folders.import({}, "unity", "unity/Assets/Wiring").status, 2);

        std::filesystem::create_directory(folders.path("out"));
        std::filesystem::create_directory_symlink(folders.path("unity/Assets"), folders.path("out/Scenes"));
        QVERIFY(folders.import().err.contains("leads out of the destination"));
        QCOMPARE(folders.contents(), before);
    }
};

CUEWIRE_TEST(ImportCommandTest)

} // namespace cuewire::test::unity

#include "ImportCommandTest.moc"

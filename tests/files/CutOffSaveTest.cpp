#include "support/SceneText.h"
#include "support/Summaries.h"
#include "support/TempFolder.h"
#include "support/TestRunner.h"

#include "cuewire/project/Disk.h"
#include "cuewire/project/ProjectFolder.h"

#include <QTest>

#include <future>
#include <random>

#ifdef __linux__
#include <csignal>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace cuewire::test {
namespace {

/// Does the work in a child process, which is killed as it enters or leaves a call to the system. Gives how many such
/// moments the child lived to see.
int runUntilKilled(int moment, const std::function<void()>& work)
{
    const pid_t child = fork();
    if (child == 0) {
        if (ptrace(PTRACE_TRACEME, 0, nullptr, nullptr) == 0 && raise(SIGSTOP) == 0)
            work();
        _exit(0);
    }
    int seen = 0;
    for (int status = 0; waitpid(child, &status, 0) == child && WIFSTOPPED(status); ++seen) {
        if (seen == moment)
            kill(child, SIGKILL);
        else
            ptrace(PTRACE_SYSCALL, child, nullptr, nullptr);
    }
    return seen;
}

/// As a game or a command finds them.
Files filesReadFrom(const TempFolder& disk)
{
    const FolderSource source(disk.path());
    Files files;
    for (const std::string& path : source.list().files) {
        const auto bytes = source.read(path);
        files[path] = bytes ? *bytes : bytes.error().message;
    }
    return files;
}

Files withoutHidden(Files files)
{
    std::erase_if(files, [](const auto& file) { return fileNameOf(file.first).starts_with('.'); });
    return files;
}

/// A save with a change of each kind.
struct CutOffSave {
    Files before{{"cuewire.json", "1"}, {"In/Edited", "2"}, {"In/Deleted", "3"}, {"Moved", "4"}, {"Untouched", "5"}};
    std::vector<FileChange> changes{
        {"cuewire.json", "one"}, {"In/Deleted", {}}, {"In/Edited", "two"}, {"Moved", {}}, {"New/Tür \"1\"\n", "4"}};
    Files after{{"cuewire.json", "one"}, {"In/Edited", "two"}, {"New/Tür \"1\"\n", "4"}, {"Untouched", "5"}};

    int killAt(int moment, const TempFolder& disk) const
    {
        return runUntilKilled(moment, [&] { static_cast<void>(saveFiles(disk.path(), changes)); });
    }
    int moments() const { return killAt(-1, TempFolder(before)); }

    /// Kills it once it has been committed, before any file has been replaced.
    std::unique_ptr<TempFolder> justCommitted() const
    {
        const auto all = std::views::iota(0, moments());
        const int first = *std::ranges::partition_point(all, [&](int moment) {
            const TempFolder disk(before);
            killAt(moment, disk);
            return filesReadFrom(disk) == before;
        });
        auto disk = std::make_unique<TempFolder>(before);
        killAt(first, *disk);
        return disk;
    }
};

} // namespace

class CutOffSaveTest : public QObject {
    Q_OBJECT

private slots:
    void twoHundredKillsLeaveAllOldOrAllNew()
    {
        const CutOffSave save;
        std::vector<int> moments(save.moments());
        QVERIFY(moments.size() > 200);
        std::iota(moments.begin(), moments.end(), 0);
        std::mt19937 random(1);
        std::ranges::shuffle(moments, random);
        int old = 0;
        int mixedOnDisk = 0;
        for (const int moment : moments | std::views::take(200)) {
            const TempFolder disk(save.before);
            save.killAt(moment, disk);
            const Files left = disk.contents();
            const Files read = filesReadFrom(disk);
            QVERIFY2(read == save.before || read == save.after, qPrintable(QString::number(moment)));
            QVERIFY2(disk.contents() == left, "Reading wrote something");
            old += read == save.before ? 1 : 0;
            mixedOnDisk += withoutHidden(left) != save.before && withoutHidden(left) != save.after ? 1 : 0;

            // Finishing it can be cut off too.
            runUntilKilled(static_cast<int>(random() % 150), [&] { static_cast<void>(finishSaving(disk.path())); });
            QVERIFY2(filesReadFrom(disk) == read, qPrintable(QString::number(moment)));
            QVERIFY(finishSaving(disk.path()));
            QVERIFY2(disk.contents() == read, qPrintable(QString::number(moment)));
        }
        QVERIFY(old > 20 && old < 180 && mixedOnDisk > 10);
    }

    void aKillWhileAFailureIsWalkedBackLeavesAllOldOrAllNew()
    {
        CutOffSave save;
        save.changes.push_back({"In", "A folder is in the way."});
        save.after["In"] = *save.changes.back().content;
        const int moments = save.moments();
        for (int moment = moments / 2; moment < moments; moment += 4) {
            const TempFolder disk(save.before);
            save.killAt(moment, disk);
            const Files read = filesReadFrom(disk);
            QVERIFY2(read == save.before || read == save.after, qPrintable(QString::number(moment)));
        }
    }

    void whatSomeoneHasChangedSinceTheKillStands()
    {
        CutOffSave save;
        const auto disk = save.justCommitted();
        QVERIFY(withoutHidden(disk->contents()) == save.before);
        for (const char* path : {"In/Edited", "In/Deleted"})
            disk->write(path, save.after[path] = "pulled");
        QVERIFY(filesReadFrom(*disk) == save.after);
        QVERIFY(finishSaving(disk->path()));
        QVERIFY(disk->contents() == save.after);
    }

    void theNextSaveBuildsOnTheOneCutOff()
    {
        CutOffSave save;
        const auto disk = save.justCommitted();
        const std::array<FileChange, 1> next{{{"In/Edited", save.after["In/Edited"] = "three"}}};
        QVERIFY(saveFiles(disk->path(), next));
        QVERIFY(disk->contents() == save.after);
    }

    void aJournalReachesNothingOutsideItsProject()
    {
        const TempFolder disk({{".cuewire-1-0.new", "planted"}, {"Game/.cuewire-save", "1\n0 0 '../Outside'\n"}});
        QVERIFY(FolderSource(disk.path("Game")).list().files.empty());
        QVERIFY(finishSaving(disk.path("Game")));
        QVERIFY(disk.contents() == Files({{".cuewire-1-0.new", "planted"}}));
    }

    void aDiskThatFillsUpChangesNothing()
    {
        CutOffSave save;
        save.changes.push_back({"New/Large", std::string(10'000, 'x')});
        const TempFolder disk(save.before);
        // The nearest to a full disk that a test can have without mounting one.
        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        const rlimit small{5'000, usual.rlim_max};
        const auto handler = std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &small);
        const auto saved = saveFiles(disk.path(), save.changes);
        setrlimit(RLIMIT_FSIZE, &usual);
        std::signal(SIGXFSZ, handler);
        QVERIFY(!saved && saved.error().reason.starts_with("New/Large cannot be written"));
        QVERIFY(disk.contents() == save.before);
        QVERIFY(!std::filesystem::exists(disk.path("New")));

        const Discard noRoom = [](const auto&) { throw std::system_error(ENOSPC, std::generic_category()); };
        QCOMPARE(shown(saveFiles(disk.path(), save.changes, noRoom).error().reason),
                 "In/Deleted cannot be written: the disk is full.");
        QVERIFY(disk.contents() == save.before);
    }

    void twoSavesTakeTurns()
    {
        const CutOffSave save;
        const TempFolder disk(save.before);
        auto lock = std::make_unique<FolderLock>(disk.path());
        auto second = std::async(std::launch::async, [&] { return bool(saveFiles(disk.path(), save.changes)); });
        QVERIFY(second.wait_for(std::chrono::milliseconds(50)) == std::future_status::timeout);
        QVERIFY(disk.contents() == save.before);
        lock.reset();
        QVERIFY(second.get());
        QVERIFY(disk.contents() == save.after);
    }
};

CUEWIRE_TEST(CutOffSaveTest)

} // namespace cuewire::test

#include "CutOffSaveTest.moc"

#endif

#include "RandomEdits.h"
#include "Repository.h"
#include "support/Summaries.h"
#include "support/TestRunner.h"

#include "cuewire/edit/ConflictFixes.h"
#include "cuewire/format/Reader.h"
#include "cuewire/format/Writer.h"
#include "cuewire/merge/Merge.h"

#include <QTest>

namespace cuewire::test {
namespace {

QByteArray storyOf(const TwoBranches& branches, const std::string& merged)
{
    return QByteArray::fromStdString(fmt::format("{}\nbase {}ours {}theirs {}both {}merged {}", branches.base.id,
                                                 writeAsset(branches.base), writeAsset(branches.ours),
                                                 writeAsset(branches.theirs), writeAsset(branches.both), merged));
}

std::set<Id> idsIn(const Entry& root)
{
    std::set<Id> ids;
    forEachEntry(root, [&](const Entry& entry) { ids.insert(entry.id); });
    return ids;
}

bool hasSoundParents(const Entry& root)
{
    std::map<std::string_view, std::string_view> parents;
    for (const Entry& child : root.children)
        parents[child.id] = child.text(Key::Parent);
    return std::ranges::all_of(root.children, [&](const Entry& child) {
        std::string_view at = child.id;
        for (std::size_t steps = 0; steps < parents.size() && parents.contains(at); ++steps)
            at = parents[at];
        return at.empty();
    });
}

} // namespace

class RandomMergeTest : public QObject {
    Q_OBJECT

private slots:
    void independentEditsMergeToBothMade()
    {
        int bothChanged = 0;
        for (unsigned seed = 0; seed < 1000; ++seed) {
            const TwoBranches branches(seed, true);
            const std::string ours = writeAsset(branches.ours);
            const std::string theirs = writeAsset(branches.theirs);
            const auto merged = mergeFiles(writeAsset(branches.base), ours, theirs);
            QVERIFY(merged);
            if (merged->conflicts > 0 || merged->text != writeAsset(branches.both))
                QFAIL(storyOf(branches, merged->text));
            bothChanged += merged->text != ours && merged->text != theirs ? 1 : 0;
        }
        QCOMPARE_GT(bothChanged, 900);
    }

    void theyDoSoThroughGit()
    {
        Files base{{"cuewire.json", "{'format': 1}"}};
        Files ours;
        Files theirs;
        Files both;
        for (unsigned seed = 0; seed < 60; ++seed) {
            const TwoBranches branches(seed, true);
            const std::string path = fmt::format("Some Folder/Ässet {}{}", seed, suffixOf(branches.base.kind));
            base[path] = writeAsset(branches.base);
            ours[path] = writeAsset(branches.ours);
            theirs[path] = writeAsset(branches.theirs);
            both[path] = writeAsset(branches.both);
        }
        const Repository repository(base);
        repository.commitOn("theirs", theirs);
        repository.commitOn("main", ours);
        const Outcome merge = repository.git({"merge", "--no-edit", "theirs"});
        QVERIFY2(merge.status == 0, qPrintable(merge.out + merge.err));
        for (const auto& [path, text] : both)
            QCOMPARE(repository.read(path), text);
    }

    void anyEditsMergeWithNothingLost()
    {
        int conflicted = 0;
        for (unsigned seed = 0; seed < 400; ++seed) {
            const TwoBranches branches(seed, false);
            const auto& [base, ours, theirs, unused] = branches;
            QCOMPARE(writeAsset(mergeEntries(base, ours, base).root), writeAsset(ours));
            QCOMPARE(writeAsset(mergeEntries(base, base, theirs).root), writeAsset(theirs));
            QCOMPARE(writeAsset(mergeEntries(base, ours, ours).root), writeAsset(ours));

            const MergedEntry merged = mergeEntries(base, ours, theirs);
            const std::string text = writeAsset(merged.root);
            const auto kept = idsIn(merged.root);
            const auto old = idsIn(base);
            const auto isKeptIfNew = [&](const Id& id) { return old.contains(id) || kept.contains(id); };
            if (!std::ranges::all_of(idsIn(ours), isKeptIfNew) || !std::ranges::all_of(idsIn(theirs), isKeptIfNew) ||
                !hasSoundParents(merged.root))
                QFAIL(storyOf(branches, text));
            conflicted += merged.conflicts > 0 ? 1 : 0;

            Project project(builtIns().catalog());
            project.put(readAsset("A" + std::string(suffixOf(base.kind)), base.kind, text));
            const auto conflicts = [&] {
                auto problems = project.problems();
                std::erase_if(problems, [](const Problem& problem) { return problem.code != code::mergeConflict; });
                return problems;
            };
            QCOMPARE(conflicts().size(), merged.conflicts);
            IdMaker ids(1);
            Draft draft(project, ids);
            settleConflicts(draft, conflicts(), seed % 5 < 2 ? MergeSide::Ours : MergeSide::Theirs);
            QVERIFY(applyEdits(project, std::move(draft).finish({})->edits));
            QCOMPARE(conflicts().size(), 0U);
        }
        QCOMPARE_GT(conflicted, 100);
    }
};

CUEWIRE_TEST(RandomMergeTest)

} // namespace cuewire::test

#include "RandomMergeTest.moc"

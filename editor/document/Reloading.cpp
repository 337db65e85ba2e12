#include "editor/document/Document.h"

#include "cuewire/merge/AssetsMerge.h"

namespace cuewire::editor {
namespace {

using Folders = std::set<std::string, std::less<>>;

/// A folder that has gone stays while unsaved work is in it.
void followFolders(Project& project, const Folders& before, const Folders& now, Edits& made)
{
    const auto holdsWork = [&](const std::string& folder) {
        const auto isInside = [&](const std::string& path) { return isInFolder(path, folder); };
        return std::ranges::any_of(project.assets().all(), isInside, &Asset::path) ||
               std::ranges::any_of(project.folders(), isInside);
    };
    for (const std::string& folder : before | std::views::reverse) {
        if (!now.contains(folder) && project.folders().contains(folder) && !holdsWork(folder)) {
            project.removeFolder(folder);
            made.emplace_back(RemoveFolder{folder});
        }
    }
    const auto provide = [&](std::string_view folder) {
        for (; !folder.empty() && !project.folders().contains(folder); folder = folderOf(folder)) {
            project.addFolder(std::string(folder));
            made.emplace_back(AddFolder{std::string(folder)});
        }
    };
    for (const std::string& folder : now) {
        if (!before.contains(folder))
            provide(folder);
    }
    for (const AssetPtr& asset : project.assets().all())
        provide(folderOf(asset->path));
}

QString noticeOf(const AssetsMerge& merge)
{
    std::set<std::string> paths(merge.removed.begin(), merge.removed.end());
    for (const Asset& asset : merge.added)
        paths.insert(asset.path);
    const bool isOneAsset = merge.added.size() == 1 && merge.removed.size() <= 1;
    const QString what = isOneAsset          ? QString::fromStdString(std::string(merge.added[0].name()))
                         : paths.size() == 1 ? QString::fromStdString(*paths.begin())
                                             : Document::tr("%L1 files").arg(paths.size());
    if (merge.conflicts > 0)
        return Document::tr("%1 changed on disk where you have unsaved edits. Both are kept: choose in Problems.")
            .arg(what);
    if (merge.scriptsSetAside > 0)
        return Document::tr("A script on disk has the name of one that you have not saved. Both are kept: yours now "
                            "has a number after its name.");
    if (merge.merged > 0)
        return Document::tr("%1 changed on disk. That is merged with your unsaved edits.").arg(what);
    return Document::tr("%1 changed on disk, and has been read again.").arg(what);
}

} // namespace

void Document::reload()
{
    if (m_isCopy)
        return;
    Assets base = m_folder.savedAssets();
    const Folders foldersBefore = m_folder.savedFolders();
    Rereading found = m_folder.reread();
    const auto placeAndCause = [](const Problem& problem) {
        return std::tie(problem.file, problem.line, problem.message);
    };
    if (!std::ranges::equal(found.unreadable, m_diskProblems, {}, placeAndCause, placeAndCause)) {
        m_diskProblems = std::move(found.unreadable);
        Q_EMIT diskProblemsChanged();
        if (!m_diskProblems.empty())
            Q_EMIT refused(QString::fromStdString(m_diskProblems[0].file + ": " + m_diskProblems[0].message));
    }
    if (!found.hasChanges)
        return;

    const bool wasClean = m_undoStack.isClean();
    const Assets before = assets();
    AssetsMerge merge = m_deletedOnDisk.merge(std::move(base), before, m_folder.savedAssets());
    const QString notice = merge.added.empty() && merge.removed.empty() ? QString() : noticeOf(merge);
    Edits made = merge.edits();
    // Not as edits, which leave alone a file that cannot be read.
    for (const std::string& path : merge.removed)
        m_project.take(path);
    for (Asset& asset : merge.added)
        m_project.put(std::move(asset));
    followFolders(m_project, foldersBefore, m_folder.savedFolders(), made);
    const Assets onDisk = m_folder.savedAssets();
    for (const AssetPtr& saved : onDisk.all()) {
        if (const AssetPtr own = assets().at(saved->path); own && saved->revision == 0 && haveSameContent(*own, *saved))
            m_folder.noteAsSaved(own);
    }

    // Undoing to where the stack was clean need no longer give what is on disk, even if the project is as it was.
    if (merge.conflicts > 0 || !wasClean)
        m_undoStack.resetClean();
    if (merge.conflicts == 0 && !wasClean)
        compareWithDisk();
    if (!made.empty() || !wasClean)
        keepStepsFor(before);
    if (made.empty())
        return;
    announce(made, {});
    if (!notice.isEmpty())
        Q_EMIT told(notice);
    if (merge.conflicts > 0)
        Q_EMIT conflicted();
}

void Document::compareWithDisk()
{
    if (m_project.folders() == m_folder.savedFolders() && m_folder.changesFor(assets()).empty())
        m_undoStack.setClean();
    else if (m_undoStack.isClean())
        m_undoStack.resetClean();
}

} // namespace cuewire::editor

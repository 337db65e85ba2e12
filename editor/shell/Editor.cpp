#include "editor/shell/Editor.h"

#include "cuewire/edit/AssetEdits.h"
#include "editor/playing/Loading.h"
#include "editor/shell/FolderDialog.h"
#include "editor/shell/Recent.h"
#include "editor/shell/Reopening.h"
#include "editor/shell/UnityImport.h"
#include "editor/ui/Notices.h"
#include "editor/ui/Strings.h"

#include <QFileDialog>

namespace cuewire::editor {

QWidget* Editor::window() const
{
    return m_workspace ? static_cast<QWidget*>(m_workspace.get()) : m_welcome.get();
}

// The windows' requests are queued, since answering one deletes the window that made it.

void Editor::showWelcome()
{
    if (m_welcome || (m_workspace && !m_workspace->mayLeave()))
        return;
    if (m_workspace)
        m_workspace->rememberView();
    m_welcome = std::make_unique<Welcome>();
    connect(m_welcome.get(), &Welcome::newRequested, this, &Editor::createProject, Qt::QueuedConnection);
    connect(m_welcome.get(), &Welcome::openRequested, this, &Editor::open, Qt::QueuedConnection);
    connect(m_welcome.get(), &Welcome::importRequested, this, &Editor::importProject, Qt::QueuedConnection);
    connect(m_welcome.get(), &Welcome::sampleRequested, this, &Editor::openSample, Qt::QueuedConnection);
    m_welcome->show();
    m_recovery.reset();
    m_workspace.reset();
}

void Editor::show(std::unique_ptr<Document> document)
{
    if (m_workspace)
        m_workspace->rememberView();
    if (!document->isCopy())
        noteRecentProject(qs(toUtf8(document->root())));
    auto workspace = std::make_unique<Workspace>(std::move(document));
    connect(workspace.get(), &Workspace::newRequested, this, &Editor::createProject, Qt::QueuedConnection);
    connect(workspace.get(), &Workspace::openRequested, this, &Editor::open, Qt::QueuedConnection);
    connect(workspace.get(), &Workspace::importRequested, this, &Editor::importProject, Qt::QueuedConnection);
    connect(workspace.get(), &Workspace::closeRequested, this, &Editor::showWelcome, Qt::QueuedConnection);
    workspace->show();
    m_recovery = std::make_unique<Recovery>(workspace->document());
    m_workspace = std::move(workspace);
    m_welcome.reset();
}

void Editor::load(const ProjectPlace& place, bool isCopy)
{
    if (!isCopy)
        mendBeforeOpening(place.root);
    auto loaded = loadWithProgress(window(), m_registry.catalog(), place.root);
    if (!loaded)
        return;
    show(std::make_unique<Document>(m_registry, std::move(loaded->folder), std::move(loaded->project), isCopy));
    if (const AssetPtr scene = m_workspace->document().assets().at(place.scene))
        m_workspace->document().openScene(scene->id());
    offerLeftWork(m_workspace->document(), *m_recovery, *m_workspace);
}

void Editor::open(QString path)
{
    if (path.isEmpty())
        path = QFileDialog::getExistingDirectory(window(), tr("Open a Project's Folder"),
                                                 QFileInfo(recentProjects().value(0, QDir::homePath() + "/.")).path());
    if (path.isEmpty())
        return;
    const auto place = findProject(pathFromUtf8(path.toStdString()));
    if (!place)
        return warn(window(), tr("That cannot be opened."), qs(place.error().reason));
    const bool isSample = qs(toUtf8(place->root)).startsWith(QDir(samplesFolder()).canonicalPath() + '/') &&
                          QDir(samplesFolder()).exists();
    std::error_code gone;
    const bool isOpenHere =
        m_workspace && std::filesystem::equivalent(m_workspace->document().root(), place->root, gone);
    if (!isSample && !isOpenHere && !mayOpenBesideOthers(place->root, window()))
        return;
    if (!m_workspace || m_workspace->mayLeave())
        load(*place, isSample);
}

void Editor::openSample(const QString& name)
{
    open(QDir(samplesFolder()).filePath(name));
}

void Editor::importProject()
{
    if (m_workspace && !m_workspace->mayLeave())
        return;
    const QString openFolder = m_workspace ? qs(toUtf8(m_workspace->document().root())) : QString();
    const auto finished = importFromUnity(window(), m_registry.catalog(), openFolder);
    if (!finished)
        return;
    load({pathFromUtf8(QDir(finished->folder).canonicalPath().toStdString())}, false);
    showImportReport(*window(), finished->report);
}

void Editor::createProject()
{
    if (m_workspace && !m_workspace->mayLeave())
        return;
    while (const auto path = askForNewFolder(window(), tr("New Project"), tr("Create"), tr("My Game"))) {
        IdMaker ids;
        Project project = newProject(m_registry.catalog(), ids, QFileInfo(*path).fileName().toStdString());
        ProjectFolder folder({});
        const auto saved = folder.saveAs(project, pathFromUtf8(path->toStdString()));
        if (saved)
            return show(std::make_unique<Document>(m_registry, std::move(folder), std::move(project), false));
        warn(window(), tr("The project could not be made."), qs(saved.error().reason));
    }
}

} // namespace cuewire::editor

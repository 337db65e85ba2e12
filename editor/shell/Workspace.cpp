#include "editor/shell/Workspace.h"

#include "editor/browser/BrowserPanel.h"
#include "editor/hierarchy/HierarchyPanel.h"
#include "editor/inspector/InspectorPanel.h"
#include "editor/shell/Centre.h"
#include "editor/shell/Dock.h"
#include "editor/shell/GameTools.h"
#include "editor/shell/Saving.h"
#include "editor/shell/TestingTools.h"
#include "editor/ui/Notices.h"

#include <QCloseEvent>
#include <QScreen>
#include <QSettings>

namespace cuewire::editor {

/// Goes up when the set of docks changes, so that an older layout is not restored.
constexpr int layoutVersion = 3;
/// Of the window's height.
constexpr int bottomPercent = 35;

Workspace::Workspace(std::unique_ptr<Document> document)
    : m_document(std::move(document)), m_session(m_document->registry(), [this] { return stageOpenScene(); }),
      m_actions(*m_document)
{
    setDockOptions(AllowNestedDocks | AllowTabbedDocks | GroupedDragging);
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    m_toast = new Toast(*this);
    addPanels();
    makeTopBar();
    addDebuggingTools(*this);
    addGameTools(*this);
    addFindingTools(*this);
    addTestingTools(*this);
    fillViewMenu(menu("view"));

    const auto refuse = [this](const QString& reason) { m_toast->tell(reason, Tone::Bad); };
    connect(m_document.get(), &Document::refused, this, refuse);
    connect(&m_session, &Session::refused, this, refuse);
    connect(m_document.get(), &Document::told, this, [this](const QString& notice) { m_toast->tell(notice); });
    connect(m_document.get(), &Document::changed, this, &Workspace::showTitle);
    connect(m_document.get(), &Document::saved, this, &Workspace::showTitle);
    connect(&m_document->undoStack(), &QUndoStack::cleanChanged, this, &Workspace::showTitle);
    showTitle();
    restoreView();
}

Workspace::~Workspace()
{
    // The panels use the document and the session, which as members would otherwise go first.
    m_document->undoStack().disconnect(this);
    if (QWidget* focused = focusWidget())
        focused->clearFocus();
    delete takeCentralWidget();
    qDeleteAll(m_docks);
    delete menuWidget();
}

Result<Staging> Workspace::stageOpenScene() const
{
    const WiringPtr scene = m_document->scene();
    if (!scene)
        return Refusal{"There is no scene to play. Create one in Assets."};
    return Staging{m_document->assets(), scene->asset, qs(toUtf8(m_document->root()))};
}

void Workspace::addPanel(const char* name, const QString& title, QWidget* panel)
{
    m_docks[name] = new Dock(*this, name, title, *panel);
}

void Workspace::addBottomPanel(const char* name, const QString& title, QWidget* panel)
{
    addPanel(name, title, panel);
    m_bottomPanels << name;
}

void Workspace::showPanel(const char* name)
{
    m_docks[name]->show();
    m_docks[name]->raise();
}

void Workspace::addPanels()
{
    m_browser = new BrowserPanel(*m_document, m_session, m_actions);
    m_inspector = new InspectorPanel(*m_document, m_session, m_actions);
    addPanel("stage", tr("Stage"), new QWidget);
    connect(m_docks["stage"], &QDockWidget::visibilityChanged, this, &Workspace::makeRoomForStage,
            Qt::QueuedConnection);
    m_centre = new Centre(
        *m_document, m_session, m_actions, [this](QMenu& menu) { m_browser->fillCreateMenu(menu); }, *m_docks["stage"]);
    setCentralWidget(m_centre);
    addPanel("hierarchy", tr("Hierarchy"), new HierarchyPanel(*m_document, m_session, m_actions));
    addPanel("assets", tr("Assets"), m_browser);
    addPanel("inspector", tr("Inspector"), m_inspector);
}

void Workspace::makeRoomForStage()
{
    // A dock that has been hidden comes back at its least size.
    QDockWidget* dock = m_docks["stage"];
    const int fitting =
        std::clamp(dock->width() * 9 / 16 + lineHeight() * 3, height() * bottomPercent / 100, height() / 2);
    if (!dock->isVisible() || dock->isFloating() || dock->height() >= fitting)
        return;
    QDockWidget* inspector = m_docks["inspector"];
    if (inspector->isVisible() && dockWidgetArea(inspector) == dockWidgetArea(dock))
        resizeDocks({dock, inspector}, {fitting, inspector->height() + dock->height() - fitting}, Qt::Vertical);
    else
        resizeDocks({dock}, {fitting}, Qt::Vertical);
}

void Workspace::resetLayout()
{
    const auto place = [this](const QString& name, Qt::DockWidgetArea area) {
        m_docks[name]->setFloating(false);
        addDockWidget(area, m_docks[name]);
        m_docks[name]->show();
    };
    place("hierarchy", Qt::LeftDockWidgetArea);
    place("assets", Qt::LeftDockWidgetArea);
    place("inspector", Qt::RightDockWidgetArea);
    // Under the Inspector, so that Play moves nothing from under the pointer.
    place("stage", Qt::RightDockWidgetArea);
    place("trace", Qt::BottomDockWidgetArea);
    for (const QString& name : m_bottomPanels.mid(1)) {
        place(name, Qt::BottomDockWidgetArea);
        tabifyDockWidget(m_docks["trace"], m_docks[name]);
    }
    m_docks["trace"]->raise();
    const int right = std::max(lineHeight() * 22, width() / 4);
    resizeDocks({m_docks["hierarchy"], m_docks["stage"], m_docks["inspector"]}, {lineHeight() * 16, right, right},
                Qt::Horizontal);
    resizeDocks({m_docks["hierarchy"], m_docks["assets"]}, {height() / 2, height() / 2}, Qt::Vertical);
    resizeDocks({m_docks["trace"]}, {height() * bottomPercent / 100}, Qt::Vertical);
    m_centre->showWhatIsDue();
}

void Workspace::restoreView()
{
    const QSettings settings;
    if (!restoreGeometry(settings.value("editor/geometry").toByteArray()))
        resize(QSize(lineHeight() * 100, lineHeight() * 58)
                   .boundedTo(screen()->availableSize() - QSize(0, lineHeight() * 2)));
    resetLayout();
    restoreState(settings.value("editor/layout").toByteArray(), layoutVersion);
    m_centre->showView(settings.value("editor/showsStage").toBool() ? Centre::Stage : Centre::Wiring);
    if (hasErrors(m_document->project().problems()))
        m_docks["problems"]->raise();
}

void Workspace::rememberView() const
{
    QSettings settings;
    settings.setValue("editor/geometry", saveGeometry());
    settings.setValue("editor/layout", saveState(layoutVersion));
    settings.setValue("editor/showsStage", m_centre->view() == Centre::Stage);
}

void Workspace::showTitle()
{
    // "[*]" is where Qt marks unsaved work, so a name that has it must double it.
    setWindowTitle(m_document->name().replace("[*]", "[*][*]") +
                   (m_document->isCopy() ? tr(" (a copy, not saved yet)") : QString()) + "[*] – Cuewire");
    setWindowModified(m_document->hasUnsavedWork());
}

void Workspace::reveal(const Address& address)
{
    if (m_document->project().entry(address))
        m_document->select({address});
    else
        m_toast->tell(tr("That is no longer in the project."));
}

bool Workspace::mayLeave()
{
    return settleUnsavedWork(*m_document, *this);
}

void Workspace::closeEvent(QCloseEvent* event)
{
    event->setAccepted(mayLeave());
    if (event->isAccepted())
        rememberView();
}

} // namespace cuewire::editor

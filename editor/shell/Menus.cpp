#include "editor/browser/BrowserPanel.h"
#include "editor/commands/Offers.h"
#include "editor/inspector/InspectorPanel.h"
#include "editor/machine/MachinePanel.h"
#include "editor/playing/PlayControls.h"
#include "editor/shell/Centre.h"
#include "editor/shell/Recent.h"
#include "editor/shell/Saving.h"
#include "editor/shell/Workspace.h"
#include "editor/ui/Notices.h"
#include "editor/wiring/WiringPanel.h"

#include <QActionGroup>
#include <QApplication>
#include <QDockWidget>
#include <QMenuBar>

namespace cuewire::editor {
namespace {

/// For a menu whose items depend on the project.
void fillOnOpening(QMenu& menu, const std::function<void(QMenu&)>& fill)
{
    QObject::connect(&menu, &QMenu::aboutToShow, &menu, [&menu, fill] {
        qDeleteAll(menu.findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
        menu.clear();
        fill(menu);
    });
}

void showQuickStart(QWidget& parent)
{
    warn(
        &parent, QObject::tr("Wiring in four steps"),
        QObject::tr("1. Right-click in Assets and create an event.\n"
                    "2. Click + in the Hierarchy to add an object, such as a Label.\n"
                    "3. In Wiring, drag from the event's dot to the object, and choose what it does.\n"
                    "4. Select the event and press Play and Raise. The Trace shows each link invoked.\n\n"
                    "To raise it from the game, add a Button or a Key Publisher and give it a response that raises the "
                    "event.\n\n"
                    "On the stage, drag to move, use the wheel to zoom and the right button to pan. F fits it again."));
}

} // namespace

void Workspace::makeTopBar()
{
    auto* bar = new Box(QBoxLayout::LeftToRight);
    bar->setGround(Tone::Header, {}, 0);
    bar->boxLayout().setContentsMargins(4, 5, 4, 5);
    auto* menus = new QMenuBar;
    auto* controls = new PlayControls(m_session, true);
    // The two sides share the spare room equally, and the spacer weighs against the frame's number.
    m_topRight = new QHBoxLayout;
    m_topRight->addStretch();
    bar->boxLayout().addWidget(menus, 1, Qt::AlignVCenter);
    bar->boxLayout().addSpacerItem(new QSpacerItem(lineHeight() * 6, 0, QSizePolicy::Maximum));
    bar->boxLayout().addWidget(controls);
    bar->boxLayout().addLayout(m_topRight, 1);
    setMenuWidget(bar);

    fillFileMenu(*(m_menus["file"] = menus->addMenu(tr("&File"))));
    fillEditMenu(*(m_menus["edit"] = menus->addMenu(tr("&Edit"))));
    fillOnOpening(*menus->addMenu(tr("&Create")), [this](QMenu& menu) {
        fillObjectMenu(*menu.addMenu(Glyph{"object"}.icon(), tr("Object")), *m_document,
                       [this] { return Address{m_document->sceneId()}; });
        menu.addSeparator();
        m_browser->fillCreateMenu(menu);
    });
    m_menus["view"] = menus->addMenu(tr("&View"));
    m_menus["play"] = menus->addMenu(tr("&Play"));
    menu("play").addActions(controls->menuActions());
    QMenu* help = menus->addMenu(tr("&Help"));
    help->addAction(tr("&Quick Start"), QKeySequence::HelpContents, this, [this] { showQuickStart(*this); });
    help->addAction(tr("&About Cuewire"), this, [this] {
        warn(this, "Cuewire " + QApplication::applicationVersion(), tr("Events as assets, wired in a window."));
    });
}

void Workspace::addToTopBar(QWidget* widget)
{
    m_topRight->addWidget(widget);
}

void Workspace::fillFileMenu(QMenu& menu)
{
    menu.addAction(tr("&New Project…"), QKeySequence::New, this, &Workspace::newRequested);
    menu.addAction(tr("&Open Project…"), QKeySequence::Open, this, [this] { Q_EMIT openRequested({}); });
    fillOnOpening(*menu.addMenu(tr("Open &Recent")), [this](QMenu& recent) {
        for (const QString& path : recentProjects())
            recent.addAction(withoutMnemonics(shortPath(path)), this, [this, path] { Q_EMIT openRequested(path); });
        if (recent.isEmpty())
            recent.addAction(tr("None yet"))->setEnabled(false);
    });
    menu.addAction(tr("&Import from Unity…"), this, &Workspace::importRequested);
    menu.addSeparator();
    menu.addAction(tr("&Save"), QKeySequence::Save, this, [this] { saveProject(*m_document, *this); });
    menu.addAction(tr("Save &As…"), QKeySequence("Ctrl+Shift+S"), this, [this] { saveProjectAs(*m_document, *this); });
    menu.addAction(tr("Re&load Project"), this, [this] { Q_EMIT openRequested(qs(toUtf8(m_document->root()))); });
    menu.addAction(tr("&Export the Graph…"), this, [this] { m_centre->wiring().exportPicture(); });
    menu.addAction(tr("Export the C&hart…"), this, [this] { m_centre->machine().exportPicture(); });
    menu.addSeparator();
    menu.addAction(tr("Project Se&ttings"), this, [this] { m_document->selectFile(std::string(projectFileName)); });
    menu.addSeparator();
    menu.addAction(tr("&Close Project"), QKeySequence("Ctrl+W"), this, &Workspace::closeRequested);
    menu.addAction(tr("&Quit"), QKeySequence("Ctrl+Q"), this, &QWidget::close);
}

void Workspace::fillEditMenu(QMenu& menu)
{
    QAction* undo = m_document->undoStack().createUndoAction(&menu, tr("&Undo"));
    QAction* redo = m_document->undoStack().createRedoAction(&menu, tr("&Redo"));
    undo->setShortcut(QKeySequence("Ctrl+Z"));
    redo->setShortcuts({QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")});
    menu.addActions({undo, redo});
    menu.addSeparator();
    m_actions.fillMenu(menu);
    menu.addSeparator();
    menu.addAction(tr("Add &Object"), QKeySequence("Ctrl+Shift+N"), this, [this] {
        QMenu presets;
        fillObjectMenu(presets, *m_document, [this] { return Address{m_document->sceneId()}; });
        presets.actions().constFirst()->trigger();
    });
    menu.addAction(tr("&Add Component…"), QKeySequence("Ctrl+Shift+A"), this, [this] {
        if (m_document->selectedObjects().empty())
            return m_toast->tell(tr("Select an object first."));
        showPanel("inspector");
        m_inspector->addComponent();
    });
}

void Workspace::fillViewMenu(QMenu& menu)
{
    menu.addAction(tr("Wiring"), QKeySequence("Ctrl+G"), this, [this] { m_centre->showView(Centre::Wiring); });
    menu.addAction(tr("Stage"), QKeySequence("Ctrl+1"), this, [this] { m_centre->showView(Centre::Stage); });
    menu.addAction(tr("State Machine"), QKeySequence("Ctrl+M"), this, [this] { m_centre->showView(Centre::Machine); });
    int number = 1;
    for (const QString& name : QStringList{"hierarchy", "assets", "inspector"} + m_bottomPanels) {
        QDockWidget* dock = m_docks[name];
        menu.addAction(dock->windowTitle().section(' ', 0, 0), QKeySequence(QString("Ctrl+%1").arg(++number)), this,
                       [dock] {
                           dock->show();
                           dock->raise();
                           dock->widget()->setFocus(Qt::TabFocusReason);
                       });
    }
    menu.addSeparator();
    menu.addAction(tr("Arrange the Graph"), this, [this] {
        m_centre->showView(Centre::Wiring);
        m_centre->wiring().arrangeNodes();
    });
    menu.addAction(tr("Arrange the Chart"), this, [this] {
        m_centre->showView(Centre::Machine);
        m_centre->machine().arrangeStates();
    });
    menu.addAction(tr("Reset Layout"), this, &Workspace::resetLayout);
    menu.addSeparator();
    auto* themes = new QActionGroup(&menu);
    for (const Theme theme : {Theme::Dark, Theme::Light}) {
        QAction* action = menu.addAction(theme == Theme::Dark ? tr("&Dark Theme") : tr("&Light Theme"), this,
                                         [theme] { setPreferredTheme(theme); });
        action->setCheckable(true);
        action->setChecked(currentTheme() == theme);
        themes->addAction(action);
    }
}

} // namespace cuewire::editor

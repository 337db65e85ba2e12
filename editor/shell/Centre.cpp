#include "editor/shell/Centre.h"

#include "editor/machine/MachinePanel.h"
#include "editor/shell/SceneTabs.h"
#include "editor/stage/EditStage.h"
#include "editor/ui/Strings.h"
#include "editor/wiring/WiringPanel.h"

#include <QApplication>
#include <QDockWidget>
#include <QTabBar>

namespace cuewire::editor {
namespace {

/// A game has a window of its own.
bool needsStage(const Session& session)
{
    return session.isPlaying() && !session.isAttached();
}

} // namespace

Centre::Centre(Document& document, Session& session, EditActions& actions,
               const std::function<void(QMenu&)>& fillCreateMenu, QDockWidget& stageDock)
    : m_session(session), m_views(new QTabBar), m_stageDock(stageDock), m_column(new QVBoxLayout(this)),
      m_wiring(new WiringPanel(document, session, actions, fillCreateMenu)),
      m_machine(new MachinePanel(document, session, actions)), m_stage(new EditStage(document, session, actions))
{
    m_views->addTab(tr("Wiring"));
    m_views->addTab(tr("Stage"));
    m_views->addTab({});
    m_machine->onMachineChanged = [this] {
        const AssetPtr machine = m_machine->machine();
        m_views->setTabText(Machine, machine ? withoutMnemonics(fontMetrics().elidedText(
                                                   qs(machine->name()), Qt::ElideRight, lineHeight() * 8))
                                             : tr("Machines"));
    };
    m_machine->onMachineChanged();
    m_views->setFocusPolicy(Qt::NoFocus);
    m_views->setUsesScrollButtons(false);
    m_views->setAcceptDrops(true);
    m_views->setChangeCurrentOnDrag(true);
    auto* bar = new Box(QBoxLayout::LeftToRight);
    bar->setGround(Tone::Header, {}, 0);
    bar->boxLayout().setContentsMargins(0, 0, 6, 0);
    bar->boxLayout().addWidget(m_views);
    bar->boxLayout().addWidget(new SceneTabs(document), 1);

    m_column->setContentsMargins(0, 0, 0, 0);
    m_column->setSpacing(0);
    m_column->addWidget(bar);
    for (QWidget* view : std::initializer_list<QWidget*>{m_wiring, m_machine, m_stage})
        m_column->addWidget(view, 1);
    auto* dockColumn = new QVBoxLayout(stageDock.widget());
    dockColumn->setContentsMargins(0, 0, 0, 0);
    stageDock.toggleViewAction()->setVisible(false);

    connect(m_views, &QTabBar::currentChanged, this, [this] { showView(view()); });
    connect(&document, &Document::machineOpened, this, [this, &document] {
        // A wire of a machine, picked in the graph, is edited from there.
        const bool isPickedInGraph =
            m_wiring->isVisible() && m_wiring->isAncestorOf(QApplication::focusWidget()) && !document.selectedAsset();
        if (!isPickedInGraph)
            m_views->setCurrentIndex(Machine);
    });
    connect(&session, &Session::stateChanged, this, &Centre::showWhatIsDue);
    showWhatIsDue();
}

Centre::View Centre::view() const
{
    return static_cast<View>(m_views->currentIndex());
}

void Centre::showView(View view)
{
    m_views->setCurrentIndex(view);
    showWhatIsDue();
    const std::array<QWidget*, 3> views{m_wiring, m_stage, m_machine};
    views.at(needsStage(m_session) ? Stage : view)->setFocus();
}

void Centre::showWhatIsDue()
{
    const bool isDocked = view() != Stage && needsStage(m_session);
    const bool stageAppears = m_stage->isHidden() && needsStage(m_session);
    m_wiring->setVisible(view() == Wiring);
    m_machine->setVisible(view() == Machine);
    if (isDocked && m_stage->parentWidget() == this)
        m_stageDock.widget()->layout()->addWidget(m_stage);
    else if (!isDocked && m_stage->parentWidget() != this)
        m_column->addWidget(m_stage, 1);
    m_stage->setVisible(view() == Stage || isDocked);
    m_stageDock.setVisible(isDocked);
    if (stageAppears) {
        m_stageDock.raise();
        m_stage->setFocus();
    }
}

} // namespace cuewire::editor

#include "editor/shell/Centre.h"

#include "editor/machine/MachinePanel.h"
#include "editor/shell/SceneTabs.h"
#include "editor/stage/EditStage.h"
#include "editor/ui/Strings.h"
#include "editor/wiring/WiringPanel.h"

#include <QApplication>
#include <QSplitter>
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
               const std::function<void(QMenu&)>& fillCreateMenu)
    : m_session(session), m_views(new QTabBar), m_splitter(new QSplitter),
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

    m_splitter->setObjectName("centre");
    m_splitter->setChildrenCollapsible(false);
    m_splitter->addWidget(m_wiring);
    m_splitter->addWidget(m_machine);
    m_splitter->addWidget(m_stage);
    m_splitter->setSizes({5500, 5500, 4500});
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addWidget(bar);
    column->addWidget(m_splitter, 1);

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
    const bool stageAppears = m_stage->isHidden() && needsStage(m_session);
    m_wiring->setVisible(view() == Wiring);
    m_machine->setVisible(view() == Machine);
    m_stage->setVisible(view() == Stage || needsStage(m_session));
    if (stageAppears)
        m_stage->setFocus();
}

} // namespace cuewire::editor

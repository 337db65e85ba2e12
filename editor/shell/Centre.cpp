#include "editor/shell/Centre.h"

#include "editor/shell/SceneTabs.h"
#include "editor/stage/EditStage.h"
#include "editor/wiring/WiringPanel.h"

#include <QSplitter>
#include <QTabBar>

namespace cuewire::editor {

Centre::Centre(Document& document, Session& session, EditActions& actions,
               const std::function<void(QMenu&)>& fillCreateMenu)
    : m_session(session), m_views(new QTabBar), m_splitter(new QSplitter),
      m_wiring(new WiringPanel(document, session, actions, fillCreateMenu)),
      m_stage(new EditStage(document, session, actions))
{
    m_views->addTab(tr("Wiring"));
    m_views->addTab(tr("Stage"));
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
    m_splitter->addWidget(m_stage);
    m_splitter->setSizes({5500, 4500});
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addWidget(bar);
    column->addWidget(m_splitter, 1);

    connect(m_views, &QTabBar::currentChanged, this, [this] { showView(view()); });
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
    (view == Stage || m_session.isPlaying() ? static_cast<QWidget*>(m_stage) : m_wiring)->setFocus();
}

void Centre::showWhatIsDue()
{
    const bool stageAppears = m_stage->isHidden() && m_session.isPlaying();
    m_wiring->setVisible(view() == Wiring);
    m_stage->setVisible(view() == Stage || m_session.isPlaying());
    if (stageAppears)
        m_stage->setFocus();
}

} // namespace cuewire::editor

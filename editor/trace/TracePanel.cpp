#include "editor/trace/TracePanel.h"

#include "editor/playing/DebugActions.h"
#include "editor/trace/StateLanes.h"
#include "editor/trace/TimelineBar.h"
#include "editor/trace/TraceFiles.h"
#include "editor/trace/TraceTools.h"
#include "editor/trace/WhyPane.h"
#include "editor/ui/Strings.h"

#include <QHeaderView>
#include <QMenu>
#include <QMouseEvent>
#include <QScrollBar>
#include <QSplitter>

namespace cuewire::editor {

TracePanel::TracePanel(Session& session, std::function<void(const Address&)> reveal, const Project* project)
    : m_session(session), m_reveal(std::move(reveal)), m_project(project), m_model(new TraceModel(session, this)),
      m_view(new RowTable), m_saveButton(new FlatButton)
{
    m_tools = new TraceTools(session, project, [this](const TraceFilter& filter) {
        m_model->setFilter(filter);
        followState();
    });
    m_why = new WhyPane(session, project, [this](const std::optional<Address>& subject, Seq seq) {
        showRecord(seq);
        if (subject && m_reveal)
            m_reveal(*subject);
    });
    m_view->setObjectName("trace");
    m_view->setModel(m_model);
    m_view->verticalHeader()->setDefaultSectionSize(lineHeight() + 4);
    m_view->setColumnShares({-3.6, 3, 2});
    m_view->installEventFilter(this);
    m_view->viewport()->installEventFilter(this);
    m_view->onChoose([this](int row) { chooseRow(row); });
    m_view->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_view, &QWidget::customContextMenuRequested, this, &TracePanel::offerRowMenu);

    m_saveButton->setObjectName("save-trace");
    m_saveButton->set({}, {"save"}).setTip(tr("Save the trace…")).onClick([this] { saveTrace(); });
    QList<QWidget*> tools{m_tools, m_saveButton};
    if (project) {
        auto* open = new FlatButton;
        open->setObjectName("open-trace");
        open->set({}, {"folder"}).setTip(tr("Open a saved trace…")).onClick([this] {
            openTrace(*this, m_session, m_project->assets());
        });
        tools << open;
    }
    m_tools->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    auto* trace = new QWidget;
    layOutPanel(*trace, tools, *m_view);
    static_cast<QBoxLayout*>(trace->layout())->insertWidget(1, makeTimeline());
    auto* splitter = new QSplitter;
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(trace);
    splitter->addWidget(m_why);
    splitter->setSizes({lineHeight() * 30, lineHeight() * 19});
    layOutPanel(*this, {}, *splitter);
    setFocusProxy(m_view);

    followEnd();
    connect(&session, &Session::stateChanged, this, &TracePanel::followState);
    connect(&session, &Session::lookedElsewhere, this, &TracePanel::followShownFrame);
    connect(&session, &Session::whyAsked, m_why, &WhyPane::explainLink);
    followState();
}

QWidget* TracePanel::makeTimeline()
{
    auto* row = new Box(QBoxLayout::LeftToRight);
    row->boxLayout().setContentsMargins(8, 0, 6, 0);
    Box& tracks = row->column("tracks");
    row->weigh(1);
    tracks.boxLayout().setSpacing(0);
    auto& lanes = tracks.item<StateLanes>("lanes", m_session, tracks.item<TimelineBar>("timeline", m_session));
    Box& side = row->column("side");
    side.boxLayout().setSpacing(0);
    FlatButton& now = side.button("now", FlatButton::Style::Link, tr("Now"), {"step", Tone::Accent});
    now.setTip(tr("Back to the present")).onClick([this] { m_session.lookAt(UINT32_MAX); });
    now.setFixedHeight(lineHeight() + 4);
    MachineWatch& watch = MachineWatch::of(m_session);
    FlatButton& which = side.button("lanes-of", FlatButton::Style::Quiet, {});
    which.setFixedSize(lineHeight() * 10, lineHeight() + 2);
    which.onClick([&which, &watch] { Picker::open(which, tr("Whose states to show"), watch.instanceItems({})); });
    const auto followMachine = [&lanes, &which, &watch] {
        const MachinePast* past = watch.watched();
        lanes.follow();
        which.set(past ? qs(past->name) : QString(), {"down"}).setHidden(!past);
    };
    connect(&m_session, &Session::traceGrew, row, followMachine);
    connect(&m_session, &Session::traceCleared, row, followMachine);
    connect(&watch, &MachineWatch::changed, row, followMachine);
    followMachine();
    const auto follow = [this, row, &now] {
        row->setHidden(!m_session.isPlaying());
        now.setEnabled(m_session.isLookingBack());
    };
    connect(&m_session, &Session::stateChanged, row, follow);
    connect(&m_session, &Session::lookedElsewhere, row, follow);
    row->hide();
    now.setEnabled(false);
    return row;
}

void TracePanel::followEnd()
{
    // It follows new rows unless the reader has scrolled up.
    QScrollBar* bar = m_view->verticalScrollBar();
    connect(bar, &QScrollBar::valueChanged, this, [this, bar](int value) { m_followsEnd = value == bar->maximum(); });
    connect(bar, &QScrollBar::rangeChanged, this, [this, bar](int, int maximum) {
        if (m_followsEnd)
            bar->setValue(maximum);
    });
    connect(&m_session, &Session::traceCleared, this, [this] { m_followsEnd = true; });
}

void TracePanel::followState()
{
    m_saveButton->setEnabled(m_session.isPlaying() || m_session.hasPlayed());
    if (m_tools->filter().narrows())
        m_view->setHint(tr("Nothing in the trace matches."));
    else if (m_session.isPlaying())
        m_view->setHint(tr("Nothing has been raised yet. Use the stage, or raise an event yourself."));
    else
        m_view->setHint(tr("Press Play. Each raise shows here, with the responses that it invoked."));

    const Seq stop = m_session.stoppedSeq();
    if (std::exchange(m_shownStop, stop) == stop || stop == 0)
        return;
    // Its tree may have been folded or filtered away before the stop was known.
    if (const int row = m_model->rowUpTo(stop);
        row < 0 || m_model->seqAt(row) != stop || m_model->standsForRepeats(row))
        m_model->setFilter(m_tools->filter());
    m_followsEnd = true;
    m_view->scrollToBottom();
}

void TracePanel::followShownFrame()
{
    m_view->viewport()->update();
    if (!m_session.isLookingBack())
        return m_view->scrollToBottom();
    const int row = m_model->rowUpTo(m_session.log().firstOfFrame(m_session.frame() + 1) - 1);
    m_view->scrollTo(m_model->index(std::max(row, 0), 0), QAbstractItemView::PositionAtCenter);
}

void TracePanel::chooseRow(int row)
{
    if (m_model->standsForRepeats(row)) {
        m_followsEnd = false;
        return m_model->setFolded(row, false);
    }
    const Seq seq = m_model->seqAt(row);
    m_why->explainRecord(seq);
    const TraceLog::Entry entry = m_session.log().at(seq);
    if (const auto subject = m_session.log().legend().subjectOf(entry.record(), entry.values()); subject && m_reveal)
        m_reveal(*subject);
}

void TracePanel::showRecord(Seq seq)
{
    if (const int row = m_model->rowUpTo(seq); row >= 0)
        m_view->setCurrentIndex(m_model->index(row, TraceModel::What));
}

void TracePanel::offerRowMenu(QPoint at)
{
    const QModelIndex index = m_view->indexAt(at);
    if (!index.isValid())
        return;
    const TraceLog::Entry entry = m_session.log().at(m_model->seqAt(index.row()));
    const Record& record = entry.record();
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(tr("Go Back to Frame %1").arg(record.frame), this,
                    [this, frame = record.frame] { m_session.lookAt(frame); })
        ->setEnabled(m_session.isPlaying());
    const auto subject = m_session.log().legend().subjectOf(record, entry.values());
    const Entry* written = subject && m_project ? m_project->entry(*subject) : nullptr;
    if (written && (written->kind == Kind::Link || written->kind == Kind::Transition ||
                    record.kind == Record::Kind::Enter || subject->isAsset()))
        addDebugActions(*menu, m_session, *m_project, *subject);
    menu->popup(m_view->viewport()->mapToGlobal(at));
}

bool TracePanel::eventFilter(QObject* watched, QEvent* event)
{
    if (watched == m_view && event->type() == QEvent::Resize) {
        // Beside an answer there may be room for only one column of words. The tips have both.
        const bool isNarrow = m_view->width() < lineHeight() * 30;
        m_model->setShowsRemarks(!isNarrow);
        m_view->setColumnHidden(TraceModel::Remark, isNarrow);
        m_view->setColumnShares(isNarrow ? std::vector{-3.6, 1.0} : std::vector{-3.6, 3.0, 2.0});
    }
    if (const auto* key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event) : nullptr) {
        const bool folds =
            m_view->currentIndex().isValid() && (key->key() == Qt::Key_Left || key->key() == Qt::Key_Right);
        if (folds)
            m_model->setFolded(m_view->currentIndex().row(), key->key() == Qt::Key_Left);
        return folds;
    }
    if (watched != m_view->viewport() ||
        (event->type() != QEvent::MouseButtonPress && event->type() != QEvent::MouseButtonDblClick))
        return false;
    const QPoint at = static_cast<QMouseEvent*>(event)->position().toPoint();
    const QModelIndex index = m_view->indexAt(at);
    const auto look = index.data(LookRole).value<RowLook>();
    const int twistyCentre = m_view->visualRect(index).left() + lineHeight() * (look.depth + 1);
    const bool onTwisty = look.twisty && std::abs(at.x() - twistyCentre) < lineHeight() * 2 / 3;
    if (onTwisty) {
        m_followsEnd = false;
        m_model->setFolded(index.row(), !m_model->isFolded(index.row()));
    }
    return onTwisty;
}

void TracePanel::saveTrace()
{
    saveTraceAs(*this, m_session);
}

} // namespace cuewire::editor

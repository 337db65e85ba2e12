#include "editor/trace/TracePanel.h"

#include "editor/ui/Notices.h"
#include "editor/ui/Picker.h"
#include "editor/ui/Strings.h"
#include "editor/ui/TextFields.h"

#include <QFileDialog>
#include <QMouseEvent>
#include <QSaveFile>
#include <QScrollBar>

namespace cuewire::editor {

TracePanel::TracePanel(Session& session, std::function<void(const Address&)> reveal)
    : m_session(session), m_reveal(std::move(reveal)), m_model(new TraceModel(session, this)), m_view(new RowTable),
      m_filter(makeFilterField(tr("Event, object or value"))), m_busButton(new FlatButton(FlatButton::Style::Choice)),
      m_saveButton(new FlatButton)
{
    m_view->setObjectName("trace");
    m_view->setModel(m_model);
    m_view->setColumnShares({-3.6, 3, 2});
    m_view->installEventFilter(this);
    m_view->viewport()->installEventFilter(this);
    m_busButton->setObjectName("bus");
    m_busButton->setFixedWidth(lineHeight() * 8);
    m_busButton->onClick([this] { chooseBus(); });
    m_saveButton->setObjectName("save-trace");
    m_saveButton->set(tr("Save Trace…"), {"save"}).onClick([this] { saveTrace(); });
    layOutPanel(*this, {m_filter, m_busButton, m_saveButton}, *m_view);

    // It follows new rows unless the reader has scrolled up.
    QScrollBar* bar = m_view->verticalScrollBar();
    connect(bar, &QScrollBar::valueChanged, this, [this, bar](int value) { m_followsEnd = value == bar->maximum(); });
    connect(bar, &QScrollBar::rangeChanged, this, [this, bar](int, int maximum) {
        if (m_followsEnd)
            bar->setValue(maximum);
    });
    connect(m_filter, &QLineEdit::textChanged, this, &TracePanel::applyFilter);
    m_view->onChoose([this](int row) { revealRow(row); });
    connect(&session, &Session::stateChanged, this, &TracePanel::followState);
    connect(&session, &Session::traceCleared, this, [this] { m_followsEnd = true; });
    followState();
}

void TracePanel::followState()
{
    const bool hasRun = m_session.isPlaying() || m_session.hasPlayed();
    m_busButton->setVisible(!m_bus.empty() || !m_session.staging().assets.busNames().empty());
    m_busButton->set(m_bus.empty() ? tr("All buses") : qs(m_bus));
    m_saveButton->setEnabled(hasRun);
    if (m_model->isFiltered())
        m_view->setHint(tr("Nothing in the trace matches."));
    else if (m_session.isPlaying())
        m_view->setHint(tr("Nothing has been raised yet. Use the stage, or raise an event yourself."));
    else
        m_view->setHint(tr("Press Play. Each raise shows here, with the responses that it invoked."));
}

void TracePanel::applyFilter()
{
    m_model->setFilter(m_filter->text(), m_bus);
    followState();
}

void TracePanel::chooseBus()
{
    const auto item = [this](const QString& label, std::string_view bus) {
        return PickerItem{.label = label, .choose = [this, bus = std::string(bus)] {
                              m_bus = bus;
                              applyFilter();
                          }};
    };
    std::vector<PickerItem> items{item(tr("All buses"), {})};
    for (const std::string_view bus : m_session.staging().assets.busNames())
        items.push_back(item(qs(bus), bus));
    Picker::open(*m_busButton, tr("Show what involves a bus"), std::move(items));
}

void TracePanel::revealRow(int row)
{
    const TraceLog& log = m_session.log();
    if (const auto subject = log.legend().subjectOf(log.at(m_model->seqAt(row)).record()); subject && m_reveal)
        m_reveal(*subject);
}

bool TracePanel::eventFilter(QObject* watched, QEvent* event)
{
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
    const QString path = QFileDialog::getSaveFileName(this, tr("Save Trace"), QDir::home().filePath("trace.jsonl"),
                                                      tr("Traces (*.jsonl)"));
    if (path.isEmpty())
        return;
    const TraceLog& log = m_session.log();
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(QByteArray::fromStdString(log.asJsonLines())) < 0 ||
        !file.commit())
        warn(this, tr("The trace could not be saved."), file.errorString());
    else if (log.first() > 1)
        warn(this, tr("The file holds the latest %L1 records.").arg(log.end() - log.first()),
             tr("The window keeps no older ones."));
}

} // namespace cuewire::editor

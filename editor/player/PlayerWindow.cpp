#include "editor/player/PlayerWindow.h"

#include "editor/player/EventList.h"
#include "editor/playing/PlayControls.h"
#include "editor/trace/TracePanel.h"
#include "editor/ui/Notices.h"
#include "editor/ui/Strings.h"
#include "editor/views/LinkTable.h"
#include "editor/views/StageView.h"

#include <QScreen>
#include <QShortcut>
#include <QSplitter>
#include <QTabWidget>

namespace cuewire::editor {
namespace {

QWidget* titled(const QString& title, QWidget* panel)
{
    auto* frame = new QTabWidget;
    frame->setDocumentMode(true);
    frame->tabBar()->setExpanding(false);
    frame->tabBar()->setFocusPolicy(Qt::NoFocus);
    frame->addTab(panel, title);
    return frame;
}

QSplitter* split(Qt::Orientation orientation, QWidget* first, QWidget* second, int firstSize, int secondSize)
{
    auto* splitter = new QSplitter(orientation);
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(first);
    splitter->addWidget(second);
    splitter->setSizes({firstSize, secondSize});
    splitter->setStretchFactor(0, 1);
    return splitter;
}

} // namespace

PlayerWindow::PlayerWindow(const Registry& registry, const Staging& staging)
    : m_session(registry, [staging] { return staging; })
{
    const QString project = qs(staging.assets.settings().text(Key::Name));
    const QString scene = qs(staging.scene->name());
    setWindowTitle((project.isEmpty() ? scene : project + " · " + scene) + " – Cuewire Player");
    resize(
        QSize(lineHeight() * 90, lineHeight() * 58).boundedTo(screen()->availableSize() - QSize(0, lineHeight() * 2)));

    auto* bar = new Box(QBoxLayout::LeftToRight);
    bar->setGround(Tone::Header, {}, 0);
    bar->boxLayout().setContentsMargins(12, 5, 6, 5);
    bar->text("scene", scene, Tone::Text, TextLabel::Style::Title);
    bar->stretch("before");
    bar->item<PlayControls>("controls", m_session, false);
    bar->stretch("after");

    const auto played = [this] {
        std::vector<WiringPtr> wirings;
        for (const Tally::Table& table : m_session.tally().tables())
            wirings.push_back(table.wiring);
        return wirings;
    };
    auto* trace = new TracePanel(m_session, {});
    auto* top = split(Qt::Horizontal, new StageView(m_session, false), titled(tr("Events"), new EventList(m_session)),
                      width() - lineHeight() * 20, lineHeight() * 20);
    auto* bottom = split(Qt::Horizontal, titled(tr("Trace"), trace),
                         titled(tr("Links"), new LinkTable(m_session, played)), width() * 9 / 20, width() * 11 / 20);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addWidget(bar);
    column->addWidget(split(Qt::Vertical, top, bottom, height() * 5 / 8, height() * 3 / 8), 1);

    auto* toast = new Toast(*this);
    connect(&m_session, &Session::refused, toast, [toast](const QString& reason) { toast->tell(reason, Tone::Bad); });
    new QShortcut(QKeySequence::Save, this, trace, &TracePanel::saveTrace);
    new QShortcut(QKeySequence("Ctrl+Q"), this, this, &QWidget::close);
    m_session.start();
}

PlayerWindow::~PlayerWindow()
{
    // The panels use the session, which as a member would otherwise go first.
    if (QWidget* focused = focusWidget())
        focused->clearFocus();
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

} // namespace cuewire::editor

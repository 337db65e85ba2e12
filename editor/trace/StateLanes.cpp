#include "editor/trace/StateLanes.h"

#include "cuewire/wiring/Words.h"
#include "editor/ui/Strings.h"
#include "editor/ui/TextWidths.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

namespace cuewire::editor {
namespace {

constexpr int mostLanes = 6;

/// Gives the lanes to a state's descendants, from `first` on, and returns the first that is still free. A parallel
/// state's regions are always active with it, so they take none of their own.
int shareOutLanes(const Chart& chart, std::uint32_t state, int first, std::vector<int>& lanes)
{
    const bool isParallel = chart.states[state].kind == StateKind::Parallel;
    int end = first;
    chart.forEachRegion(state, [&](std::uint32_t child) {
        const bool isHidden = isParallel && chart.states[child].end > child + 1;
        const int own = isParallel ? end : first;
        lanes[child] = isHidden ? mostLanes : own;
        end = std::max(end, shareOutLanes(chart, child, isHidden ? own : own + 1, lanes));
    });
    return end;
}

} // namespace

StateLanes::StateLanes(Session& session, const TimelineBar& bar) : m_session(session), m_bar(bar)
{
    setAccessibleName(tr("States over time"));
    setCursor(Qt::PointingHandCursor);
    connect(&session, &Session::lookedElsewhere, this, qOverload<>(&QWidget::update));
    connect(&session, &Session::pictureChanged, this, [this] {
        if (m_session.isPaused() || m_session.frame() % 4 == 0)
            update();
    });
}

void StateLanes::follow()
{
    const MachinePast* past = MachineWatch::of(m_session).watched();
    m_lanes.assign(past ? past->wiring->chart.states.size() : 0, mostLanes);
    setFixedHeight(past ? std::min(shareOutLanes(past->wiring->chart, rootState, 0, m_lanes), mostLanes) * lineHeight()
                        : 0);
    update();
}

std::vector<StateLanes::Span> StateLanes::spans() const
{
    std::vector<Span> all;
    const MachinePast* past = MachineWatch::of(m_session).watched();
    for (const MachinePast::Stay& stay : past ? past->stays : std::span<const MachinePast::Stay>()) {
        const Node node = past->wiring->find(stay.state);
        if (node.kind != Kind::State || node.row >= m_lanes.size() || m_lanes[node.row] >= mostLanes)
            continue;
        const std::uint32_t last = m_bar.lastFrame();
        const int left = stay.from == 0 ? lineHeight() / 2 : m_bar.pointOf(std::min(stay.from, last)).x();
        const int right = m_bar.pointOf(std::min(stay.until, last)).x();
        all.push_back({QRect(left, m_lanes[node.row] * lineHeight(), std::max(right - left - 1, 2), lineHeight() - 1),
                       qs(stateName(*past->wiring, node.row)), node.row, stay.from});
    }
    return all;
}

std::optional<StateLanes::Span> StateLanes::spanAt(QPoint point) const
{
    const auto all = spans();
    const auto found = std::ranges::find_if(all, [&](const Span& span) { return span.box.contains(point); });
    return found == all.end() ? std::nullopt : std::optional(*found);
}

bool StateLanes::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const auto span = spanAt(help->pos());
    QToolTip::showText(
        help->globalPos(),
        span ? plainTip(tr("%1, entered in frame %2. Click to go there.").arg(span->name, QString::number(span->from)))
             : QString(),
        this);
    return true;
}

void StateLanes::paintEvent(QPaintEvent* /*event*/)
{
    static constexpr std::array tones{Tone::Accent,   Tone::Good,     Tone::Warning,
                                      Tone::OfObject, Tone::OfString, Tone::OfVector2};
    QPainter painter(this);
    painter.setFont(scaledFont(0.84));
    painter.setPen(colorOf(Tone::Text));
    for (const Span& span : spans()) {
        painter.fillRect(span.box, colorOf(tones.at(span.row % tones.size()), 0.32));
        if (span.box.width() > lineHeight() * 3 / 2)
            painter.drawText(span.box.adjusted(4, 0, 0, 0), Qt::AlignVCenter,
                             fittedText(painter.font(), onOneLine(span.name), span.box.width() - 6));
    }
    if (m_session.isLookingBack())
        painter.fillRect(m_bar.pointOf(m_session.frame()).x() - 1, 0, 2, height(), colorOf(Tone::Warning));
}

void StateLanes::mousePressEvent(QMouseEvent* event)
{
    if (const auto span = spanAt(event->pos()))
        m_session.lookAt(span->from);
}

} // namespace cuewire::editor

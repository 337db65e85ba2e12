#include "editor/machine/MachinePanel.h"

#include "editor/canvas/Exporting.h"
#include "editor/commands/MachineOffers.h"
#include "editor/commands/Offers.h"
#include "editor/commands/ScenarioRuns.h"
#include "editor/document/Personal.h"
#include "editor/machine/ChartLayout.h"
#include "editor/machine/ChartPainter.h"
#include "editor/playing/MachineWatch.h"
#include "editor/playing/Raising.h"
#include "editor/ui/LiteralFields.h"
#include "editor/ui/Strings.h"

#include <QSettings>

namespace cuewire::editor {

MachinePanel::MachinePanel(Document& document, Session& session, EditActions& actions)
    : m_document(document), m_session(session), m_actions(actions), m_view(new ChartView(*this)),
      m_tools(new Box(QBoxLayout::LeftToRight)),
      m_machineId(QSettings().value(personalKey(document, "machine")).toString().toStdString())
{
    setObjectName("machine");
    setFocusProxy(m_view);
    m_view->setObjectName("chart");
    m_view->setAcceptDrops(true);
    m_view->installEventFilter(this);
    layOutPanel(*this, {m_tools}, *m_view);

    // Later, so that a change and the selection that follows it make one rebuild, outside the view's own handlers.
    m_soon.setSingleShot(true);
    connect(&m_soon, &QTimer::timeout, this, &MachinePanel::rebuild);
    connect(&document, &Document::changed, this, [this] { showMachine(m_machineId); });
    connect(&document, &Document::machineOpened, this, [this](const Id& id) {
        if (id != m_machineId)
            showMachine(id);
    });
    connect(&document, &Document::selectionChanged, this, &MachinePanel::followSelection);
    connect(&actions, &EditActions::renameStateRequested, this, [this] {
        if (const int state = m_view->chart.indexOf(m_document.selection().at(0).entry); state >= 0 && isVisible())
            renameState(state);
    });
    for (const auto signal : {&Session::countsChanged, &Session::stateChanged, &Session::breakpointsChanged,
                              &Session::lookedElsewhere, &Session::traceGrew})
        connect(&session, signal, this, &MachinePanel::showActivity);
    connect(&ScenarioRuns::of(document), &ScenarioRuns::coverageChanged, this, &MachinePanel::invalidate);
    connect(&MachineWatch::of(session), &MachineWatch::changed, this, &MachinePanel::showActivity);
    showMachine(m_machineId);
}

void MachinePanel::showMachine(const Id& id)
{
    const auto isMachine = [this](const Id& each) { return machineAt(m_document.project(), {each}) != nullptr; };
    const Id before = std::exchange(m_machineId, isMachine(id) ? Id(id) : Id());
    for (const AssetPtr& other :
         m_machineId.empty() ? m_document.assets().ofKind({Kind::Machine}) : std::vector<AssetPtr>()) {
        if (m_machineId.empty() && isMachine(other->id()))
            m_machineId = other->id();
    }
    if (before != m_machineId && !m_document.isCopy())
        QSettings().setValue(personalKey(m_document, "machine"), qs(m_machineId));
    if (onMachineChanged)
        onMachineChanged();
    invalidate();
}

void MachinePanel::showEvent(QShowEvent* /*event*/)
{
    if (m_isStale)
        rebuild();
    else
        showActivity();
}

void MachinePanel::resizeEvent(QResizeEvent* /*event*/)
{
    declareTools();
}

void MachinePanel::invalidate()
{
    m_isStale = true;
    if (isVisible())
        m_soon.start();
}

std::vector<Id> MachinePanel::selectedIds() const
{
    std::vector<Id> ids;
    for (const Address& address : m_document.selection()) {
        if (address.asset == m_machineId && !address.isAsset())
            ids.push_back(instanceOf(address).entry);
    }
    return ids;
}

void MachinePanel::rebuild()
{
    constexpr double readableZoom = 0.45;
    m_isStale = false;
    m_soon.stop();
    const WiringPtr wiring = m_document.project().wiring(m_machineId);
    Statechart chart = wiring ? chartOf(*wiring) : Statechart();
    for (ChartArrow& arrow : chart.arrows) {
        const Address transition{m_machineId, arrow.id};
        if (!arrow.isDashed)
            arrow.tone = ScenarioRuns::of(m_document).coverageTone({&transition, 1}).value_or(arrow.tone);
    }
    layOutStates(chart);
    routeArrows(chart);
    const QString hint =
        wiring
            ? tr("Double-click for a state, and drag one into another to nest it.\nDrag from a state's edge for a "
                 "transition.")
            : tr("Double-click to create a state machine.\nThen drag it from Assets onto an object to run it there.");
    m_view->setHint(chart.arrows.empty() ? hint : QString());
    m_view->setChart(std::move(chart));
    const QRectF selected = m_view->markSelected(selectedIds());
    if (std::exchange(m_fittedId, m_machineId) != m_machineId)
        m_view->fit(readableZoom, selected.isNull() ? std::nullopt : std::optional(selected.center()));
    else if (m_revealsSelection && !selected.isNull())
        m_view->bringIntoView(selected);
    m_revealsSelection = false;
    showActivity();
}

void MachinePanel::followSelection()
{
    if (const AssetPtr asset = m_document.selectedAsset();
        asset && asset->kind() == Kind::Machine && asset->id() != m_machineId)
        showMachine(asset->id());
    if (const auto objects = m_document.selectedObjects(); objects.size() == 1)
        MachineWatch::of(m_session).watchObject(objects[0]);
    // A Delete that leaves only the machine selected must not make the next one mean its file.
    if (m_view->hasFocus())
        m_actions.setOnFiles(false);
    m_revealsSelection = m_isStale && !m_picking;
    if (const QRectF area = m_view->markSelected(selectedIds()); !m_isStale && !m_picking && !area.isNull())
        m_view->bringIntoView(area);
}

void MachinePanel::showActivity()
{
    if (m_isStale || !isVisible())
        return;
    const MachineNow now = MachineWatch::of(m_session).now(m_machineId);
    for (ChartState& state : m_view->chart.states) {
        state.isActive = now.active.contains(state.id);
        state.hasStopMark = m_session.hasBreakpoint({m_machineId, state.id});
        state.isCurrent = now.stoppedAt == state.id;
        for (ChartLine& line : state.lines) {
            line.isLast = line.id == now.lastTransition;
            line.hasStopMark = line.id != state.id && m_session.hasBreakpoint({m_machineId, line.id});
        }
    }
    for (ChartArrow& arrow : m_view->chart.arrows) {
        const Address transition{m_machineId, arrow.id};
        // A history state's own arrow has that state's id, and no target.
        const bool isTransition = arrow.from < 0 || !arrow.target.empty();
        arrow.isLast = arrow.id == now.lastTransition;
        arrow.hasStopMark = isTransition && m_session.hasBreakpoint(transition);
        arrow.isCurrent = isTransition && now.stoppedAt == arrow.id;
        arrow.count = timesText(m_session.tally().countOf(transition).value_or(LinkCount()).invoked);
    }
    m_view->update();
    declareTools();
}

void MachinePanel::exportPicture()
{
    if (!machine())
        return Q_EMIT m_document.refused(tr("There is no state machine to export."));
    if (m_isStale)
        rebuild();
    m_view->markSelected({});
    const Artwork artwork{m_view->diagram.bounds(), [chart = m_view->chart](QPainter& painter, const QRectF& area) {
                              paintChart(painter, chart, area);
                          }};
    m_view->markSelected(selectedIds());
    offerExport(*this, tr("Export the Chart"), qs(machine()->name()), artwork);
}

void MachinePanel::declareInstancePicker(Box& tools)
{
    MachineWatch& watch = MachineWatch::of(m_session);
    const QString name = watch.now(m_machineId).instance;
    declareChoice(
        tools, "instance", name.isEmpty() ? tr("Not running") : name,
        {"play", name.isEmpty() ? Tone::Muted : Tone::Good}, tr("Which one to watch"),
        [this, &watch] { return watch.instanceItems(m_machineId); }, name.isEmpty() ? Tone::Muted : Tone::Text)
        .setMaximumWidth(lineHeight() * 13);
    tools.weigh(9);
}

void MachinePanel::declareTools()
{
    m_tools->declare([this](Box& tools) {
        const AssetPtr shown = machine();
        const auto items = [this] {
            auto machines = assetItems(m_document, {Kind::Machine}, [this](const Id& id) {
                showMachine(id);
                picked({});
            });
            machines.push_back({tr("New state machine…"), {"plus", Tone::Accent}, {}, {}, [this] {
                                    offerNewMachine(m_document, *m_view, m_view->mapToGlobal(QPoint(8, 0)),
                                                    "NewMachine");
                                }});
            return machines;
        };
        declareChoice(tools, "which", shown ? qs(shown->name()) : tr("No machine"), glyphFor(Kind::Machine),
                      tr("Show a state machine"), items)
            .setMaximumWidth(lineHeight() * 12);
        tools.weigh(8);
        if (shown && m_session.isPlaying())
            declareInstancePicker(tools);
        tools.stretch();
        if (!shown)
            return;
        if (width() > lineHeight() * (m_session.isPlaying() ? 42 : 28)) {
            FlatButton& global =
                tools.button("add-global", FlatButton::Style::Quiet, tr("Global Transition"), {"plus", Tone::Text});
            global.setTip(tr("A transition that is taken from any state")).onClick([this, &global] {
                offerGlobalTransition(global);
            });
            tools.button("arrange-states", FlatButton::Style::Quiet, tr("Arrange")).onClick([this] {
                arrangeStates();
            });
        }
        tools.button("fit-chart", FlatButton::Style::Quiet, {}, {"fit", Tone::Text})
            .setTip(tr("Fit it all (F)"))
            .onClick([this] { m_view->fit(); });
        tools.button("export-chart", FlatButton::Style::Quiet, {}, {"save", Tone::Text})
            .setTip(tr("Export as SVG or PNG…"))
            .onClick([this] { exportPicture(); });
    });
}

} // namespace cuewire::editor

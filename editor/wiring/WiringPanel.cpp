#include "editor/wiring/WiringPanel.h"

#include "cuewire/wiring/Words.h"
#include "editor/commands/Offers.h"
#include "editor/commands/ScenarioRuns.h"
#include "editor/document/Personal.h"
#include "editor/ui/LiteralFields.h"
#include "editor/ui/Strings.h"
#include "editor/ui/TextFields.h"
#include "editor/wiring/CodeNode.h"

#include <QSettings>

namespace cuewire::editor {
namespace {

/// The graph opens no smaller than this, even if it then does not all fit.
constexpr double readableZoom = 0.6;

QString compactCount(std::uint64_t count)
{
    if (count < 10'000)
        return QString::number(count);
    return count < 10'000'000 ? QString("%1k").arg(count / 1000) : QString("%1M").arg(count / 1'000'000);
}

QString hintFor(const Diagram& diagram, const Scope& scope)
{
    if (!diagram.wires.empty())
        return {};
    if (scope.isFiltered())
        return QObject::tr("No link matches.");
    return diagram.nodes.empty()
               ? QObject::tr("Right-click to create an event or an object.\nThen drag from a dot on one to another, to "
                             "wire them.")
               : QObject::tr("Drag from a dot to another box to wire them, or onto empty space to make something new.");
}

QString scopeText(const Project& project, const Scope& scope)
{
    if (scope.range == Scope::Range::Project)
        return QObject::tr("Whole project");
    const WiringPtr wiring = project.wiring(scope.subject.asset);
    const Node node = wiring ? wiring->find(scope.subject.entry) : Node();
    const QString subject = !wiring ? QObject::tr("the selection")
                                    : qs(node ? nodeText(*wiring, node) : std::string(wiring->asset->name()));
    return (scope.range == Scope::Range::Scene ? QObject::tr("Only %1") : QObject::tr("Around %1")).arg(subject);
}

} // namespace

WiringPanel::WiringPanel(Document& document, Session& session, EditActions& actions,
                         std::function<void(QMenu&)> fillCreateMenu)
    : m_document(document), m_session(session), m_actions(actions), m_fillCreateMenu(std::move(fillCreateMenu)),
      m_canvas(new Canvas(*this)), m_tools(new Box(QBoxLayout::LeftToRight)), m_filter(makeFilterField(tr("Filter")))
{
    setObjectName("wiring");
    m_canvas->setObjectName("graph");
    m_canvas->setAcceptDrops(true);
    m_canvas->installEventFilter(this);
    m_filter->setMinimumWidth(lineHeight() * 5);
    layOutPanel(*this, {m_filter, m_tools}, *m_canvas);
    m_positions.setProject(personalKey(document, "graph"));
    if (!QSettings().value(personalKey(document, "showsWholeGraph")).toBool() && isLarge(document.project()))
        m_scope = {Scope::Range::Around, centreOfInterest()};

    // Later, so that a change and the selection that follows it make one rebuild, outside the canvas's own handlers.
    m_soon.setSingleShot(true);
    connect(&m_soon, &QTimer::timeout, this, &WiringPanel::rebuild);
    connect(&document, &Document::changed, this, &WiringPanel::invalidate);
    connect(&document, &Document::sceneOpened, this, &WiringPanel::invalidate);
    connect(&document, &Document::selectionChanged, this, &WiringPanel::followSelection);
    connect(&document, &Document::saved, this, [this] {
        m_positions.setProject(personalKey(m_document, "graph"));
        m_positions.save();
    });
    connect(m_filter, &QLineEdit::textChanged, this, [this](const QString& text) {
        m_scope.words = searchWords(text);
        invalidate();
    });
    for (const auto signal : {&Session::countsChanged, &Session::stateChanged, &Session::breakpointsChanged})
        connect(&session, signal, this, &WiringPanel::showActivity);
    connect(&session, &Session::codeListenersChanged, this, [this, shown = QStringList()]() mutable {
        if (const QStringList look = lookOfCodeNode(m_session.codeListeners()); std::exchange(shown, look) != look)
            invalidate();
        else
            showActivity();
    });
    connect(&ScenarioRuns::of(document), &ScenarioRuns::coverageChanged, this, &WiringPanel::invalidate);
}

WiringPanel::~WiringPanel()
{
    m_positions.save();
}

void WiringPanel::showEvent(QShowEvent* /*event*/)
{
    if (m_isStale)
        rebuild();
    else
        showActivity();
}

void WiringPanel::resizeEvent(QResizeEvent* /*event*/)
{
    declareTools();
}

void WiringPanel::invalidate()
{
    m_isStale = true;
    if (isVisible())
        m_soon.start();
}

Address WiringPanel::centreOfInterest() const
{
    if (const AssetPtr asset = m_document.selectedAsset();
        asset && (payloadOf(asset->root) || asset->kind() == Kind::Machine))
        return asset->address();
    if (const auto objects = m_document.selectedObjects(); !objects.empty())
        return objects[0];
    const WiringPtr scene = m_document.scene();
    if (!scene || scene->links.empty())
        return {};
    std::vector<int> hearers(scene->assets.size());
    for (const ListenerRow& listener : scene->listeners) {
        if (listener.event != noRow && scene->assets[listener.event].asset->kind() == Kind::Event)
            ++hearers[listener.event];
    }
    const auto busiest = std::ranges::max_element(hearers);
    return busiest != hearers.end() && *busiest > 0 ? Address{scene->assets[busiest - hearers.begin()].id}
                                                    : scene->addressOf({Kind::Object, scene->links[0].object});
}

std::vector<Address> WiringPanel::loneObjects() const
{
    // In a small scene every object shows, as each is likely to be wired next.
    constexpr std::size_t fewObjects = 12;
    if (m_scope.isFiltered())
        return {};
    std::vector<Address> objects(m_pinned.begin(), m_pinned.end());
    if (m_scope.range == Scope::Range::Around) {
        objects.push_back(m_scope.subject);
        return objects;
    }
    const WiringPtr scene =
        m_scope.range == Scope::Range::Scene ? m_document.project().wiring(m_scope.subject.asset) : m_document.scene();
    for (const Entry& object : scene && scene->asset->root.children.size() <= fewObjects ? scene->asset->root.children
                                                                                         : std::span<const Entry>()) {
        // It only holds links between assets, so its box would look like something left unwired.
        if (object.text(Key::Name) != rulesObjectName)
            objects.push_back({scene->asset->id(), object.id});
    }
    if (const auto selected = m_document.selectedObjects(); selected.size() == 1)
        objects.push_back(selected[0]);
    return objects;
}

void WiringPanel::rebuild()
{
    m_isStale = false;
    m_soon.stop();
    if (m_scope.range != Scope::Range::Project && !m_document.project().entry(m_scope.subject))
        m_scope.subject = m_scope.range == Scope::Range::Scene ? Address{m_document.sceneId()} : centreOfInterest();
    ScopeContents contents = contentsOf(m_document.project(), m_scope, m_document.sceneId());
    for (const Address& pinned : m_pinned) {
        if (const AssetPtr asset = m_document.assets().find(pinned.asset);
            asset && payloadOf(asset->root) && !m_scope.isFiltered())
            contents.assets.push_back(asset);
    }
    m_graph = graphOf(m_document.project(), contents, loneObjects(), m_unfolded);
    addCodeNode(m_graph, m_session.codeListeners());
    m_isCut = contents.isCut;
    m_beforeArranging.clear();

    // What a filter leaves is arranged afresh, and the whole comes back as it was.
    const QString scope =
        m_scope.key() +
        (m_scope.isFiltered() ? " filtered " + qs(m_scope.bus) + ' ' + m_scope.words.join(' ') : QString());
    Diagram diagram = std::move(m_graph.diagram);
    const bool hasNewcomers = std::ranges::any_of(
        diagram.nodes, [&](const DiagramNode& node) { return !m_positions.knows(scope, node.key); });
    const bool isWished = hasNewcomers && m_wish;
    const bool arranged = m_positions.place(diagram, scope, isWished ? std::exchange(m_wish, {}) : std::nullopt);
    if (isWished)
        m_positions.hold(diagram, scope, !m_scope.isFiltered());
    m_canvas->setHint(hintFor(diagram, m_scope));
    m_canvas->setDiagram(std::move(diagram));

    const QRectF selected = markSelection();
    if (std::exchange(m_shownScope, scope) != scope || arranged)
        m_canvas->fit(readableZoom, placeOfSubject());
    else if (!std::exchange(m_revealsSelection, false) || selected.isNull())
        m_canvas->update();
    else
        m_canvas->bringIntoView(selected);
    showActivity();
    declareTools();
}

std::optional<QPointF> WiringPanel::placeOfSubject() const
{
    for (std::size_t index = 0; index < m_graph.nodes.size(); ++index) {
        if (std::ranges::count(m_graph.nodes[index].members, m_scope.subject) > 0)
            return m_canvas->diagram.placeOf({static_cast<int>(index), Port::header, true});
    }
    return std::nullopt;
}

QRectF WiringPanel::markSelection()
{
    Diagram& diagram = m_canvas->diagram;
    std::set<Address> selected(m_document.selection().begin(), m_document.selection().end());
    const auto isSelected = [&](const Address& address) { return selected.contains(address); };
    QRectF area;
    for (std::size_t index = 0; index < diagram.wires.size(); ++index) {
        DiagramWire& wire = diagram.wires[index];
        wire.isSelected = std::ranges::any_of(m_graph.wires[index], isSelected);
        if (wire.isSelected)
            area |= diagram.rowBox(wire.to.node, wire.to.row);
    }
    // A selected component or listener lights its object.
    if (area.isNull())
        std::ranges::copy(m_document.selectedObjects(), std::inserter(selected, selected.end()));
    const bool hasWires = !area.isNull();
    for (std::size_t index = 0; index < diagram.nodes.size(); ++index) {
        DiagramNode& node = diagram.nodes[index];
        node.isSelected = !hasWires && std::ranges::any_of(m_graph.nodes[index].members, isSelected);
        if (node.isSelected && (area.isNull() || m_graph.nodes[index].role == NodeMeaning::Role::Sink))
            area = node.box;
    }
    m_canvas->update();
    return area;
}

void WiringPanel::followSelection()
{
    if (m_picking)
        return;
    m_revealsSelection = true;
    const QRectF area = m_isStale ? QRectF() : markSelection();
    const auto& selection = m_document.selection();
    const Entry* first = selection.empty() ? nullptr : m_document.project().entry(selection[0]);
    // A link made or picked here belongs to the neighbourhood that is showing.
    const bool isOfThisView = first && (first->kind == Kind::Link || first->kind == Kind::Transition) &&
                              (!area.isNull() || m_canvas->hasFocus() || m_canvas->underMouse());
    if (m_scope.range == Scope::Range::Around && first && !isOfThisView && !m_wish &&
        centreOfInterest() != m_scope.subject)
        return setScope(Scope::Range::Around, centreOfInterest());
    if (m_wish && first && first->kind != Kind::Link)
        m_pinned.insert(selection[0]);
    if (area.isNull())
        return invalidate();
    m_revealsSelection = false;
    m_canvas->bringIntoView(area);
}

void WiringPanel::showWireActivity(std::size_t index, bool pulses)
{
    DiagramWire& wire = m_canvas->diagram.wires[index];
    const auto& links = m_graph.wires[index];
    std::uint64_t count = 0;
    std::uint64_t failures = 0;
    wire.hasStopMark = wire.isCurrent = false;
    for (const Address& link : links) {
        const LinkCount tallied = m_session.tally().countOf(link).value_or(LinkCount());
        count += tallied.invoked;
        failures += tallied.failed;
        count += callsInCode(link, m_session.codeListeners());
        wire.hasStopMark = wire.hasStopMark || m_session.hasBreakpoint(link);
        wire.isCurrent = wire.isCurrent || m_session.stoppedAt() == link;
    }
    wire.badge = count == 0 ? QString() : compactCount(count);
    wire.hasFailed = failures > 0;
    if (wire.hasFailed)
        wire.badge = tr("%1 failed").arg(compactCount(failures));
    wire.isDim = m_session.isPlaying() && count + failures == 0 && wire.tone != Tone::Bad;
    if (const auto tone = ScenarioRuns::of(m_document).coverageTone(links); tone && wire.tone != Tone::Bad) {
        wire.tone = *tone;
        wire.isDim = wire.isDim || (*tone == Tone::Good && !m_session.isPlaying());
    }
    if (std::exchange(m_counted[links[0]], count) < count && pulses)
        wire.pulsedAt = m_canvas->startPulse();
}

void WiringPanel::showActivity()
{
    if (m_isStale || !isVisible())
        return;
    Diagram& diagram = m_canvas->diagram;
    for (std::size_t index = 0; index < diagram.wires.size(); ++index)
        showWireActivity(index, m_session.isPlaying());
    for (std::size_t index = 0; index < diagram.nodes.size(); ++index) {
        const NodeMeaning& meaning = m_graph.nodes[index];
        const AssetPtr asset =
            meaning.role == NodeMeaning::Role::Asset ? m_document.assets().find(meaning.home.asset) : nullptr;
        if (!asset)
            continue;
        DiagramNode& node = diagram.nodes[index];
        node.hasStopMark = m_session.hasBreakpoint(meaning.home);
        node.isCurrent = m_session.stoppedAt() == meaning.home;
        const QString last = m_session.lastValueOf(asset->id());
        const std::uint64_t times = m_session.tally().timesRaised(asset->id());
        if (!m_session.isPlaying() || (asset->kind() != Kind::Event && last.isEmpty()))
            node.subtitle = kindLabel(*asset);
        else if (asset->kind() == Kind::Variable)
            node.subtitle = tr("now %1").arg(last);
        else
            node.subtitle = times == 0
                                ? tr("not raised")
                                : compactCount(times) + "×" + (last.isEmpty() ? QString() : tr(", last %1").arg(last));
    }
    m_canvas->update();
}

void WiringPanel::setScope(Scope::Range range, const Address& subject)
{
    m_scope.range = range;
    m_scope.subject = subject;
    m_pinned.clear();
    keepSetting(personalKey(m_document, "showsWholeGraph"), range == Scope::Range::Project);
    invalidate();
}

std::vector<PickerItem> WiringPanel::scopeItems()
{
    std::vector<PickerItem> items{
        {.label = tr("Whole project"), .glyph = {"folder"}, .choose = [this] { setScope(Scope::Range::Project, {}); }},
        {.label = tr("Around the selection"),
         .glyph = {"fit"},
         .help = tr("Follows what you select in the other panels, or double-click here."),
         .choose = [this] { setScope(Scope::Range::Around, centreOfInterest()); }},
    };
    std::ranges::move(assetItems(m_document, {Kind::Scene, Kind::Prefab},
                                 [this](const Id& id) { setScope(Scope::Range::Scene, {id}); }),
                      std::back_inserter(items));
    return items;
}

void WiringPanel::arrangeNodes()
{
    if (m_isStale)
        rebuild();
    Diagram diagram = m_canvas->diagram;
    m_beforeArranging.clear();
    for (const DiagramNode& node : diagram.nodes)
        m_beforeArranging.push_back(node.box);
    m_positions.arrangeAfresh(diagram, m_shownScope);
    m_canvas->setDiagram(std::move(diagram));
    m_canvas->fit();
    declareTools();
}

void WiringPanel::arrangeOrPutBack()
{
    if (m_beforeArranging.empty())
        return arrangeNodes();
    Diagram diagram = m_canvas->diagram;
    for (std::size_t index = 0; index < m_beforeArranging.size(); ++index)
        diagram.nodes[index].box = m_beforeArranging[index];
    m_canvas->setDiagram(std::move(diagram));
    m_canvas->fit();
    nodesMoved();
}

void WiringPanel::declareTools()
{
    m_tools->declare([this](Box& tools) {
        const bool hasRoom = width() > lineHeight() * 36;
        if (m_isCut)
            tools.button("cut", FlatButton::Style::Quiet, tr("Only some"), {"warning", Tone::Warning}, Tone::Warning)
                .setTip(tr("There are more links than can be shown at once. Filter, or look at less."));
        if (m_scope.range != Scope::Range::Project && hasRoom)
            tools.button("whole", FlatButton::Style::Link, tr("Show All"))
                .setTip(tr("Show the whole project"))
                .onClick([this] { setScope(Scope::Range::Project, {}); });
        declareChoice(tools, "scope", scopeText(m_document.project(), m_scope), {}, tr("What the graph shows"), [this] {
            return scopeItems();
        }).setMaximumWidth(lineHeight() * 13);
        if (const auto buses = m_document.assets().busNames(); !buses.empty() || !m_scope.bus.empty()) {
            declareChoice(tools, "graph-bus", m_scope.bus.empty() ? tr("All buses") : qs(m_scope.bus), {},
                          tr("Show the links of a bus"), [this] {
                              const auto choose = [this](std::string_view bus) {
                                  return [this, bus = std::string(bus)] {
                                      m_scope.bus = bus;
                                      invalidate();
                                  };
                              };
                              std::vector<PickerItem> items{{.label = tr("All buses"), .choose = choose({})}};
                              for (const std::string_view bus : m_document.assets().busNames())
                                  items.push_back({.label = qs(bus), .choose = choose(bus)});
                              return items;
                          });
        }
        if (hasRoom)
            tools
                .button("arrange", FlatButton::Style::Quiet, m_beforeArranging.empty() ? tr("Arrange") : tr("Put Back"))
                .onClick([this] { arrangeOrPutBack(); });
        tools.button("fit-graph", FlatButton::Style::Quiet, {}, {"fit", Tone::Text})
            .setTip(tr("Fit it all (F)"))
            .onClick([this] { m_canvas->fit(); });
        if (hasRoom)
            tools.button("export", FlatButton::Style::Quiet, {}, {"save", Tone::Text})
                .setTip(tr("Export as SVG or PNG…"))
                .onClick([this] { exportPicture(); });
    });
    m_tools->setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
}

} // namespace cuewire::editor

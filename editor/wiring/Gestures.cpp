#include "editor/canvas/Exporting.h"
#include "editor/commands/Drags.h"
#include "editor/commands/Offers.h"
#include "editor/playing/DebugActions.h"
#include "editor/wiring/CodeNode.h"
#include "editor/wiring/LooseEnds.h"
#include "editor/wiring/WiringPanel.h"

#include <QDropEvent>
#include <QMenu>
#include <QMimeData>
#include <QScopedValueRollback>

namespace cuewire::editor {

QPoint WiringPanel::onScreen(QPointF inDiagram) const
{
    return m_canvas->mapToGlobal(m_canvas->toWidget(inDiagram).toPoint());
}

Hookup WiringPanel::hookupFor(const WireDrag& drag, Port target) const
{
    const Port from = drag.anchor.isOut ? drag.anchor : target;
    const Port to = drag.anchor.isOut ? target : drag.anchor;
    Hookup hookup;
    if (from) {
        const NodeMeaning& node = m_graph.nodes[from.node];
        const RowMeaning row = from.row == Port::header ? RowMeaning() : node.rows[from.row];
        hookup.start = {row.output.empty() ? node.home : row.address, row.output};
    }
    if (to) {
        const NodeMeaning& node = m_graph.nodes[to.node];
        hookup.end = {node.home, to.row == Port::header ? Address() : node.rows[to.row].address};
    }
    if (drag.wire >= 0) {
        const auto& links = m_graph.wires[drag.wire];
        hookup.link = links[0];
        hookup.movesStart = !drag.anchor.isOut;
        // One wire for many instances is their prefab's link.
        if (const Entry* instance = links.size() > 1 ? m_document.project().entry(instanceOf(links[0])) : nullptr)
            hookup.link = {Id(instance->text(Key::Prefab)), links[0].entry.substr(links[0].entry.find('/') + 1)};
    }
    return hookup;
}

QString WiringPanel::objection(const WireDrag& drag, Port target) const
{
    const NodeMeaning& node = m_graph.nodes[target.node];
    const bool startsNew = drag.wire < 0;
    if (node.role == NodeMeaning::Role::Code || m_graph.nodes[drag.anchor.node].role == NodeMeaning::Role::Code)
        return tr("The game registers these listeners itself. Only its code can change them.");
    if (node.role == NodeMeaning::Role::Missing ||
        (startsNew && m_graph.nodes[drag.anchor.node].role == NodeMeaning::Role::Missing))
        return tr("That event is missing. Drag its wires to another, or mend it in Problems.");
    if (node.role == NodeMeaning::Role::Machine || m_graph.nodes[drag.anchor.node].role == NodeMeaning::Role::Machine)
        return tr("A state machine is wired on its own chart. Double-click it to go there.");
    const auto& rows = m_canvas->diagram.nodes[target.node].rows;
    if (target.isOut && node.isObject() && std::ranges::none_of(rows, &DiagramRow::isOut))
        return tr("It has no outputs here. Components such as a Button or a Timer have them.");
    return objectionTo(m_document.project(), hookupFor(drag, target));
}

void WiringPanel::wireDropped(const WireDrag& drag, Port target, QPointF inDiagram)
{
    const bool seeksStart = !drag.anchor.isOut;
    if (m_graph.nodes[drag.anchor.node].role == NodeMeaning::Role::Code)
        target = drag.anchor;
    if (const auto role = m_graph.nodes[drag.anchor.node].role;
        drag.wire < 0 && (role == NodeMeaning::Role::Missing || role == NodeMeaning::Role::Machine))
        target = drag.anchor;
    if (const QString reason = target ? objection(drag, target) : QString(); !reason.isEmpty())
        return Q_EMIT m_document.refused(reason);
    // Boxes must not jump away from under the hand that wires them.
    holdPositions();
    if (target)
        return hookUp(m_document, *m_canvas, onScreen(inDiagram), hookupFor(drag, target));
    m_wish = inDiagram + QPointF(lineHeight() * (seeksStart ? -5 : 5), 0);
    offerOtherEnd(m_document, *m_canvas, onScreen(inDiagram), hookupFor(drag, target), seeksStart);
}

void WiringPanel::selectionPicked(const std::vector<int>& nodes, const std::vector<int>& wires)
{
    m_wish.reset();
    std::vector<Address> addresses;
    // A wire that is in code stands for its component, which must not be deleted along with a group of wires.
    const auto isTaken = [&](const Address& address) {
        const Entry* entry = m_document.project().entry(address);
        return (wires.size() == 1 && nodes.empty() && address.asset != gameCode) ||
               (entry && entry->kind == Kind::Link);
    };
    for (const int wire : wires)
        std::ranges::copy_if(m_graph.wires[wire], std::back_inserter(addresses), isTaken);
    // Nodes of any kind move together, but the other panels take one asset, or objects of one file.
    const auto objects = std::ranges::find_if(nodes, [this](int node) { return m_graph.nodes[node].isObject(); });
    for (const int node : nodes) {
        for (const Address& member : m_graph.nodes[node].members) {
            const bool belongs = objects == nodes.end()
                                     ? nodes.size() == 1
                                     : !member.isAsset() && member.asset == m_graph.nodes[*objects].members[0].asset;
            if (belongs && std::ranges::count(addresses, member) == 0)
                addresses.push_back(member);
        }
    }
    const QScopedValueRollback guard(m_picking, true);
    const Entry* only =
        wires.size() == 1 && nodes.empty() && !addresses.empty() ? m_document.project().entry(addresses[0]) : nullptr;
    std::optional<Id> heardInCode;
    if (only && only->kind == Kind::Component)
        heardInCode = m_graph.nodes[m_canvas->diagram.wires[wires[0]].from.node].home.asset;
    m_document.select(std::move(addresses));
    m_actions.setWireInCode(heardInCode);
}

void WiringPanel::holdPositions()
{
    m_positions.hold(m_canvas->diagram, m_shownScope, !m_scope.isFiltered());
}

void WiringPanel::nodesMoved()
{
    holdPositions();
    m_beforeArranging.clear();
    declareTools();
}

void WiringPanel::doubleClicked(int node, QPointF inDiagram)
{
    if (node < 0)
        menuRequested(-1, -1, inDiagram);
    else if (m_graph.nodes[node].role == NodeMeaning::Role::Machine)
        m_document.openScene(m_graph.nodes[node].home.asset);
    else if (!m_graph.nodes[node].members.empty())
        setScope(Scope::Range::Around, m_graph.nodes[node].members[0]);
}

void WiringPanel::fillNodeMenu(QMenu& menu, int node)
{
    const NodeMeaning meaning = m_graph.nodes[node];
    if (meaning.members.empty())
        return;
    // The menu acts on the selection, and a box drawn round objects and events selects only the objects.
    if (std::ranges::count(m_document.selection(), meaning.members[0]) == 0) {
        selectionPicked({node}, {});
        markSelection();
    }
    menu.addAction(tr("Show Only What Is Around It"), this,
                   [this, meaning] { setScope(Scope::Range::Around, meaning.members[0]); });
    const Entry* entry = m_document.project().entry(instanceOf(meaning.members[0]));
    if (const Id prefab(entry->text(Key::Prefab)); !meaning.foldedPrefab.empty() || m_unfolded.contains(prefab)) {
        menu.addAction(m_unfolded.contains(prefab) ? tr("Fold the Instances") : tr("Show Each Instance"), this,
                       [this, prefab] {
                           if (m_unfolded.erase(prefab) == 0)
                               m_unfolded.insert(prefab);
                           invalidate();
                       });
    }
    menu.addSeparator();
    if (entry->kind == Kind::Event)
        menu.addAction(Glyph{"play", Tone::Good}.icon(), tr("Raise"), this,
                       [this, id = entry->id] { m_session.raise(id, {}); });
    if (meaning.role == NodeMeaning::Role::Asset)
        addDebugActions(menu, m_session, m_document.project(), meaning.home);
    menu.addSeparator();
    menu.addActions({&m_actions.duplicate, &m_actions.rename, &m_actions.remove});
}

void WiringPanel::fillWireMenu(QMenu& menu, int wire)
{
    const Entry* link = m_document.project().entry(m_graph.wires[wire][0]);
    if (link && (link->kind == Kind::Link || link->kind == Kind::Transition))
        addDebugActions(menu, m_session, m_document.project(), m_graph.wires[wire][0]);
    if (!link || link->kind != Kind::Link)
        return;
    menu.addSeparator();
    const bool isOn = link->flag(Key::Enabled);
    menu.addAction(isOn ? tr("Switch Off") : tr("Switch On"), this, [this, isOn] { m_actions.switchLinks(!isOn); });
    menu.addActions({&m_actions.copy, &m_actions.duplicate, &m_actions.remove});
}

void WiringPanel::menuRequested(int node, int wire, QPointF inDiagram)
{
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (wire >= 0) {
        fillWireMenu(*menu, wire);
    } else if (node >= 0) {
        fillNodeMenu(*menu, node);
    } else {
        m_wish = inDiagram;
        m_fillCreateMenu(*menu->addMenu(tr("Create")));
        fillObjectMenu(*menu->addMenu(tr("Add Object")), m_document, [this] { return Address{m_document.sceneId()}; });
        menu->addSeparator();
        menu->addAction(m_beforeArranging.empty() ? tr("Arrange") : tr("Put Back"), this,
                        &WiringPanel::arrangeOrPutBack);
        menu->addAction(tr("Fit It All") + "\tF", this, [this] { m_canvas->fit(); });
        menu->addAction(tr("Export as SVG or PNG…"), this, &WiringPanel::exportPicture);
    }
    if (menu->isEmpty())
        menu->deleteLater();
    else
        menu->popup(onScreen(inDiagram));
}

bool WiringPanel::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() == QEvent::DragLeave)
        m_canvas->setDropTarget(-1);
    if (event->type() != QEvent::DragEnter && event->type() != QEvent::DragMove && event->type() != QEvent::Drop)
        return false;
    auto* drop = static_cast<QDropEvent*>(event);
    const AssetPtr asset = droppableAssetIn(*drop->mimeData(), m_document);
    const bool isHeard = asset && !asset->hasObjects();
    drop->setAccepted(isHeard || drop->mimeData()->hasFormat(objectsMimeType));
    m_canvas->setDropTarget(isHeard && event->type() != QEvent::Drop
                                ? m_canvas->diagram.nodeAt(m_canvas->toDiagram(drop->position()))
                                : -1);
    if (event->type() == QEvent::Drop && drop->isAccepted())
        takeDrop(*drop->mimeData(), drop->position());
    return true;
}

void WiringPanel::takeDrop(const QMimeData& drag, QPointF inWidget)
{
    const QPointF at = m_canvas->toDiagram(inWidget);
    const AssetPtr asset = droppableAssetIn(drag, m_document);
    const auto objects = objectsIn(drag);
    const int target = m_canvas->diagram.nodeAt(at);
    if (asset && (asset->kind() == Kind::Machine || asset->kind() == Kind::Script)) {
        if (target >= 0 && m_graph.nodes[target].isObject())
            offerResponses(m_document, *m_canvas, onScreen(at), Address(m_graph.nodes[target].home), *asset);
        return;
    }
    if (asset && target >= 0 && m_graph.nodes[target].role != NodeMeaning::Role::Code &&
        m_graph.nodes[target].role != NodeMeaning::Role::Missing &&
        m_graph.nodes[target].role != NodeMeaning::Role::Machine) {
        // A popup cannot take the mouse while the drag still holds it.
        QTimer::singleShot(0, this, [this, at, hookup = Hookup{{asset->address()}, {m_graph.nodes[target].home}}] {
            hookUp(m_document, *m_canvas, onScreen(at), hookup);
        });
        return;
    }
    const Address brought = asset ? asset->address() : objects.at(0);
    const auto shown = std::ranges::find_if(
        m_graph.nodes, [&](const NodeMeaning& node) { return std::ranges::count(node.members, brought) > 0; });
    m_pinned.insert(objects.begin(), objects.end());
    m_pinned.insert(brought);
    if (shown != m_graph.nodes.end()) {
        m_canvas->diagram.nodes[shown - m_graph.nodes.begin()].box.moveCenter(at);
        nodesMoved();
    } else {
        m_wish = at;
    }
    invalidate();
}

void WiringPanel::exportPicture()
{
    if (m_isStale)
        rebuild();
    offerExport(*this, tr("Export the Graph"), "wiring", artworkOf(m_canvas->diagram));
}

} // namespace cuewire::editor

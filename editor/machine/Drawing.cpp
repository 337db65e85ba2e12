#include "editor/commands/Drags.h"
#include "editor/commands/MachineOffers.h"
#include "editor/machine/ChartLayout.h"
#include "editor/machine/MachinePanel.h"
#include "editor/playing/DebugActions.h"
#include "editor/ui/Input.h"
#include "editor/ui/Strings.h"

#include "cuewire/edit/MachineParts.h"
#include <QDropEvent>
#include <QLineEdit>
#include <QMenu>

namespace cuewire::editor {
namespace {

Vector2 inFileUnits(QPointF position)
{
    return {position.x() / chartScale(), position.y() / chartScale()};
}

/// So that states placed by hand line up.
Vector2 snapped(QPointF position)
{
    constexpr double grid = 10;
    const Vector2 exact = inFileUnits(position);
    return {std::round(exact.x / grid) * grid, std::round(exact.y / grid) * grid};
}

QRectF newStateBox(QPointF centre)
{
    QRectF box(0, 0, lineHeight() * 6, titleHeight());
    box.moveCenter(centre);
    return box;
}

/// Types a name over the chart. Enter or a click elsewhere takes it, and Escape does not.
class NameEditor : public QLineEdit {
public:
    NameEditor(QWidget& view, std::function<void(const std::string&)> accept)
        : QLineEdit(&view), m_accept(std::move(accept))
    {
        setObjectName("state-name");
        setFont(chartTitleFont());
    }

protected:
    void keyPressEvent(QKeyEvent* event) override
    {
        if (event->key() == Qt::Key_Escape)
            clear();
        if (event->key() == Qt::Key_Escape || isEnter(event))
            parentWidget()->setFocus();
        else
            QLineEdit::keyPressEvent(event);
        event->accept();
    }

    void focusOutEvent(QFocusEvent* event) override
    {
        QLineEdit::focusOutEvent(event);
        if (event->reason() == Qt::PopupFocusReason || !m_accept)
            return;
        const auto accept = std::exchange(m_accept, {});
        hide();
        deleteLater();
        if (!text().trimmed().isEmpty())
            accept(text().trimmed().toStdString());
    }

private:
    std::function<void(const std::string&)> m_accept;
};

} // namespace

Address MachinePanel::addressOf(int state) const
{
    return {m_machineId, state < 0 ? Id() : m_view->chart.states[state].id};
}

QPoint MachinePanel::onScreen(QPointF inChart) const
{
    return m_view->mapToGlobal(m_view->toWidget(inChart).toPoint());
}

Document::Command MachinePanel::pinning(const Statechart& chart) const
{
    std::map<Address, Data> positions;
    for (const ChartState& state : chart.states)
        positions[{m_machineId, state.id}] = asPosition(inFileUnits(state.position.value_or(QPointF())));
    return [positions](Draft& draft) {
        for (const auto& [state, position] : positions) {
            if (draft.project.entry(state) && draft.valueOf(state, Key::Position) != position)
                draft.set(state, Key::Position, position);
        }
    };
}

std::function<Address(Draft&, const std::string&)> MachinePanel::stateMaker(QPointF at, StateKind kind) const
{
    const Statechart& chart = m_view->chart;
    const int parent = chart.stateAt(at);
    const bool isFirst = parent >= 0 && chart.states[parent].children.empty();
    const Vector2 position = isFirst ? inFileUnits(firstChildPosition(chart.states[parent]))
                                     : snapped(newStateBox(at).topLeft() - chart.originOf(parent));
    return [pin = pinning(chart), holder = addressOf(parent), position, kind](Draft& draft, const std::string& name) {
        pin(draft);
        return addState(draft, holder, name, position, kind);
    };
}

void MachinePanel::editName(const QRectF& inChart, const QString& name,
                            const std::function<void(const std::string&)>& accept)
{
    auto* editor = new NameEditor(*m_view, accept);
    editor->setText(name);
    editor->selectAll();
    editor->resize(lineHeight() * 8, qRound(titleHeight()));
    editor->move(m_view->toWidget({inChart.left(), inChart.center().y()}).toPoint() - QPoint(0, editor->height() / 2));
    editor->show();
    editor->setFocus();
}

void MachinePanel::askForState(QPointF at, StateKind kind)
{
    const QString label = infoFor(kind).label;
    const auto make = stateMaker(at, kind);
    if (const QString objection = m_document.objectionTo([&](Draft& draft) { make(draft, "State"); });
        !objection.isEmpty())
        return Q_EMIT m_document.refused(objection);
    editName(newStateBox(at), qs(freeNameIn(machine()->root, Key::States, label.toStdString())),
             [this, make](const std::string& name) {
                 m_document.change(tr("Add State"), [&](Draft& draft) { make(draft, name); });
             });
}

void MachinePanel::renameState(int state)
{
    editName(m_view->chart.titleBox(state), m_view->chart.states[state].name,
             [this, address = addressOf(state)](const std::string& name) {
                 m_document.change(tr("Rename State"), [&](Draft& draft) { draft.set(address, Key::Name, name); });
             });
}

void MachinePanel::arrangeStates()
{
    if (m_isStale)
        rebuild();
    Statechart chart = m_view->chart;
    for (ChartState& state : chart.states)
        state.position.reset();
    layOutStates(chart);
    m_fittedId.clear();
    m_document.change(tr("Arrange"), pinning(chart));
    invalidate();
}

void MachinePanel::picked(const std::vector<Id>& ids)
{
    if (!machine())
        return;
    std::vector<Address> addresses;
    for (const Id& id : ids.empty() ? std::vector{Id()} : ids)
        addresses.push_back({m_machineId, id});
    m_picking = true;
    m_document.select(std::move(addresses));
    m_picking = false;
    // Delete and Paste are for the chart now, not for the machine's file.
    m_actions.setOnFiles(false);
}

void MachinePanel::statesDropped(QPointF by, std::optional<int> parent)
{
    const Statechart& chart = m_view->chart;
    m_document.change(parent ? tr("Nest State") : tr("Move State"), [&](Draft& draft) {
        pinning(chart)(draft);
        std::optional<QPointF> shift;
        for (const ChartState& state : chart.states) {
            if (!state.isSelected || chart.isInSelection(state.parent))
                continue;
            const QPointF position = state.origin + by - chart.originOf(parent.value_or(state.parent));
            // The first to go into a plain state sits in its corner, so that one stays where it is.
            if (!shift && parent >= 0 && chart.states[*parent].children.empty())
                shift = firstChildPosition(chart.states[*parent]) - (state.box.topLeft() - chart.originOf(*parent));
            draft.set({m_machineId, state.id}, Key::Position,
                      asPosition(shift ? inFileUnits(position + *shift) : snapped(position)));
        }
        if (parent)
            nestStates(draft, m_document.selection(), addressOf(*parent));
    });
    invalidate();
}

void MachinePanel::arrowDropped(const ArrowDrag& drag, int state, QPointF at)
{
    const Address end = addressOf(state);
    if (drag.arrow >= 0) {
        const ChartArrow& arrow = m_view->chart.arrows[drag.arrow];
        const Address transition{m_machineId, arrow.id};
        if (state >= 0 && drag.movesStart)
            m_document.change(tr("Move Transition"), [&](Draft& draft) { moveTransition(draft, transition, end); });
        else if (state >= 0 && state != arrow.to)
            m_document.change(tr("Change Target"),
                              [&](Draft& draft) { replaceTarget(draft, transition, arrow.target, end.entry); });
        return;
    }
    const Address source = addressOf(drag.from);
    if (state >= 0)
        return offerTransition(m_document, *m_view, onScreen(at), source, end.entry);
    const auto make = stateMaker(at, StateKind::Plain);
    editName(newStateBox(at), qs(freeNameIn(machine()->root, Key::States, "State")),
             [this, make, source, at](const std::string& name) {
                 const auto add = [this, make, source, name](const TriggerMaker& trigger) {
                     m_document.change(tr("Add Transition"), [&](Draft& draft) {
                         const Address made = make(draft, name);
                         addTransition(draft, source, made.entry, trigger(draft));
                     });
                 };
                 offerTriggers(m_document, *m_view, onScreen(at), tr("To %1, on…").arg(qs(name)), source, add);
             });
}

void MachinePanel::doubleClicked(const ChartHit& hit, QPointF at)
{
    if (!machine())
        return offerNewMachine(m_document, *m_view, onScreen(at), "NewMachine");
    const Statechart& chart = m_view->chart;
    if (hit.arrow < 0 && hit.line < 0) {
        const bool isOnHead =
            hit.state >= 0 && (chart.states[hit.state].children.empty() ||
                               at.y() < chart.titleBox(hit.state).top() + headHeightOf(chart.states[hit.state]));
        return isOnHead ? renameState(hit.state) : askForState(at);
    }
    const Address address{m_machineId,
                          hit.arrow >= 0 ? chart.arrows[hit.arrow].id : chart.states[hit.state].lines[hit.line].id};
    const Entry* entry = m_document.project().entry(address);
    if (entry && entry->kind == Kind::Transition)
        offerNewTrigger(m_document, *m_view, onScreen(at), address);
    else if (entry && entry->has(Key::Machine))
        m_document.openScene(Id(entry->text(Key::Machine)));
}

void MachinePanel::offerGlobalTransition(QWidget& anchor)
{
    Picker::open(anchor, tr("From any state, go to"), destinationItems(*machine(), [this, &anchor](const Id& target) {
                     offerTransition(m_document, anchor, {}, addressOf(-1), target);
                 }));
}

void MachinePanel::fillStateMenu(QMenu& menu, int state, QPointF at)
{
    const Address address = addressOf(state);
    menu.addAction(Glyph{"transition"}.icon(), tr("Add &Transition"), this, [this, id = address.entry] {
        if (const int index = m_view->chart.indexOf(id); index >= 0)
            m_view->startArrow(index);
    });
    menu.addAction(tr("Add &Global Transition to It…"), this, [this, address, at] {
        offerTransition(m_document, *m_view, onScreen(at), {address.asset}, address.entry);
    });
    menu.addAction(tr("&Handle an Event and Stay…"), this,
                   [this, address, at] { offerTransition(m_document, *m_view, onScreen(at), address, {}); });
    menu.addAction(tr("&Start Here"), this,
                   [this, address] {
                       m_document.change(tr("Set Initial State"), [&](Draft& draft) { makeInitial(draft, address); });
                   })
        ->setEnabled(!m_view->chart.states[state].isInitial);
    QMenu* kinds = menu.addMenu(tr("&Kind"));
    for (const StateKindInfo& info : stateKinds())
        kinds->addAction(info.glyph.icon(), info.label, this, [this, address, kind = info.kind] {
            m_document.change(tr("Change Kind"), [&](Draft& draft) { setStateKind(draft, address, kind); });
        });
    menu.addSeparator();
    addDebugActions(menu, m_session, m_document.project(), address);
    menu.addSeparator();
}

void MachinePanel::menuRequested(const ChartHit& hit, QPointF at)
{
    if (!machine())
        return;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const Address address = m_document.selection().at(0);
    const Entry* entry = m_document.project().entry(address);
    if (hit.arrow >= 0 || hit.line >= 0) {
        if (entry && entry->kind == Kind::Transition)
            menu->addAction(tr("Change &Trigger…"), this,
                            [this, address, at] { offerNewTrigger(m_document, *m_view, onScreen(at), address); });
        if (entry && (entry->kind == Kind::Transition || entry->kind == Kind::Link))
            addDebugActions(*menu, m_session, m_document.project(), address);
        menu->addActions({&m_actions.moveUp, &m_actions.moveDown});
    } else {
        if (hit.state >= 0)
            fillStateMenu(*menu, hit.state, at);
        QMenu* adding = menu->addMenu(Glyph{"plus"}.icon(), hit.state < 0 ? tr("&Add") : tr("Add &Inside"));
        adding->setEnabled(hit.state < 0 || m_view->chart.states[hit.state].holdsStates);
        for (const StateKindInfo& info : stateKinds())
            adding->addAction(info.glyph.icon(), info.label, this,
                              [this, at, kind = info.kind] { askForState(at, kind); });
        if (hit.state < 0) {
            menu->addAction(tr("A&rrange"), this, &MachinePanel::arrangeStates);
            menu->addAction(tr("Export as SVG or PNG…"), this, &MachinePanel::exportPicture);
        }
    }
    menu->addSeparator();
    menu->addActions({&m_actions.cut, &m_actions.copy, &m_actions.paste, &m_actions.duplicate, &m_actions.rename,
                      &m_actions.remove});
    menu->popup(onScreen(at));
}

bool MachinePanel::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() == QEvent::DragLeave)
        m_view->setDropTarget(-1);
    auto* drop = dynamic_cast<QDropEvent*>(event);
    if (!drop)
        return false;
    const AssetPtr asset = droppableAssetIn(*drop->mimeData(), m_document);
    const QPointF at = m_view->toDiagram(drop->position());
    const int state = m_view->chart.stateAt(at);
    const bool fits =
        asset && machine() && !asset->hasObjects() && asset->kind() != Kind::Set && asset->kind() != Kind::Script;
    drop->setAccepted(fits);
    m_view->setDropTarget(fits && event->type() != QEvent::Drop ? state : -1);
    if (!fits || event->type() != QEvent::Drop)
        return true;
    // A popup cannot take the mouse while the drag still holds it.
    QTimer::singleShot(0, this, [this, asset, at, source = addressOf(state)] {
        if (asset->kind() == Kind::Machine) {
            m_document.change(tr("Run Template"), [&](Draft& draft) {
                setTemplateOf(draft,
                              source.isAsset() ? stateMaker(at, StateKind::Plain)(draft, std::string(asset->name()))
                                               : source,
                              asset->id());
            });
            return;
        }
        const auto add = [this, asset, source](const Id& target) {
            m_document.change(tr("Add Transition"), [&](Draft& draft) {
                addTransition(draft, source, target, {{Key::Event, asset->id()}});
            });
        };
        Picker::open(*m_view,
                     (source.isAsset() ? tr("On %1, from any state go to") : tr("On %1, go to")).arg(qs(asset->name())),
                     destinationItems(*machine(), add), onScreen(at));
    });
    return true;
}

} // namespace cuewire::editor

#include "editor/machine/Statechart.h"

#include "editor/commands/MachineOffers.h"
#include "editor/ui/Strings.h"

#include "cuewire/edit/StateEdits.h"
#include "cuewire/edit/StateTree.h"
#include "cuewire/wiring/Words.h"
#include <QObject>
#include <QPainterPathStroker>

namespace cuewire::editor {
namespace {

class ChartBuilder {
public:
    explicit ChartBuilder(const Wiring& wiring) : m_wiring(wiring), m_tree(wiring.asset->root)
    {
        for (const LocatedProblem& located : wiring.problems)
            m_problems.emplace(instanceOf(located.problem.address).entry, &located.problem);
    }

    Statechart build() &&
    {
        const auto states = m_tree.branchOf({});
        for (const Entry* state : states)
            addState(*state);
        markInitial({}, -1);
        for (int index = 0; index < std::ssize(states); ++index) {
            markInitial(states[index]->id, index);
            for (const Entry& transition : states[index]->childrenIn(Key::Transitions))
                addTransition(index, transition);
        }
        for (const Entry& transition : m_tree.machine().childrenIn(Key::GlobalTransitions))
            addTransition(-1, transition);
        return std::move(m_chart);
    }

private:
    int indexOf(const Id& id) const
    {
        const auto found = m_indices.find(instanceOf({{}, id}).entry);
        return found == m_indices.end() ? -1 : found->second;
    }

    /// Adds the problems at an entry to a tip, and gives the tone of the worst.
    std::optional<Tone> troubleAt(const Entry& entry, QString& tip, std::optional<Tone> worst = {}) const
    {
        for (auto [each, end] = m_problems.equal_range(entry.id); each != end; ++each) {
            tip += (tip.isEmpty() ? "" : "\n") + qs(each->second->message);
            worst = each->second->isError() || worst == Tone::Bad ? Tone::Bad : Tone::Warning;
        }
        return worst;
    }

    void addResponses(ChartState& state, const Entry& entry, Key list, const QString& lead) const
    {
        constexpr int mostShown = 3;
        const auto count = std::ranges::distance(entry.childrenIn(list));
        int shown = 0;
        for (const Entry& link : entry.childrenIn(list)) {
            const auto trouble = troubleAt(link, state.tip);
            state.trouble = state.trouble ? state.trouble : trouble;
            const Tone tone = trouble.value_or(link.flag(Key::Enabled) ? Tone::Text : Tone::Muted);
            if (++shown < mostShown || count == mostShown)
                state.lines.push_back({link.id, lead, qs(responseText(m_wiring, link)), tone});
            else if (shown == mostShown)
                state.lines.push_back({link.id, lead, QObject::tr("%1 more…").arg(count - shown + 1), Tone::Muted});
        }
    }

    void addState(const Entry& entry)
    {
        ChartState state{entry.id, qs(objectName(entry)), kindOf(entry), indexOf(Id(m_tree.parentOf(entry.id)))};
        state.tip = qs(entry.text(Key::Note));
        state.trouble = troubleAt(entry, state.tip);
        state.holdsStates = whyNoChildren(entry).empty();
        if (const auto position = positionOf(entry))
            state.position = QPointF(position->x, position->y) * chartScale();
        if (entry.has(Key::Machine))
            state.lines.push_back(
                {entry.id, QObject::tr("runs"), qs(assetName(m_wiring, entry.text(Key::Machine))), Tone::Accent});
        addResponses(state, entry, Key::OnEnter, QObject::tr("enter"));
        addResponses(state, entry, Key::OnExit, QObject::tr("exit"));
        const int index = m_indices[entry.id] = static_cast<int>(m_chart.states.size());
        (state.parent < 0 ? m_chart.tops : m_chart.states[state.parent].children).push_back(index);
        m_chart.states.push_back(std::move(state));
    }

    void markInitial(std::string_view id, int index)
    {
        const Entry* entry = m_tree.state(id);
        if (entry && kindOf(*entry) == StateKind::Parallel && !entry->has(Key::Initial))
            return;
        for (const Id& initial : m_tree.initialOf(id)) {
            int state = indexOf(initial);
            if (entry && isHistoryState(*entry) && state >= 0)
                m_chart.arrows.push_back(
                    {.id = entry->id, .from = index, .to = state, .label = QObject::tr("at first"), .isDashed = true});
            for (; state >= 0 && state != index && m_chart.isWithin(state, index); state = m_chart.states[state].parent)
                m_chart.states[state].isInitial = true;
        }
    }

    void addTransition(int from, const Entry& transition)
    {
        ChartArrow arrow{.id = transition.id,
                         .from = from,
                         .label = transitionLabel(m_wiring, transition),
                         .glyph = triggerGlyph(m_wiring, transition)};
        QStringList responses;
        arrow.tip = arrow.label + (transition.has(Key::Note) ? '\n' + qs(transition.text(Key::Note)) : QString());
        std::optional<Tone> trouble = troubleAt(transition, arrow.tip);
        for (const Entry& link : transition.childrenIn(Key::Responses)) {
            responses << qs(responseText(m_wiring, link));
            arrow.tip += "\n→ " + responses.back();
            trouble = troubleAt(link, arrow.tip, trouble);
        }
        arrow.tone = trouble.value_or(Tone::Muted);
        arrow.isDashed = trouble || !transition.flag(Key::Enabled);

        std::vector<Id> targets = stateIdsIn(transition.data(Key::Target));
        const bool hasMissing = std::erase_if(targets, [this](const Id& id) { return indexOf(id) < 0; }) > 0;
        if (targets.empty() && from >= 0) {
            const QString does = responses.isEmpty() ? QObject::tr("stay") : responses.join("; ");
            m_chart.states[from].lines.push_back({transition.id, arrow.label,
                                                  hasMissing ? QObject::tr("to a missing state") : does,
                                                  trouble.value_or(arrow.isDashed ? Tone::Muted : Tone::Text)});
            return;
        }
        if (!responses.isEmpty())
            arrow.label += " / " + (responses.size() == 1 ? QObject::tr("1 response")
                                                          : QObject::tr("%1 responses").arg(responses.size()));
        if (targets.empty())
            m_chart.arrows.push_back(arrow);
        for (const Id& target : targets) {
            arrow.to = indexOf(target);
            arrow.target = target;
            m_chart.arrows.push_back(arrow);
        }
    }

    const Wiring& m_wiring;
    StateTree m_tree;
    std::multimap<Id, const Problem*> m_problems;
    std::map<Id, int> m_indices;
    Statechart m_chart;
};

} // namespace

Statechart chartOf(const Wiring& machine)
{
    return ChartBuilder(machine).build();
}

double chartScale()
{
    return lineHeight() / 16.0;
}

double titleHeight()
{
    return lineHeight() + 16;
}

double headHeightOf(const ChartState& state)
{
    return titleHeight() + (state.lines.empty() ? 0 : static_cast<double>(state.lines.size()) * (lineHeight() + 1) + 7);
}

int Statechart::indexOf(std::string_view id) const
{
    const auto found = std::ranges::find(states, id, &ChartState::id);
    return found == states.end() ? -1 : static_cast<int>(found - states.begin());
}

bool Statechart::isWithin(int state, int outer) const
{
    while (state >= 0 && state != outer)
        state = states[state].parent;
    return state == outer;
}

bool Statechart::isInSelection(int state) const
{
    while (state >= 0 && !states[state].isSelected)
        state = states[state].parent;
    return state >= 0;
}

int Statechart::stateAt(QPointF point, bool skipsSelected) const
{
    int state = static_cast<int>(states.size()) - 1;
    while (state >= 0 && (!states[state].box.contains(point) || (skipsSelected && isInSelection(state))))
        --state;
    return state;
}

int Statechart::edgeAt(QPointF point, double reach) const
{
    for (int state = static_cast<int>(states.size()) - 1; state >= 0; --state) {
        const QRectF& box = states[state].box;
        const double inset = std::min(reach * 0.7, box.height() / 5);
        if (box.adjusted(inset, inset, -inset, -inset).contains(point))
            break;
        if (box.adjusted(-reach, -reach, reach, reach).contains(point))
            return state;
    }
    return -1;
}

int Statechart::arrowAt(QPointF point, double reach) const
{
    const auto hasLabelThere = [&](const ChartArrow& arrow) { return arrow.labelBox.contains(point); };
    QPainterPathStroker stroker;
    stroker.setWidth(reach * 2);
    const auto passesThere = [&](const ChartArrow& arrow) {
        return arrow.path.controlPointRect().adjusted(-reach, -reach, reach, reach).contains(point) &&
               stroker.createStroke(arrow.path).contains(point);
    };
    auto found = std::ranges::find_if(arrows, hasLabelThere);
    if (found == arrows.end())
        found = std::ranges::find_if(arrows, passesThere);
    return found == arrows.end() ? -1 : static_cast<int>(found - arrows.begin());
}

QRectF Statechart::titleBox(int state) const
{
    return {states[state].box.topLeft(), QSizeF(states[state].box.width(), titleHeight())};
}

QRectF Statechart::lineBox(int state, int line) const
{
    const QRectF& box = states[state].box;
    return {box.left() + 4, box.top() + titleHeight() + 3 + line * (lineHeight() + 1), box.width() - 8,
            lineHeight() + 1.0};
}

int Statechart::lineAt(int state, QPointF point) const
{
    int line = state < 0 ? -1 : static_cast<int>(states[state].lines.size()) - 1;
    while (line >= 0 && !lineBox(state, line).contains(point))
        --line;
    return line;
}

} // namespace cuewire::editor

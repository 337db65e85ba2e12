#include "cuewire/runtime/Moves.h"

#include "cuewire/runtime/Engine.h"
#include "cuewire/runtime/Evaluation.h"
#include "cuewire/runtime/Turns.h"
#include "cuewire/wiring/Words.h"

namespace cuewire {
namespace {

void reportFailedTransition(Machine& machine, std::uint32_t row)
{
    const ComponentState& component = *machine.component;
    machine.engine().recorder.caught(nodeText(*component.instance->wiring, {Kind::Component, component.row}) + ", " +
                                     placeText(machine.wiring(), {Kind::Listener, row}));
}

bool isInEarshot(const Chart& chart, std::uint32_t row, Earshot earshot)
{
    const std::uint32_t scope = chart.scopeOf(chart.transitions[row]);
    return chart.isWithin(scope, earshot.scope) && (earshot.except == noRow || !chart.isWithin(scope, earshot.except));
}

bool conditionHolds(Machine& machine, std::uint32_t row)
{
    const std::uint32_t condition = machine.wiring().listeners[row].condition;
    try {
        // Each frame would fill the trace with an eventless one's skips.
        if (machine.chart().transitions[row].cue == eventlessCue)
            return holdsQuietly(machine, condition);
        return holds(machine, condition, SkipReason::ListenerCondition, row);
    } catch (...) {
        reportFailedTransition(machine, row);
        return false;
    }
}

/// Writes a move's records, and makes each the cause of what follows it.
class MoveTracer {
public:
    explicit MoveTracer(Machine& machine)
        : m_machine(machine), m_recorder(machine.engine().recorder), m_outer(m_recorder.cause),
          m_scope(m_recorder, m_outer)
    {
    }

    void note(const Act& act)
    {
        m_recorder.cause = act.kind == Act::Kind::Take || m_taken.empty() ? m_outer : m_taken[act.other];
        if (act.kind == Act::Kind::Take) {
            m_taken.push_back(m_recorder.add(Record::Kind::Transition, m_machine.serial, act.row));
            m_recorder.attach(std::int64_t{act.other});
            showToHook({Kind::Listener, act.row}, m_taken.back());
        } else if (act.kind == Act::Kind::Exit) {
            m_recorder.cause = m_recorder.add(Record::Kind::Exit, m_machine.serial, act.row);
        } else if (act.kind == Act::Kind::Enter) {
            m_recorder.cause = m_recorder.add(Record::Kind::Enter, m_machine.serial, act.row);
            showToHook({Kind::State, act.row}, m_recorder.cause);
        }
    }

private:
    void showToHook(Node node, Seq seq) const
    {
        if (Dispatcher& dispatcher = m_machine.engine().dispatcher; !dispatcher.isDropping())
            dispatcher.pass({.wiring = &m_machine.wiring(), .node = node, .seq = seq});
    }

    Machine& m_machine;
    Recorder& m_recorder;
    Seq m_outer;
    CauseScope m_scope;
    std::vector<Seq> m_taken;
};

} // namespace

bool chooseAndMove(Machine& machine, Reaction& reaction, Earshot earshot)
{
    const Chart& chart = machine.chart();
    struct {
        Machine& machine;
        Earshot earshot;
        bool isCertain;
    } trial{machine, earshot, earshot.scope == rootState && earshot.except == noRow};
    const auto passes = [&trial](std::uint32_t row) {
        const bool hasCondition = trial.machine.wiring().listeners[row].condition != noRow;
        trial.isCertain = trial.isCertain && !hasCondition;
        return isInEarshot(trial.machine.chart(), row, trial.earshot) &&
               (!hasCondition || conditionHolds(trial.machine, row));
    };
    std::vector<Candidate>& selected = machine.engine().machines.selected;
    selectTransitions(chart, reaction.candidates, passes, selected);
    if (selected.empty())
        return false;

    auto known = reaction.moves.find(selected);
    if (known == reaction.moves.end()) {
        const ChartStep step = stepFor(chart, *machine.at->states, selected, [&](std::uint32_t history) {
            const Configuration* left = machine.memories[chart.states[history].memory];
            return left ? left->states : nullptr;
        });
        if (step.dependsOnHistory) {
            makeMove(machine, machine.program->moveFor(step));
            return true;
        }
        known = reaction.moves.emplace(selected, machine.program->moveFor(step)).first;
    }
    if (trial.isCertain)
        reaction.certain = &known->second;
    makeMove(machine, known->second);
    return true;
}

void makeTracedMove(Machine& machine, const Move& move)
{
    MoveTracer tracer(machine);
    for (const Act& act : move.acts) {
        if (act.kind < Act::Kind::Take)
            performAct(machine, move, act);
        else
            tracer.note(act);
    }
}

void performAct(Machine& machine, const Move& move, const Act& act)
{
    switch (act.kind) {
    case Act::Kind::Call:
    case Act::Kind::Link: return runLink(machine, act.row);
    case Act::Kind::Remember: machine.memories[act.row] = machine.at; break;
    case Act::Kind::Arrive: machine.at = move.to; break;
    case Act::Kind::Arm: return armTimer(machine, act.row);
    default: machine.finished.push_back(act.row); machine.hasBacklog = true;
    }
}

void armTimer(Machine& machine, std::uint32_t timer)
{
    const std::uint32_t row = machine.chart().timers[timer];
    Engine& engine = machine.engine();
    machine.timers[timer] = {};
    try {
        Value scratch;
        if (const Value* seconds =
                evaluate(machine, machine.wiring().operands[machine.chart().transitions[row].seconds], scratch))
            machine.timers[timer] = {
                engine.queue.dueAfter(checkedDelay(seconds->get<double>()), machine.component->unscaled),
                engine.recorder.cause};
    } catch (...) {
        reportFailedTransition(machine, row);
    }
}

} // namespace cuewire

#pragma once

#include "cuewire/runtime/Engine.h"
#include "cuewire/runtime/Turns.h"

// A machine's transitions, in the current delivery. What fails is recorded, not thrown.

namespace cuewire {

void armTimer(Machine& machine, std::uint32_t timer);
void performAct(Machine& machine, const Move& move, const Act& act);
void makeTracedMove(Machine& machine, const Move& move);
/// Tries the candidates' conditions. False if none holds.
bool chooseAndMove(Machine& machine, Reaction& reaction, Earshot earshot);

inline void makeMove(Machine& machine, const Move& move)
{
    if (move.transition != noRow)
        machine.lastTransition = move.transition;
    const Engine& engine = machine.engine();
    if (engine.recorder.isTracing()) [[unlikely]]
        return makeTracedMove(machine, move);
    const Value* const payload = engine.dispatcher.current()->payload;
    ComponentState* const* const components = machine.components.data();
    for (const Act& act : move.untracedActs) {
        if (act.kind == Act::Kind::Call && canBeCalled(components[act.other]) && !engine.dispatcher.isDropping())
            [[likely]] {
            try {
                act.call(components[act.other]->data, act.constant ? act.constant : payload);
            } catch (...) {
                reportFailedLink(machine, act.row);
            }
        } else if (act.kind == Act::Kind::Arrive) {
            machine.at = move.to;
        } else {
            performAct(machine, move, act);
        }
    }
}

/// Takes the transitions that the cue selects. False if there are none.
inline bool react(Machine& machine, std::uint32_t cue, Earshot earshot)
{
    Reaction& reaction = machine.program->reactionOf(*machine.at, cue);
    if (!reaction.certain || earshot.scope != rootState || earshot.except != noRow) [[unlikely]]
        return !reaction.candidates.empty() && chooseAndMove(machine, reaction, earshot);
    makeMove(machine, *reaction.certain);
    return true;
}

} // namespace cuewire

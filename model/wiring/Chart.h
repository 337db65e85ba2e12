#pragma once

#include "cuewire/core/Value.h"
#include "cuewire/schema/Entry.h"
#include "cuewire/wiring/Rows.h"

#include <array>

namespace cuewire {

enum class StateKind : std::uint8_t { Plain, Parallel, History, DeepHistory, Final };

/// In the order of StateKind.
inline constexpr std::array<std::string_view, 5> stateKindNames{"state", "parallel", "history", "deepHistory", "final"};

/// The row that stands for the machine itself. It is always active, and holds the global transitions.
inline constexpr std::uint32_t rootState = 0;

/// States stand in document order, so a state's descendants are the rows from it up to `end`.
struct StateRow {
    const Entry* entry = nullptr;
    std::uint32_t parent = noRow;
    std::uint32_t end = 0;
    StateKind kind = StateKind::Plain;
    /// Rows of Chart::targets: where it goes when nothing else says. Empty for a parallel state and for a leaf.
    Rows initial = {};
    Rows transitions = {};
    /// Of the root, and of a state that runs a template.
    Rows globals = {};
    /// Rows of the wiring's links.
    Rows onEnter = {};
    Rows onExit = {};
    /// The state that runs the template that it comes from, or else the root.
    std::uint32_t scope = rootState;
    /// For a history state, its number among those.
    std::uint32_t memory = noRow;
    /// Set if it has transitions for having finished.
    std::uint32_t finishedCue = noRow;

    bool isHistory() const { return kind == StateKind::History || kind == StateKind::DeepHistory; }
};

enum class Trigger : std::uint8_t { Eventless, Event, After, Finished };

/// Everything that can move a machine is numbered as a cue. This one stands for "whenever its condition holds".
inline constexpr std::uint32_t eventlessCue = 0;

/// Its event, condition and responses are in the wiring's listener of the same row.
struct TransitionRow {
    std::uint32_t source = rootState;
    /// Rows of Chart::targets. None: it handles the event and stays.
    Rows targets = {};
    Trigger trigger = Trigger::Eventless;
    /// noRow if it is broken or switched off.
    std::uint32_t cue = noRow;
    /// For After: its number among the timers, and the operand that gives its seconds.
    std::uint32_t timer = noRow;
    std::uint32_t seconds = noRow;
    bool global = false;
};

/// What a machine's wiring has beside the tables that it shares with scenes. There, object 0 is the machine's own
/// object and the others are its object slots; the components are its other slots, then its variables; the listeners
/// are its transitions, then the `onEnter` and `onExit` lists, whose entry is their state.
struct Chart {
    struct HeardEvent {
        /// A row of the wiring's assets.
        std::uint32_t asset = noRow;
        std::uint32_t cue = noRow;
    };

    std::vector<StateRow> states;
    std::vector<TransitionRow> transitions;
    std::vector<std::uint32_t> targets;
    std::vector<HeardEvent> events;
    /// The transition of each timer.
    std::vector<std::uint32_t> timers;
    std::vector<const Entry*> ports;
    /// The variables' initial values, from the component row `firstLocal` on.
    std::vector<Value> locals;
    std::uint32_t firstLocal = 0;
    std::uint32_t cues = eventlessCue + 1;
    std::uint32_t memories = 0;

    bool isInside(std::uint32_t state, std::uint32_t outer) const { return outer < state && state < states[outer].end; }
    bool isWithin(std::uint32_t state, std::uint32_t outer) const { return state == outer || isInside(state, outer); }
    /// The state whose template it is written in, or else the root.
    std::uint32_t scopeOf(const TransitionRow& transition) const
    {
        return transition.global ? transition.source : states[transition.source].scope;
    }
    /// Calls `visit` with each child that is no history state.
    template <class Visit>
    void forEachRegion(std::uint32_t state, const Visit& visit) const
    {
        for (std::uint32_t child = state + 1; child < states[state].end; child = states[child].end) {
            if (!states[child].isHistory())
                visit(child);
        }
    }
};

} // namespace cuewire

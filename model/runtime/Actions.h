#pragma once

#include "cuewire/runtime/Scope.h"

// What a link does once its target and arguments are known. Each may throw a Failure.

namespace cuewire {

struct Call {
    const Scope& scope;
    const LinkRow& link;
    std::uint32_t row;
    /// The target, or the object that it is on.
    ObjectState* object = nullptr;
    ComponentState* component = nullptr;

    ObjectRef sender() const { return scope.object(link.object)->ref(); }
    /// For a machine's link: the state that runs the template that it is written in, or else the root.
    std::uint32_t templateState() const
    {
        const Chart& chart = scope.wiring.chart;
        return link.listener < chart.transitions.size()
                   ? chart.scopeOf(chart.transitions[link.listener])
                   : chart.states[scope.wiring.listeners[link.listener].state].scope;
    }
};

/// For every action but a raise.
void perform(const Call& call, std::span<const Value> args);

struct Dispatch {
    PendingRaise raise;
    double seconds = 0;
};

/// Reads all that a raise needs, so that a mistake shows before it counts as invoked. Nothing if part of it would be
/// read from a destroyed object, or it is addressed to no object.
std::optional<Dispatch> prepareRaise(const Call& call, std::span<const Value> args);
void sendRaise(const Call& call, Dispatch&& dispatch);

/// The result of one of a variable's methods.
Value changedValue(const Value& value, const Value& initial, Action action, std::span<const Value> args);

} // namespace cuewire

#pragma once

#include "cuewire/runtime/Machine.h"

namespace cuewire {

/// Where a machine stands, by ids, so that it can go on in an edited machine or in another run.
struct MachineMemento {
    /// Empty if it has not started, or will start afresh.
    std::vector<Id> states;
    /// By history state: what was active when its parent was last left.
    std::map<Id, std::vector<Id>> memories;
    /// By transition: the steps that are left; infinite for one that has rung.
    std::map<Id, double> timers;
    /// Each variable's value, and the value that it is reset to.
    std::map<Id, std::pair<Value, Value>> locals;
    Id lastTransition;
};

MachineMemento mementoOf(const Machine& machine);
/// For a machine that is only just set up. What no longer fits is left out, and what is new is entered when it wakes.
void restore(Machine& machine, const MachineMemento& memento);

} // namespace cuewire

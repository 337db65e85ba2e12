#include "cuewire/runtime/MachineMemento.h"

#include "cuewire/runtime/Engine.h"

namespace cuewire {
namespace {

std::vector<Id> stateIds(const Chart& chart, const Configuration& configuration)
{
    std::vector<Id> ids;
    for (const std::uint32_t state : *configuration.states)
        ids.push_back(chart.states[state].entry->id);
    return ids;
}

/// Those of the states that are still there and can be active together.
ActiveStates survivingStates(const Wiring& wiring, std::span<const Id> ids)
{
    ActiveStates states;
    for (const Id& id : ids) {
        if (const Node node = wiring.find(id); node.kind == Kind::State)
            states.push_back(node.row);
    }
    std::ranges::sort(states);
    states.erase(std::ranges::unique(states).begin(), states.end());
    const ActiveStates whole = firstStep(wiring.chart, states).after;
    std::erase_if(states, [&](std::uint32_t state) { return !std::ranges::binary_search(whole, state); });
    return states;
}

const Id& idOfLocal(const Wiring& wiring, std::size_t local)
{
    return wiring.components[wiring.chart.firstLocal + local].entry->id;
}

} // namespace

MachineMemento mementoOf(const Machine& machine)
{
    const Wiring& wiring = machine.wiring();
    const Chart& chart = wiring.chart;
    MachineMemento memento;
    for (std::size_t local = 0; local < chart.locals.size(); ++local)
        memento.locals[idOfLocal(wiring, local)] = {machine.locals[local], machine.initialOf(local)};
    if (machine.start == Machine::Start::Afresh)
        return memento;

    memento.states = stateIds(chart, *machine.at);
    for (const StateRow& state : chart.states) {
        if (const Configuration* left = state.isHistory() ? machine.memories[state.memory] : nullptr)
            memento.memories[state.entry->id] = stateIds(chart, *left);
    }
    const double now = machine.running ? machine.engine().queue.now(machine.component->unscaled) : machine.stoppedAt;
    for (const std::uint32_t timer : machine.at->timers)
        memento.timers[wiring.listeners[chart.timers[timer]].entry->id] = machine.timers[timer].due - now;
    if (machine.lastTransition != noRow)
        memento.lastTransition = wiring.listeners[machine.lastTransition].entry->id;
    return memento;
}

void restore(Machine& machine, const MachineMemento& memento)
{
    const Wiring& wiring = machine.wiring();
    const Chart& chart = wiring.chart;
    for (std::size_t local = 0; local < chart.locals.size(); ++local) {
        const auto kept = memento.locals.find(idOfLocal(wiring, local));
        const ComponentType* declared = wiring.components[chart.firstLocal + local].type;
        if (kept == memento.locals.end() || !declared)
            continue;
        auto [now, initial] = kept->second;
        if (const ValueType type = declared->properties[0].type; type.conform(now) && type.conform(initial)) {
            machine.locals[local] = std::move(now);
            machine.locals[chart.locals.size() + local] = std::move(initial);
        }
    }
    // An edit may just have switched it off.
    if (memento.states.empty() || !(machine.keepState || machine.component->shouldRun()))
        return;

    machine.start = Machine::Start::Mending;
    machine.at = &machine.program->configurationOf(survivingStates(wiring, memento.states));
    for (const auto& [id, left] : memento.memories) {
        if (const Node node = wiring.find(id); node.kind == Kind::State && chart.states[node.row].isHistory())
            machine.memories[chart.states[node.row].memory] =
                &machine.program->configurationOf(survivingStates(wiring, left));
    }
    machine.stoppedAt = machine.engine().queue.now(machine.component->unscaled);
    for (const std::uint32_t timer : machine.at->timers) {
        // One that is new is armed as the machine is mended.
        const auto left = memento.timers.find(wiring.listeners[chart.timers[timer]].entry->id);
        machine.timers[timer].due =
            left == memento.timers.end() ? Machine::Timer::unarmed : machine.stoppedAt + left->second;
    }
    if (const Node node = wiring.find(memento.lastTransition); node.kind == Kind::Listener)
        machine.lastTransition = node.row;
}

} // namespace cuewire

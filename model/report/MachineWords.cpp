#include "cuewire/report/MachineWords.h"

#include "cuewire/wiring/Words.h"

#include <fmt/format.h>

namespace cuewire {
namespace {

std::uint32_t stateIn(const Value& value)
{
    return static_cast<std::uint32_t>(value.get<std::int64_t>());
}

std::string activeText(const Wiring& wiring, std::span<const Value> values)
{
    std::vector<std::uint32_t> states;
    std::ranges::transform(values, std::back_inserter(states), stateIn);
    return states.empty() ? "no state" : innermostText(wiring, states);
}

std::string transitionRemark(const Wiring& wiring, const Record& record, std::span<const Value> values)
{
    const TransitionRow& transition = wiring.chart.transitions[record.row];
    std::string cue = cueText(wiring, wiring.listeners[record.row]);
    std::vector<std::string> passed;
    for (const std::uint32_t state : statesPassed(wiring.chart, record, values))
        passed.push_back(stateName(wiring, state));
    if (transition.trigger != Trigger::Event)
        return cue;
    const std::string consumer = transition.global ? "a global transition" : stateName(wiring, transition.source);
    return fmt::format("{}, consumed by {}{}", cue, consumer,
                       passed.empty() ? "" : " after bubbling through " + joined(passed, ", "));
}

} // namespace

std::vector<std::uint32_t> statesPassed(const Chart& chart, const Record& transition, std::span<const Value> values)
{
    std::vector<std::uint32_t> states;
    for (std::uint32_t state = stateIn(values[0]); chart.isInside(state, chart.transitions[transition.row].source);
         state = chart.states[state].parent)
        states.push_back(state);
    return states;
}

RecordWords machineWords(const Legend& legend, const Record& record, std::span<const Value> values)
{
    if (record.instance == 0) {
        const auto count = static_cast<std::size_t>(values[0].get<std::int64_t>());
        return {legend.channel(record.row).name + " is not handled",
                fmt::format("by {} whose active states have no transition for it", counted(count, "machine"))};
    }
    const Wiring& wiring = *legend.wiring(record.instance);
    const std::string machine = legend.machineText(record.instance);
    switch (record.kind) {
    case Record::Kind::Enter: return {"Enter " + stateName(wiring, record.row), machine};
    case Record::Kind::Exit: return {"Exit " + stateName(wiring, record.row), machine};
    case Record::Kind::Transition:
        return {machine + ": " + transitionText(wiring, record.row), transitionRemark(wiring, record, values)};
    case Record::Kind::Unhandled:
        return {fmt::format("{}: {} is not handled", machine, legend.channel(record.row).name),
                "in " + activeText(wiring, values)};
    default: break;
    }
    const auto change = static_cast<MachineSwitch>(record.detail);
    if (change == MachineSwitch::Resume)
        return {machine + " goes on", "in " + activeText(wiring, values)};
    return {machine + (change == MachineSwitch::Start ? " starts" : " stops")};
}

} // namespace cuewire

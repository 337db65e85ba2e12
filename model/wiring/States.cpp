#include "cuewire/wiring/Operands.h"

#include "cuewire/core/IdWords.h"
#include "cuewire/wiring/Words.h"

#include <fmt/format.h>

namespace cuewire {
namespace {

std::optional<std::uint32_t> findState(Compilation& compilation, const Data& id)
{
    const Wiring& wiring = compilation.wiring;
    if (wiring.isAmbiguous(id.text()))
        return compilation.report(code::duplicateId,
                                  fmt::format("It refers to {}, an id that two entries have.", inQuotes(id.text())));
    if (const Node node = wiring.find(id.text()); node.kind == Kind::State)
        return node.row;
    if (!id.is<std::string>())
        return compilation.report(code::invalidValue, "A state's id is needed here, or a list of them.");
    std::vector<std::string_view> known;
    for (const StateRow& state : wiring.chart.states | std::views::drop(1) | std::views::take(200))
        known.push_back(state.entry->id);
    return compilation.report(code::missingTarget, fmt::format("The state {} is not in this machine. Choose another.{}",
                                                               idInQuotes(id.text()), didYouMeanId(id.text(), known)));
}

/// A history state stands for all of its parent.
bool canBeActiveTogether(const Chart& chart, std::uint32_t a, std::uint32_t b)
{
    const auto meant = [&](std::uint32_t state) {
        return chart.states[state].isHistory() ? chart.states[state].parent : state;
    };
    std::uint32_t shared = meant(a);
    while (!chart.isWithin(meant(b), shared))
        shared = chart.states[shared].parent;
    return shared != meant(a) && shared != meant(b) && chart.states[shared].kind == StateKind::Parallel;
}

/// The states that the key at hand names, which must lie inside `outer`.
std::optional<Rows> compileStateList(Compilation& compilation, const Data& given, std::uint32_t outer)
{
    Wiring& wiring = compilation.wiring;
    Chart& chart = wiring.chart;
    std::vector<std::uint32_t> states;
    for (const Data& id : given.is<Data::List>() ? given.items() : std::span(&given, given.isNull() ? 0 : 1)) {
        const auto state = findState(compilation, id);
        if (!state)
            return std::nullopt;
        if (!chart.isInside(*state, outer))
            return compilation.report(code::invalidValue,
                                      fmt::format("{} is not inside {}. Choose a state that is.",
                                                  stateName(wiring, *state), stateName(wiring, outer)));
        for (const std::uint32_t other : states) {
            if (!canBeActiveTogether(chart, other, *state))
                return compilation.report(
                    code::invalidValue,
                    fmt::format("{} and {} are not in different regions of a parallel state. Choose one of them.",
                                stateName(wiring, other), stateName(wiring, *state)));
        }
        states.push_back(*state);
    }
    return rowsAddedBy(chart.targets, [&] { chart.targets.insert(chart.targets.end(), states.begin(), states.end()); });
}

Rows firstRegions(Chart& chart, std::uint32_t state)
{
    const std::uint32_t first = nextRow(chart.targets);
    chart.forEachRegion(state, [&](std::uint32_t child) {
        if (nextRow(chart.targets) == first || chart.states[state].kind == StateKind::Parallel)
            chart.targets.push_back(child);
    });
    return {first, nextRow(chart.targets) - first};
}

void compileInitial(Compilation& compilation, std::uint32_t row)
{
    Chart& chart = compilation.wiring.chart;
    StateRow& state = chart.states[row];
    if (state.kind == StateKind::Parallel)
        return;
    const std::uint32_t outer = state.isHistory() ? state.parent : row;
    const auto namesHistory = [&](Rows rows) {
        return std::ranges::any_of(rows.of(chart.targets), [&](std::uint32_t each) {
            return chart.states[each].isHistory() && chart.states[each].parent == outer;
        });
    };
    compilation.key = Key::Initial;
    state.initial = compileStateList(compilation, state.entry->data(Key::Initial), outer).value_or(Rows());
    if (state.isHistory() && namesHistory(state.initial)) {
        compilation.report(code::invalidValue, "A history state cannot start at another. Choose a plain state.");
        state.initial = {};
    }
    if (state.isHistory() && state.initial.count == 0 && !namesHistory(chart.states[outer].initial))
        state.initial = chart.states[outer].initial;
    if (state.initial.count == 0)
        state.initial = firstRegions(chart, outer);
    // Beside no other state, it leads to its parent.
    if (state.isHistory() && state.initial.count == 0 && outer != rootState)
        state.initial = rowsAddedBy(chart.targets, [&] { chart.targets.push_back(outer); });
}

void checkStateKind(Compilation& compilation, const StateRow& state)
{
    const std::string_view given = compilation.read(Key::StateKind).text();
    if (std::ranges::count(stateKindNames, given) == 0) {
        compilation.report(code::invalidValue,
                           fmt::format("The kind is {}, but must be state, parallel, history, deepHistory or final.",
                                       inQuotes(given)));
    } else if (given != stateKindNames.at(static_cast<std::size_t>(state.kind))) {
        compilation.report(code::invalidValue, "A history or final state cannot have states inside it. Move them out.");
    } else if (state.isHistory() && state.transitions.count + state.onEnter.count + state.onExit.count > 0) {
        compilation.report(code::invalidValue,
                           "A history state is never active, so it cannot have transitions or responses.");
    } else if (state.kind == StateKind::Final &&
               compilation.wiring.chart.states[state.parent].kind == StateKind::Parallel) {
        compilation.report(code::invalidValue, "A final state cannot be a region itself. Put it inside one.");
    }
}

bool compileTrigger(Compilation& compilation, TransitionRow& transition, ListenerRow& listener)
{
    const Entry& entry = *listener.entry;
    if (std::ranges::count_if(std::array{Key::Event, Key::After, Key::Finished},
                              [&](Key key) { return entry.has(key); }) > 1) {
        compilation.report(code::invalidValue, "A transition has only one of “event”, “after” and “finished”.");
        return false;
    }
    if (entry.has(Key::Event)) {
        transition.trigger = Trigger::Event;
        listener.event = compilation
                             .useAsset(compilation.read(Key::Event).text(), Use::Role::Hears,
                                       {Kind::Event, Kind::Variable, Kind::Set})
                             .value_or(noRow);
        return listener.event != noRow;
    }
    if (entry.has(Key::After)) {
        transition.trigger = Trigger::After;
        const Data& after = compilation.read(Key::After);
        if (after.number().value_or(0) < 0) {
            compilation.report(code::invalidValue, "The time must be zero or more seconds.");
            return false;
        }
        auto seconds = compileFitting(compilation, after, Type::Float, [] { return "The time"; });
        if (seconds)
            transition.seconds = addOperand(compilation.wiring, std::move(*seconds));
        return seconds.has_value();
    }
    transition.trigger = entry.flag(Key::Finished) ? Trigger::Finished : Trigger::Eventless;
    return true;
}

void giveCue(Wiring& wiring, std::uint32_t row)
{
    Chart& chart = wiring.chart;
    TransitionRow& transition = chart.transitions[row];
    switch (transition.trigger) {
    case Trigger::Eventless: transition.cue = eventlessCue; break;
    case Trigger::After:
        transition.cue = chart.cues++;
        transition.timer = nextRow(chart.timers);
        chart.timers.push_back(row);
        break;
    case Trigger::Finished: {
        std::uint32_t& cue = chart.states[transition.source].finishedCue;
        transition.cue = cue = cue == noRow ? chart.cues++ : cue;
        break;
    }
    case Trigger::Event: {
        const std::uint32_t event = wiring.listeners[row].event;
        const auto known = std::ranges::find(chart.events, event, &Chart::HeardEvent::asset);
        transition.cue = known != chart.events.end()
                             ? known->cue
                             : chart.events.emplace_back(Chart::HeardEvent{event, chart.cues++}).cue;
    }
    }
}

} // namespace

void compileState(Compilation& compilation)
{
    const std::uint32_t row = compilation.node.row;
    if (row == rootState) {
        compilation.node = {};
    } else {
        checkKeys(compilation);
        checkStateKind(compilation, compilation.wiring.chart.states[row]);
        if (const std::string_view inner = compilation.read(Key::Machine).text(); !inner.empty())
            compilation.useAsset(inner, Use::Role::Names, {Kind::Machine});
    }
    compileInitial(compilation, row);
}

void compileTransition(Compilation& compilation)
{
    Wiring& wiring = compilation.wiring;
    const std::uint32_t row = compilation.node.row;
    TransitionRow& transition = wiring.chart.transitions[row];
    ListenerRow& listener = wiring.listeners[row];
    bool sound = checkKeys(compilation);
    compilation.payload = wiring.payloadFor(listener);
    sound = compileTrigger(compilation, transition, listener) && sound;

    const auto targets = compileStateList(compilation, compilation.read(Key::Target), wiring.chart.scopeOf(transition));
    transition.targets = targets.value_or(Rows());
    if (sound && targets && targets->count == 0 && transition.trigger == Trigger::Eventless) {
        compilation.report(code::missingTarget,
                           "A transition without an event needs a target. Choose one, or an event.");
        sound = false;
    }
    compilation.payload = wiring.payloadFor(listener);
    const auto condition = compileIf(compilation);
    listener.condition = condition.value_or(noRow);
    listener.broken = !sound || !targets || !condition;
    if (!listener.broken && listener.entry->flag(Key::Enabled))
        giveCue(wiring, row);
}

} // namespace cuewire

#include "cuewire/schema/Literals.h"
#include "cuewire/wiring/MachineUse.h"
#include "cuewire/wiring/Nesting.h"
#include "cuewire/wiring/Templates.h"
#include "cuewire/wiring/Words.h"

#include <fmt/format.h>

namespace cuewire {
namespace {

constexpr std::size_t deepestStates = 100;
constexpr std::size_t mostStates = 50'000;

const ComponentType* typeOfLocal(Wiring& wiring, const Entry& local)
{
    const auto type = declaredTypeOf(local);
    if (!type)
        return nullptr;
    const auto methods = assetMethods(Entry::make(Kind::Variable, {}, {{Key::Type, local.text(Key::Type)}}));
    return &wiring.ownTypes.emplace_back(
        ComponentType{.name = "Variable",
                      .category = {},
                      .help = "A value that each instance of the machine has of its own.",
                      .properties = {{"value", *type, initialValueOf(local), {}}},
                      .methods = {methods.begin(), methods.end()},
                      .index = noRow});
}

void addSlotsAndLocals(Compilation& compilation, const Entry& root)
{
    Wiring& wiring = compilation.wiring;
    const Entry& self =
        wiring.ownEntries.emplace_back(Entry::make(Kind::Object, Id(selfId), {{Key::Name, "This object"}}));
    wiring.objects.push_back({&self, noRow, 1});
    for (const Entry& slot : root.childrenIn(Key::Slots)) {
        if (slot.text(Key::Type) == objectSlotType)
            wiring.objects.push_back({&slot, noRow, nextRow(wiring.objects) + 1});
        else
            wiring.components.push_back({&slot, compilation.catalog.find(slot.text(Key::Type)), 0});
    }
    wiring.chart.firstLocal = nextRow(wiring.components);
    for (const Entry& local : root.childrenIn(Key::Locals)) {
        wiring.components.push_back({&local, typeOfLocal(wiring, local), 0});
        wiring.chart.locals.push_back(initialValueOf(local));
    }
    for (const Entry& port : root.childrenIn(Key::Ports))
        wiring.chart.ports.push_back(&port);
    wiring.objects[0].components = {0, nextRow(wiring.components)};
}

bool isTooLarge(const Nesting& nesting)
{
    std::vector<std::size_t> depths;
    depths.reserve(nesting.rows.size());
    for (const ObjectRow& row : nesting.rows)
        depths.push_back(row.parent == noRow ? 1 : depths[row.parent] + 1);
    return depths.size() > mostStates ||
           std::ranges::any_of(depths, [](std::size_t each) { return each > deepestStates; });
}

void addStates(Chart& chart, const Entry& root, const Nesting& nesting)
{
    chart.states.push_back({&root, noRow, nextRow(nesting.rows) + 1});
    for (const ObjectRow& row : nesting.rows) {
        StateRow state{row.entry, row.parent == noRow ? rootState : row.parent + 1, row.end + 1};
        const StateRow& parent = chart.states[state.parent];
        state.scope = parent.entry->origin == row.entry->origin ? parent.scope : state.parent;
        // What cannot have states inside it, yet has, runs as a plain state.
        const auto* name = std::ranges::find(stateKindNames, row.entry->text(Key::StateKind));
        const auto kind = static_cast<StateKind>(name - stateKindNames.begin());
        if (name != stateKindNames.end() && (kind == StateKind::Parallel || state.end == nextRow(chart.states) + 1))
            state.kind = kind;
        if (state.isHistory())
            state.memory = chart.memories++;
        chart.states.push_back(state);
    }
}

Rows addResponses(Wiring& wiring, const Entry& holder, Key list, std::uint32_t state)
{
    const Rows links = rowsAddedBy(wiring.links, [&] {
        for (const Entry& link : holder.childrenIn(list))
            wiring.links.push_back({.entry = &link, .object = 0, .listener = nextRow(wiring.listeners)});
    });
    if (holder.kind == Kind::Transition || links.count > 0)
        wiring.listeners.push_back({.entry = &holder, .object = 0, .state = state, .responses = links});
    return links;
}

void addTransitionsAndResponses(Wiring& wiring)
{
    Chart& chart = wiring.chart;
    const auto addTransitions = [&](std::uint32_t state, Key list) {
        return rowsAddedBy(chart.transitions, [&] {
            for (const Entry& transition : chart.states[state].entry->childrenIn(list)) {
                chart.transitions.push_back({.source = state, .global = list == Key::GlobalTransitions});
                addResponses(wiring, transition, Key::Responses, state);
            }
        });
    };
    for (std::uint32_t row = 0; row < chart.states.size(); ++row) {
        chart.states[row].transitions = addTransitions(row, Key::Transitions);
        chart.states[row].globals = addTransitions(row, Key::GlobalTransitions);
    }
    for (std::uint32_t row = 0; row < chart.states.size(); ++row) {
        StateRow& state = chart.states[row];
        state.onEnter = addResponses(wiring, *state.entry, Key::OnEnter, row);
        state.onExit = addResponses(wiring, *state.entry, Key::OnExit, row);
    }
    wiring.objects[0].listeners = {0, nextRow(wiring.listeners)};
}

void checkDeclaredType(Compilation& compilation)
{
    const Entry& entry = compilation.entry();
    const std::string_view name = compilation.read(Key::Type).text();
    if (entry.kind == Kind::Slot) {
        if (name != objectSlotType)
            compilation.findType(name);
        return;
    }
    const auto type = declaredTypeOf(entry);
    if (!type) {
        compilation.report(code::invalidValue, fmt::format("{} is not a type. Choose one.", inQuotes(name)));
    } else if (const Data& initial = compilation.read(Key::Initial); !initial.isNull() && !toValue(initial, *type)) {
        compilation.report(code::typeMismatch, fmt::format("The initial value must be {}, but is {}.",
                                                           infoOf(*type).phrase, phraseFor(initial)));
    }
    const ComponentType& component = *compilation.catalog.find(machineComponentName);
    if (entry.kind == Kind::Local ? findNamed(component.properties, entry.id) != nullptr : entry.id == finishedOutput) {
        compilation.key = Key::Id;
        compilation.report(
            code::invalidValue,
            fmt::format("The State Machine component uses the id {} itself. Give it another.", inQuotes(entry.id)));
    }
}

void checkDeclared(Compilation& compilation, Kind kind, Rows rows)
{
    for (const std::uint32_t row : rows.indices()) {
        compilation.node = {kind, row};
        compilation.key = Key::Unknown;
        checkKeys(compilation);
        checkDeclaredType(compilation);
    }
}

} // namespace

void layOutChart(Compilation& compilation)
{
    Wiring& wiring = compilation.wiring;
    Chart& chart = wiring.chart;
    const Entry& root = expandTemplates(compilation);
    Nesting nesting = nest(root, Key::States, wiring);
    if (isTooLarge(nesting)) {
        compilation.key = Key::Unknown;
        compilation.report(code::tooLarge, fmt::format("A machine can have {} states, nested {} deep. Split it up.",
                                                       mostStates, deepestStates));
        nesting = {};
    }
    addSlotsAndLocals(compilation, root);
    addStates(chart, root, nesting);
    addTransitionsAndResponses(wiring);
    registerIds(compilation);

    checkDeclared(compilation, Kind::Object, {1, nextRow(wiring.objects) - 1});
    checkDeclared(compilation, Kind::Component, {0, nextRow(wiring.components)});
    checkDeclared(compilation, Kind::Port, {0, nextRow(chart.ports)});
    for (std::uint32_t top = rootState + 1; top < chart.states.size(); top = chart.states[top].end) {
        compilation.node = {Kind::State, top};
        reportIfOrphan(compilation, nesting);
    }
}

} // namespace cuewire

#include "cuewire/scenario/Recording.h"

#include "cuewire/core/Digest.h"
#include "cuewire/format/Reader.h"
#include "cuewire/format/Writer.h"
#include "cuewire/report/TraceJson.h"
#include "cuewire/scenario/Testing.h"
#include "cuewire/schema/Literals.h"

namespace cuewire {
namespace {

/// A request with no value stands for the type's zero.
Data stepWithValue(const char* verb, const Id& id, const Data& value, const Assets& assets)
{
    const AssetPtr asset = assets.find(id);
    const ValueType type = (asset ? payloadOf(asset->root) : std::nullopt).value_or(Type::None);
    return Data::map({{verb, id}}).with("value", value.isNull() ? toLiteral(type.zero()) : value);
}

Data stepFor(const Request& input, const Assets& assets)
{
    if (const auto* raise = std::get_if<RaiseRequest>(&input))
        return stepWithValue("raise", raise->event, raise->value, assets);
    if (const auto* set = std::get_if<SetRequest>(&input))
        return stepWithValue("set", set->variable, set->value, assets);
    if (const auto* fire = std::get_if<FireRequest>(&input))
        return Data::map({{"fire", fire->output}, {"component", referenceTo(fire->component, {})}})
            .with("value", fire->value.isNull() ? toLiteral(ValueType(fire->type).zero()) : fire->value);
    if (const auto* key = std::get_if<KeyInput>(&input))
        return Data::map({{key->pressed ? "press" : "release", key->key}});
    const auto& pointer = std::get<PointerInput>(input);
    return Data::map({{"pointer", pointerPhaseNames.at(static_cast<std::size_t>(pointer.phase))},
                      {"position", toLiteral(pointer.position)}});
}

bool isPointerMove(const ScenarioStep& step)
{
    return step["pointer"].text() == "move";
}

/// Neighbouring runs of frames become one.
Scenario withoutMoves(const Scenario& inputs, bool keepsLastOfEachFrame)
{
    Scenario fewer{inputs.own, inputs.scene, {}};
    for (std::size_t i = 0; i < inputs.steps.size(); ++i) {
        const ScenarioStep& step = inputs.steps[i];
        const bool isLast = i + 1 == inputs.steps.size() || !isPointerMove(inputs.steps[i + 1]);
        if (step.is(StepKind::Frames) && !fewer.steps.empty() && fewer.steps.back().is(StepKind::Frames)) {
            Data& before = fewer.steps.back().written;
            before = before.with("step", *before["step"].as<std::int64_t>() + *step["step"].as<std::int64_t>());
        } else if (!isPointerMove(step) || (keepsLastOfEachFrame && isLast)) {
            fewer.steps.push_back(step);
        }
    }
    return fewer;
}

Result<> giveAll(Replay& replay, const Scenario& inputs)
{
    for (const ScenarioStep& step : inputs.steps) {
        if (auto given = replay.isOver() ? Result<>() : replay.give(step); !given)
            return given;
    }
    return {};
}

/// The same however the records are split into batches.
std::uint64_t digestOfTrace(const TestBed& bed, const Scenario& inputs)
{
    std::uint64_t digest = digestOf({});
    Replay replay(bed, inputs, [&](const TraceBatch& batch, const Legend& legend) {
        digest = digestOf(toJsonLines(batch, legend), digest);
    });
    return giveAll(replay, inputs) ? digest : 0;
}

Scenario withFewestMoves(const TestBed& bed, Scenario inputs)
{
    if (std::ranges::none_of(inputs.steps, isPointerMove))
        return inputs;
    const std::uint64_t whole = digestOfTrace(bed, inputs);
    for (const bool keepsSome : {false, true}) {
        if (Scenario fewer = withoutMoves(inputs, keepsSome); digestOfTrace(bed, fewer) == whole)
            return fewer;
    }
    return inputs;
}

/// A file cannot hold an infinite number, nor a game's own C++ object.
bool survivesSaving(const Data& literal)
{
    const auto read = readData(writeData(literal));
    return !literal.isNull() && read && *read == literal;
}

void expectCalls(Data::List& steps, const Replay& replay, std::string_view sceneId)
{
    // Of the two addresses of an inherited link, the one in the loaded file.
    std::map<Seq, Data> byFirstCall;
    for (const Tally::Table& table : replay.tally().tables()) {
        for (const PlacedEntry& link : linksAndTransitionsIn(table.wiring)) {
            const Calls& calls = replay.callsOf(link.address());
            if (calls.count == 0)
                continue;
            const Data with = Data::list(calls.arguments);
            const bool hasValues = !calls.arguments[0].items().empty() && survivesSaving(with);
            byFirstCall[calls.seqs[0]] = Data::map({{"expect", "invoked"},
                                                    {"link", referenceTo(link.address(), sceneId)},
                                                    {"times", static_cast<std::int64_t>(calls.count)}})
                                             .with("with", hasValues ? with : Data());
        }
    }
    Data::List order;
    for (const Data& step : std::views::values(byFirstCall)) {
        steps.push_back(step);
        order.push_back(step["link"]);
    }
    if (order.size() > 1)
        steps.push_back(Data::map({{"expect", "order"}, {"links", Data::list(std::move(order))}}));
}

/// The innermost states say it all.
void expectStates(Data::List& steps, const Replay& replay, std::string_view sceneId)
{
    for (const Tally::Table& table : replay.tally().tables()) {
        for (const MachineRow& row : table.wiring->machines) {
            const PlacedEntry component{table.wiring, {Kind::Component, row.component}};
            const MachineState machine = replay.machineOf(component).value_or(MachineState());
            for (const std::uint32_t state : machine.states) {
                if (const StateRow& active = machine.wiring->chart.states[state]; active.end == state + 1)
                    steps.push_back(Data::map({{"expect", "state"},
                                               {"machine", referenceTo(component.address(), sceneId)},
                                               {"state", active.entry->id}}));
            }
        }
    }
}

void expectVariables(Data::List& steps, Replay& replay)
{
    for (const auto& [id, value] : replay.world().inspector().variables()) {
        if (Data literal = replay.literalOf(value); survivesSaving(literal))
            steps.push_back(Data::map({{"expect", "variable"}, {"variable", id}, {"value", std::move(literal)}}));
    }
}

} // namespace

Data stepsFor(const GivenInputs& inputs, std::uint32_t lastFrame, const Assets& assets)
{
    Data::List steps;
    std::uint32_t reached = 0;
    const auto runTo = [&](std::uint32_t frame) {
        if (frame > reached)
            steps.push_back(Data::map({{"step", std::int64_t{frame - std::exchange(reached, frame)}}}));
    };
    for (const auto& [frame, input] : inputs) {
        runTo(frame);
        steps.push_back(stepFor(input, assets));
    }
    runTo(lastFrame);
    return Data::list(std::move(steps));
}

Result<Recording> record(const TestBed& bed, Scenario inputs)
{
    for (const LocatedProblem& located : inputs.own->problems) {
        if (located.problem.isError())
            return Refusal{located.problem.message};
    }
    inputs = withFewestMoves(bed, std::move(inputs));
    Replay replay(bed, inputs);
    if (const auto given = giveAll(replay, inputs); !given)
        return given.error();
    Data::List steps;
    for (const ScenarioStep& step : inputs.steps)
        steps.push_back(step.written);
    expectCalls(steps, replay, inputs.scene->asset->id());
    expectVariables(steps, replay);
    expectStates(steps, replay, inputs.scene->asset->id());
    return Recording{Data::list(std::move(steps)), replay.log().end() - 1};
}

} // namespace cuewire

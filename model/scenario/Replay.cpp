#include "cuewire/scenario/Replay.h"

#include "cuewire/core/Text.h"
#include "cuewire/project/Project.h"
#include "cuewire/schema/Literals.h"

#include <fmt/format.h>

namespace cuewire {

TestBed testBedFor(const Project& project, const Registry& registry)
{
    TestBed bed{project.assets(), registry, project.scenesAndPrefabs()};
    for (const AssetPtr& machine : project.assets().ofKind({Kind::Machine}))
        bed.wirings.push_back(project.wiring(machine));
    return bed;
}

Replay::Replay(const TestBed& bed, const Scenario& scenario,
               std::function<void(const TraceBatch&, const Legend&)> watch)
    : m_bed(bed), m_watch(std::move(watch)),
      m_world(bed.assets, bed.registry, {.onTrace = [this](TraceBatch& batch) { take(batch); }, .tracing = true})
{
    for (const ScenarioStep& step : scenario.steps) {
        for (const PlacedEntry& place : step.places) {
            if (!step.is(StepKind::Invoked) && !step.is(StepKind::Order))
                continue;
            Calls& calls = m_calls[place.address()];
            calls.isNamed = true;
            calls.argumentsWanted = std::max(calls.argumentsWanted, step["with"].items().size());
        }
    }
    m_world.setHook([this](const Moment&) { return !m_bed.cancelled || !*m_bed.cancelled; });
    const Asset& scene = *scenario.scene->asset;
    if (scene.kind() == Kind::Prefab)
        m_world.spawn(scene.path);
    else
        m_world.loadScene(scene.path);
    m_world.flushTrace();
}

bool Replay::isOver() const
{
    return m_ranAway || m_log.end() > m_last || (m_bed.cancelled && *m_bed.cancelled);
}

Result<> Replay::giveValue(const ScenarioStep& input)
{
    std::string unknown;
    const auto findObject = [&](std::string_view name) {
        const ObjectRef object = m_world.find(name);
        unknown = name;
        return object ? std::optional(object) : std::nullopt;
    };
    auto value = input.type.type() == Type::None ? Value() : toValue(input["value"], input.type, findObject);
    if (!value)
        return Refusal{fmt::format("There is no object {} in frame {}.", inQuotes(unknown), m_world.frame())};
    if (input.is(StepKind::Set))
        m_world.setValue(input.asset->id(), std::move(*value));
    else if (input.is(StepKind::Fire))
        m_world.fire(input.places[0].address(), input["fire"].text(), std::move(*value));
    else
        m_world.raise(input.asset->id(), std::move(*value), {.toPath = input["to"].text()});
    return {};
}

Result<> Replay::give(const ScenarioStep& input)
try {
    if (input.isExpectation())
        return {};
    m_snapshot.reset();
    Result<> given;
    if (input.is(StepKind::Frames)) {
        for (std::int64_t left = *input["step"].as<std::int64_t>(); left > 0 && !isOver(); --left)
            m_world.step();
    } else if (input.is(StepKind::Pointer)) {
        const auto phase = std::ranges::find(pointerPhaseNames, input["pointer"].text()) - pointerPhaseNames.begin();
        m_world.pointer({static_cast<PointerInput::Phase>(phase),
                         toValue(input["position"], Type::Vector2).value_or(Vector2()).get<Vector2>()});
    } else if (input.asset || input.is(StepKind::Fire)) {
        given = giveValue(input);
    } else {
        m_world.key({std::string(input[input.form->word].text()), input.is(StepKind::Press)});
    }
    m_world.flushTrace();
    return given;
} catch (const Failure& failure) {
    return Refusal{failure.what()};
}

void Replay::take(TraceBatch& batch)
{
    m_legend.learn(batch);
    m_tally.add(batch);
    m_states.add(batch, m_legend);
    Seq seq = batch.firstSeq;
    for (const Record& record : batch.records) {
        const auto values = batch.valuesOf(record);
        const bool isCall = record.kind == Record::Kind::Invoke || record.kind == Record::Kind::Transition ||
                            record.kind == Record::Kind::Enter;
        if (isCall && record.instance != 0) {
            noteCall(record, seq, values);
        } else if (record.kind == Record::Kind::Error) {
            const std::string name = toText(values[0]);
            m_ranAway = m_ranAway || name == code::runaway.name || name == code::queueFull.name;
            if (m_errors.size() < fewCalls)
                m_errors.push_back({seq, record, {values.begin(), values.end()}});
        }
        ++seq;
    }
    if (m_watch)
        m_watch(batch, m_legend);
    for (std::size_t fresh = batch.newInstances.size(); fresh > 0; --fresh)
        m_present.insert(++m_serials);
    for (const std::uint32_t gone : batch.goneInstances)
        m_present.erase(gone);
    m_log.add(std::move(batch));
}

void Replay::noteCall(const Record& record, Seq seq, std::span<const Value> values)
{
    const Wiring& wiring = *m_legend.wiring(record.instance);
    const bool isLink = record.kind == Record::Kind::Invoke;
    const Kind table = record.kind == Record::Kind::Enter ? Kind::State : Kind::Listener;
    const Entry& entry = wiring.entryOf({isLink ? Kind::Link : table, record.row});
    std::vector<Calls*>& known = m_callsByEntry[&entry];
    if (known.empty()) {
        known.push_back(&m_calls[{wiring.asset->id(), entry.id}]);
        if (entry.origin != 0)
            known.push_back(&m_calls[{wiring.origins[entry.origin]->id(), Id(fileNameOf(entry.id))}]);
    }
    for (Calls* calls : known) {
        if (++calls->count <= fewCalls || calls->isNamed)
            calls->seqs.push_back(seq);
        if (calls->count > std::max(fewCalls, calls->argumentsWanted))
            continue;
        Data::List arguments;
        for (const Value& value : values.first(isLink ? wiring.links[record.row].args.count : 0))
            arguments.push_back(literalOf(value));
        calls->arguments.push_back(Data::list(std::move(arguments)));
    }
}

const Calls& Replay::callsOf(const Address& link) const
{
    static const Calls none;
    const auto found = m_calls.find(link);
    return found == m_calls.end() ? none : found->second;
}

const Snapshot& Replay::snapshot()
{
    if (m_snapshot)
        return *m_snapshot;
    return m_snapshot.emplace(
        Snapshot{.instances = std::make_shared<const std::vector<InstanceState>>(m_world.inspector().instances())});
}

ObjectRef Replay::findObject(const Address& object) const
{
    for (const std::uint32_t instance : m_present) {
        const Wiring& wiring = *m_legend.wiring(instance);
        const ObjectRef found{instance, wiring.asset->id() == object.asset ? wiring.find(object.entry).row : noRow};
        if (found.index != noRow && m_world.exists(found))
            return found;
    }
    return {};
}

std::optional<MachineState> Replay::machineOf(const PlacedEntry& component) const
{
    const Wiring& wiring = *component.wiring;
    const ObjectRef object = findObject(wiring.addressOf({Kind::Object, wiring.objectOf(component.node)}));
    for (MachineState& machine : m_world.inspector().machinesOn(object)) {
        if (machine.component == component.entry().id)
            return std::move(machine);
    }
    return std::nullopt;
}

Data Replay::literalOf(const Value& value) const
{
    return toLiteral(value, [this](ObjectRef object) { return m_legend.addressOf(object).value_or(Address()).entry; });
}

} // namespace cuewire

#include "cuewire/link/ReportCheck.h"

#include "cuewire/link/Protocol.h"

namespace cuewire::live {
namespace {

/// Leaves room for the machines that follow an instance.
constexpr std::uint32_t mostSerials = quoted - (1U << 28U);

bool isObjectAt(std::span<const Value> values, std::size_t place)
{
    return place < values.size() && values[place].type() == Type::Object;
}

bool isSoundRaise(Audience audience, std::span<const Value> values)
{
    const bool hasObject = isAddressedToObject(audience);
    const bool hasPattern = audience == Audience::Path || audience == Audience::Machines;
    return audience <= Audience::Host && values.size() == 2U + (hasObject ? 1 : 0) + (hasPattern ? 1 : 0) &&
           isObjectAt(values, 1) && (!hasObject || isObjectAt(values, 2));
}

bool isComparisonOrNothing(std::span<const Value> values)
{
    const auto* test = values.size() == 3 ? values[1].as<std::int64_t>() : nullptr;
    return values.empty() || (test && *test >= 0 && *test <= static_cast<int>(Condition::Test::GreaterOrEqual));
}

bool isSoundMove(const Record& record, std::span<const Value> values, const Chart& chart)
{
    const auto isState = [&](const Value& value) {
        return value.type() == Type::Int && static_cast<std::uint64_t>(value.get<std::int64_t>()) < chart.states.size();
    };
    if (!std::ranges::all_of(values, isState))
        return false;
    if (record.kind == Record::Kind::Transition)
        return record.row < chart.transitions.size() && !values.empty();
    if (record.kind == Record::Kind::Switch)
        return static_cast<MachineSwitch>(record.detail) <= MachineSwitch::Stop;
    return record.kind == Record::Kind::Unhandled || record.row < chart.states.size();
}

bool isSoundState(const InstanceState& state)
{
    const auto& components = state.wiring->components;
    const auto holds = [&](const ComponentRow& component, std::uint32_t first) {
        return first == noRow ||
               (component.type && first + component.type->properties.size() <= state.properties.size());
    };
    return std::ranges::equal(components, state.firstProperty, holds);
}

} // namespace

void ReportCheck::pass(Report& report)
{
    demand(report.census.has_value() != std::exchange(m_hasJoined, true), "a census out of turn");
    if (report.census)
        join(*report.census);
    passTrace(report.trace);
    const void* passed = nullptr;
    for (const Snapshot& snapshot : report.snapshots) {
        if (snapshot.instances && std::exchange(passed, snapshot.instances.get()) != snapshot.instances.get())
            demand(std::ranges::all_of(*snapshot.instances, isSoundState), "values of no component");
    }
    const auto& halt = report.state.halt;
    demand(!halt || (halt->seq >= m_firstSeq && halt->seq < m_nextSeq), "a stop at no record");
}

void ReportCheck::join(const Census& census)
{
    m_firstSeq = m_nextSeq = census.nextSeq;
    m_channels = census.channels.size();
    m_instances = census.instances;
    m_serials = census.lastSerial;
    demand(m_nextSeq > 0 && m_nextSeq < UINT64_MAX / 4 && m_serials < mostSerials && !m_instances.contains(0) &&
               m_instances.upper_bound(m_serials) == m_instances.end(),
           "a census that is out of range");
}

void ReportCheck::passTrace(TraceBatch& batch)
{
    demand(batch.records.empty() || batch.firstSeq == m_nextSeq, "a gap in the trace");
    demand(batch.newInstances.size() < mostSerials - m_serials, "too many instances");
    batch.firstSeq = m_nextSeq;
    m_channels += batch.newChannels.size();
    for (const WiringPtr& wiring : batch.newInstances)
        m_instances[++m_serials] = wiring;

    for (Record& record : batch.records) {
        demand(record.cause < m_nextSeq++, "a record before its cause");
        demand(std::uint64_t{record.firstValue} + record.valueCount <= batch.values.size(),
               "a record without its values");
        const auto holder = m_instances.find(record.instance);
        const Wiring* wiring = holder == m_instances.end() ? nullptr : holder->second.get();
        if (!wiring && (record.kind == Record::Kind::Log || record.kind == Record::Kind::Error))
            record.instance = 0;
        demand((wiring || record.instance == 0) && isSound(record, batch.valuesOf(record), wiring),
               "a record that fits nothing in the run");
    }
    for (const std::uint32_t serial : batch.goneInstances)
        m_instances.erase(serial);
}

bool ReportCheck::isSound(const Record& record, std::span<const Value> values, const Wiring* wiring) const
{
    const std::uint32_t row = record.row;
    const bool isOfLink = wiring && row < wiring->links.size();
    const bool isOfChannel = !wiring && row < m_channels;
    switch (record.kind) {
    case Record::Kind::Raise: return isOfChannel && isSoundRaise(static_cast<Audience>(record.detail), values);
    case Record::Kind::Signal:
        return wiring && row < wiring->outputs.size() && wiring->components[wiring->outputs[row].component].type &&
               !values.empty();
    case Record::Kind::Invoke:
        if (!isOfLink)
            return !wiring && !values.empty();
        return values.size() == wiring->links[row].args.count ||
               (values.size() == wiring->links[row].args.count + 1 && isObjectAt(values, values.size() - 1));
    case Record::Kind::Skip: {
        const auto reason = static_cast<SkipReason>(record.detail);
        const bool hasRow = reason == SkipReason::ListenerCondition ? wiring && row < wiring->listeners.size()
                                                                    : isOfLink || isOfChannel;
        return hasRow && reason <= SkipReason::NoHost && isComparisonOrNothing(values);
    }
    case Record::Kind::Log: return !values.empty() && (!wiring || row < wiring->objects.size());
    case Record::Kind::Error: return (values.size() == 2 || values.size() == 4) && (!wiring || isOfLink);
    case Record::Kind::Unhandled:
        if (row >= m_channels || !wiring)
            return isOfChannel && values.size() == 1 && values[0].type() == Type::Int;
        [[fallthrough]];
    case Record::Kind::Enter:
    case Record::Kind::Exit:
    case Record::Kind::Transition:
    case Record::Kind::Switch: return wiring && wiring->isMachine() && isSoundMove(record, values, wiring->chart);
    }
    return false;
}

} // namespace cuewire::live

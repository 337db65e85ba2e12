#include "cuewire/report/StateHistory.h"

#include "cuewire/wiring/Words.h"

#include <algorithm>

namespace cuewire {
namespace {

using Stay = MachinePast::Stay;

constexpr std::size_t mostStaysOfAll = 200'000;
constexpr std::size_t mostGoneMachines = 200;

template <class Leaves>
void leaveStates(MachinePast& past, Seq seq, std::uint32_t frame, const Leaves& leaves)
{
    for (Stay& stay : past.stays) {
        if (stay.left == Stay::stillThere && leaves(stay.state)) {
            stay.left = seq;
            stay.until = frame;
        }
    }
}

void applyRecord(MachinePast& past, const Record& record, std::span<const Value> values, Seq seq)
{
    const auto stateId = [&](std::int64_t row) -> const Id& {
        return past.wiring->chart.states[static_cast<std::size_t>(row)].entry->id;
    };
    if (record.kind == Record::Kind::Enter) {
        past.stays.push_back({stateId(record.row), seq, record.frame});
    } else if (record.kind == Record::Kind::Exit) {
        const auto stay = std::ranges::find(past.stays.rbegin(), past.stays.rend(), stateId(record.row), &Stay::state);
        if (stay != past.stays.rend())
            *stay = {stay->state, stay->entered, stay->from, seq, record.frame};
    } else if (record.kind == Record::Kind::Transition) {
        past.taken.push_back({past.wiring->listeners[record.row].entry->id, seq, record.frame});
    } else if (record.kind == Record::Kind::Unhandled) {
        past.lastIgnored = seq;
    } else {
        std::vector<Id> resumed;
        for (const Value& row : values)
            resumed.push_back(stateId(row.get<std::int64_t>()));
        leaveStates(past, seq, record.frame, [&](const Id& state) { return std::erase(resumed, state) == 0; });
        for (Id& state : resumed)
            past.stays.push_back({std::move(state), seq, record.frame});
    }
}

} // namespace

std::vector<Id> MachinePast::statesAt(std::uint32_t frame) const
{
    std::vector<Id> states;
    for (const Stay& stay : stays) {
        if (stay.from <= frame && (frame < stay.until || stay.left == Stay::stillThere))
            states.push_back(stay.state);
    }
    return states;
}

std::vector<Id> MachinePast::statesBefore(Seq seq) const
{
    std::vector<Id> states;
    for (const Stay& stay : stays) {
        if (stay.entered < seq && seq <= stay.left)
            states.push_back(stay.state);
    }
    return states;
}

const MachinePast::Taken* MachinePast::lastTakenBy(std::uint32_t frame) const
{
    const auto after = std::ranges::upper_bound(taken, frame, {}, &Taken::frame);
    return after == taken.begin() ? nullptr : &*std::prev(after);
}

std::string MachinePast::namesOf(const std::vector<Id>& states) const
{
    std::vector<std::uint32_t> rows;
    for (const Id& id : states) {
        if (const Node node = wiring->find(id); node.kind == Kind::State)
            rows.push_back(node.row);
    }
    std::ranges::sort(rows);
    return innermostText(*wiring, rows);
}

std::vector<Id> MachinePast::prefixesOf(std::string_view machine) const
{
    if (wiring->asset->id() == machine)
        return {Id()};
    std::vector<Id> prefixes;
    for (const StateRow& state : wiring->mention(machine) ? wiring->chart.states : std::span<const StateRow>()) {
        if (state.entry->text(Key::Machine) == machine)
            prefixes.push_back(state.entry->id + '/');
    }
    return prefixes;
}

MachinePast* StateHistory::pastFor(const Record& record, const Legend& legend)
{
    if (const auto known = m_byInstance.find(record.instance); known != m_byInstance.end())
        return &m_machines.at(known->second);
    const MachinePlace* place = legend.placeOf(record.instance);
    const WiringPtr wiring = legend.sharedWiring(record.instance);
    if (!place || !wiring)
        return nullptr;
    const Address component = place->scene->addressOf({Kind::Component, place->row->component});
    const bool isSpawned = place->scene->asset->kind() == Kind::Prefab;
    const bool resumes =
        record.kind == Record::Kind::Switch && static_cast<MachineSwitch>(record.detail) == MachineSwitch::Resume;
    std::uint32_t number = record.instance;
    if (const auto vacant = m_vacant.lower_bound(component);
        vacant != m_vacant.end() && vacant->first == component && (resumes || !isSpawned)) {
        number = vacant->second;
        m_vacant.erase(vacant);
    }
    MachinePast& past = m_machines[m_byInstance[record.instance] = number];
    past.wiring = wiring;
    past.instance = record.instance;
    past.component = component;
    past.object = place->scene->addressOf({Kind::Object, place->component().object});
    past.name = legend.machineText(record.instance) + (isSpawned ? " #" + std::to_string(number) : "");
    past.isGone = false;
    return &past;
}

void StateHistory::trim(MachinePast& past) const
{
    const std::size_t most = std::clamp<std::size_t>(mostStaysOfAll / m_machines.size(), 16, 4000);
    if (past.taken.size() > most)
        past.taken.erase(past.taken.begin(), past.taken.end() - static_cast<std::ptrdiff_t>(most / 2));
    if (past.stays.size() > most + past.wiring->chart.states.size()) {
        const Seq cut = past.stays[past.stays.size() - most / 2].entered;
        std::erase_if(past.stays, [cut](const Stay& stay) { return stay.left < cut; });
    }
}

void StateHistory::add(const TraceBatch& batch, const Legend& legend)
{
    for (const std::uint32_t instance : batch.goneInstances) {
        if (const auto known = m_byInstance.find(instance); known != m_byInstance.end())
            m_vacant.emplace(m_machines.at(known->second).component, known->second);
    }
    Seq seq = batch.firstSeq;
    for (const Record& record : batch.records) {
        m_frame = record.frame;
        const bool isOfMachine = record.kind >= Record::Kind::Enter;
        if (MachinePast* past = isOfMachine ? pastFor(record, legend) : nullptr) {
            applyRecord(*past, record, batch.valuesOf(record), seq);
            trim(*past);
        }
        ++seq;
    }
    for (const std::uint32_t instance : batch.goneInstances) {
        const auto known = m_byInstance.extract(instance);
        if (MachinePast* past = known ? &m_machines.at(known.mapped()) : nullptr; past && past->instance == instance) {
            past->isGone = true;
            leaveStates(*past, seq, m_frame, [](const Id&) { return true; });
            const auto [first, end] = m_vacant.equal_range(past->component);
            if (std::none_of(first, end, [&](const auto& each) { return each.second == known.mapped(); }))
                m_vacant.emplace(past->component, known.mapped());
        }
    }
    if (m_vacant.size() <= mostGoneMachines)
        return;
    for (const auto& vacant : std::exchange(m_vacant, {}))
        m_machines.erase(vacant.second);
}

} // namespace cuewire

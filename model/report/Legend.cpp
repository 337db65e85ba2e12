#include "cuewire/report/Legend.h"

#include "cuewire/wiring/Words.h"

#include <fmt/format.h>

namespace cuewire {

using RecordKind = Record::Kind;

void Legend::learn(const TraceBatch& batch)
{
    m_channels.insert(m_channels.end(), batch.newChannels.begin(), batch.newChannels.end());
    for (const WiringPtr& instance : batch.newInstances)
        add(++m_serials, instance);
}

void Legend::join(const Census& census)
{
    m_channels = census.channels;
    for (const auto& [serial, instance] : census.instances)
        add(serial, instance);
    m_serials = census.lastSerial;
}

void Legend::add(std::uint32_t serial, const WiringPtr& instance)
{
    m_instances.emplace(serial, instance);
    for (std::uint32_t place = 0; place < instance->machines.size(); ++place)
        m_machines[serial + 1 + place] = {serial, instance, &instance->machines[place]};
}

void Legend::forget(std::uint32_t instance)
{
    m_instances.erase(instance);
    m_machines.erase(instance);
}

void Legend::retire(std::span<const std::uint32_t> instances)
{
    m_retired.insert(m_retired.end(), instances.begin(), instances.end());
    for (; m_retired.size() > mostRetired; m_retired.pop_front())
        forget(m_retired.front());
}

const MachinePlace* Legend::placeOf(std::uint32_t instance) const
{
    const auto found = m_machines.find(instance);
    return found == m_machines.end() ? nullptr : &found->second;
}

std::string Legend::machineText(std::uint32_t instance) const
{
    const MachinePlace* place = placeOf(instance);
    return place ? nodeText(*place->scene, {Kind::Component, place->row->component}) : "A machine";
}

ObjectRef Legend::inScene(ObjectRef object) const
{
    const MachinePlace* place = placeOf(object.instance);
    return place && object.index == 0 ? ObjectRef{place->instance, place->component().object} : object;
}

const Wiring* Legend::wiring(std::uint32_t instance) const
{
    const auto found = m_instances.find(instance);
    return found == m_instances.end() ? nullptr : found->second.get();
}

std::string Legend::nameOf(ObjectRef object) const
{
    object = inScene(object);
    const Wiring* holder = wiring(object.instance);
    if (holder && object.index < holder->objects.size())
        return objectName(*holder->objects[object.index].entry);
    return object && object.instance <= m_serials ? "a destroyed object" : "no object";
}

Id Legend::idOf(ObjectRef object) const
{
    object = inScene(object);
    const Wiring* holder = wiring(object.instance);
    if (!holder || object.index >= holder->objects.size())
        return {};
    const Id& id = holder->objects[object.index].entry->id;
    return holder->asset->kind() == Kind::Scene ? id : fmt::format("{}#{}", id, object.instance);
}

std::optional<Address> Legend::addressOf(ObjectRef object) const
{
    object = inScene(object);
    const Wiring* holder = wiring(object.instance);
    return holder && object.index < holder->objects.size()
               ? std::optional(holder->addressOf({Kind::Object, object.index}))
               : std::nullopt;
}

const ChannelInfo* Legend::channelOf(const Record& record) const
{
    const bool ofChannel = (record.instance == 0 || record.instance == quoted) && record.row != noRow &&
                           (record.kind == RecordKind::Raise || record.kind == RecordKind::Skip);
    const bool isIgnored = record.kind == RecordKind::Unhandled && record.row != noRow;
    return ofChannel || isIgnored ? &channel(record.row) : nullptr;
}

bool Legend::involves(const Record& record, std::span<const Value> values, const Address& object) const
{
    if (record.instance == quoted)
        return values[4].get<std::string>() == object.entry;
    const auto isIt = [&](const Wiring* holder, std::uint32_t row) {
        return holder && row < holder->objects.size() && holder->objects[row].entry->id == object.entry &&
               holder->asset->id() == object.asset;
    };
    for (const Value& value : values) {
        if (const auto* ref = value.as<ObjectRef>(); ref && isIt(wiring(ref->instance), ref->index))
            return true;
    }
    if (const MachinePlace* place = placeOf(record.instance))
        return isIt(place->scene.get(), place->component().object);
    const Wiring* holder = wiring(record.instance);
    if (!holder || record.row == noRow)
        return false;
    if (record.kind == RecordKind::Log)
        return isIt(holder, record.row);
    if (record.kind == RecordKind::Signal)
        return isIt(holder, holder->components[holder->outputs[record.row].component].object);
    if (record.kind == RecordKind::Skip && static_cast<SkipReason>(record.detail) == SkipReason::ListenerCondition)
        return isIt(holder, holder->listeners[record.row].object);
    const LinkRow& link = holder->links[record.row];
    return isIt(holder, link.object) || (link.aim.at == Aim::At::Object && isIt(holder, link.aim.row)) ||
           (link.aim.at == Aim::At::Component && isIt(holder, holder->components[link.aim.row].object));
}

std::optional<Address> Legend::subjectOf(const Record& record, std::span<const Value> values) const
{
    const Wiring* holder = wiring(record.instance);
    if (!holder) {
        const ChannelInfo* info = channelOf(record);
        const Address subject =
            record.instance == quoted ? Address{toText(values[2]), toText(values[3])} : Address{info ? info->id : Id()};
        return subject.asset.empty() ? std::nullopt : std::optional(subject);
    }
    if (record.kind == RecordKind::Signal)
        return holder->addressOf({Kind::Component, holder->outputs[record.row].component});
    if (record.kind == RecordKind::Log)
        return holder->addressOf({Kind::Object, record.row});
    if (record.kind == RecordKind::Enter || record.kind == RecordKind::Exit)
        return holder->addressOf({Kind::State, record.row});
    if (const MachinePlace* place = placeOf(record.instance);
        record.kind == RecordKind::Switch || record.kind == RecordKind::Unhandled)
        return place ? std::optional(place->scene->addressOf({Kind::Component, place->row->component})) : std::nullopt;
    const bool ofListener =
        record.kind == RecordKind::Transition ||
        (record.kind == RecordKind::Skip && static_cast<SkipReason>(record.detail) == SkipReason::ListenerCondition);
    return holder->addressOf({ofListener ? Kind::Listener : Kind::Link, record.row});
}

} // namespace cuewire

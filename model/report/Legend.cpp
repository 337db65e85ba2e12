#include "cuewire/report/Legend.h"

#include "cuewire/core/Text.h"
#include "cuewire/report/MachineWords.h"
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

std::string Legend::addresseeText(const Record& record, std::span<const Value> values) const
{
    const auto audience = static_cast<Audience>(record.detail);
    if (audience == Audience::Path)
        return toText(values[2]);
    if (audience == Audience::Components)
        return "chosen components";
    if (audience == Audience::OwnMachine || audience == Audience::Host)
        return audience == Audience::Host ? "its host machine" : "its own machine";
    const std::string object = nameOf(values[2].get<ObjectRef>());
    if (audience == Audience::Machines)
        return toText(values[3]).empty() ? "the machines on " + object
                                         : fmt::format("the machine {} on {}", inQuotes(toText(values[3])), object);
    return object + (audience == Audience::Children ? " and its children" : "");
}

std::string Legend::comparisonText(std::span<const Value> values) const
{
    const ObjectNamer namer = [this](ObjectRef object) { return nameOf(object); };
    return fmt::format("{} {} {}", toQuotedText(values[0], namer),
                       comparisonSigns.at(static_cast<std::size_t>(values[1].get<std::int64_t>())),
                       toQuotedText(values[2], namer));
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

std::string Legend::withValues(std::string_view what, std::span<const Value> values) const
{
    std::vector<std::string> shown;
    for (const Value& value : values) {
        if (value.type() != Type::None)
            shown.push_back(toQuotedText(value, [this](ObjectRef object) { return nameOf(object); }));
    }
    return shown.empty() ? std::string(what) : fmt::format("{} ({})", what, joined(shown, ", "));
}

RecordWords Legend::raiseWords(const Record& record, std::span<const Value> values) const
{
    const ChannelInfo& info = channel(record.row);
    const auto audience = static_cast<Audience>(record.detail);
    const ObjectRef sender = values[1].get<ObjectRef>();
    std::string remark = fmt::format("{} {}", info.kind == Kind::Event ? "raised" : "changed",
                                     sender ? "by " + nameOf(sender) : "from outside");
    if (audience == Audience::LateListener)
        remark =
            info.kind == Kind::Variable ? "its value, for a listener that went live" : "replayed for a late listener";
    else if (audience != Audience::Everyone)
        remark += ", to " + addresseeText(record, values);
    return {withValues(info.name, values.first(1)), remark};
}

RecordWords Legend::invokeWords(const Record& record, std::span<const Value> values) const
{
    const Wiring* holder = wiring(record.instance);
    if (!holder)
        return {withValues(toText(values[0]).empty() ? "Listener" : toText(values[0]), values.subspan(1)), "in code"};
    const LinkRow& link = holder->links[record.row];
    RecordWords words{withValues(actionText(*holder, *link.entry), values.first(link.args.count)) +
                      sendingText(*holder, *link.entry)};
    if (values.size() > link.args.count)
        words.remark = "on " + nameOf(values.back().get<ObjectRef>());
    else if (holder->isMachine())
        words.remark = "in " + machineText(record.instance);
    else if (link.aim.at != Aim::At::Component || holder->components[link.aim.row].object != link.object)
        words.remark = "wired on " + nameOf({record.instance, link.object});
    return words;
}

RecordWords Legend::skipWords(const Record& record, std::span<const Value> values) const
{
    const Wiring* holder = wiring(record.instance);
    const auto reason = static_cast<SkipReason>(record.detail);
    if (!holder) {
        const ChannelInfo& info = channel(record.row);
        if (reason == SkipReason::NewLife)
            return {info.name, "dropped: its object has been activated anew"};
        return {info.name, fmt::format(fmt::runtime(reason == SkipReason::BusMuted ? "dropped: the bus {} is muted"
                                                                                   : "held on the bus {}"),
                                       info.bus)};
    }
    const std::string what = reason == SkipReason::ListenerCondition
                                 ? nodeText(*holder, {Kind::Listener, record.row})
                                 : actionText(*holder, *holder->links[record.row].entry);
    if (reason == SkipReason::TargetGone)
        return {what, "skipped: an object that it needs is gone"};
    if (reason == SkipReason::NoHost)
        return {what, "skipped: no machine runs this one as a template"};
    if (values.empty())
        return {what, "skipped: its condition is false"};
    return {what, "skipped: " + comparisonText(values) + " is false"};
}

RecordWords Legend::wordsFor(const Record& record, std::span<const Value> values) const
{
    if (record.instance == quoted)
        return {toText(values[0]), toText(values[1])};
    switch (record.kind) {
    case RecordKind::Raise: return raiseWords(record, values);
    case RecordKind::Invoke: return invokeWords(record, values);
    case RecordKind::Skip: return skipWords(record, values);
    case RecordKind::Log: return {toText(values[0]), "logged by " + nameOf({record.instance, record.row})};
    case RecordKind::Error:
        return {toText(values[1]),
                values.size() > 2 ? fmt::format("{}:{}", toText(values[2]), toText(values[3])) : toText(values[0])};
    case RecordKind::Signal: break;
    default: return machineWords(*this, record, values);
    }
    const Wiring& holder = *wiring(record.instance);
    const LinkRow& anyLink = holder.links[holder.outputs[record.row].links.first];
    return {withValues(nameOf({record.instance, anyLink.object}) + " · " + triggerText(holder, anyLink), values)};
}

} // namespace cuewire

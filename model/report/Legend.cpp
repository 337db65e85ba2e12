#include "cuewire/report/Legend.h"

#include "cuewire/core/Text.h"
#include "cuewire/wiring/Words.h"

#include <fmt/format.h>

namespace cuewire {

using RecordKind = Record::Kind;

void Legend::learn(const TraceBatch& batch)
{
    m_channels.insert(m_channels.end(), batch.newChannels.begin(), batch.newChannels.end());
    m_instances.insert(m_instances.end(), batch.newInstances.begin(), batch.newInstances.end());
}

std::string Legend::nameOf(ObjectRef object) const
{
    const Wiring* holder = object.instance <= m_instances.size() ? wiring(object.instance) : nullptr;
    return holder && object.index < holder->objects.size() ? objectName(*holder->objects[object.index].entry)
                                                           : "no object";
}

Id Legend::idOf(ObjectRef object) const
{
    const Wiring* holder = object.instance <= m_instances.size() ? wiring(object.instance) : nullptr;
    if (!holder || object.index >= holder->objects.size())
        return {};
    const Id& id = holder->objects[object.index].entry->id;
    return holder->asset->kind() == Kind::Scene ? id : fmt::format("{}#{}", id, object.instance);
}

std::optional<Address> Legend::subjectOf(const Record& record) const
{
    const Wiring* holder = wiring(record.instance);
    if (!holder) {
        const bool ofChannel = record.kind == RecordKind::Raise || record.kind == RecordKind::Skip;
        return ofChannel && !channel(record.row).id.empty() ? std::optional(Address{channel(record.row).id})
                                                            : std::nullopt;
    }
    if (record.kind == RecordKind::Signal)
        return holder->addressOf({Kind::Component, holder->outputs[record.row].component});
    if (record.kind == RecordKind::Log)
        return holder->addressOf({Kind::Object, record.row});
    const bool ofListener =
        record.kind == RecordKind::Skip && static_cast<SkipReason>(record.detail) == SkipReason::ListenerCondition;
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
    else if (audience == Audience::Path)
        remark += ", to " + toText(values[2]);
    else if (audience == Audience::Components)
        remark += ", to chosen components";
    else if (audience != Audience::Everyone)
        remark +=
            ", to " + nameOf(values[2].get<ObjectRef>()) + (audience == Audience::Children ? " and its children" : "");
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
    if (values.empty())
        return {what, "skipped: its condition is false"};
    const ObjectNamer namer = [this](ObjectRef object) { return nameOf(object); };
    return {what, fmt::format("skipped: {} {} {} is false", toQuotedText(values[0], namer),
                              comparisonSigns.at(static_cast<std::size_t>(values[1].get<std::int64_t>())),
                              toQuotedText(values[2], namer))};
}

RecordWords Legend::wordsFor(const Record& record, std::span<const Value> values) const
{
    switch (record.kind) {
    case RecordKind::Raise: return raiseWords(record, values);
    case RecordKind::Invoke: return invokeWords(record, values);
    case RecordKind::Skip: return skipWords(record, values);
    case RecordKind::Log: return {toText(values[0]), "logged by " + nameOf({record.instance, record.row})};
    case RecordKind::Error:
        return {toText(values[1]),
                values.size() > 2 ? fmt::format("{}:{}", toText(values[2]), toText(values[3])) : toText(values[0])};
    case RecordKind::Signal: break;
    }
    const Wiring& holder = *wiring(record.instance);
    const LinkRow& anyLink = holder.links[holder.outputs[record.row].links.first];
    return {withValues(nameOf({record.instance, anyLink.object}) + " · " + triggerText(holder, anyLink), values)};
}

} // namespace cuewire

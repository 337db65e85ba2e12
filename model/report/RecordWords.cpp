#include "cuewire/core/Text.h"
#include "cuewire/report/Legend.h"
#include "cuewire/report/MachineWords.h"
#include "cuewire/wiring/Words.h"

#include <fmt/format.h>

namespace cuewire {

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
    case Record::Kind::Raise: return raiseWords(record, values);
    case Record::Kind::Invoke: return invokeWords(record, values);
    case Record::Kind::Skip: return skipWords(record, values);
    case Record::Kind::Log: return {toText(values[0]), "logged by " + nameOf({record.instance, record.row})};
    case Record::Kind::Error:
        return {toText(values[1]),
                values.size() > 2 ? fmt::format("{}:{}", toText(values[2]), toText(values[3])) : toText(values[0])};
    case Record::Kind::Signal: break;
    default: return machineWords(*this, record, values);
    }
    const Wiring& holder = *wiring(record.instance);
    const LinkRow& anyLink = holder.links[holder.outputs[record.row].links.first];
    const std::string owner = nameOf({record.instance, anyLink.object}) + " · ";
    const std::string output = triggerText(holder, anyLink);
    // An object that is named after its component is named once.
    return {withValues(output.starts_with(owner) ? output : owner + output, values)};
}

} // namespace cuewire

#include "cuewire/runtime/Channels.h"

#include "cuewire/core/Text.h"
#include "cuewire/runtime/Engine.h"
#include "cuewire/schema/Literals.h"

#include <fmt/format.h>

namespace cuewire {
namespace {

ChannelInfo describeChannel(const Asset& asset, const ValueType& payload, std::string_view sideOfSet = " added")
{
    const std::string name(asset.name());
    return {asset.id(), asset.kind() == Kind::Set ? name + std::string(sideOfSet) : name, asset.kind(), payload,
            std::string(asset.root.text(Key::Bus))};
}

bool isSameType(const ValueType& a, const ValueType& b)
{
    const auto same = [](const StructField& x, const StructField& y) { return x.name == y.name && x.type == y.type; };
    return a.type() == b.type() && std::ranges::equal(a.fields(), b.fields(), same);
}

} // namespace

void Channels::announce(Channel& channel, ChannelInfo info)
{
    m_engine.recorder.announce(info);
    channel.index = m_announced++;
    channel.info = std::move(info);
}

Channel& Channels::add(ChannelInfo info)
{
    Channel& channel = m_channels.emplace_back();
    announce(channel, std::move(info));
    return channel;
}

void Channels::configure(Channel& channel, const Entry& entry)
{
    const ValueType& payload = channel.info.payload;
    if (entry.kind == Kind::Variable)
        channel.initial = toValue(entry.data(Key::Initial), payload).value_or(payload.zero());
    channel.newestFirst = entry.text(Key::Order) == "newestFirst";
    channel.replayed = entry.data(Key::Replay) == Data(true)
                           ? 1
                           : static_cast<std::uint32_t>(std::clamp<std::int64_t>(entry.integer(Key::Replay), 0, 1000));
    while (channel.history.size() > channel.replayed)
        channel.history.pop_front();
    channel.bus = channel.info.bus.empty() ? nullptr : &m_buses[channel.info.bus];
    channel.planState = PlanState::Stale;
    channel.needsCare = channel.bus != nullptr;
}

Channel* Channels::find(std::string_view id)
{
    if (const auto known = m_byId.find(id); known != m_byId.end())
        return known->second;
    const AssetPtr asset = m_engine.assets.find(id);
    const auto payload = asset ? payloadOf(asset->root) : std::nullopt;
    if (!payload)
        return nullptr;

    // Handles and listeners in code still have the channel that it had before an edit that is now undone.
    for (auto [retired, end] = m_retired.equal_range(id); retired != end; ++retired) {
        Channel& earlier = *retired->second;
        if (earlier.info.kind == asset->kind() && isSameType(*payload, earlier.info.payload)) {
            m_byId.insert(*retired);
            m_retired.erase(retired);
            configure(earlier, asset->root);
            return &earlier;
        }
    }
    Channel& channel = add(describeChannel(*asset, *payload));
    m_byId.emplace(id, &channel);
    if (asset->kind() == Kind::Set)
        channel.removals = &add(describeChannel(*asset, *payload, " removed"));
    configure(channel, asset->root);
    channel.value = channel.initial;
    return &channel;
}

std::vector<Channel*> Channels::allFor(const Wiring& wiring)
{
    std::vector<Channel*> channels;
    channels.reserve(wiring.assets.size());
    for (const AssetRow& asset : wiring.assets)
        channels.push_back(asset.payload ? find(asset.id) : nullptr);
    return channels;
}

void Channels::takeInEdits()
{
    m_byName.clear();
    replanAll();
    for (auto known = m_byId.begin(); known != m_byId.end();) {
        Channel& channel = *known->second;
        const AssetPtr asset = m_engine.assets.find(known->first);
        const auto payload = asset ? payloadOf(asset->root) : std::nullopt;
        if (!payload || asset->kind() != channel.info.kind || !isSameType(*payload, channel.info.payload)) {
            m_engine.queue.dropIf([&](const QueuedRaise& queued) { return queued.channel == &channel; });
            m_retired.insert(*known);
            known = m_byId.erase(known);
            continue;
        }
        if (ChannelInfo info = describeChannel(*asset, *payload);
            info.name != channel.info.name || info.bus != channel.info.bus) {
            announce(channel, std::move(info));
            if (channel.removals)
                announce(*channel.removals, describeChannel(*asset, *payload, " removed"));
        }
        configure(channel, asset->root);
        ++known;
    }
}

Channel& Channels::named(std::string_view name, Kind kind)
{
    auto& known = m_byName[kind];
    if (const auto found = known.find(name); found != known.end())
        return *found->second;
    const auto asset = m_engine.assets.lookUp(name, {kind});
    if (!asset)
        throw Failure(code::missingEvent, asset.error().reason);
    Channel* channel = find((*asset)->id());
    if (!channel)
        throw Failure(code::missingEvent, fmt::format("{} has no valid type, or no id of its own.", inQuotes(name)));
    known.emplace(name, channel);
    return *channel;
}

Channel& Channels::forType(std::type_index type, std::string_view name)
{
    Channel*& channel = m_byType[type];
    if (!channel)
        channel = &add({{}, std::string(name), Kind::Event, Type::Any});
    return *channel;
}

void Channels::replanAll()
{
    for (Channel& channel : m_channels)
        channel.planState = PlanState::Stale;
}

void Channels::reset()
{
    for (Bus& each : std::views::values(m_buses))
        each = {};
    // A listener in code may ask for more channels meanwhile.
    for (std::size_t i = 0; i < m_channels.size(); ++i) { // NOLINT(modernize-loop-convert)
        Channel& channel = m_channels[i];
        channel.history.clear();
        if (channel.info.kind == Kind::Variable)
            setVariable(channel, channel.initial, {});
    }
}

void Channels::setVariable(Channel& variable, Value value, ObjectRef sender)
{
    if (variable.value == value)
        return;
    variable.value = value;
    m_engine.dispatcher.raise(variable, std::move(value), {sender});
}

void Channels::addToSet(Channel& set, ObjectState& object, ObjectRef sender)
{
    auto& sets = object.tiesForWriting().sets;
    if (object.destroyed || std::ranges::count(std::views::keys(sets), &set) > 0)
        return;
    sets.emplace_back(&set, ++m_joins);
    set.setMembers.emplace_hint(set.setMembers.end(), m_joins, &object);
    m_engine.dispatcher.raise(set, object.ref(), {sender});
}

void Channels::removeFromSet(Channel& set, ObjectState& object, ObjectRef sender)
{
    auto& sets = object.tiesForWriting().sets;
    const auto membership = std::ranges::find_if(sets, [&](const auto& each) { return each.first == &set; });
    if (membership == sets.end())
        return;
    set.setMembers.erase(membership->second);
    sets.erase(membership);
    m_engine.dispatcher.raise(*set.removals, object.ref(), {sender});
}

std::vector<ObjectState*> Channels::membersOf(const Channel& set)
{
    const auto members = std::views::values(set.setMembers);
    return {members.begin(), members.end()};
}

Bus& Channels::busNamed(std::string_view name)
{
    if (const auto known = m_buses.find(name); known != m_buses.end())
        return known->second;
    if (!m_engine.assets.hasBus(name))
        throw Failure(code::missingTarget, fmt::format("No event is on the bus {}.{}", inQuotes(name),
                                                       didYouMean(name, m_engine.assets.busNames())));
    return m_buses[std::string(name)];
}

bool Channels::stopAtBus(PendingRaise& raise)
{
    Bus& bus = *raise.channel->bus;
    if (!bus.muted && !bus.holding)
        return false;
    m_engine.recorder.skip(bus.muted ? SkipReason::BusMuted : SkipReason::BusHolding, 0, raise.channel->index);
    if (!bus.muted && m_engine.queue.hasRoom(bus.held.size()))
        bus.held.push_back(std::move(raise));
    return true;
}

void Channels::release(Bus& bus)
{
    bus.holding = false;
    // A listener may hold or clear the bus again, which the rest then obey.
    while (!bus.held.empty() && !bus.holding && !m_engine.dispatcher.isDropping()) {
        PendingRaise next = std::move(bus.held.front());
        bus.held.pop_front();
        m_engine.dispatcher.raise(std::move(next));
    }
}

void Channels::command(std::string_view bus, BusCommand command)
{
    Bus& named = busNamed(bus);
    switch (command) {
    case BusCommand::Mute: named.muted = true; break;
    case BusCommand::Unmute: named.muted = false; break;
    case BusCommand::Hold: named.holding = true; break;
    case BusCommand::Release: release(named); break;
    case BusCommand::Clear:
        named.held.clear();
        m_engine.queue.dropIf([&](const QueuedRaise& queued) { return queued.channel->bus == &named; });
    }
}

void conformPayload(std::string_view name, const ValueType& wanted, Value& payload)
{
    if (!wanted.conform(payload)) {
        throw Failure(code::typeMismatch, fmt::format("{} carries {}, but was given {}.", name, wanted.phrase(),
                                                      infoOf(payload.type()).phrase));
    }
}

} // namespace cuewire

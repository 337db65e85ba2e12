#pragma once

#include "cuewire/runtime/Instance.h"

namespace cuewire {

/// A run's events, variables, runtime sets and buses. Each comes to be when it is first asked for.
class Channels {
public:
    explicit Channels(Engine& engine) : m_engine(engine) {}

    /// Null unless that is the id of a valid event, variable or set.
    Channel* find(std::string_view id);
    /// By the wiring's assets; null for those that cannot be heard.
    std::vector<Channel*> allFor(const Wiring& wiring);
    /// By name or id. Throws a Failure that lists the nearest names.
    Channel& named(std::string_view name, Kind kind);
    Channel& forType(std::type_index type, std::string_view name);
    const std::map<Id, Channel*, std::less<>>& byId() const { return m_byId; }
    /// Follows the engine's assets. A channel whose asset has gone or has another type is not found until that is
    /// undone.
    void takeInEdits();
    void replanAll();
    /// Variables go back to their initial values; buses open, and nothing is left to replay.
    void reset();

    void setVariable(Channel& variable, Value value, ObjectRef sender);

    void addToSet(Channel& set, ObjectState& object, ObjectRef sender);
    void removeFromSet(Channel& set, ObjectState& object, ObjectRef sender);
    static std::vector<ObjectState*> membersOf(const Channel& set);

    const std::map<std::string, Bus, std::less<>>& buses() const { return m_buses; }
    // These throw a Failure if no event is on it.
    Bus& busNamed(std::string_view name);
    void command(std::string_view bus, BusCommand command);
    /// True if the raise's bus drops it or keeps it.
    bool stopAtBus(PendingRaise& raise);

private:
    void release(Bus& bus);
    Channel& add(ChannelInfo info);
    /// A new number for each change of name or bus lets earlier records keep the old ones.
    void announce(Channel& channel, ChannelInfo info);
    void configure(Channel& channel, const Entry& entry);

    Engine& m_engine;
    std::deque<Channel> m_channels;
    std::map<Id, Channel*, std::less<>> m_byId;
    std::multimap<Id, Channel*, std::less<>> m_retired;
    std::map<Kind, std::map<std::string, Channel*, std::less<>>> m_byName;
    std::map<std::type_index, Channel*> m_byType;
    std::map<std::string, Bus, std::less<>> m_buses;
    std::uint64_t m_joins = 0;
    std::uint32_t m_announced = 0;
};

inline bool isEventAsset(const Channel& channel)
{
    return channel.info.kind == Kind::Event && !channel.info.id.empty();
}

/// Throws a Failure unless the value can be made the payload of what has that name.
void conformPayload(std::string_view name, const ValueType& wanted, Value& payload);

inline void conformPayload(const Channel& channel, Value& payload)
{
    conformPayload(channel.info.name, channel.info.payload, payload);
}

} // namespace cuewire

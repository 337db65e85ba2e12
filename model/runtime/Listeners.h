#pragma once

#include "cuewire/runtime/Instance.h"

namespace cuewire {

/// Which listeners belong to which channels, and which of them are live (rules 1 and 2).
class Listeners {
public:
    explicit Listeners(Engine& engine) : m_engine(engine) {}

    /// Puts all of an instance's listeners in place, none of them live yet.
    void enlist(Instance& instance);
    /// Puts one in place, last among its priority. It hears broadcasts, or with `on` what is addressed to that object.
    void enlist(Listener& listener, ObjectState* on);
    /// For good. Constant time, but for a listener of every event.
    void remove(Listener& listener);
    /// All of its listeners, and its machines' ears.
    void remove(Instance& instance);

    /// Brings the liveness of listeners from scenes in line with their objects and components.
    void refresh(std::span<Listener> listeners);
    void setLive(Listener& listener, bool live);
    /// Gives those that have just gone live their variable's value, or the raises that they missed.
    void catchUp();
    void keepForReplay(Channel& channel, const Envelope& envelope);

    /// In delivery order, with the listeners of every event.
    std::vector<Listener*> broadcastAudience(Channel& channel);

private:
    Engine& m_engine;
    std::uint64_t m_created = 0;
    /// By their order.
    std::map<std::uint64_t, Listener*> m_hearingEveryEvent;
    std::vector<Listener*> m_late;
};

} // namespace cuewire

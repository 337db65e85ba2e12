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
    void catchUp()
    {
        if (!m_late.empty())
            serveLate();
    }
    void keepForReplay(Channel& channel, const Envelope& envelope);

    bool doesAnyHearEveryEvent() const { return !m_hearingEveryEvent.empty(); }
    /// In delivery order, with the listeners of every event.
    std::vector<Listener*> broadcastAudience(Channel& channel);

    /// Restored instances take the places in the order that they had when saved, among the listeners in code too.
    void beginRenumbering() { m_createdBefore = std::exchange(m_created, 0); }
    void continueFrom(std::uint64_t order) { m_created = std::max(m_created + 1, order / 2) - 1; }
    void endRenumbering() { m_created = std::max(m_created, m_createdBefore); }

private:
    void serveLate();
    /// Odd for those in code, so that a restored listener never has the order of one of them.
    std::uint64_t nextOrder(const Listener& listener) { return 2 * ++m_created + (listener.instance ? 0 : 1); }

    Engine& m_engine;
    std::uint64_t m_created = 0;
    std::uint64_t m_createdBefore = 0;
    /// By their order.
    std::map<std::uint64_t, Listener*> m_hearingEveryEvent;
    std::vector<Listener*> m_late;
};

} // namespace cuewire

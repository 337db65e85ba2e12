#pragma once

#include "cuewire/runtime/IdentityIndex.h"
#include "cuewire/runtime/Instance.h"

namespace cuewire {

struct ListenOptions {
    /// Higher hears first, among the designers' listeners too.
    std::int64_t priority = 0;
    /// Hear only what is addressed to this object, instead of broadcasts.
    ObjectRef on = {};
    /// On a variable: also get its value now.
    bool sync = false;
    /// What the trace calls it.
    std::string name = {};
};

/// The listeners that a game registers from C++.
class CodeListeners {
public:
    /// Names one registration, and never a later one.
    struct Ticket {
        std::uint32_t slot = 0;
        std::uint32_t generation = 0;
    };
    struct Handler {
        Invoker call = nullptr;
        void* target = nullptr;
        /// With the target, this tells one function or method from another. Null for a lambda, which has no identity.
        const void* identity = nullptr;
        std::shared_ptr<void> owned = {};
    };

    explicit CodeListeners(Engine& engine) : m_engine(engine) {}

    /// A handler that is already registered keeps its ticket and its place.
    Ticket add(Channel& channel, Handler&& handler, ListenOptions&& options, bool once);
    void remove(Ticket ticket);
    void setEnabled(Ticket ticket, bool enabled);
    /// Null once it is removed.
    Listener* find(Ticket ticket);
    /// All registrations of a function or method, on whatever object.
    std::vector<Ticket> ticketsOf(const Channel& channel, const Handler& handler) const;
    std::vector<Ticket> ticketsOf(const Channel& channel) const;
    Ticket ticketOf(const Listener& listener) const { return {listener.row, slotAt(listener.row).generation}; }

    /// Of those on the project's events and variables.
    std::vector<CodeListenerState> states() const;

    Step stepFor(Listener& listener);
    void takeTurn(Listener& listener);
    void reportFailure(const Listener& listener);
    /// Whether a queued raise is still to reach code that listens on one of the instance's objects. If none is, those
    /// listeners are removed.
    bool awaitLastWords(Instance& instance);
    /// Lets go of removed handlers, unless one of them may still be running.
    void reclaim();

private:
    struct Slot : Listener {
        CodeListeners* owner = nullptr;
        Handler handler;
        ObjectRef on;
        std::string name;
        std::uint64_t calls = 0;
        std::uint32_t generation = 1;
        bool once = false;
    };
    std::uint32_t slotOf(const HandlerIdentity& identity, ObjectRef on) const;

    Engine& m_engine;
    Slot& slotAt(std::uint32_t index) const { return *m_slots[index]; }

    std::vector<std::unique_ptr<Slot>> m_slots;
    std::vector<std::uint32_t> m_free;
    std::vector<std::uint32_t> m_retired;
    /// The slots of functions and methods: those that hear broadcasts, and those on objects.
    IdentityIndex m_forBroadcasts;
    std::map<std::pair<HandlerIdentity, ObjectRef>, std::uint32_t> m_onObjects;
};

} // namespace cuewire

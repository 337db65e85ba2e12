#pragma once

#include "cuewire/runtime/Instance.h"

#include <unordered_map>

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
    Ticket add(Channel& channel, Handler handler, ListenOptions options, bool once);
    void remove(Ticket ticket);
    void setEnabled(Ticket ticket, bool enabled);
    /// Null once it is removed.
    Listener* find(Ticket ticket);
    /// All registrations of a function or method, on whatever object.
    std::vector<Ticket> ticketsOf(const Channel& channel, const Handler& handler) const;
    std::vector<Ticket> ticketsOf(const Channel& channel) const;
    Ticket ticketOf(const Listener& listener) const { return {listener.row, m_slots[listener.row].generation}; }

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
    struct Identity {
        const Channel* channel;
        const void* function;
        const void* target;
        bool operator==(const Identity&) const = default;
    };
    struct IdentityHash {
        std::size_t operator()(const Identity& identity) const;
    };

    /// The slots of one function or method.
    struct Registrations {
        std::uint32_t forBroadcasts = noRow;
        std::map<ObjectRef, std::uint32_t> onObjects;

        std::uint32_t& slotFor(ObjectRef on)
        {
            return on ? onObjects.try_emplace(on, noRow).first->second : forBroadcasts;
        }
    };

    void forgetIdentity(const Slot& slot);

    Engine& m_engine;
    std::deque<Slot> m_slots;
    std::vector<std::uint32_t> m_free;
    std::vector<std::uint32_t> m_retired;
    std::unordered_map<Identity, Registrations, IdentityHash> m_byIdentity;
};

} // namespace cuewire

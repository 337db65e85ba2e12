#pragma once

#include "cuewire/runtime/CodeListeners.h"

namespace cuewire {

/// Names a listener in code. Dropping it leaves the listener registered. It is safe to use after the listener, or the
/// world, has gone.
class Connection {
public:
    Connection() = default;
    Connection(Engine& engine, CodeListeners::Ticket ticket);

    bool isConnected() const;
    void disconnect() const;
    /// Switching off and on does not change its place in the order.
    void setEnabled(bool enabled) const;

private:
    CodeListeners* m_listeners = nullptr;
    /// A world belongs to one thread, so it need not be locked to be used.
    std::weak_ptr<Engine> m_engine;
    CodeListeners::Ticket m_ticket;
};

/// Disconnects when it goes.
class ScopedConnection : public Connection {
public:
    ScopedConnection() = default;
    ScopedConnection(Connection connection) : Connection(std::move(connection)) {}
    ScopedConnection(ScopedConnection&& other) noexcept : Connection(other.release()) {}
    ScopedConnection& operator=(ScopedConnection&& other) noexcept
    {
        Connection taken = other.release();
        disconnect();
        Connection::operator=(std::move(taken));
        return *this;
    }
    ~ScopedConnection() { disconnect(); }

    /// Leaves the listener registered.
    Connection release() { return std::exchange<Connection>(*this, {}); }
};

} // namespace cuewire

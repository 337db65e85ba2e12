#include "cuewire/runtime/Connection.h"

#include "cuewire/runtime/Engine.h"

namespace cuewire {

Connection::Connection(Engine& engine, CodeListeners::Ticket ticket)
    : m_listeners(&engine.codeListeners), m_engine(engine.weak_from_this()), m_ticket(ticket)
{
}

bool Connection::isConnected() const
{
    return !m_engine.expired() && m_listeners->find(m_ticket);
}

void Connection::disconnect() const
{
    if (!m_engine.expired())
        m_listeners->remove(m_ticket);
}

void Connection::setEnabled(bool enabled) const
{
    if (!m_engine.expired())
        m_listeners->setEnabled(m_ticket, enabled);
}

} // namespace cuewire

#include "cuewire/runtime/Connection.h"

#include "cuewire/runtime/Engine.h"

namespace cuewire {

bool Connection::isConnected() const
{
    const auto engine = m_engine.lock();
    return engine && engine->codeListeners.find(m_ticket);
}

void Connection::disconnect() const
{
    if (const auto engine = m_engine.lock())
        engine->codeListeners.remove(m_ticket);
}

void Connection::setEnabled(bool enabled) const
{
    if (const auto engine = m_engine.lock())
        engine->codeListeners.setEnabled(m_ticket, enabled);
}

} // namespace cuewire

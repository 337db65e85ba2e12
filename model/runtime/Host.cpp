#include "cuewire/runtime/Host.h"

#include "cuewire/runtime/Engine.h"
#include "cuewire/runtime/World.h"

namespace cuewire {

World& Host::world() const
{
    return m_component->instance->engine.world;
}

ObjectRef Host::object() const
{
    return m_component->object().ref();
}

const Id& Host::scene() const
{
    return m_component->instance->scene->id();
}

bool Host::isRunning() const
{
    return m_component->shouldRun();
}

bool Host::isEnabled() const
{
    return m_component->enabled;
}

bool Host::isTracing() const
{
    return m_component->instance->engine.recorder.isTracing();
}

void Host::log(std::string text) const
{
    Instance& instance = *m_component->instance;
    instance.engine.recorder.log({instance.serial, m_component->objectRow}, std::move(text));
}

void OutputPort::fire(const Value& payload) const
{
    if (m_component->enabled && !m_component->object().destroyed)
        m_component->instance->engine.dispatcher.signal(*m_component, m_row, payload);
}

void EventSlot::raiseValue(Value payload) const
{
    if (host && !event.empty())
        host.world().raise(event, std::move(payload), {.sender = host.object()});
}

} // namespace cuewire

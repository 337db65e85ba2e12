#include "cuewire/runtime/Registry.h"

#include "cuewire/runtime/DeclaredComponent.h"

namespace cuewire {

Registry::Registry()
{
    m_catalog.markBuiltIn();
    m_catalog.makeStandIn = [](const ComponentType& type) -> std::shared_ptr<const Binding> {
        return bindingForDeclared(type);
    };
}

const Binding& Registry::bindingOf(const ComponentType& type) const
{
    static const Binding stateless;
    const auto& binding = type.binding ? type.binding : m_catalog.types()[type.index].binding;
    return binding ? *binding : stateless;
}

void Registry::takeIn(const Assets& assets)
{
    if (!m_catalog.isFor(assets))
        m_catalog = m_catalog.with(assets);
}

} // namespace cuewire

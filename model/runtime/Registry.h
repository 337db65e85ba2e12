#pragma once

#include "cuewire/runtime/ComponentBuilder.h"
#include "cuewire/schema/Catalog.h"

namespace cuewire {

/// The component types of a game: their descriptions, and the C++ classes behind them. It must outlive the projects and
/// worlds that use it, and not change while they do.
class Registry {
public:
    Registry() : m_bindings(m_catalog.types().size()) {}

    /// Throws std::invalid_argument if the name is taken. A default-constructed T gives the properties' initial values.
    template <class T>
    ComponentBuilder<T> add(std::string name, std::string category = "Game", std::string help = {})
    {
        ComponentType& type = m_catalog.add(std::move(name), std::move(category), std::move(help));
        return {type, m_bindings.emplace_back()};
    }

    const Catalog& catalog() const { return m_catalog; }
    const Binding& bindingOf(const ComponentType& type) const { return m_bindings[type.index]; }

private:
    Catalog m_catalog;
    std::deque<Binding> m_bindings;
};

} // namespace cuewire

#pragma once

#include "cuewire/runtime/ComponentBuilder.h"
#include "cuewire/schema/Catalog.h"

namespace cuewire {

/// The component types of a game: their descriptions, and the C++ classes behind them. It must outlive the projects and
/// worlds that use it, and not change while they do.
class Registry {
public:
    Registry();

    /// Throws std::invalid_argument if the name is taken. A default-constructed T gives the properties' initial values.
    template <class T>
    ComponentBuilder<T> add(std::string name, std::string category = "Game", std::string help = {})
    {
        ComponentType& type = m_catalog.add(std::move(name), std::move(category), std::move(help));
        const auto binding = std::make_shared<Binding>();
        type.binding = binding;
        return {m_catalog, type, *binding};
    }
    /// The types so far are Cuewire's own, which a game does not describe to designers.
    void markBuiltIn() { m_catalog.markBuiltIn(); }
    void setScriptReader(Declared (*read)(const Asset&)) { m_catalog.readScript = read; }

    const Catalog& catalog() const { return m_catalog; }
    /// For any type of a project that uses this registry.
    const Binding& bindingOf(const ComponentType& type) const;
    /// Takes in a project's declared and scripted types, in place of any so far. A world does this to its own copy.
    void takeIn(const Assets& assets);

private:
    Catalog m_catalog;
};

} // namespace cuewire

#pragma once

#include "cuewire/schema/ComponentType.h"

#include <deque>
#include <map>

namespace cuewire {

/// The component types that a project can use. GameEventListener is always among them.
class Catalog {
public:
    Catalog();

    /// Gives the type `setEnabled`. Throws std::invalid_argument if the name is taken. The result stays where it is.
    ComponentType& add(std::string name, std::string category, std::string help);
    const ComponentType* find(std::string_view name) const;
    const std::deque<ComponentType>& types() const { return m_types; }

private:
    std::deque<ComponentType> m_types;
    std::map<std::string, std::uint32_t, std::less<>> m_byName;
};

// The methods of everything that is no component.
std::span<const MethodInfo> objectMethods();
std::span<const MethodInfo> listenerMethods();
std::span<const MethodInfo> delayedLinkMethods();
/// In the order of BusCommand.
std::span<const MethodInfo> busMethods();
/// For an event, a variable or a runtime set.
std::span<const MethodInfo> assetMethods(const Entry& asset);

} // namespace cuewire

#pragma once

#include "cuewire/core/ShorterFirst.h"
#include "cuewire/schema/Assets.h"
#include "cuewire/schema/Declarations.h"

#include <deque>
#include <map>

namespace cuewire {

/// The component types that a project can use. GameEventListener is always among them.
class Catalog {
public:
    Catalog();

    /// Gives the type `setEnabled`. Throws std::invalid_argument if the name is taken. The result stays where it is.
    ComponentType& add(std::string name, std::string category, std::string help);
    /// Lets old files find the type by that name.
    void addFormerName(ComponentType& type, std::string name);
    /// Says of all the types so far that they come with Cuewire.
    void markBuiltIn();
    /// By its name, or else by a former one.
    const ComponentType* find(std::string_view name) const;
    auto types() const
    {
        return m_types | std::views::transform([](const auto& type) -> const ComponentType& { return *type; });
    }

    /// The registered types, then those of a project's scripts and declarations, in place of any project's so far. A
    /// script that has gone wrong since then keeps the type that it had.
    Catalog with(const Assets& assets) const;
    /// Whether `with` would change nothing.
    bool isFor(const Assets& assets) const;
    /// What is wrong with what a script or a list of declarations declares.
    std::span<const Problem> problemsIn(std::string_view path) const;
    /// Keeps the project's own types alive. The registered ones live as long as any copy of their catalog.
    std::shared_ptr<const void> projectTypes() const { return m_project; }

    /// Gives a declared type what lets it play. A registry sets it.
    std::shared_ptr<const Binding> (*makeStandIn)(const ComponentType&) = nullptr;
    /// Without it, scripts declare nothing.
    Declared (*readScript)(const Asset&) = nullptr;

private:
    struct OfProject;

    /// Where another type has its name, tells how the two stand to each other.
    bool hasRoomFor(const ComponentType& type, const Asset& file, std::vector<Problem>& problems) const;
    std::shared_ptr<ComponentType> placed(const ComponentType& type, std::size_t index) const;
    void adopt(const std::shared_ptr<ComponentType>& type);

    /// Copies of a catalog share its types, which are told apart by address.
    std::vector<std::shared_ptr<ComponentType>> m_types;
    /// With the former names.
    std::map<std::string, std::uint32_t, ShorterFirst> m_byName;
    std::shared_ptr<const OfProject> m_project;
};

inline bool declaresTypes(const Asset& asset)
{
    return asset.kind() == Kind::Declarations || asset.kind() == Kind::Script;
}

// The methods of everything that is no component.
std::span<const MethodInfo> objectMethods();
std::span<const MethodInfo> listenerMethods();
std::span<const MethodInfo> delayedLinkMethods();
/// In the order of BusCommand.
std::span<const MethodInfo> busMethods();
/// For an event, a variable or a runtime set.
std::span<const MethodInfo> assetMethods(const Entry& asset);

} // namespace cuewire

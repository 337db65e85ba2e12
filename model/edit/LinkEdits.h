#pragma once

#include "cuewire/edit/Choices.h"
#include "cuewire/edit/Draft.h"

// Changes to many links at once, in any mix of files. Each leaves alone the links that it does not apply to.

namespace cuewire {

struct PlacedLink {
    WiringPtr wiring;
    std::uint32_t row = noRow;

    const LinkRow& link() const { return wiring->links[row]; }
    const Entry& entry() const { return *link().entry; }
    Address address() const { return wiring->addressOf({Kind::Link, row}); }
    LinkSite site() const { return siteOf(wiring, {Kind::Link, row}); }
};

/// Those of the addresses that are links.
std::vector<PlacedLink> linksAt(const Project& project, std::span<const Address> addresses);

/// The values that a method or an event takes.
struct Takes {
    std::vector<Parameter> parameters = {};
    /// Whose limits they must keep to.
    const PropertyInfo* sets = nullptr;
};
Takes takenBy(const MethodInfo& method, const ComponentType* owner);
Takes takenBy(const Asset& event);
/// Nothing while the link's method or event is unknown.
std::optional<Takes> takenBy(const PlacedLink& link);
/// Keeps the values that fit, converts those that can be, and gives the rest the payload or a default.
Data fittingArguments(const Project& project, const LinkSite& site, const Takes& takes, const Data& given);

void switchLinks(Draft& draft, std::span<const Address> links, bool on);
/// Links that share a listener with others move to one of their own, so that the others still hear what they did.
void setHeardEvent(Draft& draft, std::span<const Address> links, const Id& event);
void setRaisedEvent(Draft& draft, std::span<const Address> links, const Id& event);

/// The first, or noRow.
std::uint32_t objectNamed(const Wiring& wiring, std::string_view name);
/// The object itself, or its component, that has the method that the link calls. Nothing if neither has.
Node receiverOn(const Wiring& wiring, std::uint32_t object, const LinkRow& link);
/// In another file than the object's, a link goes to the object of the same name.
void setTargetObject(Draft& draft, std::span<const Address> links, const Address& object);
void setArgument(Draft& draft, std::span<const Address> links, std::size_t index, const Data& value);

} // namespace cuewire

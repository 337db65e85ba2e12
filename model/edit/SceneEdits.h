#pragma once

#include "cuewire/edit/Draft.h"

#include <unordered_set>

// Objects and components. A `parent` is an object, or the scene or prefab itself.

namespace cuewire {

/// Hands out names that no object of the file has.
class ObjectNames {
public:
    explicit ObjectNames(const Wiring& wiring);

    /// The name, or the first of "Name 2", "Name 3"… that is free.
    std::string take(std::string_view name);

private:
    std::unordered_set<std::string> m_taken;
    /// By the name without its number.
    std::map<std::string, int> m_lastNumbers;
};

Entry newComponent(IdMaker& ids, std::string_view type, Data properties = {});
/// Gives the object an id and a free name. In a prefab, the top means inside its top object.
Address addObject(Draft& draft, const Address& parent, std::string_view name, Entry object);
Address addComponent(Draft& draft, const Address& object, std::string_view type);
void setActive(Draft& draft, const Address& object, bool active);

/// Before a sibling there, or else last.
void reparent(Draft& draft, std::span<const Address> objects, const Address& parent, std::string_view before);
/// A component, listener or link, by one place among its like.
void shift(Draft& draft, const Address& address, bool up);
/// Entries of any kind, in any files. An object takes its descendants along.
void removeEntries(Draft& draft, std::span<const Address> addresses);

/// Empties the event properties of these components that name the event, which is all there is to a wire in code.
/// No event stands for any that is missing.
void stopHearingInCode(Draft& draft, std::span<const Address> components, std::string_view event);

/// The rows of those objects that are not inside another of them, in hierarchy order.
std::vector<std::uint32_t> topmostOf(const Wiring& wiring, std::span<const Address> objects);
/// An object and its descendants as the file has them, with instances unexpanded.
std::vector<const Entry*> writtenBranches(const Wiring& wiring, std::span<const std::uint32_t> tops);

} // namespace cuewire

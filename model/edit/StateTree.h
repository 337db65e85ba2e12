#pragma once

#include "cuewire/core/Address.h"
#include "cuewire/wiring/Chart.h"

#include <map>
#include <span>
#include <vector>

namespace cuewire {

/// How the states of a machine's own file nest. One whose parent is missing, or is inside it, stands at the top. It
/// holds for as long as the entry does.
class StateTree {
public:
    explicit StateTree(const Entry& machine);

    const Entry& machine() const { return m_machine; }
    /// Of any kind. Null if there is none.
    const Entry* entry(std::string_view id) const;
    const Entry* state(std::string_view id) const;
    /// The entry whose list it stands in: the machine, a state or a transition.
    const Entry& holderOf(std::string_view id) const;

    // An empty id stands for the top.

    std::string_view parentOf(std::string_view state) const;
    std::span<const Entry* const> childrenOf(std::string_view state) const;
    /// Also if it is that state itself.
    bool isWithin(std::string_view state, std::string_view outer) const;
    /// Those that it names, or else its first child that is no history state.
    std::vector<Id> initialOf(std::string_view state) const;
    /// The state and all inside it, parents first.
    std::vector<const Entry*> branchOf(std::string_view state) const;
    /// The states among the addresses that are not inside another of them.
    std::vector<const Entry*> topmostOf(std::span<const Address> addresses) const;

private:
    struct Place {
        const Entry* entry;
        const Entry* holder;
    };

    const Entry& m_machine;
    std::map<std::string_view, Place> m_places;
    std::map<std::string_view, std::string_view> m_parents;
    std::map<std::string_view, std::vector<const Entry*>> m_children;
};

StateKind kindOf(const Entry& state);
std::string_view nameOf(StateKind kind);
bool isHistoryState(const Entry& state);
/// Why nothing can be put inside it, or nothing.
std::string whyNoChildren(const Entry& state);

/// A transition's target and a state's initial are an id, or a list of them.
std::vector<Id> stateIdsIn(const Data& value);
Data asStateIds(std::span<const Id> ids);

} // namespace cuewire

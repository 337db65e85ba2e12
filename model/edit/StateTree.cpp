#include "cuewire/edit/StateTree.h"

#include <algorithm>
#include <set>

namespace cuewire {

StateTree::StateTree(const Entry& machine) : m_machine(machine)
{
    forEachEntry(machine, [this](const Entry& holder) {
        for (const Entry& child : holder.children) {
            if (child.kind != Kind::Stray && !child.id.empty())
                m_places.try_emplace(child.id, Place{&child, &holder});
        }
    });
    for (const Entry& each : machine.childrenIn(Key::States)) {
        if (state(each.id) != &each)
            continue;
        const Entry* parent = state(each.text(Key::Parent));
        const std::string_view parentId = parent && !isWithin(parent->id, each.id) ? parent->id : std::string_view();
        m_parents[each.id] = parentId;
        m_children[parentId].push_back(&each);
    }
}

const Entry* StateTree::entry(std::string_view id) const
{
    const auto found = m_places.find(id);
    return found == m_places.end() ? nullptr : found->second.entry;
}

const Entry* StateTree::state(std::string_view id) const
{
    const Entry* found = entry(id);
    return found && found->kind == Kind::State ? found : nullptr;
}

const Entry& StateTree::holderOf(std::string_view id) const
{
    const auto found = m_places.find(id);
    return found == m_places.end() ? m_machine : *found->second.holder;
}

std::string_view StateTree::parentOf(std::string_view state) const
{
    const auto found = m_parents.find(state);
    return found == m_parents.end() ? std::string_view() : found->second;
}

std::span<const Entry* const> StateTree::childrenOf(std::string_view state) const
{
    const auto found = m_children.find(state);
    return found == m_children.end() ? std::span<const Entry* const>() : found->second;
}

bool StateTree::isWithin(std::string_view state, std::string_view outer) const
{
    while (!state.empty() && state != outer)
        state = parentOf(state);
    return state == outer;
}

std::vector<Id> StateTree::initialOf(std::string_view state) const
{
    const Entry* outer = this->state(state);
    std::vector<Id> ids = stateIdsIn((outer ? *outer : m_machine).data(Key::Initial));
    for (const Entry* child : childrenOf(state)) {
        if (ids.empty() && !isHistoryState(*child))
            ids.push_back(child->id);
    }
    return ids;
}

std::vector<const Entry*> StateTree::branchOf(std::string_view state) const
{
    std::vector<const Entry*> branch;
    std::vector<const Entry*> pending{this->state(state)};
    while (!pending.empty()) {
        const Entry* next = pending.back();
        pending.pop_back();
        if (next)
            branch.push_back(next);
        const auto children = childrenOf(next ? std::string_view(next->id) : state);
        pending.insert(pending.end(), children.rbegin(), children.rend());
    }
    return branch;
}

std::vector<const Entry*> StateTree::topmostOf(std::span<const Address> addresses) const
{
    std::set<std::string_view> chosen;
    for (const Address& address : addresses) {
        if (address.asset == m_machine.id)
            chosen.insert(address.entry);
    }
    std::vector<const Entry*> tops;
    for (const Entry* each : branchOf({})) {
        if (chosen.contains(each->id) && (tops.empty() || !isWithin(each->id, tops.back()->id)))
            tops.push_back(each);
    }
    return tops;
}

StateKind kindOf(const Entry& state)
{
    const auto* found = std::ranges::find(stateKindNames, state.text(Key::StateKind));
    return static_cast<StateKind>(found == stateKindNames.end() ? 0 : found - stateKindNames.begin());
}

std::string_view nameOf(StateKind kind)
{
    return stateKindNames.at(static_cast<std::size_t>(kind));
}

bool isHistoryState(const Entry& state)
{
    return kindOf(state) == StateKind::History || kindOf(state) == StateKind::DeepHistory;
}

std::string whyNoChildren(const Entry& state)
{
    if (isHistoryState(state))
        return "A history state holds no states.";
    if (kindOf(state) == StateKind::Final)
        return "A final state holds no states.";
    return state.has(Key::Machine) ? "A state that runs a template holds no states of its own." : "";
}

std::vector<Id> stateIdsIn(const Data& value)
{
    std::vector<Id> ids;
    for (const Data& item : value.is<Data::List>() ? value.items() : std::span(&value, 1)) {
        if (!item.text().empty())
            ids.emplace_back(item.text());
    }
    return ids;
}

Data asStateIds(std::span<const Id> ids)
{
    if (ids.size() < 2)
        return ids.empty() ? Data() : Data(ids[0]);
    return Data::list({ids.begin(), ids.end()});
}

} // namespace cuewire

#include "cuewire/edit/StateEdits.h"
#include "cuewire/core/Text.h"
#include "cuewire/edit/MachineParts.h"
#include "cuewire/edit/StateTree.h"

#include <cmath>
#include <fmt/format.h>
#include <set>

namespace cuewire {
namespace {

Address addressIn(const Entry& machine, const Entry& entry)
{
    return {machine.id, &entry == &machine ? Id() : entry.id};
}

/// Takes ids out of a target or an initial. Gives false if that leaves none of those that it had.
template <class Goes>
bool dropStateIds(Draft& draft, const Address& address, Key key, const Goes& goes)
{
    auto ids = stateIdsIn(draft.valueOf(address, key));
    if (std::erase_if(ids, goes) == 0)
        return true;
    draft.set(address, key, asStateIds(ids));
    return !ids.empty();
}

} // namespace

AssetPtr machineAt(const Project& project, const Address& address)
{
    AssetPtr asset = project.assets().find(address.asset);
    return asset && asset->kind() == Kind::Machine && !asset->fault ? asset : nullptr;
}

Entry newMachine(IdMaker& ids)
{
    Entry machine = Entry::make(Kind::Machine, {});
    machine.children.push_back(
        Entry::makeIn(Key::States, ids.make("Idle"), {{Key::Name, "Idle"}, {Key::Position, asPosition({})}}));
    return machine;
}

std::optional<Vector2> positionOf(const Entry& state)
{
    constexpr double farthest = 1e6;
    const auto parts = state.data(Key::Position).items();
    if (parts.size() != 2 || !parts[0].number() || !parts[1].number())
        return std::nullopt;
    const auto part = [&](std::size_t i) { return std::clamp(parts[i].number().value_or(0), -farthest, farthest); };
    return Vector2{part(0), part(1)};
}

Data asPosition(Vector2 position)
{
    return Data::list({static_cast<int>(std::lround(position.x)), static_cast<int>(std::lround(position.y))});
}

std::string freeNameIn(const Entry& machine, Key list, std::string_view name)
{
    std::set<std::string_view> taken;
    for (const Entry& entry : machine.childrenIn(list))
        taken.insert(entry.text(Key::Name));
    std::string candidate(name);
    for (int number = 2; taken.contains(candidate); ++number)
        candidate = fmt::format("{} {}", name, number);
    return candidate;
}

void refuseIfMisplaced(Draft& draft, StateKind kind, const Address& parent)
{
    const Entry* outer = draft.project.entry(parent);
    if (outer && !whyNoChildren(*outer).empty())
        draft.refuse(whyNoChildren(*outer));
    if (parent.isAsset() && (kind == StateKind::History || kind == StateKind::DeepHistory))
        draft.refuse("A history state goes inside the state whose past it remembers.");
    if (outer && kindOf(*outer) == StateKind::Parallel && kind == StateKind::Final)
        draft.refuse("A final state goes inside one of a parallel state's regions, not beside them.");
}

Key transitionListOf(Draft& draft, const Address& source)
{
    const Entry* state = source.isAsset() ? nullptr : draft.project.entry(source);
    if (state && isHistoryState(*state))
        draft.refuse("A history state has no transitions: it leads straight back to where its parent was.");
    else if (state && kindOf(*state) == StateKind::Final)
        draft.refuse("A final state has no transitions. Give its parent one for when it has finished.");
    return source.isAsset() ? Key::GlobalTransitions : Key::Transitions;
}

Address addState(Draft& draft, const Address& parent, std::string_view name, Vector2 position, StateKind kind)
{
    refuseIfMisplaced(draft, kind, parent);
    const Entry state = Entry::makeIn(Key::States, draft.ids.make(name),
                                      {{Key::Name, name},
                                       {Key::Parent, parent.entry},
                                       {Key::StateKind, nameOf(kind)},
                                       {Key::Position, asPosition(position)}});
    Address address = draft.insert({parent.asset}, state);
    draft.show(address);
    return address;
}

void nestStates(Draft& draft, std::span<const Address> states, const Address& parent)
{
    const AssetPtr machine = machineAt(draft.project, parent);
    if (!machine)
        return;
    const StateTree tree(machine->root);
    for (const Entry* moved : tree.topmostOf(states)) {
        if (tree.parentOf(moved->id) == parent.entry)
            continue;
        refuseIfMisplaced(draft, kindOf(*moved), parent);
        if (tree.isWithin(parent.entry, moved->id))
            return draft.refuse("A state cannot go inside itself.");
        const auto hasMoved = [&](const Id& id) { return tree.isWithin(id, moved->id); };
        for (const Entry* other : tree.branchOf({})) {
            const std::string_view within = isHistoryState(*other) ? tree.parentOf(other->id) : other->id;
            if (!tree.isWithin(within, moved->id) && !tree.isWithin(parent.entry, within))
                dropStateIds(draft, parent.sibling(other->id), Key::Initial, hasMoved);
        }
        // Without an initial, a state starts in its first child, which a newcomer must not become by its place in the
        // file. And what started in the moved state goes on doing so, if that is still inside it.
        for (const std::string_view outer : {std::string_view(parent.entry), tree.parentOf(moved->id)}) {
            const Entry& entry = outer.empty() ? machine->root : *tree.state(outer);
            const auto initial = tree.initialOf(outer);
            if (entry.has(Key::Initial) || initial.empty() || kindOf(entry) == StateKind::Parallel)
                continue;
            if (outer == parent.entry || (initial[0] == moved->id && tree.isWithin(parent.entry, outer)))
                draft.set(parent.sibling(outer), Key::Initial, initial[0]);
        }
        draft.set(parent.sibling(moved->id), Key::Parent, parent.entry);
    }
}

void makeInitial(Draft& draft, const Address& state)
{
    if (const AssetPtr machine = machineAt(draft.project, state))
        draft.set(state.sibling(StateTree(machine->root).parentOf(state.entry)), Key::Initial, state.entry);
}

void setStateKind(Draft& draft, const Address& state, StateKind kind)
{
    const AssetPtr machine = machineAt(draft.project, state);
    const Entry* before = draft.project.entry(state);
    if (!machine || !before)
        return;
    const StateTree tree(machine->root);
    const Entry after = Entry::make(Kind::State, {}, {{Key::StateKind, nameOf(kind)}});
    const bool isBare = !whyNoChildren(after).empty();
    if (kind != StateKind::Plain && before->has(Key::Machine))
        draft.refuse("Only a plain state can run a template. Set its template to None first.");
    if (isBare && !tree.childrenOf(state.entry).empty())
        draft.refuse(whyNoChildren(after) + " Take them out first.");
    if (isBare && std::ranges::count(before->children, Key::Transitions, &Entry::list) > 0)
        draft.refuse("Such a state has no transitions. Delete this one's first.");
    refuseIfMisplaced(draft, kind, state.sibling(tree.parentOf(state.entry)));
    for (const Entry* child : tree.childrenOf(state.entry)) {
        if (kind == StateKind::Parallel && kindOf(*child) == StateKind::Final)
            draft.refuse("A final state cannot be a region of a parallel state. Put it inside one first.");
    }
    if (isHistoryState(after) && !before->children.empty())
        draft.refuse("A history state has no responses. Delete this one's first.");
    if (isHistoryState(after) != isHistoryState(*before) || kind == StateKind::Parallel)
        draft.set(state, Key::Initial, {});
    draft.set(state, Key::StateKind, nameOf(kind));
}

Address addTransition(Draft& draft, const Address& source, std::string_view target, const TriggerKeys& trigger)
{
    Entry transition = Entry::makeIn(transitionListOf(draft, source), {}, trigger);
    const AssetPtr event = draft.project.assets().find(transition.text(Key::Event));
    transition.id = draft.ids.make(event ? "on " + std::string(event->name()) : "transition");
    transition.set(Key::Target, target.empty() ? Data() : Data(target));
    Address address = draft.insert(source, std::move(transition));
    draft.show(address);
    return address;
}

void setTrigger(Draft& draft, const Address& transition, const TriggerKeys& trigger)
{
    const Entry wanted = Entry::make(Kind::Transition, {}, trigger);
    for (const Key key : {Key::Event, Key::After, Key::Finished})
        draft.set(transition, key, wanted.written(key));
    draft.show(transition);
}

void moveTransition(Draft& draft, const Address& transition, const Address& source)
{
    const Entry* entry = draft.project.entry(transition);
    const Entry* holder = draft.project.entry(source);
    if (!entry || !holder || std::ranges::count(holder->children, entry->id, &Entry::id) > 0)
        return;
    Entry moved = *entry;
    moved.list = transitionListOf(draft, source);
    draft.add(RemoveEntry{transition});
    draft.show(draft.insert(source, std::move(moved)));
}

void replaceTarget(Draft& draft, const Address& transition, std::string_view from, std::string_view to)
{
    auto targets = stateIdsIn(draft.valueOf(transition, Key::Target));
    auto place = std::ranges::find(targets, from);
    if (place != targets.end())
        place = targets.erase(place);
    if (!to.empty() && std::ranges::count(targets, to) == 0)
        targets.emplace(place, to);
    draft.set(transition, Key::Target, asStateIds(targets));
}

void removeFromMachine(Draft& draft, std::span<const Address> addresses)
{
    const AssetPtr machine = machineAt(draft.project, addresses[0]);
    const StateTree tree(machine->root);
    if (!draft.project.wiring(machine)->ambiguousIds.empty())
        return draft.refuse("Two things in this file have the same id. Mend that in Problems first.");
    std::set<Id, std::less<>> doomed;
    for (const Address& address : addresses) {
        if (isInherited(address))
            return draft.refuse("This is part of a template. Open the template to change it.");
        doomed.insert(address.entry);
    }
    for (const Entry* top : tree.topmostOf(addresses)) {
        for (const Entry* state : tree.branchOf(top->id))
            doomed.insert(state->id);
    }

    const auto goes = [&](const Id& id) { return doomed.contains(instanceOf({{}, id}).entry); };
    std::size_t orphans = 0;
    const std::function<void(const Entry&)> sweep = [&](const Entry& entry) {
        const Address address = addressIn(machine->root, entry);
        if (!address.isAsset() && doomed.contains(entry.id)) {
            forgetMachinePart(draft, *machine, entry);
            return draft.add(RemoveEntry{address});
        }
        if (entry.kind == Kind::Transition && !dropStateIds(draft, address, Key::Target, goes)) {
            ++orphans;
            return draft.add(RemoveEntry{address});
        }
        if (entry.kind == Kind::State || entry.kind == Kind::Machine)
            dropStateIds(draft, address, Key::Initial, goes);
        for (const Entry& child : entry.children) {
            if (!child.id.empty())
                sweep(child);
        }
    };
    sweep(machine->root);
    if (orphans > 0)
        draft.tell(fmt::format("Also deleted {} that led there.", counted(orphans, "transition")));

    const Entry* holder = &tree.holderOf(addresses[0].entry);
    while (holder != &machine->root && doomed.contains(holder->id))
        holder = &tree.holderOf(holder->id);
    draft.show(addressIn(machine->root, *holder));
}

} // namespace cuewire

#include "cuewire/edit/MachineFixes.h"

#include "cuewire/edit/MachineParts.h"
#include "cuewire/edit/SceneEdits.h"
#include "cuewire/edit/StateEdits.h"
#include "cuewire/edit/StateTree.h"
#include "cuewire/wiring/Words.h"

#include <fmt/format.h>

namespace cuewire {
namespace {

constexpr std::size_t mostMachineFixes = 3;

/// What it does depends on the place, so it suits no other problem.
Fix fixHere(std::string label, const std::function<void(Draft&)>& mend, bool deletes = false)
{
    return {.label = std::move(label),
            .apply = [mend](Draft& draft, std::span<const Problem>) { mend(draft); },
            .deletes = deletes};
}

void addBindingFixes(Fixes& fixes, const Project& project, const Diagnosis& found, const Entry& slot)
{
    const Wiring& scene = *found.wiring;
    const std::uint32_t object = scene.objectOf(found.node);
    const Address runner = found.address();
    const auto candidates = candidatesFor(scene, object, slot);
    for (const Node node : candidates | std::views::take(mostMachineFixes))
        fixes.push_back(fixHere(
            fmt::format("Bind {} to {}", objectName(slot), nodeText(scene, node)),
            [runner, slot, id = scene.entryOf(node).id](Draft& draft) { bindSlot(draft, runner, slot.id, id); }));
    const Address owner = scene.addressOf({Kind::Object, object});
    const std::string_view type = slot.text(Key::Type);
    if (project.catalog().find(type) && !isInherited(owner) && scene.componentOn(object, type) == noRow)
        fixes.push_back(fixHere(
            fmt::format("Add a {} for {}", spacedWords(type), objectName(slot)), [runner, owner, slot](Draft& draft) {
                bindSlot(draft, runner, slot.id, addComponent(draft, owner, slot.text(Key::Type)).entry);
            }));
}

Fixes runnerFixes(const Project& project, const Diagnosis& found, const Asset& machine)
{
    const MachineRow* row = found.wiring->machineAt(found.node.row);
    const auto bound = (row ? row->bindings : Rows()).of(found.wiring->bindings);
    Fixes fixes;
    for (const Entry& slot : machine.root.childrenIn(Key::Slots)) {
        if (std::ranges::count(bound, slot.id, &BindingRow::slot) == 0)
            addBindingFixes(fixes, project, found, slot);
    }
    return fixes;
}

Fixes templateFixes(const Diagnosis& found, const Asset& inner)
{
    const AssetPtr host = found.wiring->asset;
    Fixes fixes;
    for (const Entry& slot : inner.root.childrenIn(Key::Slots)) {
        const auto candidates = candidatesFor(host->root, slot);
        if (std::ranges::count(candidates, found.entry().data(Key::Bindings)[slot.id].text()) > 0)
            continue;
        for (const Id& id : candidates | std::views::take(mostMachineFixes))
            fixes.push_back(
                fixHere(fmt::format("Bind {} to {}", objectName(slot), nodeText(*found.wiring, found.wiring->find(id))),
                        [state = found.address(), slot, id](Draft& draft) { bindSlot(draft, state, slot.id, id); }));
        fixes.push_back(
            fixHere(fmt::format("Give {} a slot for {}", host->name(), objectName(slot)), [state = found.address(),
                                                                                           host, slot](Draft& draft) {
                bindSlot(draft, state, slot.id,
                         addMachinePart(draft, *host, Key::Slots, objectName(slot), slot.text(Key::Type)).entry);
            }));
    }
    return fixes;
}

/// For a target or an initial that names a state that is gone.
Fixes lostStateFixes(const Wiring& wiring, const Address& address, const Entry& entry)
{
    const StateTree tree(wiring.asset->root);
    const bool isTransition = entry.kind == Kind::Transition;
    const auto ids = stateIdsIn(entry.data(isTransition ? Key::Target : Key::Initial));
    const auto lost = std::ranges::find_if(ids, [&](const Id& id) { return wiring.find(id).kind != Kind::State; });
    if (lost == ids.end())
        return {};
    if (!isTransition)
        return {fixHere("Start in the first state", [address](Draft& draft) { draft.set(address, Key::Initial, {}); })};
    const auto states = tree.branchOf({});
    std::vector<std::string_view> stateIds;
    stateIds.reserve(states.size());
    for (const Entry* state : states)
        stateIds.emplace_back(state->id);
    Fixes fixes;
    for (const Id& id : nearestNames(*lost, stateIds, mostMachineFixes))
        fixes.push_back(fixHere("Lead to " + objectName(*tree.state(id)), [address, from = *lost, id](Draft& draft) {
            replaceTarget(draft, address, from, id);
        }));
    return fixes;
}

Fixes shadowFixes(const Address& address, const Entry& transition, const Entry& holder)
{
    // Without a condition, it would only shadow the other in turn.
    if (!transition.has(Key::If) || transition.has(Key::After))
        return {};
    auto siblings = holder.childrenIn(transition.list);
    return {
        fixHere("Ask it first", [address, first = siblings.front().id](Draft& draft) { draft.move(address, first); })};
}

} // namespace

Fixes machineFixes(const Project& project, const Problem& problem, const Diagnosis& found)
{
    const Address& address = problem.address;
    const bool mayBeOfSlots =
        problem.code == code::unboundSlot || problem.code == code::missingTarget || problem.code == code::typeMismatch;
    if (const AssetPtr run = found.node.kind == Kind::Component ? machineRunBy(project, found.entry()) : nullptr;
        run && mayBeOfSlots)
        return runnerFixes(project, found, *run);
    const AssetPtr machine = machineAt(project, address);
    const Entry* entry = machine && !isInherited(address) ? project.entry(address) : nullptr;
    if (!entry)
        return {};
    if (const AssetPtr inner = machineAt(project, {Id(entry->text(Key::Machine))}); inner && mayBeOfSlots)
        return templateFixes(found, *inner);
    if (problem.code == code::missingTarget && entry->kind != Kind::Link)
        return lostStateFixes(*found.wiring, address, *entry);
    if (problem.code == code::shadowedTransition)
        return shadowFixes(address, *entry, StateTree(machine->root).holderOf(entry->id));
    if (problem.code == code::eventlessLoop)
        return {fixHere("Let it wait a second", [address](Draft& draft) {
            setTrigger(draft, address, {{Key::After, 1}});
        })};
    if (problem.code == code::parentCycle && entry->has(Key::Machine))
        return {fixHere("Run no template here", [address](Draft& draft) { setTemplateOf(draft, address, {}); })};
    if (problem.code == code::unreachableState)
        return {fixHere(
            "Delete the state",
            [address](Draft& draft) {
                removeFromMachine(draft, {&address, 1});
            },
            true)};
    return {};
}

} // namespace cuewire

#include "cuewire/edit/MachineParts.h"
#include "cuewire/core/Text.h"
#include "cuewire/edit/Instances.h"
#include "cuewire/edit/SceneEdits.h"
#include "cuewire/edit/StateEdits.h"
#include "cuewire/edit/StateTree.h"
#include "cuewire/wiring/Words.h"

#include <fmt/format.h>

namespace cuewire {
namespace {

/// Takes a member out of the properties or bindings that this very file gives.
void dropMember(Draft& draft, const Address& owner, Key key, std::string_view name)
{
    if (!isInherited(owner)) {
        if (const Data map = draft.valueOf(owner, key); !map[name].isNull())
            draft.set(owner, key, map.with(name, {}));
        return;
    }
    const Address instance = instanceOf(owner);
    const std::string inner = owner.entry.substr(instance.entry.size() + 1);
    const Data overrides = draft.valueOf(instance, Key::Overrides);
    if (const Data& map = overrides[inner][infoOf(key).name]; !map[name].isNull())
        draft.set(instance, Key::Overrides,
                  overrides.with(inner, overrides[inner].with(infoOf(key).name, map.with(name, {}))));
}

/// 0 on the object itself, 1 inside it, 2 elsewhere.
int remotenessOf(const Wiring& scene, std::uint32_t object, Node node)
{
    const std::uint32_t owner = scene.objectOf(node);
    if (owner == object)
        return 0;
    return owner > object && owner < scene.objects[object].end ? 1 : 2;
}

Node obviousCandidate(const Wiring& scene, std::uint32_t object, const Entry& slot)
{
    auto candidates = candidatesFor(scene, object, slot);
    const auto hasOtherName = [&](Node node) {
        return lowerAscii(objectName(*scene.objects[scene.objectOf(node)].entry)) != lowerAscii(objectName(slot));
    };
    // Any object fits an object slot, so only its name can tell.
    if (slot.text(Key::Type) == objectSlotType || !std::ranges::all_of(candidates, hasOtherName))
        std::erase_if(candidates, hasOtherName);
    const bool standsOut = candidates.size() == 1 ||
                           (candidates.size() > 1 &&
                            remotenessOf(scene, object, candidates[0]) < remotenessOf(scene, object, candidates[1]));
    return standsOut ? candidates[0] : Node();
}

Data bindingsOn(const Wiring& scene, std::uint32_t object, const Entry& machine, const Data& before)
{
    Data bindings = Data::map({});
    for (const Entry& slot : machine.childrenIn(Key::Slots)) {
        if (!before[slot.id].isNull())
            bindings = bindings.with(slot.id, before[slot.id]);
        else if (const Node node = obviousCandidate(scene, object, slot))
            bindings = bindings.with(slot.id, scene.entryOf(node).id);
    }
    return bindings;
}

} // namespace

Address addMachinePart(Draft& draft, const Asset& machine, Key list, std::string_view name, std::string_view type)
{
    const Entry part = Entry::makeIn(list, draft.ids.make(name),
                                     {{Key::Name, freeNameIn(machine.root, list, name)}, {Key::Type, type}});
    for (const WiringPtr& scene :
         list == Key::Slots ? draft.project.mentioning(machine.id()) : std::vector<WiringPtr>()) {
        for (const ComponentRow& component : scene->components) {
            if (component.entry->origin != 0 || machineRunBy(draft.project, *component.entry).get() != &machine)
                continue;
            if (const Node node = obviousCandidate(*scene, component.object, part))
                bindSlot(draft, {scene->asset->id(), component.entry->id}, part.id, scene->entryOf(node).id);
        }
    }
    return draft.insert(machine.address(), part);
}

void renameMachinePart(Draft& draft, const Address& part, std::string_view name)
{
    const AssetPtr machine = machineAt(draft.project, part);
    const Entry* entry = machine ? StateTree(machine->root).entry(part.entry) : nullptr;
    if (!entry || name == objectName(*entry))
        return;
    if (name.empty())
        return draft.refuse("A name cannot be empty.");
    if (freeNameIn(machine->root, entry->list, name) != name)
        return draft.refuse(fmt::format("There is already one named {}.", inQuotes(name)));
    draft.set(part, Key::Name, name);
}

void retypeMachinePart(Draft& draft, const Address& part, std::string_view type)
{
    const AssetPtr machine = machineAt(draft.project, part);
    const Entry* entry = machine ? StateTree(machine->root).entry(part.entry) : nullptr;
    if (!entry || entry->text(Key::Type) == type)
        return;
    forgetMachinePart(draft, *machine, *entry);
    draft.set(part, Key::Initial, {});
    draft.set(part, Key::Type, type);
}

void forgetMachinePart(Draft& draft, const Asset& machine, const Entry& part)
{
    if (part.kind != Kind::Slot && part.kind != Kind::Local)
        return;
    const Key key = part.kind == Kind::Slot ? Key::Bindings : Key::Properties;
    for (const WiringPtr& user : draft.project.mentioning(machine.id())) {
        for (const ComponentRow& component : user->components) {
            if (machineRunBy(draft.project, *component.entry).get() == &machine)
                dropMember(draft, {user->asset->id(), component.entry->id}, key, part.id);
        }
        for (const Entry& state : user->asset->root.childrenIn(Key::States)) {
            if (state.text(Key::Machine) == machine.id())
                dropMember(draft, {user->asset->id(), state.id}, key, part.id);
        }
    }
}

AssetPtr machineRunBy(const Project& project, const Entry& component)
{
    return component.text(Key::Type) == machineComponentName
               ? machineAt(project, {Id(component.data(Key::Properties)["machine"].text())})
               : nullptr;
}

std::vector<Node> candidatesFor(const Wiring& scene, std::uint32_t object, const Entry& slot)
{
    const std::string_view type = slot.text(Key::Type);
    std::vector<Node> candidates;
    for (std::uint32_t row = 0; type == objectSlotType && row < scene.objects.size(); ++row)
        candidates.push_back({Kind::Object, row});
    for (std::uint32_t row = 0; row < scene.components.size(); ++row) {
        if (scene.components[row].entry->text(Key::Type) == type)
            candidates.push_back({Kind::Component, row});
    }
    std::ranges::stable_sort(candidates, {}, [&](Node node) { return remotenessOf(scene, object, node); });
    return candidates;
}

std::vector<Id> candidatesFor(const Entry& host, const Entry& slot)
{
    std::vector<Id> candidates;
    if (slot.text(Key::Type) == objectSlotType)
        candidates.emplace_back(selfId);
    for (const Entry& own : host.childrenIn(Key::Slots)) {
        if (own.text(Key::Type) == slot.text(Key::Type))
            candidates.push_back(own.id);
    }
    return candidates;
}

void bindSlot(Draft& draft, const Address& runner, std::string_view slot, std::string_view target)
{
    draft.set(runner, Key::Bindings, draft.valueOf(runner, Key::Bindings).with(slot, target));
}

Address addMachineTo(Draft& draft, const Address& object, const Asset& machine)
{
    const WiringPtr scene = draft.project.wiring(object.asset);
    const Node node = scene ? scene->find(object.entry) : Node();
    if (node.kind != Kind::Object) {
        draft.refuse("A state machine goes on an object.");
        return {};
    }
    Entry component = newComponent(draft.ids, machineComponentName, Data().with("machine", machine.id()));
    component.set(Key::Bindings, bindingsOn(*scene, node.row, machine.root, {}));
    Address address = draft.insert(object, std::move(component));
    draft.show(address);
    return address;
}

void setMachineOf(Draft& draft, const Address& component, std::string_view machineId)
{
    const WiringPtr scene = draft.project.wiring(component.asset);
    const Node node = scene ? scene->find(component.entry) : Node();
    if (node.kind != Kind::Component)
        return;
    const AssetPtr before = machineRunBy(draft.project, scene->entryOf(node));
    const AssetPtr machine = machineAt(draft.project, {Id(machineId)});
    Data properties =
        draft.valueOf(component, Key::Properties).with("machine", machineId.empty() ? Data() : Data(machineId));
    for (const Entry& part : before&& before != machine ? before->root.children : std::span<const Entry>()) {
        if (part.kind == Kind::Local)
            properties = properties.with(part.id, {});
    }
    draft.set(component, Key::Properties, std::move(properties));
    draft.set(component, Key::Bindings,
              machine
                  ? bindingsOn(*scene, scene->objectOf(node), machine->root, draft.valueOf(component, Key::Bindings))
                  : Data());
}

void setTemplateOf(Draft& draft, const Address& state, std::string_view machineId)
{
    const AssetPtr host = machineAt(draft.project, state);
    const AssetPtr inner = machineAt(draft.project, {Id(machineId)});
    if (!host)
        return;
    if (containsThrough(draft.project, Key::Machine, machineId, state.asset))
        draft.refuse("A state machine cannot run itself as a template.");
    if (inner && !StateTree(host->root).childrenOf(state.entry).empty())
        draft.refuse("A state that runs a template holds no states of its own. Take them out first.");
    if (const Entry* entry = draft.project.entry(state); inner && entry && kindOf(*entry) != StateKind::Plain)
        draft.refuse("Only a plain state can run a template.");
    const Data before = draft.valueOf(state, Key::Bindings);
    Data bindings = Data::map({});
    for (const Entry& slot : inner ? inner->root.children : std::span<const Entry>()) {
        const auto candidates = slot.kind == Kind::Slot ? candidatesFor(host->root, slot) : std::vector<Id>();
        if (!before[slot.id].isNull())
            bindings = bindings.with(slot.id, before[slot.id]);
        else if (candidates.size() == 1)
            bindings = bindings.with(slot.id, candidates[0]);
    }
    draft.set(state, Key::Machine, machineId);
    draft.set(state, Key::Bindings, std::move(bindings));
}

} // namespace cuewire

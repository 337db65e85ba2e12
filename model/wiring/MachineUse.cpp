#include "cuewire/wiring/MachineUse.h"

#include "cuewire/schema/Literals.h"
#include "cuewire/wiring/Words.h"

#include <fmt/format.h>

namespace cuewire {
namespace {

ComponentType typeRunning(const Asset& machine, ComponentType type)
{
    for (const Entry& local : machine.root.childrenIn(Key::Locals)) {
        type.properties.push_back({.name = local.id,
                                   .type = declaredTypeOf(local).value_or(Type::None),
                                   .initial = initialValueOf(local),
                                   .options = {std::string(local.text(Key::Note))},
                                   .label = objectName(local)});
    }
    for (const Entry& port : machine.root.childrenIn(Key::Ports))
        type.outputs.push_back(
            {port.id, declaredTypeOf(port).value_or(Type::Any), std::string(port.text(Key::Note)), objectName(port)});
    return type;
}

std::optional<Node> boundTo(Compilation& compilation, const Entry& slot, const Data& id)
{
    const Wiring& wiring = compilation.wiring;
    const std::string_view wanted = slot.text(Key::Type);
    const std::string wantedText = wanted == objectSlotType ? "an object" : "a " + spacedWords(wanted);
    if (id.text().empty())
        return compilation.report(code::unboundSlot, fmt::format("The slot {} is not bound. Choose {} for it.",
                                                                 inQuotes(objectName(slot)), wantedText));
    auto node = compilation.findEntry(id.text());
    if (!node || (wanted == objectSlotType && node->kind == Kind::Object))
        return node;
    if (node->kind == Kind::Object && wiring.componentOn(node->row, wanted) != noRow)
        return Node{Kind::Component, wiring.componentOn(node->row, wanted)};
    if (const ComponentType* type = node->kind == Kind::Component ? wiring.components[node->row].type : nullptr;
        type && type->name == wanted)
        return node;
    return compilation.report(code::typeMismatch,
                              fmt::format("The slot {} needs {}, but is bound to {}. Choose another.",
                                          inQuotes(objectName(slot)), wantedText, nodeText(wiring, *node)));
}

} // namespace

std::optional<Type> declaredTypeOf(const Entry& entry)
{
    const std::string_view name = entry.text(Key::Type);
    return name.empty() && entry.kind == Kind::Port ? Type::None : typeNamed(name);
}

Value initialValueOf(const Entry& local)
{
    const Type type = declaredTypeOf(local).value_or(Type::None);
    return toValue(local.data(Key::Initial), type).value_or(Value::zero(type));
}

bool isMachineNamed(const Wiring& wiring, const MachineRow& machine, std::string_view name)
{
    const Asset& asset = *wiring.assets[machine.machine].asset;
    return name.empty() || name == asset.name() || name == asset.id() ||
           name == wiring.components[machine.component].entry->data(Key::Properties)["name"].text();
}

void addMachine(Compilation& compilation, std::uint32_t component)
{
    Wiring& wiring = compilation.wiring;
    ComponentRow& row = wiring.components[component];
    const std::string_view id = row.entry->data(Key::Properties)["machine"].text();
    const std::uint32_t mentioned = id.empty() ? noRow : compilation.mention(id);
    const AssetPtr asset = id.empty() ? nullptr : wiring.assets[mentioned].asset;
    if (!asset || asset->kind() != Kind::Machine)
        return;
    const ComponentType*& type = compilation.machineTypes[mentioned];
    if (!type)
        type = &wiring.ownTypes.emplace_back(typeRunning(*asset, *row.type));
    row.type = type;
    wiring.machines.push_back({component, mentioned});
}

void bindSlots(Compilation& compilation, MachineRow& machine)
{
    Wiring& wiring = compilation.wiring;
    compilation.node = {Kind::Component, machine.component};
    const Data& bindings = compilation.read(Key::Bindings);
    std::vector<std::string_view> slots;
    machine.bindings = rowsAddedBy(wiring.bindings, [&] {
        for (const Entry& slot : wiring.assets[machine.machine].asset->root.childrenIn(Key::Slots)) {
            slots.push_back(slot.id);
            if (const auto bound = boundTo(compilation, slot, bindings[slot.id]))
                wiring.bindings.push_back({slot.id, *bound});
        }
    });
    for (const auto& binding : bindings.members()) {
        if (std::ranges::count(slots, binding.key) == 0)
            compilation.reportUnknownKey(binding.key, slots, compilation.entry().find(Key::Bindings));
    }
}

bool checkHasMachine(Compilation& compilation, std::uint32_t object, std::string_view name)
{
    const Wiring& wiring = compilation.wiring;
    const auto isIt = [&](std::uint32_t component) {
        const MachineRow* machine = wiring.machineAt(component);
        return machine && isMachineNamed(wiring, *machine, name);
    };
    if (std::ranges::any_of(wiring.objects[object].components.indices(), isIt))
        return true;
    compilation.report(code::missingTarget, fmt::format("{} runs no state machine{}. Choose another address.",
                                                        objectName(*wiring.objects[object].entry),
                                                        name.empty() ? "" : " named " + inQuotes(name)));
    return false;
}

} // namespace cuewire

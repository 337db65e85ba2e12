#include "cuewire/project/Usages.h"

namespace cuewire {
namespace {

bool isAimedAt(const Wiring& wiring, const Aim& aim, Node target)
{
    Node aimed;
    switch (aim.at) {
    case Aim::At::Object: aimed = {Kind::Object, aim.row}; break;
    case Aim::At::Component: aimed = {Kind::Component, aim.row}; break;
    case Aim::At::Listener: aimed = {Kind::Listener, aim.row}; break;
    default: return false;
    }
    return aimed == target || (target.kind == Kind::Object && wiring.objectOf(aimed) == target.row);
}

bool couldReach(const ComponentType& type, const Wiring& wiring, Node target)
{
    if (target.kind == Kind::Component)
        return wiring.components[target.row].type == &type;
    return target.kind == Kind::Object && wiring.componentOn(target.row, type.name) != noRow;
}

/// The links of the machines in a scene that reach the target through a slot, or as their own object.
void addMachineCallers(std::vector<Usage>& callers, const Project& project, const Wiring& scene, Node target)
{
    const auto isTarget = [&](Node node) {
        return node == target || (target.kind == Kind::Object && scene.objectOf(node) == target.row);
    };
    std::set<std::pair<const Wiring*, std::uint32_t>> seen;
    for (const MachineRow& run : scene.machines) {
        std::set<std::string_view> reaching;
        if (target == Node{Kind::Object, scene.components[run.component].object})
            reaching.insert(selfId);
        for (const BindingRow& binding : run.bindings.of(scene.bindings)) {
            if (isTarget(binding.bound))
                reaching.insert(binding.slot);
        }
        const WiringPtr machine = reaching.empty() ? nullptr : project.wiring(scene.assets[run.machine].asset);
        for (std::uint32_t row = 0; machine && row < machine->links.size(); ++row) {
            if (reaching.contains(machine->links[row].entry->text(Key::Target)) &&
                seen.emplace(machine.get(), row).second)
                callers.push_back({machine, {Kind::Link, row}, Use::Role::Changes});
        }
    }
}

/// A machine asks a state before the one that it is inside, and its global transitions last.
void orderTransitions(std::span<Usage> listeners)
{
    const auto placeOf = [](const Usage& usage) {
        const TransitionRow& transition = usage.wiring->chart.transitions[usage.node.row];
        return std::tuple(usage.wiring->chart.states[transition.source].end, noRow - transition.source,
                          !transition.global, usage.node.row);
    };
    for (auto first = listeners.begin(); first != listeners.end();) {
        const auto end =
            std::find_if(first, listeners.end(), [&](const Usage& each) { return each.wiring != first->wiring; });
        if (first->wiring->isMachine())
            std::ranges::sort(first, end, {}, placeOf);
        first = end;
    }
}

} // namespace

std::vector<Usage> usagesOf(const Project& project, std::string_view assetId)
{
    auto wirings = project.mentioning(assetId);
    const std::string_view startScene = project.assets().settings().text(Key::StartScene);
    std::ranges::stable_partition(wirings, [&](const WiringPtr& wiring) { return wiring->asset->id() == startScene; });

    std::vector<Usage> usages;
    for (const WiringPtr& wiring : wirings) {
        const auto row = static_cast<std::uint32_t>(wiring->mention(assetId) - wiring->assets.data());
        for (const Use& use : wiring->uses) {
            const bool repeated = !usages.empty() && usages.back().wiring == wiring && usages.back().node == use.node &&
                                  usages.back().role == use.role;
            if (use.asset == row && !repeated)
                usages.push_back({wiring, use.node, use.role,
                                  wiring->assets[row].asset && declaresTypes(*wiring->assets[row].asset)});
        }
    }
    std::ranges::stable_sort(usages, {}, &Usage::role);
    const auto listeners = std::ranges::equal_range(usages, Use::Role::Hears, {}, &Usage::role);
    if (const AssetPtr event = project.assets().find(assetId); event && event->root.text(Key::Order) == "newestFirst")
        std::ranges::reverse(listeners);
    orderTransitions(listeners);
    std::ranges::stable_sort(listeners, std::greater(),
                             [](const Usage& usage) { return usage.wiring->listeners[usage.node.row].priority; });
    return usages;
}

std::vector<Usage> callersOf(const Project& project, const Address& target)
{
    std::vector<Usage> callers;
    const WiringPtr home = project.wiring(target.asset);
    const Node node = home ? home->find(target.entry) : Node();
    if (!node)
        return callers;
    for (std::uint32_t row = 0; row < home->links.size(); ++row) {
        if (isAimedAt(*home, home->links[row].aim, node))
            callers.push_back({home, {Kind::Link, row}, Use::Role::Changes});
    }
    addMachineCallers(callers, project, *home, node);
    for (const WiringPtr& wiring : project.withRoamingLinks()) {
        for (const std::uint32_t row : wiring->roamingLinks) {
            if (couldReach(*wiring->links[row].aim.type, *home, node))
                callers.push_back({wiring, {Kind::Link, row}, Use::Role::Changes});
        }
    }
    return callers;
}

} // namespace cuewire

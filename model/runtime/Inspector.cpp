#include "cuewire/runtime/Inspector.h"

#include "cuewire/runtime/Engine.h"
#include "cuewire/runtime/Evaluation.h"

namespace cuewire {
namespace {

using Reason = Hush::Reason;

Hush hushOf(const ComponentState& component, bool whileInactive)
{
    const ObjectState& own = component.object();
    if (own.destroyed)
        return {Reason::Destroyed};
    if (!component.enabled)
        return {Reason::ComponentOff};
    for (const ObjectState* object = whileInactive || own.active ? nullptr : &own; object; object = object->parent()) {
        if (!object->activeSelf)
            return {Reason::Inactive, object->ref(), object != &own};
    }
    return {};
}

Hush hushOf(const Listener& listener)
{
    const ListenerRow& row = listener.instance->wiring->listeners[listener.row];
    const Hush outer = hushOf(listener.instance->components[row.component], row.whileInactive);
    if (outer.reason == Reason::Destroyed)
        return outer;
    if (listener.spent)
        return {Reason::Spent};
    return listener.enabled ? outer : Hush{Reason::ListenerOff};
}

bool isTargetDestroyed(const Instance& instance, const Aim& aim)
{
    if (aim.at == Aim::At::Component)
        return instance.components[aim.row].object().destroyed;
    if (aim.at == Aim::At::Listener)
        return instance.objects[instance.wiring->listeners[aim.row].object].destroyed;
    return aim.at == Aim::At::Object && instance.objects[aim.row].destroyed;
}

LinkState stateIn(const Instance& instance, const LinkRow& link)
{
    LinkState state{
        .present = true, .targetDestroyed = isTargetDestroyed(instance, link.aim), .cameAt = instance.cameAt};
    if (link.listener == noRow) {
        state.now = hushOf(instance.components[instance.wiring->outputs[link.output].component], false);
        return state;
    }
    state.now = hushOf(instance.listeners[link.listener]);
    if (link.listener < instance.hushes.size()) {
        const Hush& kept = instance.hushes[link.listener];
        if (kept.until != 0)
            state.before = kept;
        else if (kept.reason == state.now.reason)
            state.now = kept;
    }
    return state;
}

/// Of all instances of the machine, one that is running if there is one.
void addMachinesState(LinkState& best, const Channel*& heard, const Instance& instance, const Address& link)
{
    for (const Machine& machine : instance.machines) {
        const Wiring& wiring = machine.wiring();
        const Node node = wiring.asset->id() == link.asset ? wiring.find(link.entry) : Node();
        if (node.kind != Kind::Link || (best.present && best.now.reason == Reason::None))
            continue;
        best = {.present = true, .now = hushOf(*machine.component, false), .cameAt = instance.cameAt};
        const std::uint32_t event = wiring.listeners[wiring.links[node.row].listener].event;
        heard = event == noRow ? nullptr : machine.program->channels[event];
    }
}

void addWaiting(LinkState& state, const Channel& channel, const Queue& queue)
{
    state.queued = queue.countOf(channel) + channel.waiting.size();
    state.beingDelivered = channel.open;
    if (const Bus* bus = channel.bus) {
        state.busMuted = bus->muted;
        state.held = static_cast<std::size_t>(std::ranges::count(bus->held, &channel, &PendingRaise::channel));
    }
}

InstanceState valuesIn(const Instance& instance)
{
    InstanceState state{instance.wiring, {}, std::vector(instance.components.size(), noRow)};
    for (const ComponentState& component : instance.components) {
        if ((!component.data && !component.machine) || component.object().destroyed)
            continue;
        state.firstProperty[component.row] = nextRow(state.properties);
        for (std::size_t i = 0; i < instance.wiring->components[component.row].type->properties.size(); ++i)
            state.properties.push_back(propertyOf(component, i).value_or(Value()));
    }
    return state;
}

} // namespace

void noteHush(const Listener& listener)
{
    Instance& instance = *listener.instance;
    Hush now = hushOf(listener);
    if (now.reason == Reason::None && instance.hushes.empty())
        return;
    instance.hushes.resize(instance.listeners.size());
    Hush& kept = instance.hushes[listener.row];
    const bool lasts = kept.reason != Reason::None && kept.until == 0;
    if (now.reason == Reason::None) {
        kept.until = lasts ? instance.engine.recorder.nextSeq() : kept.until;
    } else if (!lasts || kept.reason != now.reason || kept.object != now.object) {
        now.sinceFrame = instance.engine.recorder.frame;
        kept = now;
    }
}

LinkState Inspector::stateOf(const Address& link) const
{
    LinkState best;
    const Channel* heard = nullptr;
    for (const auto& instance : m_engine.population.instances()) {
        addMachinesState(best, heard, *instance, link);
        const Node node = instance->wiring->asset->id() == link.asset ? instance->wiring->find(link.entry) : Node();
        if (node.kind != Kind::Link)
            continue;
        const LinkRow& row = instance->wiring->links[node.row];
        const LinkState state = stateIn(*instance, row);
        if (!best.present || best.now.reason == Reason::Destroyed || state.now.reason == Reason::None)
            best = state;
        heard = row.listener == noRow ? nullptr : instance->listeners[row.listener].channel;
        if (best.now.reason == Reason::None)
            break;
    }
    if (heard)
        addWaiting(best, *heard, m_engine.queue);
    const AssetPtr asset = m_engine.assets.find(link.asset);
    best.sceneLoaded = asset && !m_engine.population.isUnloaded(*asset);
    return best;
}

std::vector<VariableState> Inspector::variables() const
{
    std::vector<VariableState> all;
    for (const auto& [id, channel] : m_engine.channels.byId()) {
        if (channel->info.kind == Kind::Variable)
            all.push_back({id, channel->value});
    }
    return all;
}

std::vector<InstanceState> Inspector::instances() const
{
    std::vector<InstanceState> all;
    std::set<const Wiring*> seen;
    for (const auto& instance : m_engine.population.instances()) {
        if (instance->livingObjects > 0 && seen.insert(instance->wiring.get()).second)
            all.push_back(valuesIn(*instance));
    }
    return all;
}

std::vector<MachineState> Inspector::machinesOn(ObjectRef object) const
{
    std::vector<MachineState> all;
    if (const ObjectState* state = m_engine.population.object(object)) {
        Machines::forEachOn(*state, [&](const Machine& machine) {
            const auto values = std::span(machine.locals).first(machine.chart().locals.size());
            all.push_back({machine.serial,
                           state->instance->wiring->components[machine.component->row].entry->id,
                           machine.program->wiring,
                           machine.running,
                           *machine.at->states,
                           machine.lastTransition,
                           {values.begin(), values.end()}});
        });
    }
    return all;
}

std::vector<EventTime> Inspector::times() const
{
    std::vector<EventTime> all;
    for (const auto& [id, channel] : m_engine.channels.byId()) {
        if (channel->seconds > 0)
            all.push_back({id, channel->seconds + (channel->removals ? channel->removals->seconds : 0)});
    }
    return all;
}

std::vector<CodeListenerState> Inspector::codeListeners() const
{
    return m_engine.codeListeners.states();
}

Census Inspector::census() const
{
    const Recorder& recorder = m_engine.recorder;
    Census census{recorder.frame, recorder.nextSeq(), recorder.channels(), {}, m_engine.population.lastSerial()};
    for (const auto& instance : m_engine.population.instances()) {
        census.instances.emplace(instance->serial, instance->wiring);
        for (const Machine& machine : instance->machines)
            census.instances.emplace(machine.serial, machine.program->wiring);
    }
    return census;
}

const std::map<ObjectRef, ObjectRef>& Inspector::movedObjects() const
{
    return m_engine.population.moved();
}

const Catalog& Inspector::catalog() const
{
    return m_engine.registry.catalog();
}

} // namespace cuewire

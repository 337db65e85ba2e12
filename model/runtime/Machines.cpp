#include "cuewire/runtime/Machines.h"

#include "cuewire/runtime/Engine.h"

namespace cuewire {
namespace {

void bindMachine(Machine& machine, const MachineRow& row)
{
    Instance& instance = *machine.component->instance;
    const Wiring& own = machine.wiring();
    machine.objects.resize(own.objects.size());
    machine.components.resize(own.chart.firstLocal);
    machine.objects[0] = &machine.component->object();
    for (const auto& [slot, bound] : row.bindings.of(instance.wiring->bindings)) {
        const Node node = own.isAmbiguous(slot) ? Node() : own.find(slot);
        if (node.kind == Kind::Object && bound.kind == Kind::Object)
            machine.objects[node.row] = &instance.objects[bound.row];
        else if (node.kind == Kind::Component && bound.kind == Kind::Component)
            machine.components[node.row] = &instance.components[bound.row];
    }
}

void giveValues(Machine& machine)
{
    const Instance& instance = *machine.component->instance;
    const Chart& chart = machine.chart();
    machine.locals.reserve(2 * chart.locals.size());
    for (int twice = 0; twice < 2; ++twice)
        machine.locals.insert(machine.locals.end(), chart.locals.begin(), chart.locals.end());
    const Wiring& scene = *instance.wiring;
    for (const SettingRow& setting : scene.components[machine.component->row].settings.of(scene.settings))
        machine.setProperty(setting.property, instance.localized(setting.value));
    machine.timers.resize(chart.timers.size());
    machine.memories.resize(chart.memories);
}

void giveEars(Machine& machine)
{
    const auto& events = machine.chart().events;
    machine.ears.resize(events.size() + 1);
    for (std::size_t i = 0; i < machine.ears.size(); ++i) {
        Ear& ear = machine.ears[i];
        ear.machine = &machine;
        ear.isEar = true;
        ear.instance = machine.component->instance;
        ear.row = i < events.size() ? events[i].cue : noRow;
        ear.channel = i < events.size() ? machine.program->channels[events[i].asset] : nullptr;
    }
}

} // namespace

std::shared_ptr<MachineProgram> Machines::programOf(const AssetPtr& asset)
{
    std::shared_ptr<MachineProgram>& program = m_programs[asset.get()];
    if (!program) {
        const WiringPtr wiring = m_engine.population.wiringOf(asset);
        program = std::make_shared<MachineProgram>(wiring, m_engine.channels.allFor(*wiring), m_engine.registry);
    }
    return program;
}

void Machines::setUp(Instance& instance, std::uint32_t& lastSerial)
{
    const Wiring& scene = *instance.wiring;
    instance.machines.resize(scene.machines.size());
    const auto updatedBefore = static_cast<std::ptrdiff_t>(instance.updated.size());
    for (std::size_t i = 0; i < scene.machines.size(); ++i) {
        Machine& machine = instance.machines[i];
        machine.program = programOf(scene.assets[scene.machines[i].machine].asset);
        machine.at = &machine.program->configurationOf({});
        machine.component = &instance.components[scene.machines[i].component];
        machine.component->machine = &machine;
        machine.serial = ++lastSerial;
        machine.identity = ++m_identities;
        m_engine.recorder.announce(machine.program->wiring);
        bindMachine(machine, scene.machines[i]);
        giveValues(machine);
        giveEars(machine);
        if (!machine.timers.empty() ||
            std::ranges::count(machine.chart().transitions, eventlessCue, &TransitionRow::cue) > 0)
            instance.updated.push_back(machine.component);
    }
    std::inplace_merge(instance.updated.begin(), instance.updated.begin() + updatedBefore, instance.updated.end());
}

void Machines::refresh(std::span<ComponentState> components)
{
    if (components.empty() || components.front().instance->machines.empty())
        return;
    for (const ComponentState& component : components) {
        if (!component.machine)
            continue;
        const bool live = component.instance->created && component.shouldRun();
        for (Ear& ear : component.machine->ears) {
            if (component.object().destroyed)
                m_engine.listeners.remove(ear);
            m_engine.listeners.setLive(ear, live && !ear.removed);
        }
        if (!live)
            component.machine->stop();
    }
}

std::optional<Scope> Machines::scopeOf(std::uint32_t serial) const
{
    const std::size_t after = m_engine.population.placeOf(serial + 1);
    if (after == 0)
        return std::nullopt;
    Instance& instance = *m_engine.population.instances()[after - 1];
    if (serial == instance.serial)
        return instance;
    const std::uint32_t place = serial - instance.serial - 1;
    return place < instance.machines.size() ? std::optional<Scope>(instance.machines[place]) : std::nullopt;
}

std::optional<Scope> Machines::scopeOf(const Envelope& envelope) const
{
    if (envelope.audience == Audience::Components)
        return scopeOf(envelope.addressee.instance);
    const bool isOwn = envelope.audience == Audience::OwnMachine || envelope.audience == Audience::Host;
    Machine* found = nullptr;
    if (const ObjectState* owner = isOwn ? m_engine.population.object(envelope.addressee) : nullptr) {
        forEachOn(*owner, [&](Machine& machine) {
            if (machine.identity == envelope.count && envelope.scope < machine.chart().states.size())
                found = &machine;
        });
    }
    return found ? std::optional<Scope>(*found) : std::nullopt;
}

void Machines::announceStates() const
{
    for (const auto& instance : m_engine.population.instances()) {
        for (const Machine& machine : instance->machines | std::views::filter(&Machine::running))
            machine.announceStates();
    }
}

void Machines::tidy()
{
    if (std::ranges::none_of(std::views::values(m_programs), &MachineProgram::isCrowded))
        return;
    std::set<const Configuration*> used;
    for (const auto& instance : m_engine.population.instances()) {
        for (const Machine& machine : instance->machines) {
            used.insert(machine.at);
            used.insert(machine.memories.begin(), machine.memories.end());
        }
    }
    for (const auto& program : std::views::values(m_programs)) {
        if (program->isCrowded())
            program->keepOnly(used);
    }
}

} // namespace cuewire

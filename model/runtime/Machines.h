#pragma once

#include "cuewire/runtime/Scope.h"

namespace cuewire {

/// Sets up the machines of a run's instances, finds them, and keeps what they share.
class Machines {
public:
    explicit Machines(Engine& engine) : m_engine(engine) {}

    /// Gives the instance its machines, which take the serials after `lastSerial`.
    void setUp(Instance& instance, std::uint32_t& lastSerial);
    /// Brings the components' machines in line with their being enabled and active.
    void refresh(std::span<ComponentState> components);

    /// Of an instance or a machine, by its serial. Nothing once that has been swept away.
    std::optional<Scope> scopeOf(std::uint32_t serial) const;
    /// What the rows in an envelope to components, to a machine itself or to its host are of. Nothing for any other.
    std::optional<Scope> scopeOf(const Envelope& envelope) const;
    template <class Visit>
    static void forEachOn(const ObjectState& object, const Visit& visit)
    {
        if (object.instance->machines.empty())
            return;
        for (const ComponentState& component : object.info().components.of(object.instance->components)) {
            if (component.machine)
                visit(*component.machine);
        }
    }

    /// For a trace that begins in mid-run.
    void announceStates() const;
    /// Between steps.
    void tidy();
    /// For a rewiring, after which the assets' channels may be others.
    void forgetPrograms() { m_programs.clear(); }

    /// Reused by each choice of transitions.
    std::vector<Candidate> selected;

private:
    std::shared_ptr<MachineProgram> programOf(const AssetPtr& asset);

    Engine& m_engine;
    std::map<const Asset*, std::shared_ptr<MachineProgram>> m_programs;
    std::uint32_t m_identities = 0;
};

} // namespace cuewire

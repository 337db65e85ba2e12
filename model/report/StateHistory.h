#pragma once

#include "cuewire/report/Legend.h"

#include <map>

namespace cuewire {

/// What one machine on one object has done. It carries on through a rewiring.
struct MachinePast {
    struct Stay {
        static constexpr Seq stillThere = UINT64_MAX;

        Id state;
        Seq entered = 0;
        std::uint32_t from = 0;
        Seq left = stillThere;
        std::uint32_t until = UINT32_MAX;
    };
    struct Taken {
        Id transition;
        Seq seq = 0;
        std::uint32_t frame = 0;
    };

    /// As last wired.
    WiringPtr wiring;
    std::uint32_t instance = 0;
    Address component;
    Address object;
    /// "Boss · Brain".
    std::string name;
    bool isGone = false;
    /// In the order entered.
    std::vector<Stay> stays = {};
    std::vector<Taken> taken = {};
    /// The last time that it had no use for something addressed to it.
    Seq lastIgnored = 0;

    /// At the end of that frame, outermost first.
    std::vector<Id> statesAt(std::uint32_t frame) const;
    std::vector<Id> statesBefore(Seq seq) const;
    /// Null if none had been by the end of that frame.
    const Taken* lastTakenBy(std::uint32_t frame) const;
    /// The names of the innermost of these states: "Run", "Aim and Crouch".
    std::string namesOf(const std::vector<Id>& states) const;
    /// What stands before the ids of a machine's entries here: nothing for its own machine, and "STATE/" for each
    /// state that runs it as a template.
    std::vector<Id> prefixesOf(std::string_view machine) const;
};

/// The states that each machine of a run has been in, from its trace. The oldest go once there are too many.
class StateHistory {
public:
    /// The legend must have learnt the batch.
    void add(const TraceBatch& batch, const Legend& legend);

    /// By a number that never changes, in the order that they started.
    const std::map<std::uint32_t, MachinePast>& machines() const { return m_machines; }

private:
    MachinePast* pastFor(const Record& record, const Legend& legend);
    void trim(MachinePast& past) const;

    std::map<std::uint32_t, MachinePast> m_machines;
    std::unordered_map<std::uint32_t, std::uint32_t> m_byInstance;
    /// Those whose instance has gone, which another may take over.
    std::multimap<Address, std::uint32_t> m_vacant;
    std::uint32_t m_frame = 0;
};

} // namespace cuewire

#pragma once

#include "cuewire/project/Scenario.h"
#include "cuewire/report/History.h"
#include "cuewire/report/StateHistory.h"
#include "cuewire/report/Tally.h"
#include "cuewire/report/TraceLog.h"
#include "cuewire/runtime/World.h"

#include <atomic>

namespace cuewire {

/// What scenarios run against. It needs its project no longer, so it can go to another thread.
struct TestBed {
    Assets assets;
    const Registry& registry;
    /// Every file that has links.
    std::vector<WiringPtr> wirings;
    /// Setting it, from any thread, cuts a run short.
    const std::atomic<bool>* cancelled = nullptr;
};

TestBed testBedFor(const Project& project, const Registry& registry);

/// When a link was invoked, a transition taken or a state entered.
struct Calls {
    std::uint64_t count = 0;
    /// All of them if the scenario names the link, and otherwise the first few.
    std::vector<Seq> seqs;
    /// The values passed, as lists of literals: for the first few, or as many as the scenario expects.
    std::vector<Data> arguments;
    bool isNamed = false;
    std::size_t argumentsWanted = 0;
};

/// One world that is given a scenario's inputs, and all that was seen of it.
class Replay {
public:
    static constexpr std::size_t fewCalls = 8;

    /// Loads the scene. The scenario must have no errors. `watch` is shown each batch, which the legend has learnt.
    Replay(const TestBed& bed, const Scenario& scenario,
           std::function<void(const TraceBatch&, const Legend&)> watch = {});
    Replay(const Replay&) = delete;
    Replay& operator=(const Replay&) = delete;

    /// Does nothing for an expectation.
    Result<> give(const ScenarioStep& input);
    /// It was cancelled, has run away, or has passed the record that it was to stop after.
    bool isOver() const;
    void stopAfter(Seq seq) { m_last = seq; }

    const TestBed& bed() const { return m_bed; }
    World& world() { return m_world; }
    const TraceLog& log() const { return m_log; }
    const Tally& tally() const { return m_tally; }
    const StateHistory& states() const { return m_states; }
    /// The first few.
    const std::vector<KeptRecord>& errors() const { return m_errors; }
    /// A link that an instance inherits is here twice, also by its address in the prefab.
    const std::map<Address, Calls>& calls() const { return m_calls; }
    const Calls& callsOf(const Address& link) const;
    /// The values as they are now.
    const Snapshot& snapshot();
    /// In a prefab: the oldest that is left. Empty if there is none.
    ObjectRef findObject(const Address& object) const;
    /// Nothing if that StateMachine component is not in the run.
    std::optional<MachineState> machineOf(const PlacedEntry& component) const;
    /// A spawned object goes by its id in its prefab.
    Data literalOf(const Value& value) const;

private:
    void take(TraceBatch& batch);
    void noteCall(const Record& record, Seq seq, std::span<const Value> values);
    Result<> giveValue(const ScenarioStep& input);

    const TestBed& m_bed;
    std::function<void(const TraceBatch&, const Legend&)> m_watch;
    /// Unlike the log's, it learns a batch before that is moved away.
    Legend m_legend;
    /// The instances that have not gone.
    std::set<std::uint32_t> m_present;
    std::uint32_t m_serials = 0;
    TraceLog m_log;
    Tally m_tally;
    StateHistory m_states;
    std::vector<KeptRecord> m_errors;
    std::map<Address, Calls> m_calls;
    std::map<const Entry*, std::vector<Calls*>> m_callsByEntry;
    std::optional<Snapshot> m_snapshot;
    Seq m_last = UINT64_MAX;
    bool m_ranAway = false;
    World m_world;
};

} // namespace cuewire

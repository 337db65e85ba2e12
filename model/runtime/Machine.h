#pragma once

#include "cuewire/runtime/Instance.h"
#include "cuewire/runtime/MachineProgram.h"

namespace cuewire {

struct Machine;

/// A machine's listener for one event. Its `row` is the cue, or noRow for the one that takes what is addressed to the
/// machine and that no transition names.
struct Ear : Listener {
    Machine* machine = nullptr;
};

/// Which of a machine's transitions an event is for: those written in one template or the machine itself, and in the
/// templates that it runs but for one.
struct Earshot {
    std::uint32_t scope = rootState;
    std::uint32_t except = noRow;
};

/// One instance of a state machine (rule 11).
struct Machine {
    struct Timer {
        /// It was added to a state that was active already.
        static constexpr double unarmed = -std::numeric_limits<double>::infinity();
        /// On the queue's clock.
        double due = std::numeric_limits<double>::infinity();
        Seq cause = 0;
    };
    /// An event that came before the machine was ready for it.
    struct Heard {
        PendingRaise raise;
        std::uint32_t cue = noRow;
        std::uint32_t chain = 0;
    };
    enum class Start : std::uint8_t {
        Done,
        Afresh,
        /// Into what is missing from `at` for that to be whole, after an edit.
        Mending,
    };

    Configuration* at = nullptr;
    std::shared_ptr<MachineProgram> program;
    ComponentState* component = nullptr;
    /// Its number in the trace, which follows its instance's.
    std::uint32_t serial = 0;
    /// What a raise to it goes by. Rewiring keeps this.
    std::uint32_t identity = 0;
    std::uint32_t lastTransition = noRow;
    /// How many of `waiting` it has been through.
    std::uint32_t caughtUp = 0;
    Start start = Start::Afresh;
    bool running = false;
    /// It is in the middle of an event.
    bool busy = false;
    /// There is something in `waiting` or `finished`, or a start to make.
    bool hasBacklog = false;
    bool keepState = false;
    /// On the queue's clock, so that its timers can go on from there.
    double stoppedAt = 0;

    std::vector<Ear> ears;
    /// By the rows of its wiring; null for a slot that is not bound.
    std::vector<ObjectState*> objects;
    std::vector<ComponentState*> components;
    /// Its variables' values, and then as many initial values.
    std::vector<Value> locals;
    std::vector<Timer> timers;
    std::vector<Configuration*> memories;
    std::vector<Heard> waiting;
    /// The states that have yet to hear that they have finished.
    std::vector<std::uint32_t> finished;

    const Wiring& wiring() const { return *program->wiring; }
    const Chart& chart() const { return program->wiring->chart; }
    Engine& engine() const { return component->instance->engine; }
    const Value& initialOf(std::size_t local) const { return locals[locals.size() / 2 + local]; }

    // By its component's properties.
    Value property(std::size_t index) const;
    /// Before it starts.
    void setProperty(std::size_t index, const Value& value);

    /// Its ear's turn in the current delivery.
    void hear(Ear& ear);
    /// Starts it, or lets it go on, once it is live and its turn to start has come.
    void wake();
    void stop();
    void update();
    /// Tells the trace where it stands, for those who have not followed it there.
    void announceStates() const;
};

} // namespace cuewire

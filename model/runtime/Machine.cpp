#include "cuewire/runtime/Machine.h"

#include "cuewire/runtime/Engine.h"
#include "cuewire/runtime/Moves.h"
#include "cuewire/runtime/Turns.h"
#include "cuewire/wiring/MachineUse.h"
#include "cuewire/wiring/Words.h"

namespace cuewire {
namespace {

constexpr auto firstLocalProperty = static_cast<std::size_t>(MachineProperty::FirstLocal);

Seq recordSwitch(const Machine& machine, MachineSwitch change)
{
    Recorder& recorder = machine.engine().recorder;
    return recorder.isTracing()
               ? recorder.add(Record::Kind::Switch, machine.serial, rootState, static_cast<std::uint8_t>(change))
               : 0;
}

void recordUnhandled(const Machine& machine, const Channel& channel)
{
    Recorder& recorder = machine.engine().recorder;
    if (!recorder.isTracing())
        return;
    recorder.add(Record::Kind::Unhandled, machine.serial, channel.index);
    for (const std::uint32_t state : *machine.at->states)
        recorder.attach(std::int64_t{state});
}

Earshot earshotOf(const Machine& machine, const Envelope& envelope)
{
    if (envelope.audience == Audience::Host)
        return {machine.chart().states[envelope.scope].scope, envelope.scope};
    return {envelope.audience == Audience::OwnMachine ? envelope.scope : rootState};
}

/// Works off all that a machine has to do beside the event at hand, in a delivery of its own.
class CatchingUp {
public:
    CatchingUp(Machine& machine, bool withTimers)
        : m_machine(machine), m_engine(machine.engine()), m_withTimers(withTimers),
          m_delivery{.envelope = &m_heard.raise.envelope,
                     .payload = &m_heard.raise.payload,
                     .component = machine.component,
                     .output = noRow}
    {
    }

    void run()
    {
        const Dispatcher::Opened opened(m_engine.dispatcher, m_delivery);
        m_chain = m_delivery.chain;
        while (m_machine.running && takeNext()) {
        }
        if (m_engine.dispatcher.isDropping())
            m_machine.finished.clear();
        if (m_engine.dispatcher.isDropping() || m_machine.caughtUp == m_machine.waiting.size()) {
            m_machine.waiting.clear();
            m_machine.caughtUp = 0;
        }
        m_machine.hasBacklog = !m_machine.running;
    }

private:
    bool takeNext()
    {
        m_heard = {};
        m_delivery.kept = nullptr;
        m_heard.raise.envelope.sender = m_machine.component->object().ref();
        // Also after a runaway, so that it is in a valid state.
        if (m_machine.start != Machine::Start::Done) {
            begin();
            return lengthenChain();
        }
        if (m_engine.dispatcher.isDropping())
            return false;
        if (m_machine.at->hasEventless && react(m_machine, eventlessCue, {}))
            return lengthenChain();
        if (!m_machine.finished.empty()) {
            tellFinished();
            return lengthenChain();
        }
        if (m_machine.caughtUp < m_machine.waiting.size()) {
            hearWaiting();
            return true;
        }
        return m_withTimers && ringTimer();
    }

    void begin()
    {
        const Chart& chart = m_machine.chart();
        if (std::exchange(m_machine.start, Machine::Start::Done) == Machine::Start::Mending) {
            const ActiveStates& kept = *m_machine.at->states;
            ChartStep step = firstStep(chart, kept);
            std::erase_if(step.entries,
                          [&](const auto& entry) { return std::ranges::binary_search(kept, entry.state); });
            for (const std::uint32_t timer : m_machine.at->timers) {
                if (m_machine.timers[timer].due == Machine::Timer::unarmed)
                    armTimer(m_machine, timer);
            }
            return makeMove(m_machine, m_machine.program->moveFor(step));
        }
        const CauseScope scope(m_engine.recorder, recordSwitch(m_machine, MachineSwitch::Start));
        for (std::size_t local = 0; local < chart.locals.size(); ++local)
            m_machine.locals[local] = m_machine.initialOf(local);
        std::ranges::fill(m_machine.memories, nullptr);
        m_machine.finished.clear();
        m_machine.lastTransition = noRow;
        for (const TransitionRow& global : chart.states[rootState].globals.of(chart.transitions)) {
            if (global.timer != noRow)
                armTimer(m_machine, global.timer);
        }
        makeMove(m_machine, m_machine.program->firstMove());
    }

    void tellFinished()
    {
        const std::uint32_t state = m_machine.finished.front();
        m_machine.finished.erase(m_machine.finished.begin());
        if (state == rootState)
            fireOutput(*m_machine.component, finishedOutput, {});
        else
            react(m_machine, m_machine.chart().states[state].finishedCue, {});
    }

    void hearWaiting()
    {
        m_heard = std::move(m_machine.waiting[m_machine.caughtUp++]);
        m_delivery.kept = m_heard.raise.channel;
        m_delivery.chain = m_heard.chain;
        const CauseScope scope(m_engine.recorder, m_heard.raise.cause);
        if (!react(m_machine, m_heard.cue, earshotOf(m_machine, m_heard.raise.envelope)))
            recordUnhandled(m_machine, *m_heard.raise.channel);
    }

    bool ringTimer()
    {
        const auto dueOf = [this](std::uint32_t timer) { return m_machine.timers[timer].due; };
        const auto earliest = std::ranges::min_element(m_machine.at->timers, {}, dueOf);
        if (earliest == m_machine.at->timers.end() ||
            !m_engine.queue.isDue(dueOf(*earliest), m_machine.component->unscaled))
            return false;
        const Chart& chart = m_machine.chart();
        const CauseScope scope(m_engine.recorder, std::exchange(m_machine.timers[*earliest], {}).cause);
        m_delivery.chain = m_chain;
        react(m_machine, chart.transitions[chart.timers[*earliest]].cue, {});
        return true;
    }

    bool lengthenChain()
    {
        constexpr std::uint32_t watched = 64;
        if (++m_delivery.chain + watched > Dispatcher::longestChain && m_machine.lastTransition != noRow)
            m_lastTaken.push_back(m_machine.lastTransition);
        if (m_delivery.chain > Dispatcher::longestChain && !m_engine.dispatcher.isDropping())
            m_engine.dispatcher.runAway("More than 10,000 transitions each led to the next", describeLoop());
        return true;
    }

    std::string describeLoop() const
    {
        std::string machine =
            nodeText(*m_machine.component->instance->wiring, {Kind::Component, m_machine.component->row});
        if (m_lastTaken.empty())
            return machine;
        const auto again = std::find(m_lastTaken.begin() + 1, m_lastTaken.end(), m_lastTaken.front());
        return machine + ", " + loopText(m_machine.wiring(), {m_lastTaken.begin(), again});
    }

    Machine& m_machine;
    Engine& m_engine;
    bool m_withTimers;
    Machine::Heard m_heard;
    Delivery m_delivery;
    std::uint32_t m_chain = 0;
    std::vector<std::uint32_t> m_lastTaken;
};

[[gnu::noinline]] void catchUp(Machine& machine, bool withTimers)
{
    machine.busy = true;
    CatchingUp(machine, withTimers).run();
    machine.busy = false;
}

[[gnu::noinline]] void keepForLater(Machine& machine, const Ear& ear, const Delivery& delivery)
{
    machine.waiting.push_back(
        {{delivery.channel, *delivery.payload, *delivery.envelope, machine.engine().recorder.cause},
         ear.row,
         delivery.chain});
    machine.hasBacklog = true;
}

} // namespace

Value Machine::property(std::size_t index) const
{
    if (index >= firstLocalProperty)
        return locals[index - firstLocalProperty];
    const Wiring& scene = *component->instance->wiring;
    if (static_cast<MachineProperty>(index) == MachineProperty::Name)
        return machineName(scene, *scene.machineAt(component->row));
    return static_cast<MachineProperty>(index) == MachineProperty::KeepState ? Value(keepState) : wiring().asset->id();
}

void Machine::setProperty(std::size_t index, const Value& value)
{
    if (index >= firstLocalProperty)
        locals[index - firstLocalProperty] = locals[locals.size() / 2 + index - firstLocalProperty] = value;
    else if (static_cast<MachineProperty>(index) == MachineProperty::KeepState)
        keepState = value.get<bool>();
}

void Machine::hear(Ear& ear)
{
    const Delivery& delivery = *engine().dispatcher.current();
    if (ear.row == noRow) [[unlikely]]
        return recordUnhandled(*this, *delivery.channel);
    ear.heardUpTo = delivery.channel->broadcasts;
    if (busy || !running) [[unlikely]]
        return keepForLater(*this, ear, delivery);
    busy = true;
    if (!react(*this, ear.row, earshotOf(*this, *delivery.envelope))) {
        if (delivery.envelope->audience == Audience::Everyone)
            ++delivery.channel->ignoredBy;
        else
            recordUnhandled(*this, *delivery.channel);
    }
    if (hasBacklog || at->hasEventless)
        catchUp(*this, false);
    busy = false;
}

void Machine::wake()
{
    if (std::exchange(running, true))
        return;
    if (start != Start::Afresh) {
        const double pause = engine().queue.now(component->unscaled) - stoppedAt;
        for (Timer& timer : timers)
            timer.due += pause;
        announceStates();
    }
    hasBacklog = true;
    if (!busy)
        catchUp(*this, false);
}

void Machine::stop()
{
    waiting.clear();
    caughtUp = 0;
    if (!std::exchange(running, false))
        return;
    stoppedAt = engine().queue.now(component->unscaled);
    start = keepState ? start : Start::Afresh;
    recordSwitch(*this, MachineSwitch::Stop);
}

void Machine::update()
{
    const auto isDue = [this](std::uint32_t timer) {
        return engine().queue.isDue(timers[timer].due, component->unscaled);
    };
    if (running && (at->hasEventless || std::ranges::any_of(at->timers, isDue)))
        catchUp(*this, true);
}

void Machine::announceStates() const
{
    if (recordSwitch(*this, MachineSwitch::Resume) == 0)
        return;
    for (const std::uint32_t state : *at->states)
        engine().recorder.attach(std::int64_t{state});
}

} // namespace cuewire

#include "cuewire/report/MachineSilence.h"

#include "cuewire/wiring/Words.h"

#include <algorithm>
#include <fmt/format.h>

namespace cuewire {
namespace {

/// One instance's answer. Of several instances, the one that came nearest tells most.
struct Verdict {
    enum class Nearness : std::uint8_t { NotRunning, NotActive, NotReached, Failed, Consumed, Happened };
    Nearness nearness = Nearness::NotRunning;
    std::string sentence = {};
};
using Nearness = Verdict::Nearness;

class MachineInquiry {
public:
    MachineInquiry(const Wiring& machine, std::uint32_t listener, const MachinePast& past, const Id& prefix)
        : m_machine(machine), m_listener(machine.listeners[listener]), m_past(past),
          m_id(prefix + m_listener.entry->id),
          m_state(m_listener.state == rootState ? prefix.substr(0, prefix.size() - 1)
                                                : prefix + machine.chart.states[m_listener.state].entry->id),
          m_stateName(stateName(machine, m_listener.state))
    {
    }

    Verdict onRaise(const KeptRecord& raise, const Legend& legend) const
    {
        const std::string_view event = m_listener.entry->text(Key::Event);
        const std::string opening =
            fmt::format("{} was last raised in frame {}", heardText(m_machine, *m_listener.entry), raise.record.frame);
        const Wiring& running = *m_past.wiring;
        Node consumer;
        Seq heardAt = raise.seq;
        for (const MachinePast::Taken& taken : m_past.taken) {
            const Node node = taken.seq > raise.seq ? running.find(taken.transition) : Node();
            if (node && taken.transition == m_id)
                return {Nearness::Happened};
            if (node.kind == Kind::Listener && !consumer && running.entryOf(node).text(Key::Event) == event) {
                consumer = node;
                heardAt = taken.seq;
            }
        }
        const auto states = m_past.statesBefore(heardAt);
        if (states.empty())
            return {Nearness::NotRunning, fmt::format("{}, when {} was not running.", opening, m_past.name)};
        if (!m_state.empty() && std::ranges::count(states, m_state) == 0)
            return {Nearness::NotActive, fmt::format("{}, when state {} was not active: {} was in {}.", opening,
                                                     m_stateName, m_past.name, m_past.namesOf(states))};
        if (consumer && isAskedFirst(consumer.row))
            return {Nearness::Consumed,
                    fmt::format("{}, and on {} it was consumed by state {} ({}).", opening, m_past.name,
                                stateName(running, running.listeners[consumer.row].state),
                                transitionText(running, consumer.row))};
        const bool isAddressed = static_cast<Audience>(raise.record.detail) != Audience::Everyone;
        if (isAddressed && !consumer && m_past.lastIgnored < raise.seq)
            return {Nearness::NotReached, fmt::format("{}, but addressed to {}, not to {}.", opening,
                                                      legend.addresseeText(raise.record, raise.values), m_past.name)};
        if (m_listener.entry->has(Key::If))
            return {Nearness::Failed,
                    fmt::format("{}, but its condition, {}, was false on {}.", opening, condition(), m_past.name)};
        return {Nearness::NotReached, fmt::format("{}, before this transition was made or had its turn.", opening)};
    }

    Verdict withoutEvent() const
    {
        const auto stay =
            std::ranges::find(m_past.stays.rbegin(), m_past.stays.rend(), m_state, &MachinePast::Stay::state);
        const bool wasThere = stay != m_past.stays.rend();
        if (!wasThere && !m_state.empty()) {
            const std::string now = m_past.namesOf(m_past.statesAt(UINT32_MAX));
            return {Nearness::NotActive, fmt::format("State {} has not been active. {} is {}.", m_stateName,
                                                     m_past.name, now.empty() ? "not running" : "in " + now)};
        }
        const bool hasLeft = wasThere && stay->left != MachinePast::Stay::stillThere;
        if (m_listener.entry->kind == Kind::State) {
            const bool onEnter = m_machine.links[m_listener.responses.first].entry->list == Key::OnEnter;
            return onEnter || hasLeft ? Verdict{Nearness::Happened}
                                      : Verdict{Nearness::Failed, fmt::format("{} has not left {} since frame {}.",
                                                                              m_past.name, m_stateName, stay->from)};
        }
        const auto isIt = [&](const MachinePast::Taken& taken) {
            return taken.transition == m_id && (!wasThere || taken.seq > stay->entered);
        };
        if (std::ranges::any_of(m_past.taken, isIt))
            return {Nearness::Happened};
        if (hasLeft)
            return {Nearness::NotReached,
                    fmt::format("{} left {} another way, in frame {}.", m_past.name, m_stateName, stay->until)};
        return {Nearness::Failed, fmt::format("{} is still waiting: {}.", m_past.name, awaited())};
    }

private:
    std::string condition() const { return conditionText(m_machine, m_listener.entry->data(Key::If)); }

    std::string awaited() const
    {
        const Entry& entry = *m_listener.entry;
        const std::string fails = entry.has(Key::If) ? "its condition, " + condition() + ", does not hold" : "";
        if (!entry.has(Key::After) && !entry.flag(Key::Finished))
            return fails.empty() ? "its turn has not come" : fails;
        return (entry.has(Key::After) ? "its time has not run out" : m_stateName + " has not finished") +
               (fails.empty() ? "" : ", or " + fails);
    }

    bool isAskedFirst(std::uint32_t other) const
    {
        const Wiring& running = *m_past.wiring;
        const Node own = running.find(m_id);
        if (own.kind != Kind::Listener)
            return false;
        const TransitionRow& mine = running.chart.transitions[own.row];
        const TransitionRow& theirs = running.chart.transitions[other];
        if (mine.source == theirs.source)
            return std::pair(!theirs.global, other) < std::pair(!mine.global, own.row);
        return !running.chart.isInside(mine.source, theirs.source);
    }

    const Wiring& m_machine;
    const ListenerRow& m_listener;
    const MachinePast& m_past;
    Id m_id;
    /// Empty for a global transition of the outermost machine.
    Id m_state;
    std::string m_stateName;
};

} // namespace

std::string whyNotInMachine(const Wiring& machine, std::uint32_t listener, const StateHistory& history,
                            const Tally& tally, const Legend& legend)
{
    const Entry& entry = *machine.listeners[listener].entry;
    if (!entry.flag(Key::Enabled))
        return "Its transition is switched off.";
    const EventCount& event = tally.eventCountOf(entry.text(Key::Event));
    std::optional<Verdict> nearest;
    for (const MachinePast& past : std::views::values(history.machines())) {
        for (const Id& prefix : past.prefixesOf(machine.asset->id())) {
            if (entry.has(Key::Event) && event.raised == 0)
                return {};
            const MachineInquiry inquiry(machine, listener, past, prefix);
            Verdict verdict = entry.has(Key::Event) ? inquiry.onRaise(event.lastRaise, legend) : inquiry.withoutEvent();
            if (!nearest || verdict.nearness > nearest->nearness)
                nearest = std::move(verdict);
        }
    }
    return nearest ? nearest->sentence
                   : fmt::format("No object has run {}. Drag it from Assets onto one.", machine.asset->name());
}

} // namespace cuewire

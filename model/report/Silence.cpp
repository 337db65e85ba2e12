#include "cuewire/report/Silence.h"

#include "cuewire/core/Text.h"
#include "cuewire/report/MachineSilence.h"
#include "cuewire/wiring/Words.h"

#include <fmt/format.h>

namespace cuewire {
namespace {

using Reason = Hush::Reason;
using Answer = std::optional<Silence>;

/// Each step gives an answer, or leaves the question to the next.
class Inquiry {
public:
    explicit Inquiry(const SilenceQuestion& question)
        : m_question(question), m_wiring(question.wiring), m_link(m_wiring.links[question.link]),
          m_listener(m_link.listener == noRow ? nullptr : &m_wiring.listeners[m_link.listener]),
          m_address(m_wiring.addressOf({Kind::Link, question.link})), m_heard(heardBy(m_wiring, m_link)),
          m_trigger(triggerText(m_wiring, m_link)), m_event(question.tally.eventCountOf(m_heard)),
          m_state(question.state.value_or(LinkState()))
    {
    }

    Silence answer() const
    {
        for (const auto step :
             {&Inquiry::asWritten, &Inquiry::inMachine, &Inquiry::absent, &Inquiry::hushedNow, &Inquiry::onItsWay,
              &Inquiry::fired, &Inquiry::skipped, &Inquiry::neverTriggered, &Inquiry::missed}) {
            if (Answer found = (this->*step)())
                return std::move(*found);
        }
        return {fmt::format("{}, before this link was made or changed.", lastTime())};
    }

private:
    std::string ownName() const { return nodeText(m_wiring, {Kind::Object, m_link.object}); }
    Node component() const
    {
        if (m_wiring.isMachine())
            return holder();
        return {Kind::Component, m_listener ? m_listener->component : m_wiring.outputs[m_link.output].component};
    }
    Node holder() const { return m_listener ? Node{Kind::Listener, m_link.listener} : component(); }
    Silence::Lead leadTo(Node node) const { return {nodeText(m_wiring, node), m_wiring.addressOf(node)}; }
    bool hearsEvent() const
    {
        const AssetRow* row = m_wiring.mention(m_heard);
        return !row || !row->asset || row->asset->kind() == Kind::Event;
    }
    std::string lastTime() const
    {
        return fmt::format("{} was last {} in frame {}", m_trigger, hearsEvent() ? "raised" : "changed",
                           m_event.lastRaise.record.frame);
    }

    Answer asWritten() const
    {
        if (m_wiring.isBroken(m_link)) {
            for (const Address& address : {m_address, m_wiring.addressOf(holder()), m_wiring.addressOf(component())}) {
                for (const LocatedProblem& located : m_wiring.problems) {
                    if (located.problem.address == address)
                        return Silence{"It is broken. " + located.problem.message};
                }
            }
            return Silence{"It is broken. Problems says how."};
        }
        if (!m_link.enabled)
            return Silence{"This link is switched off."};
        if (!m_question.state)
            return Silence{"Nothing has been played yet. Press Play, and ask again."};
        return {};
    }

    Answer inMachine() const
    {
        if (!m_wiring.isMachine() || !m_question.states)
            return {};
        const std::string why =
            whyNotInMachine(m_wiring, m_link.listener, *m_question.states, m_question.tally, m_question.legend);
        if (!why.empty())
            return Silence{why, {leadTo(holder())}};
        if (!m_heard.empty() && m_event.raised == 0)
            return neverTriggered();
        Answer setback = fired();
        setback = setback ? setback : skipped();
        return setback.value_or(Silence{"It has had no turn since it was made or changed."});
    }

    Answer absent() const
    {
        if (m_state.present)
            return {};
        const std::string_view name = m_wiring.asset->name();
        const bool wasThere = m_question.tally.countOf(m_address).has_value();
        if (m_wiring.asset->kind() == Kind::Prefab)
            return Silence{wasThere
                               ? fmt::format("Every {} that was spawned has been destroyed.", name)
                               : fmt::format("No {0} has been spawned. For a {0} placed in a scene, ask there.", name)};
        if (!m_state.sceneLoaded)
            return Silence{fmt::format("Its scene, {}, is not loaded.", name)};
        return Silence{wasThere ? fmt::format("{} has been destroyed.", ownName())
                                : "It was made after the run stopped. Play, and ask again."};
    }

    Silence hushWords(const Hush& hush, std::string_view is) const
    {
        switch (hush.reason) {
        case Reason::Destroyed: return {fmt::format("{} has been destroyed", ownName())};
        case Reason::ListenerOff: return {fmt::format("its listener {} switched off", is), {leadTo(holder())}};
        case Reason::ComponentOff:
            return {fmt::format("its component, {}, {} switched off", nodeText(m_wiring, component()), is),
                    {leadTo(component())}};
        case Reason::Spent:
            return {fmt::format("it listens only once, and was spent in frame {}", hush.sinceFrame),
                    {leadTo(holder())}};
        default: break;
        }
        const std::string name = m_question.legend.nameOf(hush.object);
        Silence silence{fmt::format("its {}, {}, {} inactive", hush.ofParent ? "parent" : "own object", name, is)};
        if (const auto address = m_question.legend.addressOf(hush.object))
            silence.leads.push_back({name, *address});
        return silence;
    }

    Answer hushedNow() const
    {
        if (m_state.now.reason != Reason::None) {
            Silence silence = hushWords(m_state.now, "is");
            silence.sentence =
                (m_state.now.reason == Reason::Destroyed ? silence.sentence : capitalized(silence.sentence)) + '.';
            return silence;
        }
        if (m_state.targetDestroyed)
            return Silence{fmt::format("Its target, {}, has been destroyed.", targetText(m_wiring, *m_link.entry))};
        return {};
    }

    Answer onItsWay() const
    {
        const AssetRow* heard = m_wiring.mention(m_heard);
        const std::string_view bus = heard && heard->asset ? heard->asset->root.text(Key::Bus) : "";
        const KeptRecord& stop = m_event.lastStop;
        const auto stoppedFor = [&](SkipReason reason) {
            return stop.seq > m_event.lastRaise.seq && static_cast<SkipReason>(stop.record.detail) == reason;
        };
        if (stoppedFor(SkipReason::BusMuted))
            return Silence{fmt::format("{} was dropped in frame {}, because its bus, {}, was muted.", m_trigger,
                                       stop.record.frame, bus)};
        if (m_state.held > 0)
            return Silence{fmt::format("The bus {} is holding {} of {} until it is released.", bus,
                                       counted(m_state.held, "raise"), m_trigger)};
        if (m_state.busMuted)
            return Silence{fmt::format("{} cannot arrive, because its bus, {}, is muted.", m_trigger, bus)};
        if (m_state.queued > 0 && m_event.raised == 0)
            return Silence{fmt::format("{} is still queued: its delay has not run out.", m_trigger)};
        if (stoppedFor(SkipReason::BusHolding))
            return Silence{fmt::format("{} was held on the bus {} in frame {}, and then cleared.", m_trigger, bus,
                                       stop.record.frame)};
        if (stoppedFor(SkipReason::NewLife))
            return Silence{
                fmt::format("{} was dropped in frame {}, because the object that delayed it had been activated anew.",
                            m_trigger, stop.record.frame)};
        return {};
    }

    Answer fired() const
    {
        if (!firedAtLastChance(m_wiring, m_question.link, m_question.tally))
            return {};
        return Silence{m_state.queued > 0 ? fmt::format("The next {} is still queued.", m_trigger) : ""};
    }

    Answer skipped() const
    {
        const auto& [seq, record, values] = m_question.tally.lastSetbackOf(m_address);
        if (seq <= m_event.lastRaise.seq)
            return {};
        if (record.kind == Record::Kind::Error)
            return Silence{fmt::format("It failed in frame {}. {}", record.frame, toText(values[1]))};
        const auto reason = static_cast<SkipReason>(record.detail);
        if (reason == SkipReason::TargetGone)
            return Silence{fmt::format("An object that it needs was missing or destroyed in frame {}.", record.frame)};
        const bool ofListener = reason == SkipReason::ListenerCondition && m_listener;
        const Data& condition = (ofListener ? m_listener->entry : m_link.entry)->data(Key::If);
        if (condition.isNull())
            return {};
        return Silence{
            fmt::format("{} condition, {}, failed in frame {}{}.", ofListener ? "Its listener's" : "Its",
                        conditionText(m_wiring, condition), record.frame,
                        values.empty() ? "" : ": " + m_question.legend.comparisonText(values) + " is false")};
    }

    struct Raiser {
        Silence::Lead lead;
        /// Why it did not get as far as raising, if it had its turn.
        Answer setback;
    };

    /// Those that had a setback come first.
    std::vector<Raiser> raisers() const
    {
        std::vector<Raiser> found;
        for (const WiringPtr& other : m_question.others) {
            for (const Use& use : other->uses) {
                const bool causes = use.role == (hearsEvent() ? Use::Role::Raises : Use::Role::Changes);
                if (!causes || !use.node || other->assets[use.asset].id != m_heard)
                    continue;
                Raiser& raiser =
                    found.emplace_back(Raiser{{placeText(*other, use.node), other->addressOf(use.node)}, {}});
                if (use.node.kind == Kind::Link)
                    raiser.setback = Inquiry({*other, use.node.row, {}, m_question.tally, m_question.legend}).skipped();
            }
        }
        std::ranges::stable_partition(found, [](const Raiser& raiser) { return raiser.setback.has_value(); });
        return found;
    }

    Answer neverTriggered() const
    {
        const auto joined = m_question.tally.joinedAt();
        const std::string since = joined ? fmt::format(" since the editor attached in frame {}", *joined) : "";
        if (!m_listener)
            return Silence{fmt::format("{} has not signalled {}{}.", nodeText(m_wiring, component()),
                                       spacedWords(m_wiring.outputs[m_link.output].name), since)};
        if (m_listener->hearsEveryEvent)
            return Silence{"No event has reached it" + since + "."};
        if (m_event.raised > 0)
            return {};
        const std::string_view verb = hearsEvent() ? "raise" : "change";
        Silence silence{fmt::format("{} has {} been {}d{}", m_trigger, joined ? "not" : "never", verb, since)};
        const std::vector<Raiser> all = raisers();
        std::ranges::transform(all, std::back_inserter(silence.leads), &Raiser::lead);
        if (all.empty())
            silence.sentence += fmt::format(", and nothing in the project {}s it.", verb);
        else if (const Answer& setback = all[0].setback)
            silence.sentence += fmt::format(". {}, would have {}d it. {}", all[0].lead.text, verb, setback->sentence);
        else
            silence.sentence +=
                fmt::format(". {}{} could {} it.", all[0].lead.text,
                            all.size() > 1 ? ", or " + counted(all.size() - 1, "other") + "," : ",", verb);
        return silence;
    }

    Answer misaddressed() const
    {
        const KeptRecord& raise = m_event.lastRaise;
        const auto audience = static_cast<Audience>(raise.record.detail);
        const Node own{Kind::Object, m_listener->on == noRow ? m_link.object : m_listener->on};
        if (audience == Audience::Everyone && m_listener->on != noRow)
            return Silence{fmt::format("{} for everyone, but its listener hears only what is addressed to {}.",
                                       lastTime(), nodeText(m_wiring, own))};
        if (audience == Audience::Everyone ||
            (audience == Audience::Object &&
             m_question.legend.addressOf(raise.values[2].get<ObjectRef>()) == m_wiring.addressOf(own)))
            return {};
        return Silence{fmt::format("{}, but addressed to {}, not to {}.", lastTime(),
                                   m_question.legend.addresseeText(raise.record, raise.values),
                                   nodeText(m_wiring, own))};
    }

    Answer missed() const
    {
        const KeptRecord& raise = m_event.lastRaise;
        if (m_state.before.until > raise.seq && m_state.before.sinceFrame <= raise.record.frame) {
            Silence silence = hushWords(m_state.before, "was");
            silence.sentence = fmt::format("{}, when {}.", lastTime(), silence.sentence);
            return silence;
        }
        if (m_state.cameAt > raise.seq)
            return Silence{fmt::format("{}, before {} was there.", lastTime(), ownName())};
        if (Answer elsewhere = misaddressed())
            return elsewhere;
        if (m_state.beingDelivered)
            return Silence{fmt::format("{} is being delivered, and this link's turn has not come yet.", m_trigger)};
        if (m_link.entry->list == Key::Else)
            return Silence{fmt::format("It runs only when the condition {} fails, and in frame {} that held.",
                                       conditionText(m_wiring, m_listener->entry->data(Key::If)), raise.record.frame)};
        return {};
    }

    const SilenceQuestion& m_question;
    const Wiring& m_wiring;
    const LinkRow& m_link;
    const ListenerRow* m_listener;
    Address m_address;
    Id m_heard;
    std::string m_trigger;
    const EventCount& m_event;
    LinkState m_state;
};

} // namespace

Id heardBy(const Wiring& wiring, const LinkRow& link)
{
    const std::uint32_t event = link.listener == noRow ? noRow : wiring.listeners[link.listener].event;
    return event == noRow ? Id() : wiring.assets[event].id;
}

bool firedAtLastChance(const Wiring& wiring, std::uint32_t link, const Tally& tally)
{
    const Address address = wiring.addressOf({Kind::Link, link});
    const Seq last = tally.countOf(address).value_or(LinkCount()).lastInvoke;
    const Id heard = heardBy(wiring, wiring.links[link]);
    const EventCount& event = tally.eventCountOf(heard);
    const Seq chance = heard.empty() ? 0 : std::max(event.lastRaise.seq, event.lastStop.seq);
    const KeptRecord& setback = tally.lastSetbackOf(address);
    if (setback.record.kind == Record::Kind::Error && setback.seq > last)
        return false;
    // Among a prefab's instances, one may fire and the next be skipped at the same raise.
    return last > (chance > 0 ? chance : setback.seq);
}

Silence explainSilence(const SilenceQuestion& question)
{
    return Inquiry(question).answer();
}

} // namespace cuewire

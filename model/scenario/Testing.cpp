#include "cuewire/scenario/Testing.h"

#include "cuewire/report/MachineSilence.h"
#include "cuewire/scenario/Expectations.h"
#include "cuewire/scenario/StepWords.h"
#include "cuewire/wiring/Words.h"

#include <fmt/format.h>

#include <chrono>

namespace cuewire {
namespace {

constexpr Seq linesBefore = 7;
constexpr Seq linesAfter = 4;

/// With no record to point at, the last few.
std::vector<TraceLine> linesAround(const TraceLog& log, Seq seq)
{
    const Seq centre = seq == 0 ? log.end() : seq;
    std::vector<TraceLine> lines;
    for (Seq each = std::max(log.first() + linesBefore, centre) - linesBefore;
         each < std::min(log.end(), centre + linesAfter + 1); ++each) {
        const TraceLog::Entry entry = log.at(each);
        lines.push_back({entry.record().frame, entry.depth(), entry.record().kind,
                         entry.tree->wordsFor(entry.index, log.legend()),
                         log.legend().subjectOf(entry.record(), entry.values()), each == seq});
    }
    return lines;
}

class Examination {
public:
    Examination(const TestBed& bed, const Scenario& scenario)
        : m_bed(bed), m_scenario(scenario), m_replay(bed, scenario)
    {
    }

    void run(TestResult& result)
    {
        noteErrors();
        for (std::size_t index = 0; index < m_scenario.steps.size() && !m_replay.isOver(); ++index) {
            const ScenarioStep& step = m_scenario.steps[index];
            if (const auto given = m_replay.give(step); !given) {
                note(index, {given.error().reason});
                break;
            }
            noteErrors();
            result.stepsTaken = index + 1;
            result.expectations += step.isExpectation() ? 1 : 0;
            if (auto mismatch = judge(m_scenario, step, m_replay))
                note(index, std::move(*mismatch));
        }
        std::ranges::stable_sort(m_found, {}, &Found::rank);
        if (!m_found.empty() && m_found[0].failure.trace.empty() && m_found[0].seq != 0)
            m_found[0].failure.trace = linesFromAgain(m_found[0].seq);
        for (Found& found : m_found)
            result.failures.push_back(std::move(found.failure));
        for (const auto& [address, calls] : m_replay.calls()) {
            if (calls.count > 0)
                result.reached.insert(address);
        }
        result.frames = m_replay.world().frame();
    }

private:
    struct Found {
        TestFailure failure;
        Seq seq = 0;
        Seq rank = 0;
    };

    void note(std::size_t index, Mismatch mismatch)
    {
        const ScenarioStep& step = m_scenario.steps[index];
        // A value's last change may have been right, so it tells nothing of when things went wrong.
        const bool isDated =
            mismatch.seq != 0 && (mismatch.silent || step.is(StepKind::Invoked) || step.is(StepKind::Order));
        Silence why = whySilent(mismatch.silent);
        if (!why.sentence.empty() && !step.is(StepKind::Invoked) && !step.is(StepKind::Order))
            why.sentence = placeText(mismatch.silent) + ": " + why.sentence;
        m_found.push_back({{index, stepText(m_scenario, step), std::move(mismatch.found), mismatch.subject,
                            std::move(why), linesAround(m_replay.log(), mismatch.seq), std::move(mismatch.accepted)},
                           mismatch.seq,
                           isDated ? mismatch.seq : m_replay.log().end()});
    }

    void noteErrors()
    {
        const Legend& legend = m_replay.log().legend();
        for (; m_errorsNoted < m_replay.errors().size(); ++m_errorsNoted) {
            const auto& [seq, record, values] = m_replay.errors()[m_errorsNoted];
            const RecordWords words = legend.wordsFor(record, values);
            m_found.push_back({{std::nullopt,
                                fmt::format("Error in frame {} ({})", record.frame, words.remark),
                                words.what,
                                legend.subjectOf(record, values).value_or(Address()),
                                {},
                                linesAround(m_replay.log(), seq)},
                               seq,
                               seq});
        }
    }

    Silence whySilent(const PlacedEntry& link)
    {
        if (!link)
            return {};
        const Tally& tally = m_replay.tally();
        const Legend& legend = m_replay.log().legend();
        Silence silence =
            link.isTransition()
                ? Silence{whyNotInMachine(*link.wiring, link.node.row, m_replay.states(), tally, legend)}
                : explainSilence({*link.wiring, link.node.row, m_replay.world().inspector().stateOf(link.address()),
                                  tally, legend, m_bed.wirings, &m_replay.states()});
        const Id heard = eventOf(link);
        if (!silence.sentence.empty() || heard.empty())
            return silence;
        const std::string name = assetName(*link.wiring, heard);
        const std::uint64_t times = tally.timesRaised(heard);
        return {times == 0 ? name + " has never been raised."
                           : fmt::format("It fired at its last chance. {} came {} in all.", name, howOften(times))};
    }

    /// The log has dropped the record, but runs repeat.
    std::vector<TraceLine> linesFromAgain(Seq seq) const
    {
        Replay again(m_bed, m_scenario);
        again.stopAfter(seq + linesAfter);
        for (const ScenarioStep& step : m_scenario.steps) {
            if (again.isOver() || !again.give(step))
                break;
        }
        return linesAround(again.log(), seq);
    }

    const TestBed& m_bed;
    const Scenario& m_scenario;
    Replay m_replay;
    std::vector<Found> m_found;
    std::size_t m_errorsNoted = 0;
};

std::vector<TestFailure> faultsOf(const Scenario& scenario)
{
    std::vector<TestFailure> faults;
    for (std::size_t index = 0; index < scenario.steps.size(); ++index) {
        if (const ScenarioStep& step = scenario.steps[index]; !step.fault.empty())
            faults.push_back({index, stepText(scenario, step), step.fault});
    }
    for (const LocatedProblem& located : scenario.own->problems) {
        if (faults.empty() && located.problem.isError())
            faults.push_back({std::nullopt, "The scenario cannot run", located.problem.message});
    }
    return faults;
}

} // namespace

TestResult runScenario(const TestBed& bed, const Scenario& scenario)
{
    const auto start = std::chrono::steady_clock::now();
    TestResult result{.scenario = scenario.own->asset, .failures = faultsOf(scenario)};
    result.isBroken = !result.passed();
    if (!result.isBroken)
        Examination(bed, scenario).run(result);
    result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return result;
}

std::vector<PlacedEntry> linksAndTransitionsIn(const WiringPtr& wiring)
{
    std::vector<PlacedEntry> found;
    for (std::uint32_t row = 0; row < wiring->chart.transitions.size(); ++row)
        found.push_back({wiring, {Kind::Listener, row}});
    for (std::uint32_t row = 0; row < wiring->links.size(); ++row) {
        const std::uint32_t listener = wiring->links[row].listener;
        if (listener == noRow || !wiring->listeners[listener].inCode)
            found.push_back({wiring, {Kind::Link, row}});
    }
    return found;
}

Coverage coverageOf(std::span<const WiringPtr> wirings, const std::set<Address>& reached)
{
    Coverage coverage;
    for (const WiringPtr& wiring : wirings) {
        for (const PlacedEntry& link : linksAndTransitionsIn(wiring)) {
            const bool isReached = reached.contains(link.address());
            if (link.entry().origin != 0 || (!isReached && !link.entry().flag(Key::Enabled)))
                continue;
            ++coverage.total;
            if (!isReached)
                coverage.unreached.push_back(link);
        }
    }
    return coverage;
}

std::string Coverage::summary() const
{
    const std::size_t count = total - unreached.size();
    return fmt::format("Scenarios reach {} of {} links and transitions ({}%).", count, total,
                       total == 0 ? 100 : count * 100 / total);
}

} // namespace cuewire

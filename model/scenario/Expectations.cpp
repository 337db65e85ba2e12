#include "cuewire/scenario/Expectations.h"

#include "cuewire/core/Text.h"
#include "cuewire/report/Silence.h"
#include "cuewire/scenario/StepWords.h"
#include "cuewire/schema/Literals.h"
#include "cuewire/wiring/Words.h"

#include <fmt/format.h>

#include <cmath>

namespace cuewire {
namespace {

using Test = Condition::Test;
using Verdict = std::optional<Mismatch>;

const Data& unwrapped(const Data& literal)
{
    return literal.members().size() == 1 && literal["struct"].is<Data::Map>() ? literal["struct"] : literal;
}

bool passes(const Data& actual, Test test, const Data& expected)
{
    if (isLike(expected, actual))
        return test == Test::Equal || test == Test::LessOrEqual || test == Test::GreaterOrEqual;
    if (test == Test::Equal || test == Test::NotEqual)
        return test == Test::NotEqual;
    const auto order =
        compare(toValue(actual, Type::Any).value_or(Value()), toValue(expected, Type::Any).value_or(Value()));
    return test == Test::Less || test == Test::LessOrEqual ? std::is_lt(order) : std::is_gt(order);
}

Data countData(std::uint64_t count)
{
    return static_cast<std::int64_t>(count);
}

bool hasRightCount(const ScenarioStep& step, std::uint64_t count)
{
    return step["times"].isNull() ? count > 0 : passes(countData(count), step.test, step["times"]);
}

Mismatch wrongCount(const ScenarioStep& step, std::uint64_t count, std::string_view verb)
{
    return {.found = count == 0 ? fmt::format("It was never {}.", verb)
                                : fmt::format("It was {} {}.", verb, howOften(count)),
            .accepted = step.written.with("op", {}).with("times", countData(count))};
}

/// The last time that it could have fired.
Seq lastChanceOf(const PlacedEntry& link, const Tally& tally)
{
    const EventCount& heard = tally.eventCountOf(eventOf(link));
    return std::max({tally.lastSetbackOf(link.address()).seq, heard.lastRaise.seq, heard.lastStop.seq});
}

/// Points at the one whose last chance came latest.
void blameOneOf(std::span<const PlacedEntry> suspects, const Replay& replay, Mismatch& mismatch)
{
    const auto chanceOf = [&](const PlacedEntry& each) { return lastChanceOf(each, replay.tally()); };
    if (suspects.empty())
        return;
    mismatch.silent = *std::ranges::max_element(suspects, {}, chanceOf);
    mismatch.subject = mismatch.silent.address();
    mismatch.seq = chanceOf(mismatch.silent);
}

std::vector<PlacedEntry> raisersOf(const Asset& event, const Replay& replay)
{
    std::vector<PlacedEntry> raisers;
    for (const WiringPtr& wiring : replay.bed().wirings) {
        for (const Use& use : wiring->uses) {
            if (use.role == Use::Role::Raises && use.node.kind == Kind::Link &&
                wiring->assets[use.asset].id == event.id())
                raisers.push_back({wiring, use.node});
        }
    }
    return raisers;
}

std::vector<PlacedEntry> transitionsInto(const PlacedEntry& state)
{
    const Chart& chart = state.wiring->chart;
    std::vector<PlacedEntry> found;
    for (std::uint32_t row = 0; row < chart.transitions.size(); ++row) {
        const auto entersIt = [&](std::uint32_t target) { return chart.isWithin(target, state.node.row); };
        if (std::ranges::any_of(chart.transitions[row].targets.of(chart.targets), entersIt))
            found.push_back({state.wiring, {Kind::Listener, row}});
    }
    return found;
}

Verdict judgeInvoked(const Scenario& scenario, const ScenarioStep& step, const Replay& replay)
{
    const PlacedEntry& link = step.places[0];
    const Calls& calls = replay.callsOf(link.address());
    const auto wanted = step["with"].items();
    const std::size_t compared = std::min(wanted.size(), calls.arguments.size());
    std::size_t alike = 0;
    while (alike < compared && isLike(wanted[alike], calls.arguments[alike]))
        ++alike;
    if (alike == wanted.size() && hasRightCount(step, calls.count))
        return {};

    Mismatch mismatch = wrongCount(step, calls.count, link.isTransition() ? "taken" : "invoked");
    mismatch.subject = link.address();
    const auto given = std::span(calls.arguments).first(compared);
    mismatch.accepted =
        mismatch.accepted.with("with", given.empty() ? Data() : Data::list({given.begin(), given.end()}));
    const auto* times = step["times"].as<std::int64_t>();
    const bool wantsMore = step.test == Test::Greater || step.test == Test::GreaterOrEqual;
    if (alike < compared) {
        mismatch.found = fmt::format("Call {} had {}, not {}.", alike + 1, argumentsText(scenario, given[alike]),
                                     argumentsText(scenario, wanted[alike]));
        mismatch.seq = calls.seqs[alike];
    } else if (times && !wantsMore && calls.count > 0 &&
               calls.count >= std::max<std::uint64_t>(*times, wanted.size())) {
        const std::int64_t allowed = step.test == Test::Less ? std::max<std::int64_t>(*times - 1, 0) : *times;
        mismatch.seq = calls.seqs[std::min<std::uint64_t>(allowed, calls.count - 1)];
    } else {
        mismatch.seq = lastChanceOf(link, replay.tally());
        mismatch.silent = link;
    }
    return mismatch;
}

/// Each must come after the one before it. One that has had its turn may come again, but none may come early.
Verdict judgeOrder(const ScenarioStep& step, const Replay& replay)
{
    const auto firstAfter = [&](const PlacedEntry& link, Seq seq) {
        const std::vector<Seq>& seqs = replay.callsOf(link.address()).seqs;
        const auto next = std::ranges::upper_bound(seqs, seq);
        return next == seqs.end() ? 0 : *next;
    };
    Seq reached = 0;
    for (std::size_t i = 0; i < step.places.size(); ++i) {
        const PlacedEntry& link = step.places[i];
        const Seq first = firstAfter(link, 0);
        if (first != 0 && first < reached &&
            std::ranges::count(std::span(step.places).first(i), link.address(), &PlacedEntry::address) == 0)
            return Mismatch{fmt::format("{} came before {}.", placeText(link), placeText(step.places[i - 1])), first,
                            link.address()};
        reached = firstAfter(link, reached);
        if (reached == 0)
            return Mismatch{fmt::format("{} {}.", placeText(link), first == 0 ? "never came" : "did not come again"),
                            lastChanceOf(link, replay.tally()), link.address(), link};
    }
    return {};
}

Verdict judgeRaised(const ScenarioStep& step, const Replay& replay)
{
    const EventCount& event = replay.tally().eventCountOf(step.asset->id());
    if (hasRightCount(step, event.raised))
        return {};
    Mismatch mismatch = wrongCount(step, event.raised, "raised");
    mismatch.seq = std::max(event.lastRaise.seq, event.lastStop.seq);
    mismatch.subject = step.asset->address();
    if (event.raised == 0 && event.lastStop.seq == 0)
        blameOneOf(raisersOf(*step.asset, replay), replay, mismatch);
    return mismatch;
}

Verdict judgeValue(const Scenario& scenario, const ScenarioStep& step, const Data& actual, const Address& subject,
                   Seq seq)
{
    if (passes(actual, step.test, step["value"]))
        return {};
    return Mismatch{.found = fmt::format("It was {}.", literalText(scenario, actual)),
                    .seq = seq,
                    .subject = subject,
                    .accepted = step.written.with("op", {}).with("value", actual)};
}

Verdict judgeProperty(const Scenario& scenario, const ScenarioStep& step, Replay& replay)
{
    const Address component = step.places[0].address();
    const Value* value = replay.snapshot().property(component, step["name"].text());
    if (!value)
        return Mismatch{"Its object was destroyed, or was not in the run.", 0, component};
    return judgeValue(scenario, step, replay.literalOf(*value), component, 0);
}

Verdict judgeFlag(const ScenarioStep& step, bool actual, std::string found)
{
    if (actual == (step["value"] != Data(false)))
        return {};
    return Mismatch{.found = std::move(found),
                    .subject = step.places[0].address(),
                    .accepted = step.written.with("value", actual ? Data() : Data(false))};
}

Verdict judgeActive(const ScenarioStep& step, Replay& replay)
{
    const ObjectRef object = replay.findObject(step.places[0].address());
    const bool isActive = replay.world().isActive(object);
    if (!replay.world().exists(object))
        return judgeFlag(step, false, "It was destroyed, or was not in the run.");
    return judgeFlag(step, isActive, isActive ? "It was active." : "It was inactive.");
}

Verdict judgeState(const ScenarioStep& step, const Replay& replay)
{
    const PlacedEntry& state = step.places[1];
    const auto machine = replay.machineOf(step.places[0]);
    if (!machine)
        return judgeFlag(step, false, "Its object was destroyed, or was not in the run.");
    std::vector<std::string> names;
    for (const std::uint32_t row : machine->states)
        names.push_back(stateName(*machine->wiring, row));
    const bool isActive = std::ranges::count(machine->states, state.node.row) > 0;
    Verdict verdict =
        judgeFlag(step, isActive, names.empty() ? "It had not started." : "It was in " + joined(names, ", ") + '.');
    if (verdict)
        verdict->subject = state.address();
    if (verdict && replay.callsOf(state.address()).count == 0)
        blameOneOf(transitionsInto(state), replay, *verdict);
    return verdict;
}

} // namespace

Id eventOf(const PlacedEntry& link)
{
    return link.isTransition() ? Id(link.entry().text(Key::Event))
                               : heardBy(*link.wiring, link.wiring->links[link.node.row]);
}

bool isLike(const Data& expected, const Data& actual)
{
    const Data& left = unwrapped(expected);
    const Data& right = unwrapped(actual);
    if (left.isNull() || left == right)
        return true;
    if (const auto a = left.number(), b = right.number(); a && b) {
        constexpr double tolerance = 1e-6;
        return (left.is<double>() || right.is<double>()) &&
               std::abs(*a - *b) <= tolerance * std::max(1.0, std::abs(*a));
    }
    if (left.is<Data::List>() && right.is<Data::List>()) {
        const bool leavesOutOpacity = left.items().size() == 3 && right.items().size() == 4;
        return std::ranges::equal((leavesOutOpacity ? left.withItem(3, 1) : left).items(), right.items(), isLike);
    }
    return left.is<Data::Map>() && right.is<Data::Map>() &&
           std::ranges::equal(left.members(), right.members(), [](const Data::Member& a, const Data::Member& b) {
               return a.key == b.key && isLike(a.value, b.value);
           });
}

std::optional<Mismatch> judge(const Scenario& scenario, const ScenarioStep& expectation, Replay& replay)
{
    switch (expectation.form->kind) {
    case StepKind::Invoked: return judgeInvoked(scenario, expectation, replay);
    case StepKind::Order: return judgeOrder(expectation, replay);
    case StepKind::Raised: return judgeRaised(expectation, replay);
    case StepKind::Variable: {
        const Id& id = expectation.asset->id();
        return judgeValue(scenario, expectation, replay.literalOf(replay.world().valueOf(id)), {id},
                          replay.tally().eventCountOf(id).lastRaise.seq);
    }
    case StepKind::Property: return judgeProperty(scenario, expectation, replay);
    case StepKind::Active: return judgeActive(expectation, replay);
    case StepKind::State: return judgeState(expectation, replay);
    default: return {};
    }
}

} // namespace cuewire

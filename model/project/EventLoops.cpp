#include "cuewire/project/EventLoops.h"

#include "cuewire/core/Text.h"
#include "cuewire/wiring/Words.h"

#include <fmt/format.h>

namespace cuewire {
namespace {

struct PlacedEcho {
    const Wiring* wiring;
    Echo echo;
    Arc arc;
};

/// A machine takes part in a loop only with transitions that it gets back to. False if there were no others.
bool dropPassingTransitions(std::vector<PlacedEcho>& echoes, std::span<const std::uint32_t> leaders)
{
    std::map<std::pair<const Wiring*, std::uint32_t>, std::set<std::uint32_t>> byMachineAndGroup;
    const auto transitionsBeside = [&](const PlacedEcho& each) -> std::set<std::uint32_t>& {
        return byMachineAndGroup[{each.wiring, leaders[each.arc.first]}];
    };
    for (const PlacedEcho& each : echoes) {
        if (each.echo.transition != noRow)
            transitionsBeside(each).insert(each.echo.transition);
    }
    for (auto& [place, transitions] : byMachineAndGroup)
        transitions = recurringAmong(place.first->chart, transitions);
    return 0 < std::erase_if(echoes, [&](const PlacedEcho& each) {
               return each.echo.transition != noRow && !transitionsBeside(each).contains(each.echo.transition);
           });
}

Problem problemFor(std::span<const PlacedEcho> echoes, std::span<const std::uint32_t> loop)
{
    constexpr std::size_t mostNamed = 12;
    std::vector<std::string> names;
    for (const std::uint32_t place : loop | std::views::reverse | std::views::take(mostNamed))
        names.emplace_back(echoes[place].wiring->assets[echoes[place].echo.heard].asset->name());
    names.push_back(loop.size() > mostNamed ? "…" : names.front());

    const Wiring& wiring = *echoes[loop.front()].wiring;
    const Node closing{Kind::Link, echoes[loop.front()].echo.link};
    const Entry& entry = wiring.entryOf(closing);
    return {code::eventCycle,
            fmt::format("{}: This closes a loop, {}, that runs away unless something stops it. Delay one raise to the "
                        "next frame{}.",
                        placeText(wiring, closing), joined(names, " → "),
                        wiring.isMachine() ? "" : ", or make one listener fire only once"),
            wiring.origins[entry.origin]->path, std::max(entry.line, 1U), wiring.addressOf(closing)};
}

std::vector<Problem> loopsAmong(std::vector<PlacedEcho> echoes)
{
    // Numbered afresh, so that the link that is blamed does not depend on earlier edits.
    std::unordered_map<std::uint32_t, std::uint32_t> numbers;
    for (PlacedEcho& each : echoes) {
        for (std::uint32_t* event : {&each.arc.first, &each.arc.second})
            *event = numbers.try_emplace(*event, nextRow(numbers)).first->second;
    }
    std::vector<Arc> arcs;
    std::vector<std::uint32_t> leaders;
    const auto graph = [&] {
        arcs.clear();
        std::ranges::transform(echoes, std::back_inserter(arcs), &PlacedEcho::arc);
        return Digraph(arcs, numbers.size());
    };
    do {
        leaders = graph().groupLeaders();
        std::erase_if(echoes,
                      [&](const PlacedEcho& each) { return leaders[each.arc.first] != leaders[each.arc.second]; });
    } while (dropPassingTransitions(echoes, leaders));

    const Digraph loops = graph();
    std::vector<Problem> problems;
    for (std::uint32_t event = 0; event < leaders.size(); ++event) {
        if (leaders[event] != event)
            continue;
        if (const auto loop = loops.shortestLoop(leaders, event); !loop.empty())
            problems.push_back(problemFor(echoes, loop));
    }
    return problems;
}

} // namespace

const LoopFinder::Known& LoopFinder::read(const WiringPtr& wiring)
{
    const auto [place, isNew] = m_known.try_emplace(wiring);
    Known& known = place->second;
    if (!isNew)
        return known;
    const auto numberOf = [&](std::uint32_t asset) {
        return m_numbers.try_emplace(wiring->assets[asset].id, nextRow(m_numbers)).first->second;
    };
    known.echoes = echoesIn(*wiring);
    for (const Echo& echo : known.echoes)
        known.arcs.emplace_back(numberOf(echo.heard), numberOf(echo.raised));
    return known;
}

std::vector<Problem> LoopFinder::find(std::span<const WiringPtr> wirings)
{
    std::erase_if(m_known, [](const auto& each) { return each.first.expired(); });
    std::vector<Arc> arcs;
    for (const WiringPtr& wiring : wirings) {
        const auto& own = read(wiring).arcs;
        arcs.insert(arcs.end(), own.begin(), own.end());
    }
    if (arcs != m_arcs) {
        m_leaders = Digraph(arcs, m_numbers.size()).groupLeaders();
        m_arcs = std::move(arcs);
    }
    std::vector<PlacedEcho> inLoops;
    for (const WiringPtr& wiring : wirings) {
        const Known& known = read(wiring);
        for (std::size_t i = 0; i < known.arcs.size(); ++i) {
            if (m_leaders[known.arcs[i].first] == m_leaders[known.arcs[i].second])
                inLoops.push_back({wiring.get(), known.echoes[i], known.arcs[i]});
        }
    }
    return loopsAmong(std::move(inLoops));
}

} // namespace cuewire

#include "Checking.h"

#include "cuewire/core/Text.h"
#include "cuewire/scenario/TestReports.h"

#include <fmt/format.h>

namespace cuewire::cli {
namespace {

Result<std::vector<AssetPtr>> chosenScenarios(const Assets& assets, std::span<const std::string> names)
{
    std::vector<AssetPtr> all = scenariosIn(assets);
    std::vector<AssetPtr> chosen;
    for (const std::string& name : names) {
        const std::size_t before = chosen.size();
        std::ranges::copy_if(all, std::back_inserter(chosen), [&](const AssetPtr& scenario) {
            return scenario->id() == name || scenario->path == name || matchesWildcard(name, scenario->name());
        });
        if (chosen.size() > before)
            continue;
        const auto found = assets.lookUp(name, {Kind::Scenario});
        if (!found)
            return found.error();
        chosen.push_back(*found);
    }
    std::erase_if(all, [&](const AssetPtr& each) { return !names.empty() && std::ranges::count(chosen, each) == 0; });
    return all;
}

std::string verdictOn(const TestResult& result)
{
    if (!result.passed())
        return fmt::format("FAIL {}\n{}", printable(result.scenario->path), failureText(result));
    return fmt::format("ok   {} ({}, {})\n", printable(result.scenario->path),
                       counted(result.expectations, "expectation"), counted(result.frames, "frame"));
}

} // namespace

ExitStatus test(const Project& project, const Registry& registry, const TestRequest& request)
{
    const auto scenarios = chosenScenarios(project.assets(), request.scenarios);
    if (!scenarios) {
        complain(scenarios.error().reason);
        return WrongCall;
    }
    const auto tell = [&](std::string_view text) {
        if (request.junit != standardOutput)
            print(text);
    };
    const TestBed bed = testBedFor(project, registry);
    std::vector<TestResult> results;
    std::set<Address> reached;
    for (const AssetPtr& scenario : *scenarios) {
        TestResult& result = results.emplace_back(runScenario(bed, readScenario(project, scenario)));
        reached.merge(result.reached);
        tell(verdictOn(result));
    }
    const auto passed = static_cast<std::size_t>(std::ranges::count_if(results, &TestResult::passed));
    tell(results.empty() ? "The project has no scenarios. Save one from the editor, or write a .test.json file.\n"
                         : fmt::format("{} passed, {} failed.\n", passed, results.size() - passed));
    if (request.listsCoverage)
        tell(toText(coverageOf(bed.wirings, reached)));
    const std::string_view name = project.assets().settings().text(Key::Name);
    const bool isWritten =
        request.junit.empty() || writeReport(request.junit, toJUnit(name.empty() ? "Scenarios" : name, results));
    return isWritten && passed == results.size() ? Success : HasErrors;
}

} // namespace cuewire::cli

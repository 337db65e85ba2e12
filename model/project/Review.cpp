#include "cuewire/project/Review.h"

#include "cuewire/schema/Warnings.h"

#include <fmt/format.h>

namespace cuewire {
namespace {

std::vector<Problem> eventsNeverRaised(const Project& project, RaisesByName& byName)
{
    std::vector<AssetPtr> events = project.unraisedEvents();
    std::erase_if(events, [](const AssetPtr& event) { return silences(event->root, code::neverRaised); });
    // A file that cannot be read may be the one that raises them.
    if (events.empty() || project.hasUnreadableFiles())
        return {};
    byName.dropFrom(events, project);
    std::vector<Problem> problems;
    problems.reserve(events.size());
    for (const AssetPtr& event : events) {
        problems.push_back({code::neverRaised,
                            fmt::format("{} has listeners, but nothing in the project raises it. If the game's code "
                                        "does, silence this warning.",
                                        event->name()),
                            event->path, std::max(event->root.line, 1U), event->address()});
    }
    return problems;
}

} // namespace

std::vector<Problem> Reviewer::review(const Project& project, const std::filesystem::path& root)
{
    std::vector<Problem> problems = project.problems();
    // The compiler has left out what is silenced among its own.
    std::erase_if(problems, [&](const Problem& problem) {
        const Entry* entry = problem.isError() ? nullptr : project.entry(problem.address);
        return entry && silences(*entry, problem.code);
    });
    std::ranges::move(eventsNeverRaised(project, m_byName), std::back_inserter(problems));
    if (!root.empty())
        std::ranges::move(m_missingFiles.find(project.withLinks(), root), std::back_inserter(problems));
    std::ranges::stable_sort(problems, {}, [](const Problem& problem) { return std::tie(problem.file, problem.line); });
    return problems;
}

} // namespace cuewire

#include "editor/problems/RunProblems.h"

namespace cuewire::editor {
namespace {

constexpr std::size_t mostRunProblems = 200;

} // namespace

bool RunProblems::follow(const TraceLog& log, const Assets& assets)
{
    bool grew = false;
    for (m_read = std::max(m_read, log.first()); m_read < log.end(); ++m_read) {
        const TraceLog::Entry entry = log.at(m_read);
        if (entry.record().kind != Record::Kind::Error || entry.record().instance == quoted)
            continue;
        const auto values = entry.values();
        const bool isOfScript = values.size() > 3 && toText(values[0]) == code::script.name;
        const auto link = log.legend().subjectOf(entry.record(), values);
        const AssetPtr file = isOfScript ? assets.at(toText(values[2])) : link ? assets.find(link->asset) : nullptr;
        if (!file || m_failed.size() >= mostRunProblems)
            continue;
        const Problem problem{isOfScript ? code::script : code::exception, "In play: " + toText(values[1]), file->path,
                              isOfScript ? static_cast<std::uint32_t>(values[3].get<std::int64_t>()) : 1,
                              isOfScript ? file->address() : link.value_or(Address())};
        Failed& failed = m_failed[{problem.address, problem.line}];
        if (failed.revision != file->revision) {
            failed = {problem, file->revision};
            grew = true;
        }
    }
    return grew;
}

void RunProblems::addTo(std::vector<Problem>& problems, const Assets& assets) const
{
    for (const Failed& failed : std::views::values(m_failed)) {
        const Problem& own = failed.problem;
        const auto isSame = [&](const Problem& other) {
            return other.code == own.code && other.address == own.address && other.line == own.line;
        };
        if (const AssetPtr file = assets.at(own.file);
            file && file->revision == failed.revision && std::ranges::none_of(problems, isSame))
            problems.push_back(own);
    }
}

} // namespace cuewire::editor

#include "Commands.h"

#include "cuewire/core/Text.h"
#include "cuewire/format/Writer.h"

#include <fmt/format.h>

namespace cuewire::cli {

ExitStatus check(const Project& project, bool asJson)
{
    const std::vector<Problem> problems = project.problems();
    std::vector<std::string> lines;
    lines.reserve(problems.size());
    for (const Problem& problem : problems) {
        lines.push_back(!asJson ? problemLine(problem) + '\n'
                                : JsonLine()
                                      .add("code", problem.code.name)
                                      .add("severity", problem.isError() ? "error" : "warning")
                                      .add("file", problem.file)
                                      .add("line", std::int64_t{problem.line})
                                      .add("message", problem.message)
                                      .text());
    }
    const auto errors = static_cast<std::size_t>(std::ranges::count_if(problems, &Problem::isError));
    if (asJson)
        print(fmt::format("{{\"problems\":[{}]}}\n", joined(lines, ",\n")));
    else if (problems.empty())
        print("No problems.\n");
    else
        print(fmt::format("{}{}, {}.\n", joined(lines, ""), counted(errors, "error"),
                          counted(problems.size() - errors, "warning")));
    return errors > 0 ? HasErrors : Success;
}

} // namespace cuewire::cli

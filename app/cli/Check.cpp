#include "Checking.h"

#include "cuewire/core/Text.h"
#include "cuewire/edit/SafeFixes.h"
#include "cuewire/format/Writer.h"
#include "cuewire/project/Review.h"

#include <fmt/format.h>

namespace cuewire::cli {
namespace {

void printProblems(std::span<const Problem> problems, bool asJson)
{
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
}

/// What was fixed goes to standard error if another program reads the output.
bool saveFixes(ProjectFolder& folder, const Project& project, std::span<const AppliedFix> applied, bool isForPeople)
{
    if (const auto saved = folder.save(project); !saved) {
        complain(saved.error().reason + " Nothing was fixed.");
        return false;
    }
    for (const auto& [problem, label] : applied) {
        const std::string line =
            fmt::format("{}:{}: fixed: {} [{}]", problem.file, problem.line, label, problem.code.name);
        isForPeople ? print(printable(line) + '\n') : complain(line);
    }
    return true;
}

} // namespace

ExitStatus check(ProjectFolder& folder, const Catalog& catalog, const CheckRequest& request)
{
    const bool sarifIsOutput = request.sarif == standardOutput;
    if (sarifIsOutput && request.asJson) {
        complain("--json and --sarif - cannot share the output. Give --sarif a file.");
        return WrongCall;
    }
    bool succeeded = true;
    Project project = folder.load(catalog);
    if (const auto applied = request.fixes ? applySafeFixes(project) : std::vector<AppliedFix>(); !applied.empty()) {
        succeeded = saveFixes(folder, project, applied, !sarifIsOutput && !request.asJson);
        // Read again, so that the lines are those of the files as they now are.
        project = folder.load(catalog);
    }
    const std::vector<Problem> problems = Reviewer().review(keptUntilExit(std::move(project)), folder.root());
    if (!sarifIsOutput)
        printProblems(problems, request.asJson);
    if (!request.sarif.empty())
        succeeded = writeReport(request.sarif, toSarif(problems, folder.root(), request.version)) && succeeded;
    return succeeded && !hasErrors(problems) ? Success : HasErrors;
}

} // namespace cuewire::cli

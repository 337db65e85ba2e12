#pragma once

#include "Commands.h"

// The commands that a team's CI runs.

namespace cuewire::cli {

struct CheckRequest {
    bool asJson = false;
    bool fixes = false;
    /// A file, or - for standard output.
    std::string sarif = {};
    std::string_view version = {};
};

ExitStatus check(ProjectFolder& folder, const Catalog& catalog, const CheckRequest& request);
/// SARIF 2.1.0. Files are given from the working folder if the project is inside it, as code review sites expect.
std::string toSarif(std::span<const Problem> problems, const std::filesystem::path& root, std::string_view version);

struct TestRequest {
    /// All of them if there are none.
    std::vector<std::string> scenarios;
    /// A file, or - for standard output.
    std::string junit;
    bool listsCoverage = false;
};

ExitStatus test(const Project& project, const Registry& registry, const TestRequest& request);

inline constexpr std::string_view standardOutput = "-";

/// To a file, whose folders are made, or to standard output. Complains if it cannot.
bool writeReport(std::string_view destination, std::string_view text);

} // namespace cuewire::cli

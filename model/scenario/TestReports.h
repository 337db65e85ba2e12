#pragma once

#include "cuewire/scenario/Testing.h"

namespace cuewire {

/// "Step 3: Health is 7".
std::string headingOf(const TestFailure& failure);
/// Its failures, with the trace around the first. Safe to print on a terminal.
std::string failureText(const TestResult& result);
/// Its summary, then each unreached link with its file and line. Safe to print on a terminal.
std::string toText(const Coverage& coverage);
/// One suite, with a case for each scenario. A broken scenario is an error, and any other that fails a failure.
std::string toJUnit(std::string_view suite, std::span<const TestResult> results);

} // namespace cuewire

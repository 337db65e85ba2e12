#include "cuewire/scenario/TestReports.h"

#include "cuewire/core/Text.h"
#include "cuewire/format/Reader.h"
#include "cuewire/format/Writer.h"
#include "cuewire/report/TraceText.h"
#include "cuewire/scenario/StepWords.h"

#include <fmt/format.h>

namespace cuewire {
namespace {

std::string traceText(std::span<const TraceLine> lines)
{
    const bool hasMark = std::ranges::any_of(lines, &TraceLine::isTheDifference);
    const int outermost = std::ranges::min(lines, {}, &TraceLine::depth).depth;
    std::string text =
        fmt::format("    The {}, from frame {}:\n", hasMark ? "trace around it" : "end of the trace", lines[0].frame);
    for (const TraceLine& line : lines)
        text += (line.isTheDifference ? "    >" : "     ") +
                traceLine(line.kind, line.frame, line.depth - outermost, line.words);
    return text;
}

/// Lines that are printable already. XML has no place for bytes that are not UTF-8, nor for U+FFFE and U+FFFF.
std::string asXml(std::string_view lines)
{
    static constexpr std::array<std::pair<std::string_view, std::string_view>, 6> escapes{
        {{"&", "&amp;"},
         {"<", "&lt;"},
         {">", "&gt;"},
         {"\"", "&quot;"},
         {"\xEF\xBF\xBE", "\\ufffe"},
         {"\xEF\xBF\xBF", "\\uffff"}}};
    const Data valid = *readData(writeData(lines));
    std::string xml;
    for (std::string_view rest = valid.text(); !rest.empty();) {
        const auto escape =
            std::ranges::find_if(escapes, [&](const auto& each) { return rest.starts_with(each.first); });
        xml += escape == escapes.end() ? rest.substr(0, 1) : escape->second;
        rest.remove_prefix(escape == escapes.end() ? 1 : escape->first.size());
    }
    return xml;
}

std::string testCase(std::string_view suite, const TestResult& result)
{
    const Asset& scenario = *result.scenario;
    const std::string_view folder = folderOf(scenario.path);
    const std::string start = fmt::format(
        R"(    <testcase name="{}" classname="{}" file="{}" time="{:.3f}")", asXml(printable(scenario.name())),
        asXml(printable(folder.empty() ? suite : folder)), asXml(printable(scenario.path)), result.seconds);
    if (result.passed())
        return start + "/>\n";
    const TestFailure& first = result.failures[0];
    return fmt::format("{0}>\n      <{1} message=\"{2}\">{3}</{1}>\n    </testcase>\n", start,
                       result.isBroken ? "error" : "failure", asXml(printable(headingOf(first) + ". " + first.found)),
                       asXml(failureText(result)));
}

} // namespace

std::string headingOf(const TestFailure& failure)
{
    return failure.step ? fmt::format("Step {}: {}", *failure.step + 1, failure.expected) : failure.expected;
}

std::string failureText(const TestResult& result)
{
    constexpr std::size_t mostTold = 10;
    std::string text;
    for (const TestFailure& failure : result.failures | std::views::take(mostTold)) {
        text += fmt::format("  {}\n    {}\n", printable(headingOf(failure)), printable(failure.found));
        if (!failure.why.sentence.empty())
            text += fmt::format("    Why didn't it? {}\n", printable(failure.why.sentence));
        if (&failure == result.failures.data() && !failure.trace.empty())
            text += traceText(failure.trace);
    }
    if (result.failures.size() > mostTold)
        text += fmt::format("  And {} more.\n", result.failures.size() - mostTold);
    return text;
}

std::string toText(const Coverage& coverage)
{
    std::string text = coverage.summary() + (coverage.unreached.empty() ? "\n" : " Not reached:\n");
    for (const PlacedEntry& place : coverage.unreached)
        text += fmt::format("  {}:{}: {}\n", printable(place.wiring->asset->path), place.entry().line,
                            printable(placeText(place)));
    return text;
}

std::string toJUnit(std::string_view suite, std::span<const TestResult> results)
{
    std::string cases;
    double seconds = 0;
    for (const TestResult& result : results) {
        cases += testCase(suite, result);
        seconds += result.seconds;
    }
    const auto broken = std::ranges::count_if(results, &TestResult::isBroken);
    const auto failed = std::ssize(results) - std::ranges::count_if(results, &TestResult::passed) - broken;
    const std::string totals = fmt::format(R"(name="{}" tests="{}" failures="{}" errors="{}" time="{:.3f}")",
                                           asXml(printable(suite)), results.size(), failed, broken, seconds);
    return fmt::format(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n  <testsuite {0} skipped=\"0\">\n{1}"
        "  </testsuite>\n</testsuites>\n",
        totals, cases);
}

} // namespace cuewire

#include "Checking.h"

#include "cuewire/core/Text.h"
#include "cuewire/format/Writer.h"

#include <fmt/format.h>

namespace cuewire::cli {
namespace {

std::string percentEncoded(std::string_view path)
{
    std::string encoded;
    for (const char c : path) {
        // An id's characters are all unreserved in a URI.
        const bool isPlain = c == '/' || isValidId({&c, 1});
        encoded += isPlain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
    return encoded;
}

std::string uriOf(const std::filesystem::path& file)
{
    const auto inside = file.lexically_relative(std::filesystem::current_path());
    if (!inside.empty() && *inside.begin() != "..")
        return percentEncoded(toUtf8(inside));
    const std::string drive = toUtf8(file.root_name());
    return "file:///" + (drive.empty() ? "" : drive + '/') + percentEncoded(toUtf8(file.relative_path()));
}

/// SARIF reads braces as placeholders, and [text](target) as a link.
Data sarifText(std::string_view message)
{
    const bool looksLinked = message.find("](") != std::string_view::npos;
    std::string text;
    for (const char c : message) {
        if (c == '{' || c == '}')
            text += c;
        else if (looksLinked && (c == '[' || c == ']' || c == '\\'))
            text += '\\';
        text += c;
    }
    return Data::map({{"text", text}});
}

} // namespace

std::string toSarif(std::span<const Problem> problems, const std::filesystem::path& root, std::string_view version)
{
    std::vector<std::string_view> codes;
    Data::List rules;
    Data::List results;
    for (const Problem& problem : problems) {
        const std::string_view name = problem.code.name;
        const Data level = problem.isError() ? "error" : "warning";
        const std::int64_t rule = std::ranges::find(codes, name) - codes.begin();
        if (rule == std::ssize(codes)) {
            codes.push_back(name);
            std::string title = capitalized(name);
            std::ranges::replace(title, '-', ' ');
            rules.push_back(Data::map({{"id", name},
                                       {"shortDescription", sarifText(title)},
                                       {"defaultConfiguration", Data::map({{"level", level}})}}));
        }
        const Data place =
            Data::map({{"artifactLocation", Data::map({{"uri", uriOf(root / pathFromUtf8(problem.file))}})},
                       {"region", Data::map({{"startLine", std::int64_t{std::max(problem.line, 1U)}}})}});
        results.push_back(Data::map({{"ruleId", name},
                                     {"ruleIndex", rule},
                                     {"level", level},
                                     {"message", sarifText(problem.message)},
                                     {"locations", Data::list({Data::map({{"physicalLocation", place}})})}}));
    }
    const Data driver = Data::map({{"name", "cuewire"}, {"version", version}, {"rules", Data::list(std::move(rules))}});
    const Data run =
        Data::map({{"tool", Data::map({{"driver", driver}})}, {"results", Data::list(std::move(results))}});
    return JsonLine()
               .add("version", "2.1.0")
               .add("$schema",
                    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json")
               .add("runs", Data::list({run}))
               .text() +
           '\n';
}

} // namespace cuewire::cli

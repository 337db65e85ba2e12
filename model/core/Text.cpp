#include "cuewire/core/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace cuewire {
namespace {

bool isUpper(char c)
{
    return c >= 'A' && c <= 'Z';
}

bool isLower(char c)
{
    return c >= 'a' && c <= 'z';
}

std::size_t editDistance(std::string_view fromText, std::string_view toText)
{
    constexpr std::size_t longestCompared = 64;
    const std::string from = lowerAscii(fromText.substr(0, longestCompared));
    const std::string to = lowerAscii(toText.substr(0, longestCompared));
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j) {
            const std::size_t replaced = diagonal + (letter == to[j - 1] ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

} // namespace

std::string inQuotes(std::string_view text)
{
    return fmt::format("“{}”", text);
}

std::string joined(std::span<const std::string> parts, std::string_view separator)
{
    return fmt::to_string(fmt::join(parts, separator));
}

std::string counted(std::size_t count, std::string_view noun)
{
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string spacedWords(std::string_view name)
{
    std::string words;
    for (std::size_t i = 0; i < name.size(); ++i) {
        if (i > 0 && isUpper(name[i]) && isLower(name[i - 1]))
            words += ' ';
        words += name[i];
    }
    return capitalized(words);
}

std::string lowerAscii(std::string_view text)
{
    std::string lower(text);
    for (char& c : lower)
        c = isUpper(c) ? static_cast<char>(c - 'A' + 'a') : c;
    return lower;
}

std::string capitalized(std::string_view text)
{
    std::string result(text);
    if (!result.empty() && isLower(result[0]))
        result[0] = static_cast<char>(result[0] - 'a' + 'A');
    return result;
}

std::string printable(std::string_view text)
{
    std::string shown;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const auto byte = static_cast<unsigned char>(text[i]);
        const auto next = static_cast<unsigned char>(i + 1 < text.size() ? text[i + 1] : 0);
        if (byte == '\n') {
            shown += "\\n";
        } else if (byte < 0x20 || byte == 0x7F) {
            shown += fmt::format("\\u{:04x}", byte);
        } else if (byte == 0xC2 && next >= 0x80 && next < 0xA0) {
            shown += fmt::format("\\u{:04x}", next);
            ++i;
        } else {
            shown += text[i];
        }
    }
    return shown;
}

bool matchesWildcard(std::string_view pattern, std::string_view text)
{
    const std::size_t firstStar = pattern.find('*');
    if (firstStar == std::string_view::npos)
        return pattern == text;
    if (!text.starts_with(pattern.substr(0, firstStar)))
        return false;
    text.remove_prefix(firstStar);
    pattern.remove_prefix(firstStar + 1);
    for (std::size_t star = pattern.find('*'); star != std::string_view::npos; star = pattern.find('*')) {
        const std::size_t at = text.find(pattern.substr(0, star));
        if (at == std::string_view::npos)
            return false;
        text.remove_prefix(at + star);
        pattern.remove_prefix(star + 1);
    }
    return text.ends_with(pattern);
}

std::vector<std::string> nearestNames(std::string_view wanted, std::span<const std::string_view> candidates,
                                      std::size_t most)
{
    std::vector<std::pair<std::size_t, std::string_view>> ranked;
    ranked.reserve(candidates.size());
    for (const std::string_view candidate : candidates)
        ranked.emplace_back(editDistance(wanted, candidate), candidate);
    std::ranges::sort(ranked);
    std::vector<std::string> names;
    for (std::size_t i = 0; i < ranked.size() && names.size() < most; ++i) {
        if (i == 0 || ranked[i] != ranked[i - 1])
            names.emplace_back(ranked[i].second);
    }
    return names;
}

std::string didYouMean(std::string_view wanted, std::span<const std::string_view> candidates)
{
    const auto nearest = nearestNames(wanted, candidates, 1);
    const std::size_t slack = std::max<std::size_t>(2, wanted.size() / 3);
    if (nearest.empty() || editDistance(wanted, nearest[0]) > std::min(slack, wanted.size() - 1))
        return {};
    return fmt::format(" Did you mean {}?", inQuotes(nearest[0]));
}

} // namespace cuewire

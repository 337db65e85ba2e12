#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace cuewire {

std::string inQuotes(std::string_view text);
std::string joined(std::span<const std::string> parts, std::string_view separator);
/// "1 link", "2 links".
std::string counted(std::size_t count, std::string_view noun);
/// "setActive" becomes "Set Active".
std::string spacedWords(std::string_view name);
std::string lowerAscii(std::string_view text);
std::string capitalized(std::string_view text);
/// Spells out control characters, so that a user's text cannot steer a terminal or forge a line.
std::string printable(std::string_view text);
bool matchesWildcard(std::string_view pattern, std::string_view text);

/// Up to `most` candidates, nearest first.
std::vector<std::string> nearestNames(std::string_view wanted, std::span<const std::string_view> candidates,
                                      std::size_t most);
/// " Did you mean “x”?" if a candidate looks like a slip of the hand, otherwise nothing.
std::string didYouMean(std::string_view wanted, std::span<const std::string_view> candidates);

} // namespace cuewire

#pragma once

#include <span>
#include <string>
#include <string_view>

namespace cuewire {

/// An id that the editor makes ends in a hyphen and so many of these. No vowels, so no words; no letters that look like
/// digits.
inline constexpr std::size_t randomIdLetters = 6;
inline constexpr std::string_view idLetters = "0123456789bcdfghjkmnpqrstvwxyz";

/// For a message about something that only its id is left of. One that the editor made, which its designer never saw,
/// is given as the name that it was made from: “Player Hurt”. One that a person wrote is given as written.
std::string idInQuotes(std::string_view id);
/// As didYouMean, but only for an id that a person wrote and so could have mistyped.
std::string didYouMeanId(std::string_view id, std::span<const std::string_view> known);

} // namespace cuewire

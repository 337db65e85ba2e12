#pragma once

#include <array>
#include <cctype>
#include <string_view>

namespace fireflies {

/// Seven rows of five dots, the leftmost in bit 4.
using Glyph = std::array<unsigned char, 7>;

/// Capitals, digits and a little punctuation. Anything else is a space.
inline Glyph glyphFor(char character)
{
    constexpr std::string_view known = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.,:!?'+-/";
    // clang-format off
    static constexpr std::array<Glyph, known.size()> glyphs{{
        {14, 17, 17, 31, 17, 17, 17}, {30, 17, 17, 30, 17, 17, 30}, {14, 17, 16, 16, 16, 17, 14},
        {30, 17, 17, 17, 17, 17, 30}, {31, 16, 16, 30, 16, 16, 31}, {31, 16, 16, 30, 16, 16, 16},
        {14, 17, 16, 19, 17, 17, 14}, {17, 17, 17, 31, 17, 17, 17}, {14, 4, 4, 4, 4, 4, 14},
        {1, 1, 1, 1, 17, 17, 14}, {17, 18, 20, 24, 20, 18, 17}, {16, 16, 16, 16, 16, 16, 31},
        {17, 27, 21, 21, 17, 17, 17}, {17, 25, 21, 19, 17, 17, 17}, {14, 17, 17, 17, 17, 17, 14},
        {30, 17, 17, 30, 16, 16, 16}, {14, 17, 17, 17, 21, 18, 13}, {30, 17, 17, 30, 17, 17, 17},
        {14, 17, 16, 14, 1, 17, 14}, {31, 4, 4, 4, 4, 4, 4}, {17, 17, 17, 17, 17, 17, 14},
        {17, 17, 17, 17, 10, 10, 4}, {17, 17, 17, 21, 21, 27, 17}, {17, 17, 10, 4, 10, 17, 17},
        {17, 17, 10, 4, 4, 4, 4}, {31, 1, 2, 4, 8, 16, 31}, {14, 17, 17, 21, 17, 17, 14},
        {4, 12, 4, 4, 4, 4, 14}, {14, 17, 1, 6, 8, 16, 31}, {14, 17, 1, 6, 1, 17, 14},
        {2, 6, 10, 18, 31, 2, 2}, {31, 16, 30, 1, 1, 17, 14}, {14, 16, 16, 30, 17, 17, 14},
        {31, 1, 2, 4, 4, 4, 4}, {14, 17, 17, 14, 17, 17, 14}, {14, 17, 17, 15, 1, 1, 14},
        {0, 0, 0, 0, 0, 0, 4}, {0, 0, 0, 0, 0, 4, 8}, {0, 0, 4, 0, 0, 4, 0},
        {4, 4, 4, 4, 4, 0, 4}, {14, 17, 1, 2, 4, 0, 4}, {4, 4, 0, 0, 0, 0, 0},
        {0, 4, 4, 31, 4, 4, 0}, {0, 0, 0, 14, 0, 0, 0}, {1, 2, 2, 4, 8, 8, 16}}};
    // clang-format on
    const std::size_t place = known.find(static_cast<char>(std::toupper(static_cast<unsigned char>(character))));
    return place == std::string_view::npos ? Glyph() : glyphs.at(place);
}

} // namespace fireflies

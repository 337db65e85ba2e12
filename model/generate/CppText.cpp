#include "cuewire/generate/CppText.h"

#include "cuewire/core/Text.h"

#include <fmt/format.h>
#include <rapidjson/encodings.h>
#include <rapidjson/memorystream.h>

#include <algorithm>
#include <array>
#include <map>
#include <utility>

namespace cuewire::cpp {
namespace {

/// Keywords, then the macros in lower case of C, POSIX, Windows, SDL and Qt, then the namespaces that the header uses.
constexpr std::string_view takenWords =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t class"
    " compl concept const consteval constexpr constinit const_cast continue co_await co_return co_yield decltype"
    " default delete do double dynamic_cast else enum explicit export extern false float for friend goto if import"
    " inline int long module mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected"
    " public register reinterpret_cast requires return short signed sizeof static static_assert static_cast struct"
    " switch template this thread_local throw true try typedef typeid typename typeof union unsigned using virtual"
    " void volatile wchar_t while xor xor_eq"
    " alloca assert errno i386 linux major minor offsetof setjmp stderr stdin stdout unix"
    " cdecl far hyper interface max min near pascal small main emit foreach forever signals slots"
    " cuewire std ";

/// Latin, Greek, Cyrillic, Hebrew, Arabic, kana, Han and Hangul: letters that every compiler takes in an identifier.
constexpr std::array<std::pair<char32_t, char32_t>, 19> letters{{{'0', '9'},
                                                                 {'A', 'Z'},
                                                                 {'a', 'z'},
                                                                 {0xC0, 0xD6},
                                                                 {0xD8, 0xF6},
                                                                 {0xF8, 0x21F},
                                                                 {0x388, 0x38A},
                                                                 {0x391, 0x3A1},
                                                                 {0x3A3, 0x3CE},
                                                                 {0x400, 0x481},
                                                                 {0x490, 0x4FF},
                                                                 {0x5D0, 0x5EA},
                                                                 {0x621, 0x64A},
                                                                 {0x1E00, 0x1EF9},
                                                                 {0x3041, 0x3096},
                                                                 {0x30A1, 0x30FA},
                                                                 {0x30FC, 0x30FE},
                                                                 {0x4E00, 0x9FA5},
                                                                 {0xAC00, 0xD7A3}}};

bool isWithin(char32_t character, char32_t first, char32_t last)
{
    return character >= first && character <= last;
}

bool isTaken(std::string_view word)
{
    return takenWords.find(fmt::format(" {} ", word)) != std::string_view::npos;
}

/// Puts a space for each character that is not wanted, and for each byte that is not UTF-8.
std::string keepingOnly(std::string_view text, bool (*isWanted)(char32_t))
{
    std::string kept;
    while (!text.empty()) {
        rapidjson::MemoryStream stream(text.data(), text.size());
        unsigned character = 0;
        const bool isValid = rapidjson::UTF8<>::Decode(stream, &character);
        const std::size_t size = isValid ? stream.Tell() : 1;
        kept += isValid && isWanted(character) ? text.substr(0, size) : " ";
        text.remove_prefix(size);
    }
    return kept;
}

bool isLetterOrDigit(char32_t character)
{
    return std::ranges::any_of(letters, [&](auto range) { return isWithin(character, range.first, range.second); });
}

/// "HUDShown", "hud shown" and "HUD_SHOWN" all give "hudShown".
std::string camelCase(std::string_view name)
{
    const std::string text = ' ' + keepingOnly(name, isLetterOrDigit) + ' ';
    const auto isCapital = [&](std::size_t i) { return isWithin(text[i], 'A', 'Z'); };
    std::string made;
    for (std::size_t i = 1; i + 1 < text.size(); ++i) {
        if (text[i] == ' ')
            continue;
        const bool startsWord =
            text[i - 1] == ' ' || (isCapital(i) && (!isCapital(i - 1) || isWithin(text[i + 1], 'a', 'z')));
        const std::string letter(1, text[i]);
        made += startsWord && !made.empty() ? capitalized(letter) : lowerAscii(letter);
    }
    return made;
}

/// FNV-1a, which unlike std::hash is the same on every machine.
std::string fingerprint(std::string_view text)
{
    std::uint32_t hash = 2166136261U;
    for (const unsigned char byte : text)
        hash = (hash ^ byte) * 16777619U;
    return fmt::format("{:08x}", hash);
}

std::string identifierFor(const Named& named, int clashes)
{
    std::string made = camelCase(named.name);
    if (made.empty())
        made = "unnamed_" + fingerprint(named.key);
    else if (isWithin(made[0], '0', '9'))
        made.insert(0, "_");
    if (clashes > 1)
        return made + '_' + fingerprint(fmt::format("{} {}", named.key, clashes));
    if (clashes == 1) {
        const std::string folder = camelCase(named.folder);
        made += '_' + (folder.empty() ? "top" : folder);
    }
    return isTaken(made) ? made + '_' : made;
}

} // namespace

std::vector<std::string> identifiersFor(std::span<const Named> all)
{
    std::vector<std::string> made(all.size());
    std::vector<int> clashes(all.size());
    for (bool clashed = true; std::exchange(clashed, false);) {
        std::map<std::string, int> claims;
        for (std::size_t i = 0; i < all.size(); ++i) {
            made[i] = identifierFor(all[i], clashes[i]);
            ++claims[made[i]];
        }
        for (std::size_t i = 0; i < all.size(); ++i) {
            if (claims[made[i]] > 1) {
                ++clashes[i];
                clashed = true;
            }
        }
    }
    return made;
}

bool isNamespace(std::string_view text)
{
    const std::size_t end = text.find("::");
    const std::string_view word = text.substr(0, end);
    const auto fits = [](char32_t character) { return character == '_' || isLetterOrDigit(character); };
    return !word.empty() && !isWithin(word[0], '0', '9') && keepingOnly(word, fits).find(' ') == std::string::npos &&
           !isTaken(word) && (end == std::string_view::npos || isNamespace(text.substr(end + 2)));
}

std::string literal(std::string_view text)
{
    std::string made = "\"";
    for (const unsigned char byte : text) {
        // Two question marks can start a trigraph.
        if (isWithin(byte, ' ', '~') && byte != '"' && byte != '\\' && byte != '?')
            made += static_cast<char>(byte);
        else
            made += fmt::format("\\{:03o}", byte);
    }
    return made + '"';
}

std::string commentText(std::string_view text)
{
    // Not controls, line separators, or the marks that change the direction of what follows.
    return keepingOnly(text, [](char32_t character) {
        return character >= ' ' && !isWithin(character, 0x7F, 0x9F) && !isWithin(character, 0x200E, 0x200F) &&
               !isWithin(character, 0x2028, 0x202E) && !isWithin(character, 0x2066, 0x2069);
    });
}

} // namespace cuewire::cpp

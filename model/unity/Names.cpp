#include "cuewire/unity/Names.h"

#include "cuewire/core/Digest.h"
#include "cuewire/core/Text.h"
#include "cuewire/edit/AssetEdits.h"
#include "cuewire/format/Reader.h"
#include "cuewire/format/Writer.h"

#include <fmt/format.h>

#include <algorithm>

namespace cuewire::unity {
namespace {

bool isAsciiLetter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

std::string safeFileName(std::string_view text)
{
    constexpr std::size_t longest = 100;
    // The writer replaces what is not UTF-8, such as a letter that was cut in two.
    const auto readable = readData(writeData(text.substr(0, longest)));
    std::string name(readable ? readable->text() : "");
    if (checkFileName(name))
        return name;
    for (char& c : name) {
        if (!checkFileName(fmt::format("a{}a", c)))
            c = '_';
    }
    for (const std::string& attempt : {name, "_" + name, name + "_", "_" + name + "_"}) {
        if (checkFileName(attempt))
            return attempt;
    }
    return fingerprintOf(text);
}

} // namespace

std::string identifierFor(std::string_view text)
{
    constexpr std::size_t longest = 200;
    std::string name;
    bool startsWord = false;
    for (const char c : text.substr(0, longest)) {
        const bool fits =
            isAsciiLetter(c) || (c >= '0' && c <= '9') || c == '_' || static_cast<unsigned char>(c) >= 0x80;
        if (fits)
            name += startsWord && c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
        startsWord = !fits && !name.empty();
    }
    return name.empty() || (name[0] >= '0' && name[0] <= '9') ? "the" + name : name;
}

std::string fieldName(std::string_view key)
{
    if (key.starts_with('<'))
        key = key.substr(1, key.find('>') - 1);
    if (key.starts_with("m_"))
        key.remove_prefix(2);
    key.remove_prefix(std::min(key.find_first_not_of('_'), key.size()));
    std::string name = identifierFor(key);
    // "HP" stays as it is.
    if (name.size() == 1 || name[1] < 'A' || name[1] > 'Z')
        name[0] = lowerAscii(name.substr(0, 1))[0];
    return name;
}

bool isDescription(std::string_view key)
{
    return mentionsAny(key, {"description", "Description", "comment", "Comment"});
}

bool mentionsAny(std::string_view text, std::initializer_list<std::string_view> words)
{
    return std::ranges::any_of(words, [&](std::string_view word) { return text.find(word) != std::string_view::npos; });
}

std::string_view stemOf(std::string_view path)
{
    const std::string_view name = fileNameOf(path);
    return name.substr(0, name.rfind('.'));
}

std::string fingerprintOf(std::string_view bytes)
{
    return fmt::format("{:016x}", digestOf(bytes));
}

std::string UniqueNames::take(std::string_view name, std::string_view suffix)
{
    std::string unique = fmt::format("{}{}", name, suffix);
    std::size_t& uses = m_uses[lowerAscii(unique)];
    if (++uses == 1)
        return unique;
    while (!m_uses.emplace(lowerAscii(unique = fmt::format("{}_{}{}", name, uses, suffix)), 1).second)
        ++uses;
    return unique;
}

std::string safePath(std::string_view folder, std::string_view name)
{
    std::string path;
    while (!folder.empty()) {
        const std::size_t slash = std::min(folder.find('/'), folder.size());
        path = pathIn(path, safeFileName(folder.substr(0, slash)));
        folder.remove_prefix(std::min(slash + 1, folder.size()));
    }
    return pathIn(path, safeFileName(name));
}

} // namespace cuewire::unity

#include "cuewire/core/IdWords.h"

#include "cuewire/core/Text.h"

#include <vector>

namespace cuewire {
namespace {

bool wasMadeByEditor(std::string_view id)
{
    const std::string_view ending = id.substr(id.rfind('-') + 1);
    return ending.size() == randomIdLetters && id.size() > ending.size() + 1 &&
           ending.find_first_not_of(idLetters) == std::string_view::npos &&
           ending.find_first_not_of("0123456789") != std::string_view::npos;
}

std::vector<std::string_view> partsBetween(char separator, std::string_view text)
{
    std::vector<std::string_view> parts;
    for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos; text.remove_prefix(end + 1))
        parts.push_back(text.substr(0, end));
    parts.push_back(text);
    return parts;
}

std::string nameBehind(std::string_view id)
{
    std::vector<std::string> words;
    for (const std::string_view word : partsBetween('-', id.substr(0, id.rfind('-'))))
        words.push_back(capitalized(word));
    return joined(words, " ");
}

} // namespace

std::string idInQuotes(std::string_view id)
{
    std::vector<std::string> names;
    for (const std::string_view part : partsBetween('/', id))
        names.push_back(wasMadeByEditor(part) ? nameBehind(part) : std::string(part));
    return inQuotes(joined(names, "/"));
}

std::string didYouMeanId(std::string_view id, std::span<const std::string_view> known)
{
    return wasMadeByEditor(id) ? "" : didYouMean(id, known);
}

} // namespace cuewire

#pragma once

#include <initializer_list>
#include <map>
#include <string>
#include <string_view>

namespace cuewire::unity {

/// Letters, digits and underscores, starting with a letter.
std::string identifierFor(std::string_view text);
/// "m_OnClick", "_onClick" and "<OnClick>k__BackingField" are all "onClick".
std::string fieldName(std::string_view key);
bool isDescription(std::string_view key);
bool mentionsAny(std::string_view text, std::initializer_list<std::string_view> words);
/// Without its folder and its last suffix.
std::string_view stemOf(std::string_view path);
/// Sixteen hexadecimal digits that are the same on every machine.
std::string fingerprintOf(std::string_view bytes);

/// Hands out names that differ even where case is ignored.
class UniqueNames {
public:
    /// A number goes before the suffix if the name is taken.
    std::string take(std::string_view name, std::string_view suffix = {});

private:
    std::map<std::string, std::size_t> m_uses;
};

/// A path that stays inside a project and is valid on every system, whatever the folder and the name hold.
std::string safePath(std::string_view folder, std::string_view name);

} // namespace cuewire::unity

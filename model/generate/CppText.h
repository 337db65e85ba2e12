#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

// A user's text as pieces of C++, in which it can never be more than text.

namespace cuewire::cpp {

struct Named {
    std::string_view name;
    /// Tells it from others of the same name, where it can.
    std::string_view folder;
    /// No two have the same.
    std::string_view key;
};

/// An identifier for each, in camelCase. Where names clash, all of them are qualified, so that no identifier passes
/// from one to another when some are added or deleted.
std::vector<std::string> identifiersFor(std::span<const Named> all);
/// One or more identifiers with :: between, none of them taken by the language.
bool isNamespace(std::string_view text);
/// With its quotes, in ASCII.
std::string literal(std::string_view text);
/// For the middle of a line comment.
std::string commentText(std::string_view text);

} // namespace cuewire::cpp

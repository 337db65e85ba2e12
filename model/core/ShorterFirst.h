#pragma once

#include <string_view>

namespace cuewire {

/// For a map whose order nobody sees. Most comparisons then read no text.
struct ShorterFirst {
    using is_transparent = void; // NOLINT(readability-identifier-naming): the standard library chooses this name.

    bool operator()(std::string_view a, std::string_view b) const
    {
        return a.size() != b.size() ? a.size() < b.size() : a < b;
    }
};

} // namespace cuewire

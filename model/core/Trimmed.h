#pragma once

#include <algorithm>
#include <string_view>

namespace cuewire {

inline std::string_view trimmed(std::string_view text)
{
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
}

} // namespace cuewire

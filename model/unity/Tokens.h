#pragma once

#include <string_view>
#include <vector>

namespace cuewire::unity {

/// C# without its comments and directives. Each token is a view into the text, and `?.` is given as `.`.
/// All branches of an #if are kept, unless they would open or close the same brace twice.
std::vector<std::string_view> tokensOf(std::string_view code);

bool isWord(std::string_view token);

} // namespace cuewire::unity

#pragma once

#include <string_view>

namespace cuewire {

/// The one built-in component that editing knows by name, as it places objects.
inline constexpr std::string_view transformType = "Transform";
inline constexpr std::string_view positionProperty = "position";

} // namespace cuewire

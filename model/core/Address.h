#pragma once

#include <string>
#include <string_view>

namespace cuewire {

using Id = std::string;

/// Stands for a link's own object.
inline constexpr std::string_view selfId = "self";

/// Where something is in a project. It stays right through renames, moves and reordering.
struct Address {
    Id asset;
    /// Empty for the asset itself. Inside a prefab instance it is a path, INSTANCE/ID.
    Id entry = {};

    bool isAsset() const { return entry.empty(); }
    Address sibling(std::string_view id) const { return {asset, Id(id)}; }
    auto operator<=>(const Address&) const = default;
};

} // namespace cuewire

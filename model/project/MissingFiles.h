#pragma once

#include "cuewire/wiring/Wiring.h"

#include <filesystem>

namespace cuewire {

/// Looks for the images and sounds that components name. It keeps what it has read of each wiring, so that asking again
/// after an edit reads only the new ones.
class MissingFiles {
public:
    /// For each file that is not in `root`, one warning in each asset that names it.
    std::vector<Problem> find(std::span<const WiringPtr> wirings, const std::filesystem::path& root);

private:
    /// By path: the component or link that names it, which is the file's own rather than a prefab's where there is one.
    using Namings = std::map<std::string_view, Node>;
    const Namings& read(const WiringPtr& wiring);

    std::map<std::weak_ptr<const Wiring>, Namings, std::owner_less<>> m_known;
};

} // namespace cuewire

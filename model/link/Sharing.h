#pragma once

#include "cuewire/core/Digest.h"
#include "cuewire/schema/Assets.h"
#include "cuewire/schema/Catalog.h"
#include "cuewire/wiring/Wiring.h"

// How two ends with different files and types come to mean the same by a row.

namespace cuewire::live {

struct FileMark {
    Id id;
    /// Of its text in the standard layout.
    std::uint64_t digest = 0;
    bool operator==(const FileMark&) const = default;
};

/// The readable assets that one end has, by path.
struct Manifest {
    std::map<std::string, FileMark> files;
};

Manifest manifestOf(const Assets& assets);
/// Those of its own assets that the other end has too.
Assets commonAssets(const Assets& own, const Manifest& ofOwn, const Manifest& ofOther);

struct FileChange {
    std::string path;
    /// Nothing for one that has gone, or cannot be read.
    std::optional<std::string> text;
};

/// Also makes `told` the same as `now`.
std::vector<FileChange> changesSince(Assets& told, const Assets& now);
void applyChanges(Assets& assets, std::vector<FileChange> changes);

/// A wiring is not sent. The editor compiles it again from the game's own files and component types.
struct Recipe {
    std::vector<FileChange> files;
    std::string path;
    /// Nothing while they are as in the last recipe.
    std::optional<std::vector<ComponentType>> types;
    /// Of its rows.
    std::uint64_t digest = 0;
};

/// Without the types.
Recipe recipeFor(const Wiring& wiring, const Assets& ofWorld, Assets& told);
/// Updates `assets` and `catalog`, and the result keeps the latter alive. Throws Broken if the rows come out otherwise.
WiringPtr follow(Recipe recipe, Assets& assets, std::shared_ptr<const Catalog>& catalog);

} // namespace cuewire::live

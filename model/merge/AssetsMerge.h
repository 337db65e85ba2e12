#pragma once

#include "cuewire/edit/Edit.h"

namespace cuewire {

/// Wherever they stand.
bool haveSameContent(const Asset& a, const Asset& b);

/// For each asset of one version of a project, by path, the same asset in another. It is found by its id if it has
/// moved, and is null if it has gone.
std::map<std::string_view, AssetPtr> counterparts(const Assets& from, const Assets& in);

/// What turns our version of a project into one that also has their changes.
struct AssetsMerge {
    /// These paths go first.
    std::vector<std::string> removed;
    std::vector<Asset> added;
    /// How many of the added files both sides had changed.
    std::size_t merged = 0;
    std::size_t conflicts = 0;
    /// Scripts that both sides had changed. A script cannot hold a conflict, so ours is kept under another name.
    std::size_t scriptsSetAside = 0;

    Edits edits() const;
};

/// File by file, through moves. An asset that both sides share by pointer costs nothing. Where both made a file of one
/// name, ours makes way under another.
AssetsMerge mergeAssets(const Assets& base, const Assets& ours, const Assets& theirs);

/// For one merge after another with their side. A file that they deleted and we kept may come back, as when a branch
/// is left and returned to. It is then merged as if it had never gone.
class DeletedFiles {
public:
    AssetsMerge merge(Assets base, const Assets& ours, const Assets& theirs);

private:
    Assets m_lastSeen;
};

/// Makes edits that were meant for `expected`, which then is as they leave it. Gives the same change for the project as
/// it is now; nothing if that has since changed the same things.
std::optional<Edits> carryOver(const Edits& edits, Assets& expected, const Project& now);

} // namespace cuewire

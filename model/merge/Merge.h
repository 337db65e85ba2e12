#pragma once

#include "cuewire/core/Result.h"
#include "cuewire/schema/Asset.h"

namespace cuewire {

struct MergedEntry {
    Entry root;
    /// How many this merge has added. Those that a side had already are not counted.
    std::size_t conflicts = 0;
};

/// Both sides' changes to one asset, entry by entry and key by key. It never fails: what cannot be settled is kept
/// with both its sides, as a Conflict. The time taken grows in step with the size.
MergedEntry mergeEntries(const Entry& base, const Entry& ours, const Entry& theirs);

struct MergedFile {
    /// One side's own bytes, if that side says it all.
    std::string text;
    std::size_t conflicts = 0;
};

/// For three files' bytes; the base is empty if both sides added the file. Without a kind, the keys tell it. It is
/// refused if a version cannot be read or is of a newer format.
Result<MergedFile> mergeFiles(const std::string& base, const std::string& ours, const std::string& theirs,
                              std::optional<Kind> kind = {});

/// The kind of asset that knows most of these files' keys, for files without a suffix.
Kind kindOfContent(std::initializer_list<const std::string*> files);

} // namespace cuewire

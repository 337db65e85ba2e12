#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace cuewire {

/// The list of what one save changes, kept in the project's folder while it lasts.
///
/// A save writes its journal as a draft, then each new file under a hidden name beside the old one. Renaming the draft
/// commits it: before that the project is all old, and from then on readers take the hidden files, so it is all new.
struct SaveJournal {
    struct Step {
        /// Relative to the project.
        std::string path;
        bool removes = false;
        /// Of what the file held before.
        std::uint64_t oldHash = 0;
    };

    /// Where one step's files are.
    struct Files {
        std::filesystem::path target;
        /// The new content, or for a removal an empty mark. The step has been taken once this has gone.
        std::filesystem::path fresh;
        std::filesystem::path backup;
        /// Where a removal's mark goes.
        std::filesystem::path spent;
    };

    static constexpr std::string_view draftName = ".cuewire-save.draft";
    static constexpr std::string_view committedName = ".cuewire-save";

    /// Sets this save's hidden files apart from any other's.
    std::uint32_t batch = 0;
    /// Removals come first: on a disk that ignores case, a renamed file's old name is also its new one.
    std::vector<Step> steps = {};

    /// Empty if there is no such file. It ends at a step that is cut off or leads out of the project.
    static SaveJournal read(const std::filesystem::path& file);
    std::string text() const;

    Files filesOf(const std::filesystem::path& root, std::size_t step) const;
    /// Whether the step is still to be taken. It is not if someone has changed that file since, as their work is newer.
    bool isPending(const std::filesystem::path& root, std::size_t step) const;
};

/// The same in every build, unlike std::hash. 0 if there is no such file.
std::uint64_t lastingHashOf(const std::filesystem::path& file);

} // namespace cuewire

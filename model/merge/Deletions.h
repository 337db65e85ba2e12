#pragma once

#include "cuewire/merge/Versions.h"
#include "cuewire/schema/Conflicts.h"

namespace cuewire {

/// The places of a merge's three versions.
inline constexpr std::size_t baseVersion = 0;
inline constexpr std::size_t ourVersion = 1;
inline constexpr std::size_t theirVersion = 2;

/// Decides which entries a merge keeps. What one side deleted goes, unless the other has changed it or come to refer to
/// it. Then all that was deleted along with it stays, and whatever that refers to in turn.
class Deletions {
public:
    explicit Deletions(const Versions& versions);

    bool stays(std::uint32_t number) const { return m_stays[number]; }
    /// Keeps an entry if just one side deleted it. False if nothing changes.
    bool contest(std::uint32_t number, bool isOnlyUsed);
    /// By the outermost entry of each deletion that was not made.
    const std::map<std::uint32_t, Conflict>& conflicts() const { return m_conflicts; }

private:
    bool isDeletedByOne(std::uint32_t number) const;
    std::size_t keeperOf(std::uint32_t number) const;
    void findOutermost(std::uint32_t number);
    void contestChanges(std::size_t version, std::uint32_t number);
    /// The deleted entries that it refers to, once for each reference.
    Numbers referredBy(std::size_t version, std::uint32_t number) const;

    const Versions& m_versions;
    std::vector<bool> m_stays;
    std::unordered_multimap<std::string_view, std::uint32_t> m_deletedById;
    Numbers m_outermost;
    std::unordered_map<std::uint32_t, Numbers> m_deletedWith;
    std::map<std::uint32_t, Conflict> m_conflicts;
};

} // namespace cuewire

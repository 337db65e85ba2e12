#pragma once

#include "cuewire/core/IdTable.h"
#include "cuewire/merge/Order.h"
#include "cuewire/schema/Entry.h"

#include <deque>
#include <map>
#include <unordered_map>

namespace cuewire {

/// Versions of one file side by side. An entry has the same number in each, wherever it stands: it goes by its kind
/// and id, or without an id by what it says. The asset itself is number 0.
class Versions {
public:
    static constexpr std::uint32_t none = UINT32_MAX;

    /// The list that an entry stands in.
    struct Place {
        std::uint32_t holder = none;
        Key list = Key::Unknown;
        std::string_view output = {};
        auto operator<=>(const Place&) const = default;
    };

    /// The entries must outlive it.
    explicit Versions(std::initializer_list<const Entry*> roots);

    std::uint32_t count() const { return static_cast<std::uint32_t>(m_rows[0].size()); }
    /// Null if that version does not have it.
    const Entry* entry(std::size_t version, std::uint32_t number) const { return m_rows[version][number].entry; }
    Place placeOf(std::size_t version, std::uint32_t number) const;
    std::span<const std::uint32_t> childrenOf(std::size_t version, std::uint32_t number) const;
    std::map<Place, Numbers> listsOf(std::size_t version, std::uint32_t number) const;
    /// The object or state that an entry names as its parent, or the instance that has that object; or `none`.
    std::uint32_t parentOf(const Entry& entry) const;

private:
    struct Row {
        const Entry* entry = nullptr;
        std::uint32_t holder = none;
        std::uint32_t firstChild = 0;
        /// So that places can be compared without fetching the entry.
        Key list = Key::Unknown;
        bool hasOutput = false;
    };

    void add(std::size_t version, std::uint32_t number, const Entry& entry, std::uint32_t holder);
    std::uint32_t numberFor(std::size_t version, const Entry& entry, std::uint32_t holder);
    std::uint32_t numberFor(Kind kind, std::string_view key);
    std::uint32_t find(Kind kind, std::string_view key) const;

    std::vector<std::vector<Row>> m_rows;
    Numbers m_children;
    /// By number.
    std::vector<std::pair<Kind, std::string_view>> m_keys;
    std::uint32_t m_likelyNext = 1;
    /// The first version's ids have their numbers from the start, and all other keys get theirs as they are met.
    IdTable m_firstIds;
    std::map<Kind, std::unordered_map<std::string_view, std::uint32_t>> m_otherNumbers;
    std::deque<std::string> m_madeKeys;
    /// How often the version being added has had an entry again.
    std::unordered_map<std::uint32_t, std::size_t> m_repeats;
};

/// Whether the two would be written alike.
bool saySameThing(const Entry& a, const Entry& b);

} // namespace cuewire

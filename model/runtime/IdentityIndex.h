#pragma once

#include "cuewire/wiring/Rows.h"

#include <algorithm>
#include <bit>
#include <utility>
#include <vector>

namespace cuewire {

/// One function or method, with its object, on one event.
struct HandlerIdentity {
    const void* channel = nullptr;
    const void* function = nullptr;
    const void* target = nullptr;
    auto operator<=>(const HandlerIdentity&) const = default;
};

/// Finds a slot by its handler. It chains the slots' own entries, because a node for each registration was most of
/// what registering cost.
class IdentityIndex {
public:
    /// noRow if there is none.
    std::uint32_t find(const HandlerIdentity& identity) const
    {
        std::uint32_t slot = m_buckets[bucketOf(identity)];
        while (slot != noRow && m_entries[slot].identity != identity)
            slot = m_entries[slot].next;
        return slot;
    }

    void add(std::uint32_t slot, const HandlerIdentity& identity)
    {
        if (slot >= m_entries.size()) [[unlikely]]
            grow(slot);
        m_entries[slot].identity = identity;
        m_entries[slot].next = std::exchange(m_buckets[bucketOf(identity)], slot);
    }

    void remove(std::uint32_t slot)
    {
        std::uint32_t* link = &m_buckets[bucketOf(m_entries[slot].identity)];
        while (*link != slot)
            link = &m_entries[*link].next;
        *link = m_entries[slot].next;
        m_entries[slot].identity = {};
    }

private:
    struct Chained {
        HandlerIdentity identity;
        std::uint32_t next = noRow;
    };

    std::size_t bucketOf(const HandlerIdentity& identity) const
    {
        constexpr std::uint64_t golden = 0x9E3779B97F4A7C15;
        const auto bits = [](const void* pointer) { return std::uint64_t{std::bit_cast<std::uintptr_t>(pointer)}; };
        const std::uint64_t mixed =
            (bits(identity.channel) * 31 + bits(identity.function)) * 31 + bits(identity.target);
        return static_cast<std::size_t>(mixed * golden >> 32U) & (m_buckets.size() - 1);
    }

    void grow(std::uint32_t slot)
    {
        m_entries.resize(std::bit_ceil(std::size_t{slot} + 1));
        m_buckets.assign(4 * m_entries.size(), noRow);
        for (std::uint32_t each = 0; each < m_entries.size(); ++each) {
            if (m_entries[each].identity.function)
                m_entries[each].next = std::exchange(m_buckets[bucketOf(m_entries[each].identity)], each);
        }
    }

    std::vector<Chained> m_entries;
    std::vector<std::uint32_t> m_buckets{noRow};
};

} // namespace cuewire

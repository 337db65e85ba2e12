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
        std::uint32_t slot = m_buckets[bucketOf(hashOf(identity))];
        while (slot != noRow && m_entries[slot].identity != identity)
            slot = m_entries[slot].next;
        return slot;
    }

    void add(std::uint32_t slot, const HandlerIdentity& identity)
    {
        if (slot >= m_entries.size()) [[unlikely]]
            grow(slot);
        Chained& entry = m_entries[slot];
        entry.identity = identity;
        entry.hash = hashOf(identity);
        entry.next = std::exchange(m_buckets[bucketOf(entry.hash)], slot);
    }

    void remove(std::uint32_t slot)
    {
        std::uint32_t* link = &m_buckets[bucketOf(m_entries[slot].hash)];
        while (*link != slot)
            link = &m_entries[*link].next;
        *link = m_entries[slot].next;
        m_entries[slot].identity = {};
    }

private:
    struct Chained {
        HandlerIdentity identity;
        std::uint32_t hash = 0;
        std::uint32_t next = noRow;
    };

    static std::uint32_t hashOf(const HandlerIdentity& identity)
    {
        constexpr std::uint64_t golden = 0x9E3779B97F4A7C15;
        const auto bits = [](const void* pointer) { return std::uint64_t{std::bit_cast<std::uintptr_t>(pointer)}; };
        // Objects often stand in an array, and counting them in small steps spreads them best.
        const std::uint64_t mixed =
            (bits(identity.channel) * 31 + bits(identity.function)) * 31 + bits(identity.target) / 8;
        return static_cast<std::uint32_t>(mixed * golden >> 32U);
    }

    std::size_t bucketOf(std::uint32_t hash) const
    {
        return static_cast<std::size_t>(std::uint64_t{hash} * m_buckets.size() >> 32U);
    }

    void grow(std::uint32_t slot)
    {
        m_entries.resize(std::bit_ceil(std::size_t{slot} + 1));
        m_buckets.assign(2 * m_entries.size(), noRow);
        for (std::uint32_t each = 0; each < m_entries.size(); ++each) {
            if (m_entries[each].identity.function)
                m_entries[each].next = std::exchange(m_buckets[bucketOf(m_entries[each].hash)], each);
        }
    }

    std::vector<Chained> m_entries;
    std::vector<std::uint32_t> m_buckets{noRow};
};

} // namespace cuewire

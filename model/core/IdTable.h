#pragma once

#include "cuewire/core/Prefetch.h"

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

namespace cuewire {

/// Finds small numbers by id. It is flat and keeps no strings, because a node-based map made loading several times
/// slower: `idOf` gives the id that belongs to a stored number.
class IdTable {
public:
    static constexpr std::uint32_t absent = UINT32_MAX;

    /// The table never holds more than `capacity` ids.
    explicit IdTable(std::size_t capacity = 0) : m_slots(capacity == 0 ? 0 : capacity + capacity / 2 + 1) {}

    /// Adds `numberAt(0)` and so on, but none that is `absent` or whose id is empty. One with an earlier one's id goes
    /// to `repeated` instead.
    template <class NumberAt, class IdOf, class Repeated>
    void add(std::uint32_t count, const NumberAt& numberAt, const IdOf& idOf, const Repeated& repeated)
    {
        // A large table misses the cache at each slot. With the hashes at hand, many of those misses overlap.
        std::array<Slot, 64> batch;
        for (std::uint32_t next = 0; next < count;) {
            std::size_t size = 0;
            for (; next < count && size < batch.size(); ++next) {
                const std::uint32_t number = numberAt(next);
                if (const std::string_view id = number == absent ? std::string_view() : idOf(number); !id.empty()) {
                    batch[size] = {hashOf(id), number};
                    prefetch(&m_slots[homeOf(batch[size++].hash)]);
                }
            }
            for (const Slot& added : std::span(batch.data(), size)) {
                const auto isSame = [&](std::uint32_t number) { return idOf(number) == idOf(added.number); };
                if (Slot& slot = m_slots[place(added.hash, isSame)]; slot.number == absent)
                    slot = added;
                else
                    repeated(added.number);
            }
        }
    }

    template <class IdOf>
    std::uint32_t find(std::string_view id, const IdOf& idOf) const
    {
        const auto isSame = [&](std::uint32_t number) { return idOf(number) == id; };
        return m_slots.empty() ? absent : m_slots[place(hashOf(id), isSame)].number;
    }

private:
    struct Slot {
        std::uint32_t hash = 0;
        std::uint32_t number = absent;
    };

    static std::uint32_t hashOf(std::string_view id)
    {
        return static_cast<std::uint32_t>(std::hash<std::string_view>{}(id));
    }

    std::size_t homeOf(std::uint32_t hash) const
    {
        return static_cast<std::size_t>(std::uint64_t{hash} * m_slots.size() >> 32U);
    }

    template <class IsSame>
    std::size_t place(std::uint32_t hash, const IsSame& isSame) const
    {
        std::size_t at = homeOf(hash);
        while (m_slots[at].number != absent && (m_slots[at].hash != hash || !isSame(m_slots[at].number)))
            at = at + 1 == m_slots.size() ? 0 : at + 1;
        return at;
    }

    std::vector<Slot> m_slots;
};

} // namespace cuewire

#pragma once

#include <bit>
#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

namespace cuewire {

/// Finds small numbers by id. It is flat and keeps no strings, because a node-based map made loading several times
/// slower: `idOf` gives the id that belongs to a stored number.
class IdTable {
public:
    static constexpr std::uint32_t absent = UINT32_MAX;

    /// The table never holds more than `capacity` ids.
    explicit IdTable(std::size_t capacity = 0) : m_slots(std::bit_ceil(capacity + capacity / 2 + 1)) {}

    /// Gives the number already stored under this id, or `absent` after storing the new one.
    template <class IdOf>
    std::uint32_t insert(std::string_view id, std::uint32_t number, const IdOf& idOf)
    {
        const std::uint32_t hash = hashOf(id);
        Slot& slot = m_slots[place(id, hash, idOf)];
        if (slot.number != absent)
            return slot.number;
        slot = {hash, number};
        return absent;
    }

    template <class IdOf>
    std::uint32_t find(std::string_view id, const IdOf& idOf) const
    {
        return m_slots[place(id, hashOf(id), idOf)].number;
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

    template <class IdOf>
    std::size_t place(std::string_view id, std::uint32_t hash, const IdOf& idOf) const
    {
        const std::size_t mask = m_slots.size() - 1;
        std::size_t at = hash & mask;
        while (m_slots[at].number != absent && (m_slots[at].hash != hash || idOf(m_slots[at].number) != id))
            at = (at + 1) & mask;
        return at;
    }

    std::vector<Slot> m_slots;
};

} // namespace cuewire

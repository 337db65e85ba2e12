#pragma once

#include <cstdint>
#include <ranges>
#include <span>

namespace cuewire {

inline constexpr std::uint32_t noRow = UINT32_MAX;

/// Neighbouring rows of one table.
struct Rows {
    std::uint32_t first = 0;
    std::uint32_t count = 0;

    auto indices() const { return std::views::iota(first, first + count); }
    template <class Table>
    auto of(Table& table) const
    {
        return std::span(table.data() + first, count);
    }
};

template <class Table>
std::uint32_t nextRow(const Table& table)
{
    return static_cast<std::uint32_t>(table.size());
}

template <class Table, class Add>
Rows rowsAddedBy(const Table& table, const Add& add)
{
    const std::uint32_t first = nextRow(table);
    add();
    return {first, nextRow(table) - first};
}

} // namespace cuewire

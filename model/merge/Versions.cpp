#include "cuewire/merge/Versions.h"

#include "cuewire/format/Writer.h"
#include "cuewire/schema/Conflicts.h"

#include <fmt/format.h>

#include <algorithm>

namespace cuewire {

Versions::Versions(std::initializer_list<const Entry*> roots) : m_rows(roots.size(), std::vector<Row>(1)), m_keys(1)
{
    std::map<Kind, std::size_t> counts;
    forEachEntry(**roots.begin(), [&](const Entry& entry) { ++counts[entry.kind]; });
    for (const auto& [kind, count] : counts)
        m_numbers[kind].reserve(count + count / 4);
    std::size_t version = 0;
    for (const Entry* root : roots) {
        m_repeats.clear();
        m_likelyNext = 1;
        add(version++, 0, *root, none);
    }
}

void Versions::add(std::size_t version, std::uint32_t number, const Entry& entry, std::uint32_t holder)
{
    const std::size_t first = m_children.size();
    m_rows[version][number] = {&entry, holder, static_cast<std::uint32_t>(first)};
    m_children.resize(first + entry.children.size());
    for (std::size_t i = 0; i < entry.children.size(); ++i) {
        const std::uint32_t child = numberFor(version, entry.children[i], number);
        m_children[first + i] = child;
        add(version, child, entry.children[i], number);
    }
}

std::uint32_t Versions::numberFor(std::size_t version, const Entry& entry, std::uint32_t holder)
{
    // No file can hold a NUL, so these keys are nobody's id.
    std::string_view key = entry.id;
    if (key.empty()) {
        key = m_madeKeys.emplace_back(fmt::format("{}{} {} {} {} {}", '\0', holder, infoOf(entry.list).name,
                                                  entry.has(Key::StrayList), entry.text(Key::Output),
                                                  writeData(settingsOf(entry))));
    }
    const std::uint32_t number = numberFor(entry.kind, key);
    if (!m_rows[version][number].entry)
        return number;
    return numberFor(entry.kind, m_madeKeys.emplace_back(fmt::format("{}{}#{}", '\0', number, ++m_repeats[number])));
}

std::uint32_t Versions::numberFor(Kind kind, std::string_view key)
{
    // A later version mostly runs as the first did, and in a large file each look in the table misses the cache.
    if (m_likelyNext < count() && m_keys[m_likelyNext] == std::pair(kind, key))
        return m_likelyNext++;
    const auto [known, isNew] = m_numbers[kind].try_emplace(key, count());
    if (isNew) {
        m_keys.emplace_back(kind, key);
        for (auto& rows : m_rows)
            rows.emplace_back();
    } else {
        m_likelyNext = known->second + 1;
    }
    return known->second;
}

Versions::Place Versions::placeOf(std::size_t version, std::uint32_t number) const
{
    const Row& row = m_rows[version][number];
    return row.entry ? Place{row.holder, row.entry->list, row.entry->written(Key::Output).text()} : Place();
}

std::span<const std::uint32_t> Versions::childrenOf(std::size_t version, std::uint32_t number) const
{
    const Row& row = m_rows[version][number];
    return std::span(m_children).subspan(row.firstChild, row.entry ? row.entry->children.size() : 0);
}

std::map<Versions::Place, Numbers> Versions::listsOf(std::size_t version, std::uint32_t number) const
{
    std::map<Place, Numbers> lists;
    for (const std::uint32_t child : childrenOf(version, number))
        lists[placeOf(version, child)].push_back(child);
    return lists;
}

std::uint32_t Versions::parentOf(const Entry& entry) const
{
    const std::string_view parent = entry.written(Key::Parent).text();
    if (parent.empty())
        return none;
    const auto& numbers = m_numbers.at(entry.kind);
    const auto found = numbers.find(parent.substr(0, parent.find('/')));
    return found == numbers.end() ? none : found->second;
}

bool saySameThing(const Entry& a, const Entry& b)
{
    if (a.kind != b.kind || a.list != b.list || a.children.size() != b.children.size() ||
        a.written(Key::Output) != b.written(Key::Output) || a.has(Key::StrayList) != b.has(Key::StrayList) ||
        !haveSameSettings(a, b))
        return false;
    // An edit appends to an entry's children, whichever list it is for.
    const auto listOf = [](const Entry* child) { return std::pair(child->list, child->written(Key::Output).text()); };
    if (std::ranges::equal(a.children, b.children,
                           [&](const Entry& x, const Entry& y) { return listOf(&x) == listOf(&y); }))
        return std::ranges::equal(a.children, b.children, saySameThing);
    const auto listByList = [&](const Entry& entry) {
        std::vector<const Entry*> children;
        children.reserve(entry.children.size());
        for (const Entry& child : entry.children)
            children.push_back(&child);
        std::ranges::stable_sort(children, {}, listOf);
        return children;
    };
    return std::ranges::equal(listByList(a), listByList(b),
                              [](const Entry* x, const Entry* y) { return saySameThing(*x, *y); });
}

} // namespace cuewire

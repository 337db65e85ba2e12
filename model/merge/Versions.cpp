#include "cuewire/merge/Versions.h"

#include "cuewire/format/Writer.h"
#include "cuewire/schema/Conflicts.h"

#include <fmt/format.h>

#include <algorithm>

namespace cuewire {

Versions::Versions(std::initializer_list<const Entry*> roots) : m_rows(roots.size(), std::vector<Row>(1)), m_keys(1)
{
    for (const Entry& child : (*roots.begin())->children) {
        forEachEntry(child, [this](const Entry& entry) {
            if (!entry.id.empty())
                m_keys.emplace_back(entry.kind, entry.id);
        });
    }
    // The number of a repeated id stays unused.
    m_firstIds = IdTable(m_keys.size());
    m_firstIds.add(
        static_cast<std::uint32_t>(m_keys.size()), std::identity(),
        [this](std::uint32_t number) { return m_keys[number].second; },
        [this](std::uint32_t number) { m_keys[number] = {}; });
    for (auto& rows : m_rows)
        rows.resize(m_keys.size());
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
    m_rows[version][number] = {&entry, holder, static_cast<std::uint32_t>(first), entry.list, entry.has(Key::Output)};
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
    if (const std::uint32_t known = find(kind, key); known != none) {
        m_likelyNext = known + 1;
        return known;
    }
    m_otherNumbers[kind].emplace(key, count());
    m_keys.emplace_back(kind, key);
    for (auto& rows : m_rows)
        rows.emplace_back();
    return count() - 1;
}

std::uint32_t Versions::find(Kind kind, std::string_view key) const
{
    const std::uint32_t first = m_firstIds.find(key, [this](std::uint32_t number) { return m_keys[number].second; });
    if (first != IdTable::absent && m_keys[first].first == kind)
        return first;
    const auto numbers = m_otherNumbers.find(kind);
    if (numbers == m_otherNumbers.end())
        return none;
    const auto found = numbers->second.find(key);
    return found == numbers->second.end() ? none : found->second;
}

Versions::Place Versions::placeOf(std::size_t version, std::uint32_t number) const
{
    const Row& row = m_rows[version][number];
    return {row.holder, row.list, row.hasOutput ? row.entry->written(Key::Output).text() : std::string_view()};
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
    return parent.empty() ? none : find(entry.kind, parent.substr(0, parent.find('/')));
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

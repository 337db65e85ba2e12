#include "cuewire/unity/Sheet.h"

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>

namespace cuewire::unity {
namespace {

/// Rows in lists, each list in the order of their ranks.
class RowLists {
public:
    /// `listOf` has each row's list, which goes by a row's place or by one past the last.
    RowLists(const std::deque<Row>& rows, std::span<const std::uint32_t> listOf)
        : m_starts(rows.size() + 2), m_places(rows.size())
    {
        for (const std::uint32_t list : listOf)
            ++m_starts[list];
        std::partial_sum(m_starts.begin(), m_starts.end(), m_starts.begin());
        for (std::uint32_t place = 0; place < rows.size(); ++place)
            m_places[--m_starts[listOf[place]]] = place;
        for (std::size_t list = 0; list <= rows.size(); ++list)
            std::ranges::sort(m_places.begin() + m_starts[list], m_places.begin() + m_starts[list + 1], {},
                              [&](std::uint32_t place) { return std::tie(rows[place].rank, rows[place].entry.id); });
    }

    std::span<const std::uint32_t> operator[](std::size_t list) const
    {
        return std::span(m_places).subspan(m_starts[list], m_starts[list + 1] - m_starts[list]);
    }

private:
    std::vector<std::uint32_t> m_starts;
    std::vector<std::uint32_t> m_places;
};

Entry takeWithContents(std::deque<Row>& rows, std::uint32_t place, const RowLists& lists)
{
    Entry entry = std::move(rows[place].entry);
    if (rows[place].script)
        entry.set(Key::Type, rows[place].script->name);
    for (const std::uint32_t inner : lists[place]) {
        if (rows[inner].entry.kind != Kind::Object)
            entry.children.push_back(takeWithContents(rows, inner, lists));
    }
    return entry;
}

} // namespace

bool Row::isHole() const
{
    if (!entry.flag(Key::Enabled))
        return false;
    if (entry.kind == Kind::Listener)
        return !entry.has(Key::Event);
    return entry.written(Key::Target) == Data("");
}

void Sheet::add(Row row)
{
    if (m_places.try_emplace(m_ids.emplace_back(row.entry.id), static_cast<std::uint32_t>(m_rows.size())).second)
        m_rows.push_back(std::move(row));
    else
        m_ids.pop_back();
}

std::uint32_t Sheet::placeOf(std::string_view id) const
{
    const auto found = m_places.find(id);
    return found == m_places.end() ? nowhere : found->second;
}

void Sheet::set(const Id& path, Key key, Data value)
{
    if (path.find('/') != Id::npos)
        m_overrides[path][key] = key == Key::Enabled && value.isNull() ? Data(true) : std::move(value);
    else if (const std::uint32_t place = placeOf(path); place != nowhere)
        m_rows[place].entry.set(key, std::move(value));
}

Id Sheet::holderFor(const Id& object, std::string_view name)
{
    Id id = "added." + object;
    std::ranges::replace(id, '/', '.');
    add({Entry::makeIn(Key::Objects, id,
                       {{Key::Name, std::string(name) + " (added components)"}, {Key::Parent, object}}),
         {},
         -1});
    return id;
}

void Sheet::writeOverrides(const std::function<bool(const Id&)>& exists)
{
    std::map<Id, Data::Map> byInstance;
    for (const auto& [path, keys] : m_overrides) {
        Data::Map changes;
        for (const auto& [key, value] : keys)
            changes.push_back({std::string(infoOf(key).name), value});
        const std::size_t slash = path.find('/');
        if (exists(path))
            byInstance[path.substr(0, slash)].push_back({path.substr(slash + 1), Data::map(std::move(changes))});
    }
    for (auto& [instance, overrides] : byInstance)
        set(instance, Key::Overrides, Data::map(std::move(overrides)));
}

std::vector<Entry> Sheet::objects(const std::function<bool(const Id&)>& exists)
{
    writeOverrides(exists);
    const auto top = static_cast<std::uint32_t>(m_rows.size());
    std::vector<std::uint32_t> above;
    above.reserve(top);
    for (const Row& row : m_rows) {
        const std::string_view parent = row.entry.text(Key::Parent);
        const std::string_view id = row.entry.kind == Kind::Object ? parent.substr(0, parent.find('/')) : row.holder;
        // Most rows stand in the one before them.
        const auto last = static_cast<std::uint32_t>(above.size() - 1);
        above.push_back(!above.empty() && m_ids[last] == id ? last : std::min(placeOf(id), top));
    }
    const RowLists lists(m_rows, above);

    // Parents come before their children, as a reader expects. What is left then is in a loop, for the check to name.
    std::vector<Entry> objects;
    std::vector<bool> isTaken(top);
    const auto addAllBelow = [&](std::uint32_t start) {
        std::vector<std::uint32_t> pending(lists[start].rbegin(), lists[start].rend());
        while (!pending.empty()) {
            const std::uint32_t place = pending.back();
            pending.pop_back();
            if (m_rows[place].entry.kind != Kind::Object || isTaken[place])
                continue;
            isTaken[place] = true;
            objects.push_back(takeWithContents(m_rows, place, lists));
            pending.insert(pending.end(), lists[place].rbegin(), lists[place].rend());
        }
    };
    addAllBelow(top);
    std::map<std::string_view, std::uint32_t> inLoops;
    for (std::uint32_t place = 0; place < top; ++place) {
        if (m_rows[place].entry.kind == Kind::Object && !isTaken[place])
            inLoops.emplace(m_ids[above[place]], above[place]);
    }
    std::ranges::for_each(std::views::values(inLoops), addAllBelow);
    return objects;
}

} // namespace cuewire::unity

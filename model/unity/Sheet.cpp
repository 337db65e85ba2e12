#include "cuewire/unity/Sheet.h"

#include <algorithm>
#include <set>
#include <utility>

namespace cuewire::unity {
namespace {

using RowsByHolder = std::unordered_map<Id, std::vector<Row*>>;

Entry takeWithChildren(Row& row, const RowsByHolder& inside)
{
    Entry entry = std::move(row.entry);
    if (row.script)
        entry.set(Key::Type, row.script->name);
    if (const auto children = inside.find(entry.id); children != inside.end()) {
        for (Row* child : children->second)
            entry.children.push_back(takeWithChildren(*child, inside));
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
    const Id id = row.entry.id;
    rows.emplace(id, std::move(row));
}

void Sheet::set(const Id& path, Key key, Data value)
{
    if (path.find('/') != Id::npos)
        m_overrides[path][key] = key == Key::Enabled && value.isNull() ? Data(true) : std::move(value);
    else if (const auto row = rows.find(path); row != rows.end())
        row->second.entry.set(key, std::move(value));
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

std::vector<Entry> Sheet::objects(const std::function<bool(const Id&)>& exists)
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

    RowsByHolder inside;
    RowsByHolder below;
    for (auto& [id, row] : rows) {
        const std::string_view parent = row.entry.text(Key::Parent);
        (row.entry.kind == Kind::Object ? below[Id(parent.substr(0, parent.find('/')))] : inside[row.holder])
            .push_back(&row);
    }
    for (RowsByHolder* lists : {&inside, &below}) {
        for (auto& [holder, list] : *lists)
            std::ranges::sort(list, {}, [](const Row* row) { return std::tie(row->rank, row->entry.id); });
    }

    // Parents come before their children, as a reader expects. What is left then is in a loop, for the check to name.
    std::vector<Entry> objects;
    std::vector<Row*> pending;
    const auto addChildrenOf = [&](const Id& parent) {
        if (auto children = below.extract(parent))
            pending.insert(pending.end(), children.mapped().rbegin(), children.mapped().rend());
    };
    const auto addAllBelow = [&](const Id& top) {
        for (addChildrenOf(top); !pending.empty(); addChildrenOf(objects.back().id)) {
            objects.push_back(takeWithChildren(*pending.back(), inside));
            pending.pop_back();
        }
    };
    addAllBelow({});
    std::set<Id> inLoops;
    for (const auto& [parent, children] : below)
        inLoops.insert(parent);
    std::ranges::for_each(inLoops, addAllBelow);
    return objects;
}

} // namespace cuewire::unity

#include "cuewire/unity/Translation.h"

#include "cuewire/unity/ComponentRows.h"
#include "cuewire/unity/Modifications.h"

// The part of Translation that turns an instance's modifications into overrides: it translates a component before and
// after them, and writes the difference.

namespace cuewire::unity {
namespace {

Row blankLike(const Row& row)
{
    Row blank{Entry::makeIn(row.entry.list, row.entry.id, {{Key::Enabled, false}}), row.holder, row.rank};
    for (const Key key : {Key::Output, Key::Type})
        blank.entry.set(key, row.entry.written(key));
    return blank;
}

/// Properties are overridden one by one.
Data changedProperties(const Data& before, const Data& after)
{
    Data::Map changed;
    for (const auto& [name, value] : after.members()) {
        if (before[name] != value)
            changed.push_back({name, value});
    }
    for (const auto& [name, value] : before.members()) {
        if (after[name].isNull())
            changed.push_back({name, ""});
    }
    return Data::map(std::move(changed));
}

} // namespace

void Translation::applyModifications(Hierarchy& hierarchy, std::map<Id, Yaml>& before)
{
    for (auto& [path, modified] : hierarchy.modified) {
        const Part* part = hierarchy.find(path).part;
        if (!part)
            continue;
        Yaml body = hierarchy.bodyAt(path);
        // What was made up for a part of a model is this file's own, and needs no override.
        if (part->prefab || path.find('/') != Id::npos)
            before.emplace(path, body);
        const Members* members = part->isObject ? nullptr : m_library.scripts.of(body).members;
        for (std::size_t stale = unity::applyModifications(body, modified.rows, members); stale > 0; --stale)
            m_library.report.note(Topic::StaleOverride, hierarchy.file->path);
        hierarchy.changedBodies[path] = std::move(body);
        modified.rows = std::vector<Yaml>();
    }
}

void Translation::overrideObject(Hierarchy& hierarchy, const Id& path, const Yaml& before)
{
    Sheet& sheet = sheetOf(hierarchy);
    const Yaml& after = hierarchy.changedBodies.at(path);
    const bool isTop = path.find('/') == Id::npos;
    const Id inner = isTop ? path + '/' + hierarchy.parts.at(path).prefab->root : path;
    if (!isTop && after["m_Name"].text != before["m_Name"].text)
        sheet.set(inner, Key::Name, after["m_Name"].text);
    if (hierarchy.modified.at(path).isRemoved) {
        sheet.set(inner, Key::Active, false);
        sheet.set(inner, Key::Note, "Removed from this instance in Unity.");
    } else if (after["m_IsActive"].text != before["m_IsActive"].text) {
        sheet.set(inner, Key::Active, after["m_IsActive"].text != "0");
    }
}

void Translation::overrideComponent(Hierarchy& hierarchy, const Id& path, const Yaml& before)
{
    const Hierarchy::Found found = hierarchy.find(path);
    const Id instance = path.substr(0, path.size() - found.id.size());
    std::vector<Topic> known;
    const auto translate = [&](const Yaml& body) {
        const Hooks hooks = m_finder.find(body, m_library.scripts.of(body));
        for (const Topic topic : hooks.omissions) {
            if (&body == &before)
                known.push_back(topic);
            else if (std::ranges::count(known, topic) == 0)
                m_library.report.note(topic, hierarchy.file->path);
        }
        return rowsFor(found.id, body, hooks, hierarchy, m_library, m_finder);
    };
    std::map<Id, Row> old;
    for (Row& row : translate(before))
        old.emplace(Id(row.entry.id), std::move(row));
    const bool isRemoved = hierarchy.modified.at(path).isRemoved;

    for (const Row& row : isRemoved ? std::vector<Row>() : translate(hierarchy.changedBodies.at(path))) {
        const auto earlier = old.extract(row.entry.id);
        const bool changesEvents =
            earlier && earlier.mapped().entry.written(Key::Properties) != row.entry.written(Key::Properties);
        if (changesEvents || (!earlier && row.entry.list == Key::Outputs))
            keepScript(*found.home, found.id);
        if (!earlier)
            addRow(*found.home, found.id, blankLike(row));
        overrideRow(hierarchy, instance + row.entry.id, earlier ? &earlier.mapped() : nullptr, row);
    }
    for (const auto& [id, row] : old) {
        overrideRow(hierarchy, instance + id, &row, blankLike(row));
    }
}

void Translation::overrideRow(Hierarchy& hierarchy, const Id& path, const Row* before, const Row& after)
{
    File& file = m_files[&hierarchy];
    const Entry old = before ? before->entry : blankLike(after).entry;
    bool isChanged = false;
    for (const Key key : keysOf(after.entry.kind)) {
        const Data& value = after.entry.written(key);
        if (value == old.written(key))
            continue;
        file.sheet.set(path, key, key == Key::Properties ? changedProperties(old.written(key), value) : value);
        isChanged = true;
    }
    if (!isChanged)
        return;
    for (const Need& need : after.needs)
        supply(hierarchy, need);
    m_library.report.overriddenCalls += after.entry.kind == Kind::Link ? 1 : 0;

    const auto hole = file.holes.find(path);
    if (after.isHole() && hole == file.holes.end()) {
        noteHole(hierarchy, path, after);
    } else if (!after.isHole() && hole != file.holes.end()) {
        hole->second->isFilled = true;
        file.sheet.set(path, Key::Enabled, after.entry.flag(Key::Enabled));
        file.holes.erase(hole);
    }
}

} // namespace cuewire::unity

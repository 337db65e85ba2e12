#include "cuewire/unity/Translation.h"

#include "cuewire/unity/ComponentRows.h"

#include <limits>
#include <utility>

namespace cuewire::unity {

void Translation::add(Hierarchy& hierarchy)
{
    std::map<Id, Yaml> before;
    applyModifications(hierarchy, before);
    for (const auto& [id, part] : hierarchy.parts) {
        if (part.isObject)
            addObject(hierarchy, id, part);
        else
            addComponent(hierarchy, id, part);
    }
    for (const auto& [path, body] : before) {
        if (hierarchy.find(path).part->isObject)
            overrideObject(hierarchy, path, body);
        else
            overrideComponent(hierarchy, path, body);
    }
}

void Translation::addObject(Hierarchy& hierarchy, const Id& id, const Part& part)
{
    const Yaml ofInstance = part.prefab ? hierarchy.bodyAt(id) : Yaml();
    const Yaml& body = part.prefab ? ofInstance : hierarchy.ownBody(id, part);
    Entry object = Entry::makeIn(Key::Objects, id, {{Key::Name, body["m_Name"].text}, {Key::Parent, part.owner}});
    if (part.prefab) {
        object.set(Key::Prefab, part.prefab->file->guid);
        for (const auto& [path, hole] : m_files[part.prefab].holes)
            m_files[&hierarchy].holes[pathIn(id, path)] = hole;
    } else {
        object.set(Key::Active, body["m_IsActive"].text != "0");
    }
    sheetOf(hierarchy).add({std::move(object), {}, part.rank});
    ++m_library.report.objects;
}

void Translation::addComponent(Hierarchy& hierarchy, const Id& id, const Part& part)
{
    if (part.body.key != "MonoBehaviour")
        return;
    const Yaml& body = hierarchy.ownBody(id, part);
    const Script& script = m_library.scripts.of(body);
    const Hooks hooks = m_finder.find(body, script);
    Report& report = m_library.report;
    tally(hierarchy, hooks, hierarchy.file->isPrefab() ? report.prefabCalls : report.sceneCalls);
    const bool keepsScript = hooks.hasOwnWiring() || (script.known == Script::Known::Own && hooks.listeners.empty());
    if (!keepsScript && hooks.listeners.empty())
        return;
    for (Row& row : rowsFor(id, body, hooks, hierarchy, m_library, m_finder)) {
        for (const Need& need : row.needs)
            supply(hierarchy, need);
        if (row.isHole())
            noteHole(hierarchy, row.entry.id, row);
        if (keepsScript || !row.script)
            addRow(hierarchy, id, std::move(row));
    }
}

void Translation::addRow(Hierarchy& home, const Id& partId, Row row)
{
    Sheet& sheet = sheetOf(home);
    if (row.entry.kind == Kind::Component) {
        const Part& part = home.parts.at(partId);
        const bool isOnInner = part.owner.find('/') != Id::npos;
        row.holder = isOnInner ? sheet.holderFor(part.owner, home.bodyAt(part.owner)["m_Name"].text) : part.owner;
        row.rank = part.rank;
    }
    if (row.script)
        row.script->isUsed = true;
    sheet.add(std::move(row));
}

/// Components without wiring are written only once something needs them.
void Translation::keepScript(Hierarchy& home, const Id& partId)
{
    if (sheetOf(home).has(partId))
        return;
    const Yaml body = home.bodyAt(partId);
    const Hooks hooks = m_finder.find(body, m_library.scripts.of(body));
    addRow(home, partId, std::move(rowsFor(partId, body, hooks, home, m_library, m_finder).front()));
}

void Translation::supply(Hierarchy& hierarchy, const Need& need)
{
    constexpr auto last = std::numeric_limits<std::int64_t>::max();
    const auto found =
        need.assetName.empty() ? hierarchy.find(need.id) : Hierarchy::Found{&hierarchy, nullptr, need.id};
    Sheet& sheet = sheetOf(*found.home);
    if (!found.part && !hierarchy.parts.contains(need.id)) {
        const Id shelf = "unity-assets";
        sheet.add({Entry::makeIn(Key::Objects, shelf, {{Key::Name, "Unity Assets"}, {Key::Parent, hierarchy.root}}),
                   {},
                   last});
        sheet.add({Entry::makeIn(Key::Objects, need.id, {{Key::Name, need.assetName}, {Key::Parent, shelf}})});
        m_library.report.note(Topic::AssetStandIn, need.assetName);
    }
    // In the scene of ScriptableObjects, the asset may be there in its own right.
    if (!need.script || hierarchy.parts.contains(componentOfObject(need.id)))
        return;
    if (found.part && !found.part->isObject)
        return keepScript(*found.home, found.id);
    need.script->isUsed = true;
    sheet.add({Entry::makeIn(Key::Components, componentOfObject(found.id)), found.id, last, need.script});
}

void Translation::tally(const Hierarchy& hierarchy, const Hooks& hooks, std::size_t& calls)
{
    std::set<const Yaml*> signals;
    for (const Signal& output : hooks.outputs)
        signals.insert(output.node);
    for (const ListenerHook& listener : hooks.listeners) {
        for (const Signal& response : listener.responses)
            signals.insert(response.node);
    }
    for (const Yaml* signal : signals)
        calls += callsOf(*signal).size();
    Report& report = m_library.report;
    report.listeners += hooks.listeners.size();
    report.eventFields +=
        std::ranges::count_if(hooks.fields, [](const EventField& field) { return !field.event.empty(); });
    for (const Topic topic : hooks.omissions)
        report.note(topic, hierarchy.file->path);
}

void Translation::Hole::show(Sheet& sheet, const Id& at, bool isShown) const
{
    sheet.set(at, Key::Enabled, isShown);
    if (isLink)
        sheet.set(at, Key::Target, isShown ? Data("") : Data());
}

void Translation::noteHole(Hierarchy& hierarchy, const Id& path, const Row& row)
{
    if (hierarchy.file->isPrefab())
        m_files[&hierarchy].holes[path] = &m_holes.emplace_back(Hole{&hierarchy, path, row.entry.kind == Kind::Link});
}

Hierarchy* Translation::addAssets()
{
    std::map<Id, Hooks> wired;
    for (const auto& [id, asset] : m_library.assets()) {
        Hooks hooks = m_finder.find(*asset.body, *asset.script);
        if (asset.isEvent() && !hooks.outputs.empty() && hooks.hasOwnWiring())
            hooks.listeners.push_back({{"raised", id, &asset, nullptr, asset.shape}, std::exchange(hooks.outputs, {})});
        m_assetScene.file = asset.file;
        tally(m_assetScene, hooks, m_library.report.assetCalls);
        if (hooks.hasOwnWiring() || !hooks.listeners.empty()) {
            const Id object = standInFor(id);
            m_assetScene.parts[object] = {.isObject = true};
            m_assetScene.parts[componentOfObject(object)] = {.owner = object, .body = *asset.body};
            sheetOf(m_assetScene).add({Entry::makeIn(Key::Objects, object, {{Key::Name, asset.name}})});
            wired.emplace(id, std::move(hooks));
        } else if (!asset.isEvent() && !asset.isVariable()) {
            m_library.report.note(Topic::OtherAsset,
                                  asset.script->name.empty() ? "scripts without source" : asset.script->name);
        }
    }
    for (const auto& [id, hooks] : wired) {
        const Id component = componentOfObject(standInFor(id));
        for (Row& row : rowsFor(component, *m_library.assets().at(id).body, hooks, m_assetScene, m_library, m_finder)) {
            for (const Need& need : row.needs)
                supply(m_assetScene, need);
            addRow(m_assetScene, component, std::move(row));
        }
    }
    return wired.empty() ? nullptr : &m_assetScene;
}

void Translation::finish()
{
    for (const Hole& hole : m_holes) {
        if (hole.isFilled) {
            hole.show(sheetOf(*hole.file), hole.path, false);
            m_library.report.note(Topic::Template, hole.file->file->path);
        }
    }
    for (Hierarchy* hierarchy : m_library.hierarchies.inOrder()) {
        File& file = m_files[hierarchy];
        for (const auto& [path, hole] : file.holes) {
            if (hole->isFilled && hierarchy->file->isScene())
                hole->show(file.sheet, path, true);
        }
        for (const auto& [id, part] : hierarchy->parts) {
            const bool isScript = part.body.key == "MonoBehaviour";
            if (part.isObject || file.sheet.has(id) || (isScript && file.sheet.has(listenerComponentOf(id))))
                continue;
            const std::string& name = isScript ? m_library.scripts.of(part.body).name : part.body.key;
            m_library.report.note(Topic::OtherComponent, name.empty() ? "scripts without source" : name);
        }
    }
}

std::vector<Entry> Translation::takeObjects(Hierarchy& hierarchy)
{
    return sheetOf(hierarchy).objects([&](std::string_view path) {
        const Hierarchy* home = &hierarchy;
        for (std::size_t slash = path.find('/'); slash != Id::npos; slash = path.find('/')) {
            home = home->parts.find(path.substr(0, slash))->second.prefab;
            path.remove_prefix(slash + 1);
        }
        return sheetOf(*home).has(path);
    });
}

} // namespace cuewire::unity

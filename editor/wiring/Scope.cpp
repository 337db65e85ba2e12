#include "editor/wiring/Scope.h"

#include "cuewire/wiring/Words.h"
#include "editor/ui/Strings.h"

namespace cuewire::editor {
namespace {

constexpr std::size_t mostLinksAtOnce = 2000;
constexpr std::size_t mostNeighbours = 120;

/// The event, variable or set that a link hears, and the one that it raises or changes.
std::array<AssetPtr, 2> assetsAt(const Usage& usage)
{
    const Wiring& wiring = *usage.wiring;
    if (const std::uint32_t heard = usage.node.kind == Kind::Listener ? wiring.listeners[usage.node.row].event : noRow;
        heard != noRow)
        return {wiring.assets[heard].asset, nullptr};
    if (usage.node.kind != Kind::Link)
        return {};
    const LinkRow& link = wiring.links[usage.node.row];
    const std::uint32_t heard = link.listener == noRow ? noRow : wiring.listeners[link.listener].event;
    const AssetPtr acted = link.aim.at == Aim::At::Asset ? wiring.assets[link.aim.row].asset : nullptr;
    return {heard == noRow ? nullptr : wiring.assets[heard].asset, acted && !acted->hasObjects() ? acted : nullptr};
}

bool reachesSharedAsset(const Usage& link)
{
    const AssetPtr acted = assetsAt(link)[1];
    return link.wiring->entryOf(link.node).data(Key::Raise).is<std::string>() ||
           (acted && acted->kind() != Kind::Event && payloadOf(acted->root));
}

/// A prefab that is only ever placed shows through its instances.
bool showsOnItsOwn(const Project& project, const Asset& prefab)
{
    const auto usages = usagesOf(project, prefab.id());
    return usages.empty() ||
           std::ranges::any_of(usages, [](const Usage& usage) { return usage.node.kind != Kind::Object; });
}

class Gatherer {
public:
    Gatherer(const Project& project, const Scope& scope, const Id& openScene, std::size_t limit)
        : m_project(project), m_scope(scope), m_openScene(openScene), m_limit(limit)
    {
    }

    ScopeContents contents;

    void add(const Usage& usage)
    {
        // A template shows as the machine that it is, and a machine's links only where they reach an event or a
        // variable.
        if (usage.wiring->isMachine() && (usage.wiring->entryOf(usage.node).origin != 0 ||
                                          (usage.node.kind == Kind::Link && !reachesSharedAsset(usage))))
            return;
        if (contents.isCut || !passesFilters(usage) || !m_seen.emplace(usage.wiring.get(), usage.node).second)
            return;
        // Instances fold into one wire, so only the first of each counts.
        const Entry& entry = usage.wiring->entryOf(usage.node);
        if (entry.origin == 0 ||
            m_inherited.emplace(usage.wiring.get(), entry.id.substr(entry.id.find('/') + 1)).second)
            contents.isCut = ++m_wires > m_limit;
        if (!contents.isCut)
            contents.links.push_back(usage);
    }

    void addFile(const WiringPtr& wiring)
    {
        for (std::uint32_t row = 0; row < wiring->links.size() && !contents.isCut; ++row)
            add({wiring, {Kind::Link, row}});
        for (const Use& use : wiring->uses) {
            if (use.node.kind == Kind::Component && use.role == Use::Role::Raises)
                add({wiring, use.node, use.role});
        }
        for (std::uint32_t row = 0; row < wiring->chart.transitions.size(); ++row) {
            if (wiring->listeners[row].entry->has(Key::Event))
                add({wiring, {Kind::Listener, row}, Use::Role::Hears});
        }
        addMachinesOn(*wiring, noRow);
    }

    /// On one object, or with noRow on any.
    void addMachinesOn(const Wiring& scene, std::uint32_t object)
    {
        for (const MachineRow& machine : scene.machines) {
            const AssetPtr& asset = scene.assets[machine.machine].asset;
            if ((object == noRow || scene.components[machine.component].object == object) &&
                m_machines.insert(asset).second)
                addFile(m_project.wiring(asset));
        }
    }

    bool showsFile(const Asset& file)
    {
        if (file.kind() != Kind::Prefab || file.id() == m_openScene)
            return true;
        const auto [known, isNew] = m_shownPrefabs.try_emplace(&file);
        if (isNew)
            known->second = showsOnItsOwn(m_project, file);
        return known->second;
    }

    void addUsesOf(const Asset& asset, bool senders, bool hearers)
    {
        for (const Usage& usage : usagesOf(m_project, asset.id())) {
            if (!usage.node || !showsFile(*usage.wiring->asset))
                continue;
            const bool hears = hearers && usage.role == Use::Role::Hears;
            if (hears && !usage.wiring->isMachine()) {
                const ListenerRow& listener = usage.wiring->listeners[usage.node.row];
                for (const std::uint32_t link :
                     Rows{listener.responses.first, listener.responses.count + listener.otherwise.count}.indices())
                    add({usage.wiring, {Kind::Link, link}});
            } else if (hears || (senders && (usage.role == Use::Role::Raises ||
                                             (usage.role == Use::Role::Changes && usage.node.kind == Kind::Link)))) {
                add(usage);
            }
        }
    }

    /// One step further: what leads to the links so far, and `alsoOnwards` what follows from them.
    void addNeighbours(bool alsoOnwards)
    {
        std::set<std::pair<AssetPtr, bool>> done;
        for (const Usage& usage : std::vector(contents.links)) {
            const auto [heard, acted] = assetsAt(usage);
            if (heard && !contents.isCut && done.emplace(heard, true).second)
                addUsesOf(*heard, true, false);
            if (alsoOnwards && acted && !contents.isCut && done.emplace(acted, false).second)
                addUsesOf(*acted, false, true);
        }
    }

    bool passesFilters(const Asset& asset) const
    {
        return (m_scope.bus.empty() || asset.root.text(Key::Bus) == m_scope.bus) &&
               matchesSearch(qs(asset.name()), m_scope.words);
    }

private:
    bool passesFilters(const Usage& usage) const
    {
        if (!m_scope.isFiltered())
            return true;
        const auto isOnBus = [this](const AssetPtr& asset) {
            return asset && asset->root.text(Key::Bus) == m_scope.bus;
        };
        if (!m_scope.bus.empty() && std::ranges::none_of(assetsAt(usage), isOnBus))
            return false;
        const Wiring& wiring = *usage.wiring;
        const std::string response =
            usage.node.kind == Kind::Link ? responseText(wiring, wiring.entryOf(usage.node)) : "";
        return matchesSearch(qs(placeText(wiring, usage.node) + ' ' + response), m_scope.words);
    }

    const Project& m_project;
    const Scope& m_scope;
    const Id& m_openScene;
    std::size_t m_limit;
    std::size_t m_wires = 0;
    std::set<std::pair<const Wiring*, Node>> m_seen;
    std::set<std::pair<const Wiring*, Id>> m_inherited;
    std::map<const Asset*, bool> m_shownPrefabs;
    std::set<AssetPtr> m_machines;
};

ScopeContents around(const Project& project, const Scope& scope, const Id& openScene)
{
    Gatherer gatherer(project, scope, openScene, mostNeighbours);
    const WiringPtr wiring = project.wiring(scope.subject.asset);
    const Node node = wiring ? wiring->find(scope.subject.entry) : Node();
    if (node) {
        const std::uint32_t object = wiring->objectOf(node);
        for (const LinkRow& link : std::ranges::equal_range(wiring->links, object, {}, &LinkRow::object))
            gatherer.add({wiring, {Kind::Link, static_cast<std::uint32_t>(&link - wiring->links.data())}});
        for (const Usage& caller : callersOf(project, wiring->addressOf({Kind::Object, object}))) {
            if (caller.wiring == wiring)
                gatherer.add(caller);
        }
        gatherer.addMachinesOn(*wiring, object);
        gatherer.addNeighbours(true);
    } else if (wiring && wiring->isMachine()) {
        gatherer.addFile(wiring);
        gatherer.addNeighbours(true);
    } else if (wiring && payloadOf(wiring->asset->root)) {
        gatherer.contents.assets.push_back(wiring->asset);
        gatherer.addUsesOf(*wiring->asset, true, true);
        gatherer.addNeighbours(false);
    }
    return std::move(gatherer.contents);
}

} // namespace

QString Scope::key() const
{
    return range == Range::Project ? QString("project") : qs(subject.asset + ' ' + subject.entry);
}

bool isLarge(const Project& project)
{
    constexpr std::size_t mostThatFitAScreen = 45;
    std::size_t size = 0;
    for (const AssetPtr& asset : project.assets().all()) {
        size += asset->hasObjects() ? std::ranges::count(project.wiring(asset)->links, 0,
                                                         [](const LinkRow& link) { return link.entry->origin; })
                                    : 1;
        if (size > mostThatFitAScreen)
            return true;
    }
    return false;
}

ScopeContents contentsOf(const Project& project, const Scope& scope, const Id& openScene)
{
    if (scope.range == Scope::Range::Around)
        return around(project, scope, openScene);
    Gatherer gatherer(project, scope, openScene, mostLinksAtOnce);
    if (const WiringPtr first = project.wiring(scope.range == Scope::Range::Scene ? scope.subject.asset : openScene))
        gatherer.addFile(first);
    if (scope.range == Scope::Range::Scene)
        return std::move(gatherer.contents);

    for (const AssetPtr& asset : project.assets().all()) {
        if (gatherer.contents.isCut || !project.assets().find(asset->id()))
            continue;
        if ((asset->hasObjects() || asset->kind() == Kind::Machine) && gatherer.showsFile(*asset))
            gatherer.addFile(project.wiring(asset));
        else if (payloadOf(asset->root) && gatherer.passesFilters(*asset) &&
                 gatherer.contents.assets.size() < mostLinksAtOnce)
            gatherer.contents.assets.push_back(asset);
    }
    return std::move(gatherer.contents);
}

} // namespace cuewire::editor

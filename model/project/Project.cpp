#include "cuewire/project/Project.h"

#include "cuewire/format/Reader.h"
#include "cuewire/project/Scenario.h"

#include <atomic>

namespace cuewire {
namespace {

/// Whether every other file compiles the same with either version.
bool areAlikeToOthers(const Asset& before, const Asset& after)
{
    const auto isSharedBy = [](const Entry& other) {
        return [&other](const Field& field) {
            return field.key == Key::Note || field.key == Key::Ignore || field.key == Key::Initial ||
                   field.key == Key::Order || field.key == Key::Replay || other.written(field.key) == field.value;
        };
    };
    return (after.kind() == Kind::Event || after.kind() == Kind::Variable || after.kind() == Kind::Set) &&
           !before.fault && !after.fault && before.id() == after.id() &&
           std::ranges::all_of(before.root.fields, isSharedBy(after.root)) &&
           std::ranges::all_of(after.root.fields, isSharedBy(before.root));
}

/// Whether it could compile otherwise after a change to a declaration or a script.
bool dependsOnProjectTypes(const Wiring& wiring)
{
    const auto isOpen = [](const ComponentType* type) { return type && type->isOfProject(); };
    return !wiring.problems.empty() || !wiring.ownMethods.empty() || declaresTypes(*wiring.asset) ||
           wiring.asset->kind() == Kind::Machine || wiring.asset->kind() == Kind::Scenario ||
           std::ranges::any_of(wiring.components, isOpen, &ComponentRow::type) ||
           std::ranges::any_of(wiring.links, [&](const LinkRow& link) { return isOpen(link.aim.type); }) ||
           std::ranges::count(wiring.operands, Operand::Source::FoundProperty, &Operand::source) > 0 ||
           std::ranges::any_of(wiring.assets,
                               [](const AssetRow& row) { return row.asset && row.asset->kind() == Kind::Machine; });
}

} // namespace

Asset loadAsset(const FileSource& source, const std::string& path, Kind kind)
{
    auto bytes = source.read(path);
    if (bytes)
        return readAsset(path, kind, std::move(*bytes));
    Asset unread{path, Entry::make(kind, {}), bytes.error()};
    unread.fault->file = path;
    return unread;
}

Project::Project(const Catalog& catalog, const FileSource& source, const Progress& progress) : m_catalog(catalog)
{
    Listing listing = source.list();
    m_folders.insert(listing.folders.begin(), listing.folders.end());
    m_listingProblems = std::move(listing.problems);
    // Assets are walked by path ever after, which is far quicker if they lie in memory in that order.
    std::ranges::sort(listing.files);
    double read = 0;
    for (const std::string& path : listing.files) {
        if (progress && !progress(read++ / static_cast<double>(listing.files.size())))
            break;
        if (const auto kind = kindOfFile(path))
            put(loadAsset(source, path, *kind));
    }
}

const Catalog& Project::catalog() const
{
    if (std::exchange(m_typesChanged, false))
        m_catalog = m_catalog.with(m_assets);
    return m_catalog;
}

std::vector<std::uint32_t> Project::rowsFor(const Wiring& wiring) const
{
    std::vector<std::uint32_t> rows;
    rows.reserve(wiring.assets.size());
    for (const AssetRow& asset : wiring.assets) {
        const auto [known, isNew] = m_rowsById.try_emplace(asset.id, nextRow(m_index));
        if (isNew)
            m_index.push_back({asset.id});
        rows.push_back(known->second);
    }
    for (const auto& [trait, has] :
         {std::pair(NamesBuses, wiring.namesBuses),
          std::pair(HasLinks, wiring.asset->hasObjects() || wiring.isMachine()),
          std::pair(HasProblems, !wiring.problems.empty()), std::pair(UsesProjectTypes, dependsOnProjectTypes(wiring)),
          std::pair(HasRoamingLinks, !wiring.roamingLinks.empty())}) {
        if (has)
            rows.push_back(trait);
    }
    return rows;
}

std::uint32_t Project::rowOf(std::string_view id) const
{
    const auto found = m_rowsById.find(Id(id));
    return found == m_rowsById.end() ? noRow : found->second;
}

void Project::index(const Compiled& compiled, bool adds) const
{
    for (const std::uint32_t row : compiled.rows) {
        std::vector<WiringPtr>& wirings = m_index[row].wirings;
        if (adds) {
            wirings.push_back(compiled.wiring);
        } else {
            // From the back, where the files being edited are.
            std::swap(*std::find(wirings.rbegin(), wirings.rend(), compiled.wiring), wirings.back());
            wirings.pop_back();
        }
    }
    for (const Use& use : compiled.wiring->uses) {
        if (use.role != Use::Role::Raises && use.role != Use::Role::Hears)
            continue;
        UseCounts& counts = m_index[compiled.rows[use.asset]].counts;
        std::size_t& count = use.role == Use::Role::Raises ? counts.raises : counts.hears;
        count = adds ? count + 1 : count - 1;
    }
}

WiringPtr Project::wiring(const AssetPtr& asset) const
{
    if (const auto known = m_compiled.find(asset->path); known != m_compiled.end())
        return known->second.wiring;
    WiringPtr wiring =
        asset->kind() == Kind::Scenario ? readScenario(*this, asset).own : compile(asset, m_assets, catalog());
    index(m_compiled[asset->path] = {wiring, rowsFor(*wiring)}, true);
    return wiring;
}

WiringPtr Project::wiring(std::string_view id) const
{
    const AssetPtr asset = m_assets.find(id);
    return asset ? wiring(asset) : nullptr;
}

const Entry* Project::entry(const Address& address) const
{
    const AssetPtr asset = m_assets.find(address.asset);
    if (!asset || address.isAsset())
        return asset ? &asset->root : nullptr;
    const WiringPtr compiled = wiring(asset);
    const Node node = compiled->find(address.entry);
    return node ? &compiled->entryOf(node) : nullptr;
}

void Project::compileAll() const
{
    while (!m_uncompiled.empty()) {
        const AssetPtr asset = m_assets.at(m_uncompiled.front());
        if (asset)
            wiring(asset);
        m_uncompiled.pop_front();
    }
}

std::vector<WiringPtr> Project::listedIn(std::uint32_t row) const
{
    compileAll();
    std::vector<WiringPtr> wirings = m_index[row].wirings;
    std::ranges::sort(wirings, {}, [](const WiringPtr& wiring) -> const std::string& { return wiring->asset->path; });
    return wirings;
}

std::vector<WiringPtr> Project::mentioning(std::string_view id) const
{
    compileAll();
    const std::uint32_t row = rowOf(id);
    return row == noRow ? std::vector<WiringPtr>() : listedIn(row);
}

std::vector<WiringPtr> Project::withLinks() const
{
    return listedIn(HasLinks);
}

std::vector<WiringPtr> Project::scenesAndPrefabs() const
{
    auto wirings = withLinks();
    std::erase_if(wirings,
                  [](const WiringPtr& wiring) { return !wiring->asset->hasObjects() || wiring->asset->fault; });
    return wirings;
}

std::vector<WiringPtr> Project::withRoamingLinks() const
{
    return listedIn(HasRoamingLinks);
}

UseCounts Project::useCounts(std::string_view id) const
{
    compileAll();
    const std::uint32_t row = rowOf(id);
    return row == noRow ? UseCounts() : m_index[row].counts;
}

std::vector<AssetPtr> Project::unraisedEvents() const
{
    compileAll();
    std::vector<AssetPtr> events;
    for (const Mentions& each : m_index) {
        const AssetPtr asset = each.counts.hears > 0 && each.counts.raises == 0 ? m_assets.find(each.id) : nullptr;
        if (asset && asset->kind() == Kind::Event)
            events.push_back(asset);
    }
    return events;
}

bool Project::hasUnreadableFiles() const
{
    compileAll();
    return std::ranges::any_of(m_index[HasProblems].wirings,
                               [](const WiringPtr& wiring) { return wiring->asset->fault.has_value(); });
}

std::vector<Problem> Project::problems() const
{
    std::vector<Problem> problems = m_mayShareIds ? duplicateAssetIds(m_assets) : std::vector<Problem>();
    m_mayShareIds = !problems.empty();
    problems.insert(problems.end(), m_listingProblems.begin(), m_listingProblems.end());
    // What is wrong in a prefab is wrong in every instance of it, and is told once.
    std::set<std::pair<Address, std::string_view>> toldOfPrefabs;
    const auto troubled = listedIn(HasProblems);
    for (const bool prefabsOwn : {true, false}) {
        for (const WiringPtr& each : troubled) {
            const bool isPrefab = each->asset->kind() == Kind::Prefab || each->isMachine();
            for (const auto& [problem, inPrefab] : each->problems) {
                if (prefabsOwn != inPrefab.asset.empty() ||
                    (!prefabsOwn && toldOfPrefabs.contains({inPrefab, problem.code.name})))
                    continue;
                problems.push_back(problem);
                if (isPrefab && prefabsOwn)
                    toldOfPrefabs.emplace(problem.address, problem.code.name);
            }
        }
    }
    std::ranges::move(m_loops.find(withLinks()), std::back_inserter(problems));
    std::ranges::stable_sort(problems, {}, [](const Problem& problem) { return std::tie(problem.file, problem.line); });
    return problems;
}

void Project::forget(const std::string& path)
{
    const auto compiled = m_compiled.find(path);
    if (compiled == m_compiled.end())
        return;
    m_uncompiled.push_back(path);
    index(compiled->second, false);
    const std::uint32_t row = rowOf(compiled->second.wiring->asset->id());
    m_compiled.erase(compiled);
    // A scenario reads the wirings of the files that it mentions, and not only the files.
    for (const WiringPtr& each : row == noRow ? std::vector<WiringPtr>() : m_index[row].wirings) {
        if (each->asset->kind() == Kind::Scenario)
            forget(each->asset->path);
    }
}

void Project::forgetListedIn(std::uint32_t row)
{
    while (row != noRow && !m_index[row].wirings.empty())
        forget(m_index[row].wirings.back()->asset->path);
}

void Project::forgetDependents(const Asset& asset)
{
    const bool declares = declaresTypes(asset);
    m_typesChanged = m_typesChanged || declares;
    if (m_compiled.empty())
        return;
    forgetListedIn(rowOf(asset.id()));
    // A project that names no start scene starts with its only one.
    if (asset.kind() == Kind::Scene)
        forgetListedIn(rowOf(projectId));
    if (asset.root.has(Key::Bus))
        forgetListedIn(NamesBuses);
    if (declares)
        forgetListedIn(UsesProjectTypes);
}

void Project::put(Asset asset)
{
    if (asset.revision == 0)
        asset.revision = ++m_revisions;
    if (asset.kind() == Kind::Script)
        asset.root.id = scriptId(asset.path);
    const AssetPtr replaced = m_assets.at(asset.path);
    forget(asset.path);
    if (!replaced)
        m_uncompiled.push_back(asset.path);
    if (!replaced || !areAlikeToOthers(*replaced, asset)) {
        if (replaced)
            forgetDependents(*replaced);
        forgetDependents(asset);
    }
    const AssetPtr namesake = m_assets.find(asset.id());
    m_mayShareIds = m_mayShareIds || (namesake && namesake != replaced);
    m_assets.put(std::make_shared<Asset>(std::move(asset)));
}

Asset Project::take(std::string_view path)
{
    const AssetPtr asset = m_assets.take(path);
    forget(asset->path);
    forgetDependents(*asset);
    // A run or a view may still be reading it. Otherwise a large scene need not be copied for each edit.
    if (asset.use_count() > 1)
        return *asset;
    std::atomic_thread_fence(std::memory_order_acquire);
    return std::move(*std::const_pointer_cast<Asset>(asset));
}

} // namespace cuewire

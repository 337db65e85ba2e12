#include "cuewire/project/Project.h"

#include "cuewire/format/Reader.h"
#include "cuewire/project/Scenario.h"

namespace cuewire {
namespace {

/// Stands in the index for all buses at once. No asset can have it as an id.
constexpr std::string_view anyBus = "@bus";
/// Likewise for the files that have these, so that nothing has to look through all the others.
constexpr std::string_view anyLinks = "@links";
constexpr std::string_view anyProblem = "@problem";
constexpr std::string_view anyRoamingLink = "@roaming";
constexpr std::string_view anyProjectType = "@type";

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

void Project::index(const WiringPtr& compiled, bool adds) const
{
    const Wiring& wiring = *compiled;
    const auto note = [&](std::string_view id) -> UseCounts& {
        Mentions& mentions = m_mentioners[Id(id)];
        if (adds)
            mentions.wirings.push_back(compiled);
        else
            std::erase(mentions.wirings, compiled);
        return mentions.counts;
    };
    std::vector<UseCounts*> counts;
    counts.reserve(wiring.assets.size());
    for (const AssetRow& row : wiring.assets)
        counts.push_back(&note(row.id));
    for (const Use& use : wiring.uses) {
        if (use.role != Use::Role::Raises && use.role != Use::Role::Hears)
            continue;
        std::size_t& count = use.role == Use::Role::Raises ? counts[use.asset]->raises : counts[use.asset]->hears;
        count = adds ? count + 1 : count - 1;
    }
    for (const auto& [id, has] :
         {std::pair(anyBus, wiring.namesBuses), std::pair(anyLinks, wiring.asset->hasObjects() || wiring.isMachine()),
          std::pair(anyProblem, !wiring.problems.empty()), std::pair(anyProjectType, dependsOnProjectTypes(wiring)),
          std::pair(anyRoamingLink, !wiring.roamingLinks.empty())}) {
        if (has)
            note(id);
    }
}

WiringPtr Project::wiring(const AssetPtr& asset) const
{
    WiringPtr& wiring = m_wirings[asset->path];
    if (!wiring) {
        wiring = asset->kind() == Kind::Scenario ? readScenario(*this, asset).own : compile(asset, m_assets, catalog());
        m_uncompiled.erase(asset->path);
        index(wiring, true);
    }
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
    while (!m_uncompiled.empty())
        wiring(m_assets.at(*m_uncompiled.begin()));
}

std::vector<WiringPtr> Project::mentioning(std::string_view id) const
{
    compileAll();
    const auto found = m_mentioners.find(Id(id));
    auto wirings = found == m_mentioners.end() ? std::vector<WiringPtr>() : found->second.wirings;
    std::ranges::sort(wirings, {}, [](const WiringPtr& wiring) -> const std::string& { return wiring->asset->path; });
    return wirings;
}

std::vector<WiringPtr> Project::scenesAndPrefabs() const
{
    auto wirings = mentioning(anyLinks);
    std::erase_if(wirings,
                  [](const WiringPtr& wiring) { return !wiring->asset->hasObjects() || wiring->asset->fault; });
    return wirings;
}

std::vector<WiringPtr> Project::withRoamingLinks() const
{
    return mentioning(anyRoamingLink);
}

UseCounts Project::useCounts(std::string_view id) const
{
    compileAll();
    const auto found = m_mentioners.find(Id(id));
    return found == m_mentioners.end() ? UseCounts() : found->second.counts;
}

std::vector<Problem> Project::problems() const
{
    std::vector<Problem> problems = m_mayShareIds ? duplicateAssetIds(m_assets) : std::vector<Problem>();
    m_mayShareIds = !problems.empty();
    problems.insert(problems.end(), m_listingProblems.begin(), m_listingProblems.end());
    // What is wrong in a prefab is wrong in every instance of it, and is told once.
    std::set<std::pair<Address, std::string_view>> toldOfPrefabs;
    const auto troubled = mentioning(anyProblem);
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
    std::ranges::move(m_loops.find(mentioning(anyLinks)), std::back_inserter(problems));
    std::ranges::stable_sort(problems, {}, [](const Problem& problem) { return std::tie(problem.file, problem.line); });
    return problems;
}

void Project::forget(const std::string& path)
{
    const auto compiled = m_wirings.find(path);
    if (compiled == m_wirings.end())
        return;
    index(compiled->second, false);
    m_wirings.erase(compiled);
    m_uncompiled.insert(path);
}

void Project::forgetMentioners(std::string_view id)
{
    if (const auto found = m_mentioners.find(Id(id)); found != m_mentioners.end()) {
        for (const WiringPtr& dependent : std::vector(found->second.wirings))
            forget(dependent->asset->path);
    }
}

void Project::forgetDependents(const Asset& asset)
{
    forgetMentioners(asset.id());
    // A project that names no start scene starts with its only one.
    if (asset.kind() == Kind::Scene)
        forgetMentioners(projectId);
    if (asset.root.has(Key::Bus))
        forgetMentioners(anyBus);
    if (declaresTypes(asset)) {
        forgetMentioners(anyProjectType);
        m_typesChanged = true;
    }
}

void Project::put(Asset asset)
{
    if (asset.revision == 0)
        asset.revision = ++m_revisions;
    if (asset.kind() == Kind::Script)
        asset.root.id = scriptId(asset.path);
    if (const AssetPtr replaced = m_assets.at(asset.path))
        forgetDependents(*replaced);
    forget(asset.path);
    forgetDependents(asset);
    m_uncompiled.insert(asset.path);
    m_mayShareIds = m_mayShareIds || m_assets.find(asset.id());
    m_assets.put(std::make_shared<Asset>(std::move(asset)));
}

Asset Project::take(std::string_view path)
{
    const AssetPtr asset = m_assets.take(path);
    forget(asset->path);
    forgetDependents(*asset);
    m_uncompiled.erase(asset->path);
    // A run or a view may still be reading it. Otherwise a large scene need not be copied for each edit.
    if (asset.use_count() > 1)
        return *asset;
    return std::move(*std::const_pointer_cast<Asset>(asset));
}

} // namespace cuewire

#include "cuewire/project/Project.h"

#include "cuewire/format/Reader.h"
#include "cuewire/project/EventLoops.h"

namespace cuewire {
namespace {

/// Stands in the index for all buses at once. No asset can have it as an id.
constexpr std::string_view anyBus = "@bus";

Asset loadAsset(const FileSource& source, const std::string& path, Kind kind)
{
    auto bytes = source.read(path);
    if (bytes)
        return readAsset(path, kind, std::move(*bytes));
    Asset unread{path, Entry::make(kind, {}), bytes.error()};
    unread.fault->file = path;
    return unread;
}

std::vector<std::string_view> mentionsIn(const Wiring& wiring)
{
    std::vector<std::string_view> ids;
    ids.reserve(wiring.assets.size() + 1);
    for (const AssetRow& row : wiring.assets)
        ids.emplace_back(row.id);
    if (wiring.namesBuses)
        ids.push_back(anyBus);
    return ids;
}

} // namespace

Project::Project(const Catalog& catalog, const FileSource& source, const Progress& progress) : m_catalog(&catalog)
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

WiringPtr Project::wiring(const AssetPtr& asset) const
{
    WiringPtr& wiring = m_wirings[asset->path];
    if (!wiring) {
        wiring = compile(asset, m_assets, *m_catalog);
        m_uncompiled.erase(asset->path);
        for (const std::string_view id : mentionsIn(*wiring))
            m_mentioners[Id(id)].insert(asset->path);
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
    std::vector<WiringPtr> wirings;
    if (const auto found = m_mentioners.find(id); found != m_mentioners.end()) {
        for (const std::string& path : found->second)
            wirings.push_back(m_wirings.at(path));
    }
    return wirings;
}

std::vector<Problem> Project::problems() const
{
    compileAll();
    std::vector<Problem> problems = duplicateAssetIds(m_assets);
    problems.insert(problems.end(), m_listingProblems.begin(), m_listingProblems.end());
    // What is wrong in a prefab is wrong in every instance of it, and is told once.
    std::set<std::pair<Address, std::string_view>> toldOfPrefabs;
    std::vector<WiringPtr> withObjects;
    for (const bool prefabsOwn : {true, false}) {
        for (const WiringPtr& each : std::views::values(m_wirings)) {
            const bool isPrefab = each->asset->kind() == Kind::Prefab;
            if (prefabsOwn && each->asset->hasObjects())
                withObjects.push_back(each);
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
    std::ranges::move(findEventLoops(withObjects), std::back_inserter(problems));
    std::ranges::stable_sort(problems, {}, [](const Problem& problem) { return std::tie(problem.file, problem.line); });
    return problems;
}

void Project::forget(const std::string& path)
{
    const auto compiled = m_wirings.find(path);
    if (compiled == m_wirings.end())
        return;
    for (const std::string_view id : mentionsIn(*compiled->second))
        m_mentioners.find(id)->second.erase(path);
    m_wirings.erase(compiled);
    m_uncompiled.insert(path);
}

void Project::forgetDependents(const Asset& asset)
{
    for (const std::string_view id : {std::string_view(asset.id()), asset.root.has(Key::Bus) ? anyBus : ""}) {
        if (const auto found = m_mentioners.find(id); found != m_mentioners.end()) {
            for (const std::string& path : std::set(found->second))
                forget(path);
        }
    }
}

void Project::put(Asset asset)
{
    if (asset.revision == 0)
        asset.revision = ++m_revisions;
    if (const AssetPtr replaced = m_assets.at(asset.path))
        forgetDependents(*replaced);
    forget(asset.path);
    forgetDependents(asset);
    m_uncompiled.insert(asset.path);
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

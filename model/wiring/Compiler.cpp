#include "cuewire/wiring/Compilation.h"

#include "cuewire/core/Text.h"
#include "cuewire/wiring/FetchAhead.h"
#include "cuewire/wiring/MachineUse.h"
#include "cuewire/wiring/MergeConflicts.h"

#include <fmt/format.h>

namespace cuewire {
namespace {

void compileAt(Compilation& compilation, Node node, void (*compileRow)(Compilation&))
{
    compilation.node = node;
    compilation.key = Key::Unknown;
    compileRow(compilation);
}

void compileRows(Compilation& compilation, Kind kind, Rows rows, void (*compileRow)(Compilation&))
{
    for (const std::uint32_t row : rows.indices())
        compileAt(compilation, {kind, row}, compileRow);
}

const Entry& expandPrefabs(Compilation& compilation)
{
    Wiring& wiring = compilation.wiring;
    if (!PrefabExpander::hasInstances(wiring.asset->root))
        return wiring.asset->root;
    Expansion expansion = compilation.prefabs.expandOwn();
    wiring.aliases = std::move(expansion.aliases);
    wiring.problems.insert(wiring.problems.end(), expansion.problems.begin(), expansion.problems.end());
    return wiring.ownEntries.emplace_back(std::move(expansion.root));
}

void checkObject(Compilation& compilation)
{
    checkKeys(compilation);
    if (const std::string_view prefab = compilation.entry().text(Key::Prefab); !prefab.empty())
        compilation.wiring.uses.push_back({compilation.mention(prefab), Use::Role::Names, compilation.node});
}

/// Each object is finished before the next, so that its entries are fetched from memory once.
void compileObjects(Compilation& compilation)
{
    const Wiring& wiring = compilation.wiring;
    std::uint32_t link = 0;
    for (std::uint32_t row = 0; row < wiring.objects.size(); ++row) {
        fetchAhead(wiring.objects, row);
        compileAt(compilation, {Kind::Object, row}, checkObject);
        compileRows(compilation, Kind::Component, wiring.objects[row].components, compileComponent);
        compileRows(compilation, Kind::Listener, wiring.objects[row].listeners, compileListener);
        for (; link < wiring.links.size() && wiring.links[link].object == row; ++link)
            compileAt(compilation, {Kind::Link, link}, compileLink);
    }
}

void checkPrefabRoot(Compilation& compilation)
{
    const Wiring& wiring = compilation.wiring;
    if (wiring.objects.empty() || wiring.objects[0].end != wiring.objects.size())
        compilation.report(code::invalidValue, "A prefab needs exactly one top object, with all others inside it.");
    compilation.key = Key::Parameters;
    for (const PrefabParameter& parameter : parametersOf(wiring.asset->root)) {
        if (parameter.key == Key::Unknown || !wiring.find(parameter.entry)) {
            compilation.report(code::missingTarget,
                               fmt::format("The parameter {} sets something that the prefab does not have. Remove it.",
                                           inQuotes(parameter.name)));
        }
    }
}

void compileMachine(Compilation& compilation)
{
    const Wiring& wiring = compilation.wiring;
    layOutChart(compilation);
    compileRows(compilation, Kind::State, {0, nextRow(wiring.chart.states)}, compileState);
    compileRows(compilation, Kind::Listener, {0, nextRow(wiring.chart.transitions)}, compileTransition);
    compileRows(compilation, Kind::Link, {0, nextRow(wiring.links)}, compileLink);
    checkChart(compilation);
}

} // namespace

WiringPtr compile(const AssetPtr& asset, const Assets& assets, const Catalog& catalog)
{
    auto wiring = std::make_shared<Wiring>();
    wiring->asset = asset;
    if (asset->fault) {
        wiring->problems.push_back({*asset->fault});
        return wiring;
    }
    Compilation compilation(*wiring, assets, catalog);
    checkAssetKeys(compilation);
    wiring->projectTypes = catalog.projectTypes();
    for (const Problem& problem : catalog.problemsIn(asset->path))
        wiring->problems.push_back({problem});
    if (asset->hasObjects()) {
        layOutRows(compilation, expandPrefabs(compilation));
        compilation.node = {};
        if (asset->kind() == Kind::Prefab)
            checkPrefabRoot(compilation);
        compileObjects(compilation);
        for (MachineRow& machine : wiring->machines)
            bindSlots(compilation, machine);
    } else if (asset->kind() == Kind::Machine) {
        compileMachine(compilation);
    }
    for (const Id& id : compilation.prefabs.mentioned())
        compilation.mention(id);
    wiring->origins = compilation.prefabs.origins();
    reportConflicts(compilation);
    std::ranges::stable_sort(wiring->problems, {}, [](const LocatedProblem& each) { return each.problem.line; });
    return wiring;
}

std::vector<Problem> duplicateAssetIds(const Assets& assets)
{
    std::vector<Problem> problems;
    std::map<std::string_view, AssetPtr> firstWithId;
    for (const AssetPtr& asset : assets.all()) {
        if (asset->id().empty() || assets.find(asset->id()))
            continue;
        const AssetPtr& first = firstWithId.emplace(asset->id(), asset).first->second;
        if (asset == first)
            continue;
        problems.push_back(
            {code::duplicateId,
             fmt::format("{} and {} both have the id {}, so nothing can refer to either. Give the copy a new id.",
                         first->path, asset->path, inQuotes(asset->id())),
             asset->path, std::max(asset->root.line, 1U), asset->address()});
    }
    return problems;
}

} // namespace cuewire

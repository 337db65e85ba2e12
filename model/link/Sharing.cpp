#include "cuewire/link/Sharing.h"

#include "cuewire/format/Reader.h"
#include "cuewire/format/Writer.h"
#include "cuewire/link/Protocol.h"
#include "cuewire/wiring/Compiler.h"

#include <fmt/format.h>

namespace cuewire::live {
namespace {

std::uint64_t digestOfRows(const Wiring& wiring)
{
    std::string rows;
    const auto addIds = [&](const auto& table) {
        for (const auto& row : table)
            rows.append(row.entry->id).push_back(' ');
        rows.push_back('\n');
    };
    addIds(wiring.objects);
    addIds(wiring.components);
    addIds(wiring.listeners);
    addIds(wiring.links);
    addIds(wiring.chart.states);
    return digestOf(rows);
}

/// The world's assets, but for those that have been edited or deleted since the wiring was compiled.
std::optional<Assets> olderAssetsBehind(const Wiring& wiring, const Assets& ofWorld)
{
    std::optional<Assets> older;
    const auto keep = [&](const AssetPtr& asset) {
        if (!asset || ofWorld.at(asset->path) == asset)
            return;
        if (!older)
            older = ofWorld;
        for (const AssetPtr& successor : older->allWithId(asset->id()))
            older->take(successor->path);
        older->put(asset);
    };
    for (const AssetRow& row : wiring.assets)
        keep(row.asset);
    std::ranges::for_each(wiring.origins, keep);
    keep(wiring.asset);
    return older;
}

/// The compiler trusts a catalog, so what a Registry guarantees is checked here.
void checkType(const ComponentType& type)
{
    for (const MethodInfo& method : type.methods) {
        demand(method.action == Action::Call || method.action == Action::EnableComponent, "a method of no known kind");
        demand(method.sets == -1 ||
                   (static_cast<std::size_t>(method.sets) < type.properties.size() && method.parameters.size() == 1),
               "a setter of no property");
    }
    for (const PropertyInfo& property : type.properties)
        demand(property.heardBy.empty() || findNamed(type.methods, property.heardBy), "an event that nothing hears");
}

std::shared_ptr<const Catalog> catalogOf(std::vector<ComponentType> types)
{
    auto catalog = std::make_shared<Catalog>();
    std::vector<std::pair<ComponentType*, std::vector<std::string>>> renamed;
    for (ComponentType& type : types) {
        if (catalog->find(type.name))
            continue;
        checkType(type);
        ComponentType& added = catalog->add(type.name, {}, {});
        type.index = added.index;
        added = std::move(type);
        renamed.emplace_back(&added, std::exchange(added.formerly, {}));
    }
    for (const auto& [type, formerNames] : renamed) {
        for (const std::string& name : formerNames) {
            if (!catalog->find(name))
                catalog->addFormerName(*type, name);
        }
    }
    return catalog;
}

} // namespace

Manifest manifestOf(const Assets& assets)
{
    Manifest manifest;
    for (const AssetPtr& asset : assets.all()) {
        if (!asset->fault)
            manifest.files[asset->path] = {asset->id(), digestOf(writeAsset(asset->root))};
    }
    return manifest;
}

Assets commonAssets(const Assets& own, const Manifest& ofOwn, const Manifest& ofOther)
{
    Assets common;
    for (const auto& [path, mark] : ofOwn.files) {
        if (const auto other = ofOther.files.find(path); other != ofOther.files.end() && other->second == mark)
            common.put(own.at(path));
    }
    return common;
}

std::vector<FileChange> changesSince(Assets& told, const Assets& now)
{
    std::vector<FileChange> changes;
    if (std::ranges::equal(told.all(), now.all()))
        return changes;
    for (const AssetPtr& asset : told.all()) {
        if (!now.at(asset->path))
            changes.push_back({asset->path, {}});
    }
    for (const AssetPtr& asset : now.all()) {
        if (told.at(asset->path) != asset)
            changes.push_back({asset->path, asset->fault ? std::nullopt : std::optional(writeAsset(asset->root))});
    }
    told = now;
    return changes;
}

void applyChanges(Assets& assets, std::vector<FileChange> changes)
{
    for (FileChange& change : changes) {
        assets.take(change.path);
        if (!change.text)
            continue;
        const auto kind = kindOfFile(change.path);
        demand(kind.has_value(), "a file that is no asset");
        assets.put(std::make_shared<const Asset>(readAsset(change.path, *kind, std::move(*change.text))));
    }
}

Recipe recipeFor(const Wiring& wiring, const Assets& ofWorld, Assets& told)
{
    const auto older = olderAssetsBehind(wiring, ofWorld);
    return {changesSince(told, older ? *older : ofWorld), wiring.asset->path, {}, digestOfRows(wiring)};
}

WiringPtr follow(Recipe recipe, Assets& assets, std::shared_ptr<const Catalog>& catalog)
{
    applyChanges(assets, std::move(recipe.files));
    if (recipe.types)
        catalog = catalogOf(std::move(*recipe.types));
    const AssetPtr asset = assets.at(recipe.path);
    demand(asset && catalog, "a wiring without its file or its types");
    const auto both = std::make_shared<std::pair<std::shared_ptr<const Catalog>, WiringPtr>>(
        catalog, compile(asset, assets, *catalog));
    if (digestOfRows(*both->second) != recipe.digest)
        throw Broken(fmt::format("The game and the editor read {} differently. Build the game with the editor's "
                                 "version of Cuewire.",
                                 recipe.path));
    return {both, both->second.get()};
}

} // namespace cuewire::live

#include "cuewire/schema/Assets.h"

#include "cuewire/core/IdWords.h"
#include "cuewire/core/Text.h"

#include <fmt/format.h>

#include <atomic>

namespace cuewire {
namespace {

template <class ByWord>
void appendAllUnder(const ByWord& index, std::string_view word, std::vector<AssetPtr>& found)
{
    for (auto [same, end] = index.equal_range(word); same != end; ++same)
        found.push_back(*same->second);
}

template <class ByWord>
void eraseUnder(ByWord& index, std::string_view word, const Asset& asset)
{
    const auto [first, end] = index.equal_range(word);
    const auto found = std::find_if(first, end, [&](const auto& each) { return each.second->get() == &asset; });
    if (found != end)
        index.erase(found);
}

void sortByPath(std::vector<AssetPtr>& assets)
{
    std::ranges::sort(assets, {}, &Asset::path);
}

} // namespace

void Assets::Index::add(AssetPtr asset)
{
    // Files mostly come in the order of their paths.
    const Asset& added = *asset;
    const AssetPtr* held = &byPath.emplace_hint(byPath.end(), added.path, std::move(asset))->second;
    auto& ofItsKind = byKind[added.kind()];
    ofItsKind.emplace_hint(ofItsKind.end(), added.path, held);
    if (!added.id().empty())
        byId.emplace(added.id(), held);
    byName.emplace(added.name(), held);
    if (const std::string_view bus = added.root.text(Key::Bus); !bus.empty())
        ++buses[std::string(bus)];
}

void Assets::Index::remove(const Asset& asset)
{
    if (const auto bus = buses.find(asset.root.text(Key::Bus)); bus != buses.end() && --bus->second == 0)
        buses.erase(bus);
    eraseUnder(byName, asset.name(), asset);
    eraseUnder(byId, asset.id(), asset);
    byKind[asset.kind()].erase(asset.path);
    byPath.erase(asset.path);
}

const Assets::Index& Assets::index() const
{
    static const Index empty;
    return m_index ? *m_index : empty;
}

Assets::Index& Assets::indexForWriting()
{
    if (m_index.use_count() != 1) {
        auto own = std::make_shared<Index>();
        own->byId.reserve(index().byPath.size());
        own->byName.reserve(index().byPath.size());
        for (const AssetPtr& asset : all())
            own->add(asset);
        m_index = std::move(own);
    }
    // After all that another thread read through its copy.
    std::atomic_thread_fence(std::memory_order_acquire);
    return *m_index;
}

void Assets::put(AssetPtr asset)
{
    take(asset->path);
    indexForWriting().add(std::move(asset));
}

AssetPtr Assets::take(std::string_view path)
{
    AssetPtr asset = at(path);
    if (asset)
        indexForWriting().remove(*asset);
    return asset;
}

AssetPtr Assets::at(std::string_view path) const
{
    const auto found = index().byPath.find(path);
    return found == index().byPath.end() ? nullptr : found->second;
}

AssetPtr Assets::find(std::string_view id) const
{
    const auto [first, end] = index().byId.equal_range(id);
    return first != end && std::next(first) == end ? *first->second : nullptr;
}

std::vector<AssetPtr> Assets::allWithId(std::string_view id) const
{
    std::vector<AssetPtr> found;
    appendAllUnder(index().byId, id, found);
    sortByPath(found);
    return found;
}

std::vector<AssetPtr> Assets::ofKind(std::initializer_list<Kind> kinds) const
{
    std::vector<AssetPtr> found;
    for (const auto& [kind, assets] : index().byKind) {
        if (std::ranges::count(kinds, kind) == 0)
            continue;
        const auto earlier = std::ssize(found);
        for (const AssetPtr* asset : std::views::values(assets)) {
            if (!(*asset)->fault)
                found.push_back(*asset);
        }
        std::ranges::inplace_merge(found, found.begin() + earlier, {}, &Asset::path);
    }
    return found;
}

std::vector<std::string_view> Assets::busNames() const
{
    const auto names = std::views::keys(index().buses);
    return {names.begin(), names.end()};
}

Result<AssetPtr> Assets::lookUp(std::string_view typed, std::initializer_list<Kind> kinds) const
{
    const auto wanted = [&](const AssetPtr& asset) { return std::ranges::count(kinds, asset->kind()) > 0; };
    if (AssetPtr byId = find(typed); byId && wanted(byId))
        return byId;

    std::vector<AssetPtr> matches = allWithId(typed);
    appendAllUnder(index().byName, fileNameOf(typed), matches);
    if (AssetPtr byPath = at(typed))
        matches.push_back(std::move(byPath));
    std::erase_if(matches, [&](const AssetPtr& asset) {
        return !wanted(asset) || (asset->id() != typed && asset->name() != typed && asset->path != typed &&
                                  pathIn(folderOf(asset->path), asset->name()) != typed);
    });
    sortByPath(matches);
    matches.erase(std::ranges::unique(matches).begin(), matches.end());

    const std::string_view noun = nounFor(*kinds.begin());
    if (matches.size() > 1) {
        std::vector<std::string> files;
        std::ranges::transform(matches, std::back_inserter(files), &Asset::path);
        return Refusal{fmt::format("{} could be any of {}.", inQuotes(typed), joined(files, ", "))};
    }
    if (matches.size() == 1) {
        if (const auto& fault = matches[0]->fault)
            return Refusal{fmt::format("{}:{}: {}", fault->file, fault->line, fault->message)};
        return matches[0];
    }
    std::vector<std::string_view> names;
    std::ranges::transform(all() | std::views::filter(wanted), std::back_inserter(names), &Asset::name);
    if (names.empty())
        return Refusal{fmt::format("There is no {0} {1}: the project has no {0}s.", noun, inQuotes(typed))};
    return Refusal{fmt::format("There is no {} {}. The nearest: {}.", noun, inQuotes(typed),
                               joined(nearestNames(typed, names, 3), ", "))};
}

const Entry& Assets::settings() const
{
    static const Entry none = Entry::make(Kind::Project, Id(projectId));
    const AssetPtr file = at(projectFileName);
    return file ? file->root : none;
}

Result<AssetPtr> Assets::startScene() const
{
    if (const std::string_view id = settings().text(Key::StartScene); !id.empty()) {
        if (AssetPtr scene = find(id); scene && scene->kind() == Kind::Scene)
            return scene;
        return Refusal{fmt::format("The start scene {} is missing or cannot be read.", idInQuotes(id))};
    }
    const auto scenes = ofKind({Kind::Scene});
    if (scenes.size() == 1)
        return scenes[0];
    return Refusal{scenes.empty() ? "The project has no scene to play." : "The project names no start scene."};
}

} // namespace cuewire

#include "cuewire/schema/Assets.h"

#include "cuewire/core/IdWords.h"
#include "cuewire/core/Text.h"

#include <fmt/format.h>

namespace cuewire {

void Assets::put(AssetPtr asset)
{
    take(asset->path);
    if (!asset->id().empty())
        m_byId.emplace(asset->id(), asset);
    if (const std::string_view bus = asset->root.text(Key::Bus); !bus.empty())
        ++m_buses[std::string(bus)];
    const std::string path = asset->path;
    m_byPath.emplace(path, std::move(asset));
}

AssetPtr Assets::take(std::string_view path)
{
    const auto found = m_byPath.find(path);
    if (found == m_byPath.end())
        return nullptr;
    AssetPtr asset = std::move(found->second);
    m_byPath.erase(found);
    if (const auto bus = m_buses.find(asset->root.text(Key::Bus)); bus != m_buses.end() && --bus->second == 0)
        m_buses.erase(bus);
    for (auto [same, end] = m_byId.equal_range(asset->id()); same != end; ++same) {
        if (same->second == asset) {
            m_byId.erase(same);
            break;
        }
    }
    return asset;
}

AssetPtr Assets::at(std::string_view path) const
{
    const auto found = m_byPath.find(path);
    return found == m_byPath.end() ? nullptr : found->second;
}

AssetPtr Assets::find(std::string_view id) const
{
    const auto [first, end] = m_byId.equal_range(id);
    return first != end && std::next(first) == end ? first->second : nullptr;
}

std::vector<AssetPtr> Assets::allWithId(std::string_view id) const
{
    std::vector<AssetPtr> found;
    for (auto [same, end] = m_byId.equal_range(id); same != end; ++same)
        found.push_back(same->second);
    return found;
}

std::vector<AssetPtr> Assets::ofKind(std::initializer_list<Kind> kinds) const
{
    std::vector<AssetPtr> found;
    for (const AssetPtr& asset : all()) {
        if (!asset->fault && std::ranges::count(kinds, asset->kind()) > 0)
            found.push_back(asset);
    }
    return found;
}

std::vector<std::string_view> Assets::busNames() const
{
    const auto names = std::views::keys(m_buses);
    return {names.begin(), names.end()};
}

Result<AssetPtr> Assets::lookUp(std::string_view typed, std::initializer_list<Kind> kinds) const
{
    const auto wanted = [&](const AssetPtr& asset) { return std::ranges::count(kinds, asset->kind()) > 0; };
    if (AssetPtr byId = find(typed); byId && wanted(byId))
        return byId;

    std::vector<AssetPtr> matches;
    std::vector<std::string> matchingFiles;
    std::vector<std::string_view> names;
    for (const AssetPtr& asset : all() | std::views::filter(wanted)) {
        names.push_back(asset->name());
        if (asset->id() == typed || asset->name() == typed || asset->path == typed ||
            pathIn(folderOf(asset->path), asset->name()) == typed) {
            matches.push_back(asset);
            matchingFiles.push_back(asset->path);
        }
    }
    const std::string_view noun = nounFor(*kinds.begin());
    if (matches.size() > 1)
        return Refusal{fmt::format("{} could be any of {}.", inQuotes(typed), joined(matchingFiles, ", "))};
    if (matches.size() == 1) {
        if (const auto& fault = matches[0]->fault)
            return Refusal{fmt::format("{}:{}: {}", fault->file, fault->line, fault->message)};
        return matches[0];
    }
    if (names.empty())
        return Refusal{fmt::format("There is no {0} {1}: the project has no {0}s.", noun, inQuotes(typed))};
    return Refusal{fmt::format("There is no {} {}. The nearest: {}.", noun, inQuotes(typed),
                               joined(nearestNames(typed, names, 3), ", "))};
}

const Entry& Assets::settings() const
{
    static const Entry none = Entry::make(Kind::Project, Id(projectId));
    const auto found = m_byPath.find(projectFileName);
    return found == m_byPath.end() ? none : found->second->root;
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

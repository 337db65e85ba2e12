#pragma once

#include "cuewire/core/Result.h"
#include "cuewire/schema/Asset.h"

#include <initializer_list>
#include <map>
#include <unordered_map>

namespace cuewire {

/// A project's assets, by path, id, name and kind. A copy costs nothing and never sees later changes, so it can go to
/// another thread.
class Assets {
public:
    /// Replaces the asset at the same path, if there is one.
    void put(AssetPtr asset);
    /// Null if there is none at that path.
    AssetPtr take(std::string_view path);

    AssetPtr at(std::string_view path) const;
    /// Null if no asset has this id, or several do.
    AssetPtr find(std::string_view id) const;
    std::vector<AssetPtr> allWithId(std::string_view id) const;
    /// The readable assets of these kinds, by path.
    std::vector<AssetPtr> ofKind(std::initializer_list<Kind> kinds) const;
    auto all() const { return std::views::values(index().byPath); }
    /// The buses that events name, sorted.
    std::vector<std::string_view> busNames() const;
    bool hasBus(std::string_view name) const { return index().buses.contains(name); }

    /// By id, name, or folder and name, as a person types it. A refusal lists the nearest names.
    Result<AssetPtr> lookUp(std::string_view typed, std::initializer_list<Kind> kinds) const;
    /// The project file's entry, which is empty if that file cannot be read.
    const Entry& settings() const;
    /// The one that the project names, or else its only scene.
    Result<AssetPtr> startScene() const;

private:
    /// The keys point into the assets.
    struct Index {
        using ByPath = std::map<std::string_view, AssetPtr>;
        using ByWord = std::unordered_multimap<std::string_view, const AssetPtr*>;

        ByPath byPath;
        std::map<Kind, std::map<std::string_view, const AssetPtr*>> byKind;
        ByWord byId;
        ByWord byName;
        /// With the number of events on each.
        std::map<std::string, std::size_t, std::less<>> buses;

        void add(AssetPtr asset);
        void remove(const Asset& asset);
    };

    const Index& index() const;
    /// Stops sharing it first.
    Index& indexForWriting();

    std::shared_ptr<Index> m_index;
};

} // namespace cuewire

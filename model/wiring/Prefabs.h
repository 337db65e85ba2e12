#pragma once

#include "cuewire/schema/Assets.h"
#include "cuewire/schema/Catalog.h"
#include "cuewire/wiring/Wiring.h"

namespace cuewire {

/// One of the things that a prefab's exposed parameter sets. A parameter that sets several has one of these for each.
struct PrefabParameter {
    std::string_view name;
    std::string_view entry;
    /// Key::Unknown if it names nothing that can be set.
    Key key = Key::Unknown;
    /// With Key::Properties.
    std::string_view property;
};

std::vector<PrefabParameter> parametersOf(const Entry& prefab);

/// On the entry and all inside it.
void markOrigin(Entry& entry, std::uint16_t origin);

/// A scene or prefab in which each instance has become plain objects, with ids of the form INSTANCE/ID.
struct Expansion {
    Entry root;
    std::map<Id, Id, std::less<>> aliases;
    /// Only those of this file's own instances.
    std::vector<LocatedProblem> problems;
};

/// Expands the instances in one asset, and each prefab that it reaches once.
class PrefabExpander {
public:
    static constexpr std::size_t mostEntries = 3'000'000;
    /// Of their ids and values.
    static constexpr std::size_t mostBytes = std::size_t{512} << 20U;
    static constexpr std::size_t deepestNesting = 32;

    PrefabExpander(AssetPtr own, const Assets& assets);

    static bool hasInstances(const Entry& root);
    Expansion expandOwn();
    /// `spawn`, and `spawnWith` if the prefab exposes properties.
    std::vector<MethodInfo> spawnMethods(const AssetPtr& prefab, const Catalog& catalog);

    /// What the `origin` of the expanded entries counts in. The first is the asset itself.
    const std::vector<AssetPtr>& origins() const { return m_origins; }
    std::uint16_t addOrigin(AssetPtr file);
    /// Every prefab id that was looked for.
    const std::set<Id, std::less<>>& mentioned() const { return m_mentioned; }

private:
    /// Each part stops growing just past its limit.
    struct Size {
        std::size_t entries = 0;
        std::size_t bytes = 0;

        Size operator+(const Size& other) const;
        bool isWithin(std::size_t divisor) const
        {
            return entries <= mostEntries / divisor && bytes <= mostBytes / divisor;
        }
    };
    struct Measure {
        Size size = {};
        std::size_t depth = 0;
        /// The prefabs that lead back to one of themselves, if they do.
        std::string loop = {};
    };

    AssetPtr prefabOf(const Entry& object);
    Measure measure(const AssetPtr& prefab);
    static Size sizeAddedBy(const Entry& instance, const Asset& prefab, const Size& inner);
    const Expansion& expanded(const AssetPtr& prefab);
    Expansion expand(const AssetPtr& asset, std::uint16_t origin);
    std::optional<Problem> whyNotExpandable(const Entry& instance, Size& added, bool isCrowded);

    const Assets& m_assets;
    std::vector<AssetPtr> m_origins;
    std::set<Id, std::less<>> m_mentioned;
    std::vector<AssetPtr> m_measuring;
    std::map<AssetPtr, Measure> m_measures;
    std::map<AssetPtr, Expansion> m_expansions;
};

} // namespace cuewire

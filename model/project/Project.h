#pragma once

#include "cuewire/project/EventLoops.h"
#include "cuewire/project/FileSource.h"
#include "cuewire/wiring/Compiler.h"

namespace cuewire {

/// In how many places an asset is raised, and heard.
struct UseCounts {
    std::size_t raises = 0;
    std::size_t hears = 0;
};

/// A file that cannot be read gives an asset with a fault.
Asset loadAsset(const FileSource& source, const std::string& path, Kind kind);

/// A project in memory. Each asset is compiled when first asked about, and again only after it, or one that it
/// mentions, has changed. An event's or variable's note, initial value, order and replay do not count, as they are no
/// part of other files' wirings: read those from `assets()`, and not from the asset that a wiring mentions.
class Project {
public:
    /// The catalog gives the registered types, and must outlive it.
    explicit Project(const Catalog& catalog) : m_catalog(catalog) {}
    /// Is told the share of the files read so far. Giving false stops the reading, and leaves the project incomplete.
    using Progress = std::function<bool(double share)>;
    /// What cannot be read becomes a problem, and the rest opens.
    Project(const Catalog& catalog, const FileSource& source, const Progress& progress = {});

    /// The registered types, then the declared and scripted ones. Those hold until a declaration or script changes.
    const Catalog& catalog() const;
    const Assets& assets() const { return m_assets; }
    /// Every folder, also those with no asset.
    const std::set<std::string, std::less<>>& folders() const { return m_folders; }

    WiringPtr wiring(const AssetPtr& asset) const;
    /// Null unless exactly one asset has the id.
    WiringPtr wiring(std::string_view id) const;
    /// With prefabs expanded and overrides applied. Null if there is none. It holds until the next change.
    const Entry* entry(const Address& address) const;
    /// The wirings that mention an id, by path.
    std::vector<WiringPtr> mentioning(std::string_view id) const;
    /// By path.
    std::vector<WiringPtr> scenesAndPrefabs() const;
    /// Those, and the machines.
    std::vector<WiringPtr> withLinks() const;
    /// The wirings with links that find their component during the run, by path.
    std::vector<WiringPtr> withRoamingLinks() const;
    UseCounts useCounts(std::string_view id) const;
    /// The events that are heard but raised nowhere.
    std::vector<AssetPtr> unraisedEvents() const;
    bool hasUnreadableFiles() const;
    /// All of them, by file and line.
    std::vector<Problem> problems() const;

    // The primitive changes, which model/edit builds on.
    void put(Asset asset);
    /// The asset must be there.
    Asset take(std::string_view path);
    void addFolder(std::string folder) { m_folders.insert(std::move(folder)); }
    void removeFolder(const std::string& folder) { m_folders.erase(folder); }

private:
    /// The first rows of the reference index list the files with some trait, so that nothing has to look through all
    /// the others. Each later row is an id's.
    enum Trait : std::uint8_t { NamesBuses, HasLinks, HasProblems, HasRoamingLinks, UsesProjectTypes, TraitCount };

    struct Mentions {
        Id id;
        std::vector<WiringPtr> wirings = {};
        UseCounts counts = {};
    };
    struct Compiled {
        WiringPtr wiring;
        /// Where the index has it: for each of its assets in turn, and then for its traits.
        std::vector<std::uint32_t> rows;
    };

    std::vector<std::uint32_t> rowsFor(const Wiring& wiring) const;
    /// noRow if nothing has mentioned the id.
    std::uint32_t rowOf(std::string_view id) const;
    /// Adds a wiring to the reference index, or takes it out.
    void index(const Compiled& compiled, bool adds) const;
    std::vector<WiringPtr> listedIn(std::uint32_t row) const;
    void forget(const std::string& path);
    void forgetListedIn(std::uint32_t row);
    void forgetDependents(const Asset& asset);
    void compileAll() const;

    mutable Catalog m_catalog;
    mutable bool m_typesChanged = true;
    Assets m_assets;
    std::set<std::string, std::less<>> m_folders;
    std::vector<Problem> m_listingProblems;
    std::uint64_t m_revisions = 0;

    /// By path.
    mutable std::unordered_map<std::string, Compiled> m_compiled;
    /// Paths, some of which may since have been compiled or taken away.
    mutable std::deque<std::string> m_uncompiled;
    /// The reference index: the compiled files that mention each asset.
    mutable std::vector<Mentions> m_index = std::vector<Mentions>(TraitCount);
    mutable std::unordered_map<Id, std::uint32_t> m_rowsById;
    mutable LoopFinder m_loops;
    mutable bool m_mayShareIds = false;
};

} // namespace cuewire

#pragma once

#include "cuewire/unity/Calls.h"

namespace cuewire::unity {

/// Turns hierarchies into Cuewire's scenes and prefabs.
///
/// An instance in Unity can add calls to its prefab's lists, while one in Cuewire can only change entries. So the
/// prefab gets a blank entry that is switched off, and the instance fills it in.
class Translation {
public:
    explicit Translation(Library& library) : m_library(library), m_finder(library) {}

    /// After the prefabs that it uses.
    void add(Hierarchy& hierarchy);
    /// One more scene, for the wiring in ScriptableObjects. Null if there is none.
    Hierarchy* addAssets();
    /// Once all are added, and before the scripts are declared.
    void finish();
    /// Once the scripts are declared. Each file can be taken once.
    std::vector<Entry> takeObjects(Hierarchy& hierarchy);

private:
    /// A prefab cannot name what is in a scene, so it leaves a target empty. That is a fault only if nothing fills it.
    struct Hole {
        Hierarchy* file;
        Id path;
        bool isLink;
        bool isFilled = false;

        /// Switches it on, as a problem of that file, or off.
        void show(Sheet& sheet, const Id& at, bool isShown) const;
    };
    struct File {
        Sheet sheet;
        /// By their paths in this file: those that no instance on the way has filled.
        std::map<Id, Hole*> holes;
    };

    Sheet& sheetOf(const Hierarchy& hierarchy) { return m_files[&hierarchy].sheet; }
    void addObject(Hierarchy& hierarchy, const Id& id, const Part& part);
    void addComponent(Hierarchy& hierarchy, const Id& id, const Part& part);
    void addRow(Hierarchy& home, const Id& partId, Row row);
    void keepScript(Hierarchy& home, const Id& partId);
    void supply(Hierarchy& hierarchy, const Need& need);
    void tally(const Hierarchy& hierarchy, const Hooks& hooks, std::size_t& calls);
    void noteHole(Hierarchy& hierarchy, const Id& path, const Row& row);
    void applyModifications(Hierarchy& hierarchy, std::map<Id, Yaml>& before);
    void overrideObject(Hierarchy& hierarchy, const Id& path, const Yaml& before);
    void overrideComponent(Hierarchy& hierarchy, const Id& path, const Yaml& before);
    void overrideRow(Hierarchy& hierarchy, const Id& path, const Row* before, const Row& after);

    Library& m_library;
    HookFinder m_finder;
    std::map<const Hierarchy*, File> m_files;
    std::deque<Hole> m_holes;
    Hierarchy m_assetScene;
};

} // namespace cuewire::unity

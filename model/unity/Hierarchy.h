#pragma once

#include "cuewire/unity/Inventory.h"

namespace cuewire::unity {

struct Hierarchy;

/// An object, a prefab instance or a component. Its id is its file id in digits.
struct Part {
    bool isObject = false;
    /// An object's parent, or a component's object.
    Id owner = {};
    /// Its place among its siblings.
    std::int64_t rank = 0;
    /// Its key is the class's name.
    Yaml body = {};
    /// Of an instance.
    Hierarchy* prefab = nullptr;
};

/// What an instance says about one part of its prefab.
struct Modified {
    /// Rows of `m_Modifications`.
    std::vector<Yaml> rows;
    bool isRemoved = false;
};

/// A scene or a prefab. What lies in its instances has a path, INSTANCE/ID, as in Cuewire.
struct Hierarchy {
    struct Found {
        Hierarchy* home = nullptr;
        const Part* part = nullptr;
        /// In its home.
        Id id = {};
    };

    const UnityFile* file = nullptr;
    std::map<Id, Part, std::less<>> parts;
    /// Of a prefab.
    Id root;
    std::map<Id, Modified> modified;
    /// Bodies with this file's modifications applied.
    std::map<Id, Yaml, std::less<>> changedBodies;
    /// Every file id by which this file, or one that has an instance of it, can name a part.
    std::unordered_map<FileId, Id> paths;
    /// It holds an instance of something whose parts are not known.
    bool hidesParts = false;
    std::size_t depth = 0;

    Found find(std::string_view path);
    /// With its references as this file would write them.
    Yaml bodyAt(std::string_view path) const;
    /// Of one of `parts` that is no instance, without copying it.
    const Yaml& ownBody(const Id& id, const Part& part) const;
    /// The object that a component is on; an object gives itself.
    Id objectAt(std::string_view path) const;
};

/// The path of an inner entry, from outside the instance.
Id pathThrough(std::string_view instance, const Hierarchy& prefab, std::string_view inner);

/// Links the documents of scenes and prefabs into hierarchies.
class Hierarchies {
public:
    Hierarchies(Inventory& inventory, Report& report) : m_inventory(inventory), m_report(report) {}

    /// Takes the file's documents. Null for what is no readable scene or prefab, or is still being built.
    Hierarchy* of(UnityFile& file);
    /// Each after the prefabs that it uses.
    const std::vector<Hierarchy*>& inOrder() const { return m_finished; }

private:
    friend class Linking;
    Hierarchy* prefabFor(const Yaml& source, const UnityFile& user);

    Inventory& m_inventory;
    Report& m_report;
    std::map<const UnityFile*, std::optional<Hierarchy>> m_built;
    std::vector<Hierarchy*> m_finished;
    std::size_t m_nesting = 0;
    std::size_t m_innerPaths = 0;
};

} // namespace cuewire::unity

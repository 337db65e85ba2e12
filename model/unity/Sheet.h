#pragma once

#include "cuewire/unity/Scripts.h"

namespace cuewire::unity {

/// Something that a link names, and that is written only once a link does.
struct Need {
    /// A part's path, or an asset's id.
    Id id;
    /// Null if only the object is needed.
    Script* script = nullptr;
    /// Of an asset, which gets an object to stand in for it.
    std::string assetName = {};
};

/// An entry without its children.
struct Row {
    Entry entry;
    /// The entry that it stands in; none for an object.
    Id holder = {};
    std::int64_t rank = 0;
    /// Of a component: scripts get their names last.
    Script* script = nullptr;
    std::vector<Need> needs = {};

    /// A link or a listener that is on, but has nothing to call or to hear.
    bool isHole() const;
};

/// A scene or a prefab while it is being written. Instances in other files may still add blanks to it.
class Sheet {
public:
    std::unordered_map<Id, Row> rows;

    /// Does nothing if the id is taken.
    void add(Row row);
    /// Sets a key of an own entry, or overrides it for one at INSTANCE/ID. Null stands for the key's default.
    void set(const Id& path, Key key, Data value);
    /// An instance's inner object cannot be given components, so this gives a child of it that can.
    Id holderFor(const Id& object, std::string_view name);
    /// `exists` says whether the entry at a path was written in its own file.
    std::vector<Entry> objects(const std::function<bool(const Id&)>& exists);

private:
    std::map<Id, std::map<Key, Data>> m_overrides;
};

} // namespace cuewire::unity
